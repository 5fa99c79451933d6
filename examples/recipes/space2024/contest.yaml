# SpaCE2024, CCL24-Eval (Peking University): github.com/2030NLP/SpaCE2024
title: {en: Spatial understanding 2024, zh: 第四届中文空间语义理解评测}
total: points # One accuracy over all items. The tasks only show it by ability.
key:
  files: SpaCE_dev_answer.jsonl
  id: qid
  inputs: [text, question]
  options: option
upload: {format: jsonl, unknown_ids: ignore, repeats: last}
tasks:
  entities:
    title: {en: Entities, zh: 实体识别}
    key: {where: {qid: "1-*"}}
    <<: &choice
      kind: multiple_choice
      answer_form: trimmed
      metrics: [acc]
      prompt: |
        阅读文本并回答问题，写出所有正确选项的字母。
        {text}
        {question}
        {options}
  roles: {title: {en: Roles, zh: 角色识别}, key: {where: {qid: "2-*"}}, <<: *choice}
  anomalies: {title: {en: Anomalies, zh: 异常识别}, key: {where: {qid: "3-*"}}, <<: *choice}
  reasoning: {title: {en: Reasoning, zh: 空间推理}, key: {where: {qid: "4-*"}}, <<: *choice}
  paraphrases: {title: {en: Paraphrases, zh: 同义识别}, key: {where: {qid: "5-*"}}, <<: *choice}
