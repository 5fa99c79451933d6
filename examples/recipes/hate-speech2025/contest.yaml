# Fine-grained Chinese hate speech, CCL25-Eval task 10 (Dalian University of Technology):
# github.com/DUTIR-Emotion-Group/CCL2025-Chinese-Hate-Speech-Detection. Its texts are offensive.
title: {en: Fine-grained hate speech, zh: 细粒度中文仇恨识别评测}
upload: {format: text, join: line}
tasks:
  quadruples:
    title: {en: Hate quadruples, zh: 仇恨四元组}
    key: {files: train.json, inputs: content, answer: output}
    kind: tuples
    parts: [target, argument, group, hateful]
    separator: " [SEP] "
    part_separator: " | "
    end: " [END]"
    count_repeats: true
    metrics:
      hard_f1: {metric: f1, title: {en: Hard F1, zh: 硬匹配 F1}}
      soft_f1: {metric: f1, title: {en: Soft F1, zh: 软匹配 F1}, soft: [target, argument], threshold: 0.5}
    instruction: >-
      从下文中抽取四元组，写成“对象 | 论点 | 群体 | 是否仇恨”。群体取 Region、Racism、Sexism、LGBTQ、others 或 non-hate，
      是否仇恨取 hate 或 non-hate。多个四元组用 [SEP] 分隔，以 [END] 结尾。
