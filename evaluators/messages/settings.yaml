bad-setting:
  en: "{field}: {problem}"
  zh: "{field}：{problem}"
unknown-preset:
  en: "preset: “{value}” is not a preset. Allowed: {allowed}.{hint}"
  zh: "preset：没有名为“{value}”的预设。可选：{allowed}。{hint}"
no-contest:
  en: "There is no contest.yaml in {folder}. Name a contest folder, or make one with `jinbang init`."
  zh: "{folder} 中没有 contest.yaml。请指定比赛文件夹，或用 `jinbang init` 新建。"
required:
  en: this setting is required.
  zh: 必须填写此项。
unknown-field:
  en: "there is no such setting.{hint} Allowed here: {allowed}."
  zh: "没有这个设置项。{hint}此处可用：{allowed}。"
not-allowed:
  en: "“{value}” is not allowed. Allowed: {allowed}."
  zh: "不能取“{value}”。可选：{allowed}。"
empty:
  en: give at least one entry.
  zh: 至少需要一项。
repeated:
  en: give each entry once.
  zh: 每一项只能出现一次。
nothing-to-change:
  en: "there is no such task to change.{hint} The tasks: {allowed}. A new task needs a `kind` and `metrics`."
  zh: "没有这项任务，无法修改。{hint}现有任务：{allowed}。新任务须给出 `kind` 和 `metrics`。"
nothing-to-drop:
  en: "there is no such task to drop.{hint} The tasks: {allowed}."
  zh: "没有这项任务，无法去掉。{hint}现有任务：{allowed}。"
too-many:
  en: give at most {most} entries.
  zh: 最多 {most} 项。
out-of-range:
  en: "{value} is out of range. It must be {bound}."
  zh: "{value} 超出范围，必须 {bound}。"
wrong-type:
  en: "“{value}” is not {expected}."
  zh: "“{value}”不是{expected}。"
a-whole-number:
  en: a whole number
  zh: 整数
a-number:
  en: a number
  zh: 数字
true-or-false:
  en: true or false
  zh: true 或 false
a-text:
  en: a text; put it in quotes
  zh: 文本，请加上引号
a-file-name:
  en: the plain name of a file in data/
  zh: data/ 下的文件名
a-list:
  en: a list, such as [a, b]
  zh: 列表，例如 [a, b]
a-section:
  en: "a section of `name: value` lines"
  zh: "由“名称: 值”组成的小节"
date:
  en: "“{value}” is not a date. Write the year first: 2027-05-20, or 2027-05-20 18:00."
  zh: "“{value}”不是日期。请把年份写在前面：2027-05-20 或 2027-05-20 18:00。"
timezone:
  en: "“{value}” is not a time zone. Use a name such as Asia/Shanghai or UTC.{hint}"
  zh: "“{value}”不是时区。请使用 Asia/Shanghai、UTC 等名称。{hint}"
ends-before-start:
  en: it must be later than {start}.
  zh: 必须晚于 {start}。
shares-and-counts:
  en: give either shares or counts, not both.
  zh: shares 和 counts 只能填写其一。
metric:
  en: "{metric} is repeated or does not fit a task of kind {kind}. Allowed, once each: {allowed}."
  zh: "{metric} 重复，或不适用于 {kind} 类任务。可选（每项一次）：{allowed}。"
no-entity-types:
  en: a task of kind entities must list its entity types.
  zh: entities 类任务必须列出实体类型。
task-name:
  en: "“{name}” cannot name a task. Use up to 64 letters, digits, - and _, differing from other tasks by more than case."
  zh: "“{name}”不能作为任务名。请使用不超过 64 个字母、数字、- 或 _，且不能与其他任务仅大小写不同。"
same-records:
  en: this task would take the same records as {other}. Give each a file or a type of its own.
  zh: 该任务会与 {other} 使用相同的记录。请为它们指定不同的 file 或 type。
too-long:
  en: write at most {most} characters.
  zh: 最多 {most} 个字符。
broken-text:
  en: "{field} holds a NUL or half of a character. Type it again."
  zh: "{field} 含有空字符或不完整的字符，请重新输入。"
