bad-fix:
  en: "Item {id}, {field}: {problem}"
  zh: "题目 {id} 的“{field}”：{problem}"
no-item:
  en: there is no item with this id.{hint}
  zh: 没有这个 id 的题目。{hint}
several-tasks:
  en: "several tasks have an item with this id, so name one: {tasks}."
  zh: 多个任务都有这个 id 的题目，请指定其一：{tasks}。
nothing-to-change:
  en: give a new answer, or withdraw the item.
  zh: 请填写新的答案，或撤回这道题。
blank-answer:
  en: an item that counts needs an answer. Withdraw it if it has none.
  zh: 计分的题目必须有答案；没有答案的题目请撤回。
no-entities:
  en: "write each entity as name,type, with a type from: {types}."
  zh: 请把每个实体写成“名称,类型”，类型可选：{types}。
entity-not-in-text:
  en: “{name},{type}” has an unknown type, or stands nowhere in the text outside other entities.
  zh: “{name},{type}”的类型未知，或在文本中（其他实体之外）找不到。
right-answer:
  en: Right answer
  zh: 正确答案
