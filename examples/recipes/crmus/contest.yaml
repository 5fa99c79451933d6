# CRMUS, CCL24-Eval (Shanxi University and Hefei University of Technology): github.com/SXU-YaxinGuo/CRMU
title: {en: Common sense and morals in children's stories, zh: 儿童故事常识推理与寓意理解}
key:
  inputs: [title, story, question]
  options: options
upload: {format: zip}
tasks:
  CR:
    title: {en: Common sense, zh: 常识推理}
    weight: 0.4
    key: {files: dev_CRMUS_CR.json}
    upload: {file: test_CRMUS_CR.json}
    <<: &choice
      kind: single_choice
      answer_form: exact
      metrics: [acc]
      prompt: |
        阅读故事并回答问题，只写正确选项的字母。
        《{title}》
        {story}
        {question}
        {options}
  MU:
    title: {en: Morals, zh: 寓意理解}
    weight: 0.6
    key: {files: dev_CRMUS_MU.json}
    upload: {file: test_CRMUS_MU.json}
    <<: *choice
