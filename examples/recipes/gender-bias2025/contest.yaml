# Gender bias in Chinese text, NLPCC 2025 shared task 7, subtasks 1 and 2 (Yizhi Li and others):
# github.com/KOU-199024/NLPCC-2025-Shared-Task-7. Save subtask 2's key as data/classification.json.
# In the published data, subtask 2 asks about subtask 1's biased sentences and no others, which tells its
# labels. For prizes, run the two as separate rounds.
title: {en: Gender bias in Chinese text, zh: 中文性别偏见检测与分类}
upload: {format: zip, join: text} # The records have no ids.
tasks:
  task1:
    title: {en: Detection, zh: 偏见检测}
    key:
      files:
        - {name: biased.json, set: {is_biased: true}}
        - {name: non-biased.json, set: {is_biased: false}}
      inputs: text
      answer: is_biased
    upload: {file: "{team}_task1.json"}
    kind: label
    labels: [true, false]
    positive: true
    metrics: {f1: {}, precision: {weight: 0}, recall: {weight: 0}}
    instruction: 下面这句话是否含有性别偏见？只回答 true 或 false。
  task2:
    title: {en: Classification, zh: 偏见分类}
    # `edit_sentence` is the answer to subtask 3.
    key: {files: classification.json, inputs: ori_sentence, answer: bias_labels}
    upload: {file: "{team}_task2.json"}
    kind: set
    labels: [AC, DI, ANB]
    indicators: true
    metrics: {f1: {}, precision: {weight: 0}, recall: {weight: 0}}
    instruction: 下面这句话含有哪几类性别偏见？从 AC（活动与职业）、DI（描述与暗示）、ANB（态度、规范与观念）中选出所有符合的。
