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

# The form of a file
other-form:
  en: The file was read as {form}. The rules ask for {asked}.
  zh: 文件的读取方式：{form}。规则要求的是：{asked}。
header-line:
  en: The first line (“{header}”) was read as a header. The rules ask for none.
  zh: 第一行（“{header}”）被当作表头。规则不要求表头。
one-column:
  en: "Every row has only one cell, but the columns are {columns}. Put a tab between them."
  zh: "每一行都只有一个单元格，但应有的列是 {columns}。请用制表符分隔各列。"
tool-output:
  en: "This is the raw output of {tool}, not an upload. Run `jinbang pack` on it, and upload the file that it writes."
  zh: "这是 {tool} 的原始输出，不能直接上传。请先对它运行 `jinbang pack`，再上传生成的文件。"
unscored-field:
  en: "The field {field} was scored, and not {fields}. If your model's answer is there and {field} is a copy of the right one, put your model's answer in {field} instead."
  zh: "计分用的是 {field} 字段，而不是 {fields}。如果模型的答案在后者之中，而 {field} 是抄来的标准答案，请改把模型的答案写在 {field} 中。"

# Ids and tasks
hint-positions:
  en: " They look like positions in the file, not ids."
  zh: "它们看起来是在文件中的位置，而不是 id。"
hint-respelt:
  en: " They have the right numbers: write {ours}, not {yours}."
  zh: "它们的编号是对的：请写成 {ours}，而不是 {yours}。"
hint-not-ids:
  en: " They look like the names of fields or tasks, so the file may have another layout than the rules ask for."
  zh: "它们看起来是字段名或任务名，文件的结构可能与规则要求的不同。"
positions-for-ids:
  en: "The rows are numbered by their position, not by id: the row for {row} holds the question whose id is {other}. Copy each question's id."
  zh: "各行是按位置而不是按 id 编号的：{row} 这一行写的是 id 为 {other} 的题目。请照抄每道题的 id。"
index-for-ids:
  en: The table has no id column, so its index 0, 1, 2… was read as the ids, but the questions are not in that order. If the index only counts the rows, add each question's id.
  zh: 表格没有 id 列，因此索引 0、1、2… 被当作 id，但题目并不是按这个顺序排列的。如果索引只是行号，请加上每道题的 id。
joined-by-id:
  en: The rows were joined to the questions by their ids. The rules ask for none.
  zh: 各行是按 id 与题目对应的。规则并不要求 id。
ignored-rows:
  en: "Rows for questions that are not in the test set were ignored ({count}, such as {examples}).{hint}"
  zh: "不在测试集中的题目所对应的行已被忽略（共 {count} 个，例如 {examples}）。{hint}"
ignored-tasks:
  en: "Rows for tasks that this contest does not have were ignored ({count}, such as {examples})."
  zh: "本比赛没有的任务所对应的行已被忽略（共 {count} 行，例如 {examples}）。"
unknown-tasks:
  en: "Rows name a task that this file cannot answer ({count}): {examples}. Write one of {tasks}."
  zh: "有些行写的任务不是这个文件能回答的（共 {count} 行）：{examples}。请写以下之一：{tasks}。"
no-task:
  en: "Rows do not say which task they answer ({count}), and several tasks have their id or text. The first has the fields {fields}.{hint} Name the task in the field {field}."
  zh: "有些行没有写明任务（共 {count} 行），而它们的 id 或文本属于多个任务。其中第一行的字段是 {fields}。{hint}请在 {field} 字段中写明任务。"
not-by-task:
  en: 'Ids start again in each task, so put each task''s answers under its name: {{"{task}": {{"0": "A"}}}}.'
  zh: '每个任务的 id 都重新编号，因此请把各任务的答案放在任务名之下：{{"{task}": {{"0": "A"}}}}。'
shared-between-tasks:
  en: This row fits a question in more than one task. Add the question's id to it.
  zh: 这一行与多个任务中的题目都相符。请加上题目的 id。
kept-first:
  en: "Rows give different answers to one question ({count}, such as {examples}). By the rules, the first counts."
  zh: "有些行对同一道题给出了不同的答案（共 {count} 行，例如 {examples}）。按照规则，以第一个为准。"
kept-last:
  en: "Rows give different answers to one question ({count}, such as {examples}). By the rules, the last counts."
  zh: "有些行对同一道题给出了不同的答案（共 {count} 行，例如 {examples}）。按照规则，以最后一个为准。"
missing-items:
  en: "This contest takes only complete uploads, but items have no row ({count}, such as {examples}).{hint} Give each a row, even if its answer is empty."
  zh: "本比赛只接受完整的提交，但有些题目没有对应的行（共 {count} 道，例如 {examples}）。{hint}请为每道题写一行，答案可以为空。"

# Rows joined by a text
no-text:
  en: "Rows do not repeat their question's text ({count}); the first has the fields {fields}.{hint} Answers are joined by it, so copy it into the field {field}."
  zh: "有些行没有写出题目的文本（共 {count} 行），其中第一行的字段是 {fields}。{hint}答案按文本对应，请把它抄在 {field} 字段中。"
unknown-texts:
  en: "Rows hold a text that is not in the test set ({count}, such as “{examples}”). Answers are joined by it, so copy it unchanged from the current test set."
  zh: "有些行的文本不在测试集中（共 {count} 行，例如“{examples}”）。答案按文本对应，请从当前测试集中原样复制。"
shared-texts:
  en: "Several questions have the same text ({count} texts, such as “{examples}”). Their rows were paired with them in order, or one row answered them all. Keep the order of the download, or add each question's id."
  zh: "有多道题的文本相同（共 {count} 段，例如“{examples}”）。它们的各行已按顺序对应，或由一行同时作答。请保持下载文件中的顺序，或加上每道题的 id。"
unpaired-texts:
  en: "Several questions have the same text ({count} texts, such as “{examples}”), and it has fewer rows than questions, with different answers. Give each question a row, in the order of the download."
  zh: "有多道题的文本相同（共 {count} 段，例如“{examples}”），但对应的行数少于题数，且答案不同。请按下载文件中的顺序，为每道题写一行。"

# Rows joined by line
line-count:
  en: "The file has {count} lines of answers, but the test set has {size} questions. Write one line a question, in the order of the download, with no header and no line break inside an answer. Leave a line blank for no answer."
  zh: "文件中有 {count} 行答案，但测试集有 {size} 道题。请按下载文件中的顺序，每道题写一行，不要表头，答案中也不要换行。不作答的题留一个空行。"
other-order:
  en: "Rows are joined by their order, but this one has the id {yours} where {ours} belongs. Keep the order of the download."
  zh: "各行按顺序对应，但这一行的 id 是 {yours}，而此处应为 {ours}。请保持下载文件中的顺序。"
numbered-lines:
  en: Every line begins with its number or id, which would be scored as part of the answer. Write only the answer on each line.
  zh: 每一行都以行号或 id 开头，它们会被当作答案的一部分。每行请只写答案。
objects-as-lines:
  en: Every line is a JSON object, and was scored whole as the answer. Write only the answer on each line.
  zh: 每一行都是 JSON 对象，已整行作为答案计分。每行请只写答案。
blank-end:
  en: Blank lines after the last answer were ignored ({count}).
  zh: 最后一个答案之后的空行已被忽略（共 {count} 行）。
