# C-Eval (Yuzhen Huang, Yuzhuo Bai, Zhihao Zhu and others, 2023): github.com/hkust-nlp/ceval
# Put each subject's CSV in data/, and give it a line under `tasks`.
title: C-Eval
total: mean # Every subject counts alike, whatever its size.
key:
  inputs: [question] # `explanation` gives the answer away.
upload: {format: json, layout: by_task} # Ids start from 0 in each subject.
tasks:
  electrical_engineer: &subject
    kind: single_choice
    answer_form: exact
    metrics: [acc]
    instruction: 下面是一道单项选择题，只回答正确选项的字母。
  second_subject: *subject
