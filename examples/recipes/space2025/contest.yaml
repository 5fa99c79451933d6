# SpaCE2025, CCL25-Eval task 1 (Peking University): github.com/PKU-SpaCE/SpaCE2025
title: {en: Spatial understanding 2025, zh: 第五届空间语义理解评测}
groups: # The total is the mean of the two abilities.
  language: {title: {en: Language ability, zh: 空间语言能力}, of: [jsi, rse, rsr]}
  reasoning: {title: {en: Reasoning ability, zh: 空间推理能力}, of: [spr-zh, spr-en]}
upload: {format: jsonl, unknown_ids: ignore, repeats: last}
tasks:
  jsi:
    title: {en: Spatial errors, zh: 信息正误判断}
    kind: label
    labels: [正确, 错误]
    answer_form: trimmed
    metrics: [acc]
    # Here and in rse, `interpretation` explains the answer, so it is no input.
    key: {inputs: [instruction, text]}
    prompt: "{instruction}\n{text}"
  rse:
    title: {en: Same scene, zh: 异形同义判断}
    kind: label
    labels: [相同, 不同]
    answer_form: trimmed
    metrics: [acc]
    key: {inputs: [instruction, text1, text2]}
    prompt: "{instruction}\n{text1}\n{text2}"
  rsr:
    title: {en: Reference entities, zh: 参照实体判断}
    kind: label
    labels: [正确, 错误]
    answer_form: trimmed
    metrics: [acc]
    key: {inputs: [instruction, text, interpretation]}
    prompt: "{instruction}\n{text}\n{interpretation}"
  spr-zh:
    title: {en: Positions in Chinese, zh: 中文方位推理}
    <<: &positions
      kind: multiple_choice
      answer_form: trimmed
      metrics: [acc]
      key: {inputs: [instruction, text, question], options: options}
      prompt: "{instruction}\n{text}\n{question}\n{options}"
  spr-en:
    title: {en: Positions in English, zh: 英文方位推理}
    <<: *positions
