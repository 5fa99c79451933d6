# A contest with no preset and no Python: this file and data/ are all of it.
title: {en: Chinese idiom quiz, zh: 成语小测验}
description:
  en: Match an idiom to its English twin, complete it, and tell praise from blame. The items are model-written.
  zh: 为成语找到对应的英文习语、补全成语、辨别褒贬。题目由模型编写。
boards: 2
b_share: 0.625
daily_limit: 5
selection: last
upload: {format: jsonl, name: "{team}.jsonl"}
registration:
  required: [captain, email]
  approval: true
  agreement:
    en: We will use the questions for this contest only, and will not answer them by hand.
    zh: 我们承诺题目仅用于本次比赛，且不以人工作答。
awards: {counts: [1, 2]}
tasks:
  meaning:
    title: {en: Meaning, zh: 释义}
    kind: single_choice
    metrics: [credit]
    instruction: Answer this single-choice question with the letter of the right option alone.
  fill:
    title: {en: Fill the gap, zh: 补全}
    kind: text
    metrics: [em]
    instruction: Two characters of an idiom are missing at ＿＿. Answer with those two characters alone.
    max_new_tokens: 12
  tone:
    title: {en: Praise or blame, zh: 褒贬}
    kind: label
    metrics: [acc, macro_f1]
    instruction: Does the quoted idiom express praise or blame, or is it neutral? Answer with one word, praise, blame or neutral.
