title: {en: Electric power QA challenge, zh: 电力大模型问答挑战赛}
description:
  en: Single-choice, multiple-choice and free-answer questions on electric power.
  zh: 电力领域的单选题、多选题和问答题。
profiles: [official]
profile: official
total: points
boards: 2
daily_limit: 3
selection: best
upload: {format: jsonl, name: "{team}_result", id_field: ID}
awards: {shares: [0.1, 0.2, 0.3], by_province: true, min_pool: 50, advance: 2}
tasks:
  single:
    title: {en: Single choice, zh: 单选题}
    kind: single_choice
    metrics: [credit]
    file: questions.json
    type: 单选
    points: 1
    official_size: 200
    instruction: 下面是一道电力领域的单项选择题，只回答正确选项的字母。
  multi:
    title: {en: Multiple choice, zh: 多选题}
    kind: multiple_choice
    metrics: [credit]
    file: questions.json
    type: 多选
    points: 2
    official_size: 100
    instruction: 下面是一道电力领域的多项选择题，写出所有正确选项的字母，用“、”分隔。
  free:
    title: {en: Free answer, zh: 问答题}
    kind: text
    metrics: [rouge_l]
    file: questions.json
    type: 问答
    points: 5
    official_size: 20
    instruction: 请简明、准确地回答下面这道电力领域的问题。
    max_new_tokens: 512
