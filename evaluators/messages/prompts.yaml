passages:
  en: "Reference notes, which may or may not be relevant:"
  zh: 参考资料（不一定都与问题有关）：
choices:
  en: "Choose one of: {choices}"
  zh: 可选答案：{choices}
answer:
  en: "Answer:"
  zh: 答案：
instruction:
  en: "Answer the following. Write only the answer, in this form: {form}."
  zh: 请回答下面的问题，只写答案。答案的形式：{form}。
with-example:
  en: "{form}, such as {example}"
  zh: "{form}，例如 {example}"
some-choices:
  en: "Choose from: {choices}"
  zh: 可选项：{choices}
