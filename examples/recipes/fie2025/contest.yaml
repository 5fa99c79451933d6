# FIE2025, CCL25-Eval task 4 (University of Macau and Nanjing Normal University): github.com/UM-FAH-Yuan/FIE2025
title: {en: Factivity inference, zh: 中文叙实性推理评测}
total: points # The items of both sets are pooled.
key:
  id: d_id
  inputs: [text, hypothesis] # `type` names the verb's class, which tells the answer.
  options: option
upload: {format: json, missing: refuse}
tasks:
  ArtS:
    title: {en: Constructed sentences, zh: 人造语料}
    key: {files: "ArtS_*.json"}
    <<: &judgement
      kind: single_choice
      answer_form: exact
      metrics: [acc]
      prompt: |
        根据背景句判断结论句的真假，只写选项的字母。
        背景句：{text}
        结论句：{hypothesis}
        {options}
  NatS:
    title: {en: Natural sentences, zh: 真实语料}
    key: {files: "NatS_*.json"}
    <<: *judgement
