# DiaASQ, NLPCC 2023 shared task 4 (Bobo Li, Hao Fei, Fei Li and others): github.com/unikcc/DiaASQ
# Save each language's test.json in data/, as zh.json and en.json.
title: {en: Sentiment quadruples in dialogues, zh: 对话情感四元组抽取}
key:
  id: doc_id
  inputs: [sentences, replies, speakers] # `targets`, `aspects` and `opinions` are parts of the answer.
  answer: triplets
upload: {format: zip, missing: refuse}
tasks:
  zh:
    title: {en: Chinese, zh: 中文}
    upload: {file: pred_zh_test.json}
    <<: &quadruples
      kind: tuples
      parts: [target_start, target_end, aspect_start, aspect_end, opinion_start, opinion_end, polarity, target, aspect, opinion]
      drop: {target_start: -1, target_end: -1, aspect_start: -1, aspect_end: -1, opinion_start: -1, opinion_end: -1}
      allowed: {polarity: [pos, neg]}
      otherwise: other
      metrics:
        micro:
          metric: f1
          title: {en: Micro F1, zh: 微平均 F1}
          compare: [target_start, target_end, aspect_start, aspect_end, opinion_start, opinion_end, polarity]
        iden:
          metric: f1
          title: {en: Identification F1, zh: 识别 F1}
          compare: [target_start, target_end, aspect_start, aspect_end, opinion_start, opinion_end]
      prompt: |
        Find every opinion on an aspect of a product in this dialogue. Write a JSON list with one entry each:
        [target start, target end, aspect start, aspect end, opinion start, opinion end, polarity, target, aspect, opinion].
        Positions count the dialogue's space-separated tokens from 0, and the polarity is "pos", "neg" or "other".
        {sentences}
  en:
    title: {en: English, zh: 英文}
    upload: {file: pred_en_test.json}
    <<: *quadruples
