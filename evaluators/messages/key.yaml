missing-file:
  en: "This file is missing.{hint} To run without the task, put `tasks: {{{task}: null}}` in contest.yaml."
  zh: "缺少该文件。{hint}如果不需要这项任务，请在 contest.yaml 中写 `tasks: {{{task}: null}}`。"
unreadable:
  en: "This file cannot be read: {reason}."
  zh: "无法读取该文件：{reason}。"
no-records:
  en: This file has no records.
  zh: 该文件中没有记录。
nothing-counts:
  en: Every item is a practice item or withdrawn, so nothing could be scored.
  zh: 所有题目都是练习题或已撤回，没有可以计分的题目。
bad-record:
  en: "Record {number} (id {id}), field {field}: {problem}"
  zh: "第 {number} 条记录（id {id}）的 {field} 字段：{problem}"
more-bad-records:
  en: "More records with a wrong {field}: {count}."
  zh: "另有 {count} 条记录的 {field} 字段有误。"
bad-id:
  en: every record needs an id, which is a whole number or a text.
  zh: 每条记录都需要 id，可以是整数或文本。
repeated-id:
  en: an earlier record has the same id.
  zh: 前面已有相同 id 的记录。
no-text:
  en: every record needs a text, a question or a query.
  zh: 每条记录都需要 text、question 或 query。
not-text:
  en: it must be a text, not a list or an object.
  zh: 必须是文本，不能是列表或对象。
bad-choices:
  en: it must be a list of two or more different labels, such as ["A", "B"].
  zh: 必须是由两个以上不同标签组成的列表，例如 ["A", "B"]。
gold-differs:
  en: "{gold} points to “{choice}”, but the answer is “{answer}”. gold counts from 0."
  zh: "{gold} 指向“{choice}”，但 answer 是“{answer}”。gold 从 0 开始计数。"
no-options:
  en: a choice question needs two or more options, in the fields A, B, C and so on.
  zh: 选择题至少需要两个选项，写在 A、B、C 等字段中。
several-options:
  en: "“{value}” names several options, but this is a single-choice question."
  zh: "“{value}”包含多个选项，但这是一道单选题。"
tag-count:
  en: it must be a list of {characters} tags, one for each character of the text.
  zh: 必须是包含 {characters} 个标签的列表，与 text 的每个字符一一对应。
bad-tag:
  en: "“{value}” is not a tag. Allowed: O, or B_ or I_ followed by one of {types}."
  zh: "“{value}”不是有效标签。可用：O，或 B_、I_ 后接 {types} 之一。"
no-answers:
  en: "Scoring needs the answer key, but records here have no answer ({count}, such as {examples}). `jinbang check` works without it."
  zh: "评分需要标准答案，但这里有 {count} 条记录没有答案（例如 {examples}）。`jinbang check` 不需要标准答案。"
no-split:
  en: "There is no board {board}: not every record has a split. Use `--board all`, or deal a split with `jinbang init`."
  zh: "没有 {board} 榜：并非每条记录都有 split。请使用 `--board all`，或用 `jinbang init` 划分 A/B 榜。"
too-much-practice:
  en: "{task} has too few items: at most {most} more can be set aside for practice."
  zh: "{task} 的题目太少：最多还能留出 {most} 道练习题。"
several-files:
  en: "Several files could be this one: {files}. Keep one."
  zh: "有多个文件都可能是该文件：{files}。请只保留一个。"
date-cell:
  en: the spreadsheet has turned it into a date or time ({value}). Format the column as Text and enter it again.
  zh: 表格软件把它转成了日期或时间（{value}）。请把该列设为“文本”格式后重新填写。
