# LawBench (Fei and others, arXiv:2309.16289), tasks 1-1, 2-7 and 3-3.
# data/ holds 1-1.json, 2-7.json and 3-3.json as published, and charges.txt, with a charge a line.
title: LawBench

key:
  number_from: 0
  inputs: [instruction, question]
  answer: answer

upload:
  format: zip
  layout: by_id
  answer_field: prediction

tasks:
  "1-1":
    title: {en: Article recitation, zh: 法条背诵}
    kind: text
    prompt: "{instruction}\n{question}"
    scorer: scorer.py
    metrics:
      rouge_l: {title: ROUGE-L, out_of: 1}
  "2-7":
    title: {en: News summary, zh: 舆情摘要}
    kind: text
    prompt: "{instruction}\n{question}"
    scorer: scorer.py
    metrics:
      rouge_l: {title: ROUGE-L, out_of: 1}
  "3-3":
    title: {en: Charge prediction, zh: 罪名预测}
    kind: text
    prompt: "{instruction}\n{question}"
    scorer: charges.py
    scorer_files: [data/charges.txt]
    metrics:
      f1: {title: F1, out_of: 1}
      abstention_rate: {title: {en: Abstentions, zh: 弃权率}, out_of: 1, better: lower, weight: 0}
