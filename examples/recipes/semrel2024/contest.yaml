# SemEval-2024 task 1, track A, English (Nedjma Ousidhoum and others):
# github.com/semantic-textual-relatedness/Semantic_Relatedness_SemEval2024
title: Semantic textual relatedness
upload: {format: zip, answer_field: Pred_Score, missing: refuse}
tasks:
  eng:
    title: {en: English, zh: 英语}
    kind: number
    metrics: [spearman]
    key: {files: eng_test_with_labels.csv, id: PairID, inputs: Text, answer: Score}
    upload: {file: pred_eng.csv}
    instruction: How related are these two sentences in meaning? Write only a number from 0 to 1.
