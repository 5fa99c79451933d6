did-you-mean:
  en: " Did you mean {name}?"
  zh: "是否想写 {name}？"
file-refused:
  en: The file was not accepted.
  zh: 文件未被接受。
verbatim:
  en: "{text}"
  zh: "{text}"
joined:
  en: "{first} {second}"
  zh: "{first}{second}"
