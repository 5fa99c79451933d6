# WMT22 general translation, English to Chinese (Tom Kocmi and others): github.com/wmt-conference/wmt22-news-systems
title: {en: "WMT22: English to Chinese", zh: WMT22 英译中}
upload: {format: text, join: line}
tasks:
  en-zh:
    title: {en: English to Chinese, zh: 英译中}
    kind: text
    metrics:
      bleu: {tokenizer: zh}
      chrf: {weight: 0} # Shown, but it does not rank.
    key:
      lines:
        source: generaltest2022.en-zh.src.en
        reference_a: generaltest2022.en-zh.ref.A.zh
        reference_b: generaltest2022.en-zh.ref.B.zh
      inputs: source
      answer: [reference_b, reference_a] # Where both fit alike, chrF takes the first.
    instruction: Translate this into Chinese. Write only the translation, on one line.
