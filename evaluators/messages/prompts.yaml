passages:
  en: "Reference notes, which may or may not be relevant:"
  zh: 参考资料（不一定都与问题有关）：
choices:
  en: "Choose one of: {choices}"
  zh: 可选答案：{choices}
answer:
  en: "Answer:"
  zh: 答案：
