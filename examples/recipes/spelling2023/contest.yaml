# Chinese spelling check (NLPCC 2023, shared task 8).
# data/ holds data.txt as published: a sentence, a tab and its correction on each line.
title: {en: Chinese Spelling Check, zh: 中文拼写检查}

upload:
  format: text
  join: text
  columns: [source, output]
  text_field: source
  answer_field: output
  repeats: first

tasks:
  spelling:
    title: {en: Spelling check, zh: 拼写检查}
    kind: text
    prompt: "请改正下面句子中的错别字，不要增删文字，只输出改正后的句子。\n{source}"
    key:
      files: data.txt
      columns: [source, target]
      inputs: source
      answer: target
    scorer: scorer.py
    out_of: 100
    metrics:
      char_correct_F1: {title: {en: Correction F1, zh: 纠正 F1}}
      char_correct_precision: {title: {en: Correction precision, zh: 纠正精确率}, weight: 0}
      char_correct_recall: {title: {en: Correction recall, zh: 纠正召回率}, weight: 0}
      char_detect_F1: {title: {en: Detection F1, zh: 检测 F1}, weight: 0}
      char_detect_precision: {title: {en: Detection precision, zh: 检测精确率}, weight: 0}
      char_detect_recall: {title: {en: Detection recall, zh: 检测召回率}, weight: 0}
      sentence_FPR: {title: {en: Right sentences edited, zh: 句级误报率}, weight: 0, better: lower}
