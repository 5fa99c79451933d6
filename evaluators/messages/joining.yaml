# The settings under `upload:`
needs:
  en: "“{setting}” works only with “{other}”. Set that too, or take this out."
  zh: "“{setting}”只能与“{other}”一起使用。请同时设置后者，或删去此项。"
task-field-in-zip:
  en: In a zip, a file's name says which task it answers. Set format to jsonl, json, csv or text for one file, or take this out.
  zh: 在压缩包中，文件名就表明了任务。若只交一个文件，请把 format 设为 jsonl、json、csv 或 text；否则请删去此项。
task-field-by-line:
  en: "With “join: line”, a row's place says which task it answers. Take this out."
  zh: "使用“join: line”时，行的位置就表明了任务。请删去此项。"
same-member:
  en: The task {other} has this file too. For one file that answers several tasks, set upload.format to jsonl, json, csv or text; entrants may still zip it.
  zh: 任务 {other} 也用这个文件。若一个文件回答多个任务，请把 upload.format 设为 jsonl、json、csv 或 text；选手仍可将其压缩后上传。
one-way-a-file:
  en: "One file answers all tasks, so {name} must be the same for all. Set it once, under upload, or use “format: zip”."
  zh: "所有任务共用一个文件，因此各任务的 {name} 必须相同。请只在 upload 下设置一次，或改用“format: zip”。"
keyed-is-json:
  en: "“layout: {layout}” is a JSON object, so its file ends in .json and has no columns."
  zh: "“layout: {layout}”是一个 JSON 对象，其文件应以 .json 结尾，且没有 columns。"
columns-in-json:
  en: JSON has no columns. Set format to text or csv, name a file that ends in .txt, .tsv or .csv, or take this out.
  zh: JSON 没有列。请把 format 设为 text 或 csv，或指定以 .txt、.tsv 或 .csv 结尾的文件，或删去此项。
framework-form:
  en: The spreadsheets go with the ZhengMing framework's files, which have their own form. Take out this, or join, layout, columns and file.
  zh: 两张表格与争鸣框架的文件配套，后者有固定的格式。请删去此项，或删去 join、layout、columns 和 file。
text-field-not-input:
  en: "Rows can only be joined by a text that entrants get, and {name} is none of the inputs: {inputs}."
  zh: "只能按选手拿得到的文本来对应各行，而 {name} 不在 inputs 之中：{inputs}。"
one-field-twice:
  en: "A row needs a field of its own for each thing that it says, but these are not all different: {fields}."
  zh: "一行中的每项内容都需要单独的字段，但这些字段有重名：{fields}。"
column-lacking:
  en: No column is called {name}. Add it, or set {setting} to the column that holds it.
  zh: 没有名为 {name} 的列。请加上它，或把 {setting} 设为相应的列。
idle-upload-setting:
  en: "{setting} has no effect beside “{reason}”. Take it out."
  zh: "有了“{reason}”，{setting} 不起作用。请删去它。"
shared-texts-in-key:
  en: "In {task}, several items have the same {field} ({count} texts, such as {examples}). Rows that give nothing else are paired with them in order, and a single row answers them all."
  zh: "在{task}中，有多道题的 {field} 相同（{count} 段文本，例如 {examples}）。没有其他信息的行将按顺序与它们对应；若只有一行，则同时回答这几道题。"
