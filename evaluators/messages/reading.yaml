# The upload as a whole
too-large:
  en: The upload is larger than {most} MB. Leave out everything but the answers, or zip it.
  zh: 上传的文件超过 {most} MB。请只保留答案文件，或压缩后再上传。
is-folder:
  en: This is a folder. Zip it, or give the path of the answer file inside it.
  zh: 这是一个文件夹。请先压缩成 zip，或给出其中答案文件的路径。
no-such-file:
  en: There is no such file. Check the path.
  zh: 找不到该文件，请检查路径。
unreadable:
  en: "This file cannot be read: {reason}."
  zh: "无法读取该文件：{reason}。"
empty-file:
  en: The file is empty. Check that your script finished writing it.
  zh: 文件是空的。请确认脚本已把结果写完。
no-answers:
  en: The upload answers no question that counts. Check that your script wrote its answers.
  zh: 上传的文件没有回答任何计分题目。请确认脚本已写入答案。
missing-tasks:
  en: "These tasks have no answers and score 0: {tasks}."
  zh: "以下任务没有答案，记 0 分：{tasks}。"
missing-items:
  en: "Items with no row are scored as empty answers ({count}, such as {examples}).{hint}"
  zh: "有 {count} 道题没有对应的行（例如 {examples}），按空答案计分。{hint}"
hint-check-start:
  en: " Ids start at {first}: if yours start at 1, every answer is one place off."
  zh: "id 从 {first} 开始；如果你的 id 从 1 开始，所有答案都会错一位。"
missing-sheets:
  en: "The rules also ask for {files}. The score does not depend on the spreadsheets; `jinbang pack` can write them."
  zh: "规则还要求提交 {files}。这不影响得分，可用 `jinbang pack` 生成。"
unreadable-sheet:
  en: This spreadsheet cannot be opened and was left out. Save it again as .xlsx, with no password. The score is not affected.
  zh: 无法打开该表格，已忽略。请重新保存为不带密码的 .xlsx。这不影响得分。

# Zips
other-archive:
  en: This is a {format} archive, which is not read. Unpack it and make a zip instead; renaming it is not enough.
  zh: 这是 {format} 压缩包，无法读取。请解压后重新压缩为 zip，只改扩展名是不够的。
damaged-zip:
  en: The zip is cut off or damaged. Make it again, and let the upload finish.
  zh: zip 文件不完整或已损坏。请重新压缩，并等待上传完成。
encrypted-zip:
  en: The zip is encrypted. Make it again with no password.
  zh: zip 文件已加密。请去掉密码后重新压缩。
zip-method:
  en: This file is packed with a method that is not read (number {method}). Zip it again with the usual one, Deflate.
  zh: 该文件使用了不支持的压缩方法（编号 {method}）。请用常规的 Deflate 方法重新压缩。
unpacks-too-large:
  en: The upload unpacks to more than {most} MB, spreadsheets included. Leave out everything but the answers.
  zh: 解压后（含表格）超过 {most} MB。请只保留答案文件。
too-many-members:
  en: The zip has more than {most} files and folders. Leave out everything but the answers.
  zh: zip 中的文件和文件夹超过 {most} 个。请只保留答案文件。
nested-archive:
  en: "The zip holds another archive ({name}), which is not opened. Put the answer files themselves in the zip."
  zh: "zip 中还套着压缩包（{name}），不会被打开。请把答案文件直接放进 zip。"
two-files:
  en: "There is more than one file for {task}: {files}. Keep only the one that should be scored."
  zh: "“{task}”有不止一个文件：{files}。请只保留需要评分的那一个。"
several-files:
  en: "This contest takes one file, but the zip has several with answers: {files}. Upload only the one that should be scored."
  zh: "本比赛只接受一个文件，但 zip 中有多个答案文件：{files}。请只上传需要评分的那一个。"
no-task-files:
  en: "The zip has no file for any task. It should hold one or more of {files}."
  zh: "压缩包里没有任何任务的文件。其中应至少有以下文件之一：{files}。"
no-answer-file:
  en: "The zip has no file with answers to this contest's questions. The rules ask for one file, {name}."
  zh: "压缩包里没有回答本比赛题目的文件。规则要求只交一个文件：{name}。"
misnamed-file:
  en: "No task has this file's name. Did you mean {name}? Rename it, or take it out of the zip."
  zh: "没有与该文件同名的任务。是否想写 {name}？请改名，或将它移出 zip。"
unused-answers:
  en: "These files seem to hold answers but are not named after a task, so they were not scored ({count}): {examples}."
  zh: "有 {count} 个文件像是答案，但文件名不对应任何任务，未参与评分：{examples}。"
ignored-files:
  en: "Other files were ignored ({count}, such as {examples})."
  zh: "已忽略 {count} 个其他文件（例如 {examples}）。"
other-names:
  en: "Files were matched to tasks although their names differ from the rules ({count}): {examples}."
  zh: "有 {count} 个文件的名称与规则不同，已对应到任务：{examples}。"
in-folder:
  en: The answers were found in the folder {folder}. The rules ask for a zip with no folder.
  zh: 答案位于文件夹 {folder} 中，已读取。规则要求 zip 内不含文件夹。
only-file:
  en: "{name} was read as the answers, being the only such file in the zip."
  zh: "zip 中只有 {name} 是答案文件，已读取该文件。"
not-zipped:
  en: This file was read on its own. The rules ask for a zip with one file a task.
  zh: 已单独读取该文件。规则要求提交 zip，每项任务一个文件。
which-task:
  en: "It is not clear which task this file answers. Name it after its task: {files}."
  zh: "无法判断该文件对应哪项任务。请按任务命名：{files}。"

# Encodings and forms
encoding:
  en: The file was read as {encoding}. The rules ask for UTF-8.
  zh: 该文件已按 {encoding} 编码读取。规则要求使用 UTF-8。
bad-encoding:
  en: The text here cannot be read as {encoding}. The file is cut off or damaged, mixes encodings, or is not in UTF-8, GBK or UTF-16. Write the whole file again as UTF-8 (in Excel, “CSV UTF-8”).
  zh: 此处的文本无法按 {encoding} 读取。文件被截断、已损坏、混用了多种编码，或者不是 UTF-8、GBK 或 UTF-16 编码。请用 UTF-8 重新写出整个文件（Excel 中选“CSV UTF-8”）。
unknown-encoding:
  en: The text is not UTF-8, GBK or UTF-16. Save it as UTF-8 (in Excel, “CSV UTF-8”).
  zh: 文本的编码不是 UTF-8、GBK 或 UTF-16。请另存为 UTF-8（Excel 中选“CSV UTF-8”）。
not-text:
  en: This is not a text file, a zip or an xlsx file, or it is damaged. Save it as JSON or CSV in UTF-8.
  zh: 这不是文本、zip 或 xlsx 文件，或者文件已损坏。请保存为 UTF-8 编码的 JSON 或 CSV。
other-format:
  en: "This file's format is {format}, which is not read. Save it as plain text (JSON or CSV), or as .xlsx with no password."
  zh: 这是 {format} 文件，无法读取。请保存为纯文本（JSON 或 CSV），或不带密码的 .xlsx。
# This and unscored-field are in stored findings. New ones take their texts from joining.yaml.
other-form:
  en: The file was read as {form}. The rules ask for one JSON object a line.
  zh: 该文件已按“{form}”读取。规则要求每行一个 JSON 对象。
unknown-form:
  en: 'This is neither JSON nor a table with a header; it starts with “{start}”. Write one record a line, such as {{"id": 0, "answer": "A"}}.'
  zh: '该文件既不是 JSON，也不是带表头的表格，开头是“{start}”。请每行写一条记录，例如 {{"id": 0, "answer": "A"}}。'
bad-json:
  en: "Broken JSON at line {row}, column {column}, near “{near}”: {cause}"
  zh: "第 {row} 行第 {column} 列（“{near}”附近）的 JSON 有误：{cause}"
more-bad-json:
  en: "At least {count} more rows are broken. Writing each row with json.dumps avoids this."
  zh: "另有至少 {count} 行的 JSON 有误。用 json.dumps 写出每一行即可避免。"
not-a-record:
  en: '“{value}” is not a record. Answers are joined by id, never by order, so write objects such as {{"id": 0, "answer": "A"}}.'
  zh: '“{value}”不是一条记录。答案按 id 而不是按顺序对应，请写成 {{"id": 0, "answer": "A"}} 这样的对象。'
uneven-columns:
  en: The columns of this object differ in length. Write one object a record instead.
  zh: 该对象中各列的长度不一致。请改为每条记录一个对象。
repeated-field:
  en: "Rows give one field twice, with different values ({count}): {examples}. Keep one. Case and spaces in a name do not count."
  zh: "有 {count} 处同一字段出现两次且取值不同：{examples}。请只保留一个（字段名不区分大小写和空格）。"
bad-csv:
  en: A quotation mark in this row is not closed, or is not doubled. Write the file with a CSV library, or save it from a spreadsheet.
  zh: 这一行的引号没有闭合，或内部的引号没有写成两个。请用 CSV 库写文件，或从表格软件另存。
extra-cells:
  en: "Rows have more cells than the header ({count}, such as “{examples}”). Put quotation marks around text that holds the separator, and give every column a name."
  zh: "有 {count} 行的单元格比表头多（例如“{examples}”）。含分隔符的文本请加上引号，并为每一列写上列名。"
extra-columns:
  en: "This row has {count} cells (“{row}”), but the columns are {columns}. Take any tab out of the text; in CSV, put quotation marks around text that holds a comma."
  zh: "这一行有 {count} 个单元格（“{row}”），但应有的列是 {columns}。请去掉文本中的制表符；在 CSV 中，含逗号的文本要加引号。"
not-plain-text:
  en: This is a zip or a spreadsheet, where plain text is needed. Save it as text in UTF-8, with one entry a line.
  zh: 这是压缩包或电子表格，但这里需要纯文本。请另存为 UTF-8 文本，每行一条。
joined-options:
  en: "Option letters that spilled into further cells were joined ({count} rows, such as {examples})."
  zh: "有 {count} 行的选项字母被分到了多个单元格，已合并（例如 {examples}）。"
bad-workbook:
  en: This spreadsheet is damaged, or is not an xlsx file. Open it and save it again as .xlsx.
  zh: 该表格已损坏，或不是 xlsx 文件。请打开后重新保存为 .xlsx。
not-a-workbook:
  en: This is a zip or a document, not a data file. Unpack it, or save it as JSON, CSV or .xlsx.
  zh: 这是压缩包或文档，不是数据文件。请先解压，或另存为 JSON、CSV 或 .xlsx。
sheet-too-large:
  en: This spreadsheet is too large to read. Copy only the cells in use to a new one, or save it as CSV.
  zh: 该表格过大，无法读取。请只把用到的单元格复制到新表格，或另存为 CSV。
too-deep:
  en: This is nested more than {most} levels deep. Flatten it.
  zh: 嵌套超过 {most} 层，请减少层级。
too-many-rows:
  en: The file has more than {most} rows, far more than it should. Check that your script does not append to an old file.
  zh: 文件超过 {most} 行，远多于应有的行数。请检查脚本是否在旧文件后不断追加。
row-too-long:
  en: This row is too long to read. A row may have {most} characters, and an answer {answer}. Shorten it, or look for a quotation mark that is not closed.
  zh: 这一行过长，无法读取。每行最多 {most} 个字符，每个答案最多 {answer} 个字符。请缩短内容，或检查是否有引号没有闭合。

# Rows
answer-too-long:
  en: The answer to {id} is longer than {most} characters. Shorten it, or limit how much the model writes.
  zh: "{id} 的答案超过 {most} 个字符。请缩短答案，或限制模型的生成长度。"
no-id:
  en: "Rows have no id ({count}); the first has the fields {fields}.{hint} Answers are joined by id, never by order, so copy each question's id into the field {field}."
  zh: "有些行没有 id（共 {count} 行），其中第一行的字段是 {fields}。{hint}答案按 id 而不是按顺序对应，请把每道题的 id 写在 {field} 字段中。"
bad-ids:
  en: "Ids must be whole numbers or short texts, but these are not ({count}): {examples}. Copy each question's id."
  zh: "id 必须是整数或较短的文本，有 {count} 个不是：{examples}。请照抄每道题的 id。"
unknown-ids:
  en: "These ids are not in the test set ({count}): {examples}.{hint} Copy each question's id (such as {ours}) from the current test set."
  zh: "有 {count} 个 id 不在测试集中：{examples}。{hint}请照抄当前测试集中每道题的 id（例如 {ours}）。"
unknown-doc-ids:
  en: "doc_id runs from 0 to {last} in this task, but the file goes beyond that ({count}, such as {examples}).{hint} It may be for another task or another version of the test set: run the current one."
  zh: "本任务的 doc_id 为 0 到 {last}，但有 {count} 个超出范围（例如 {examples}）。{hint}该文件可能对应其他任务或其他版本的测试集，请用当前测试集重新运行。"
hint-shifted:
  en: " Your ids start at {yours}, but they should start at {ours}."
  zh: "你的 id 从 {yours} 开始，但应从 {ours} 开始。"
hint-other-task:
  en: " They belong to {task}: did you mean to name the file {name}?"
  zh: "这些 id 属于“{task}”，文件是否应命名为 {name}？"
shifted-ids:
  en: "Your ids start at {yours}, but they should start at {ours}: {id} opens a new task, but seems to hold the last answer of the task before it. Copy each question's id."
  zh: "你的 id 从 {yours} 开始，但应从 {ours} 开始：{id} 是下一个任务的第一题，却像是写着上一个任务最后一题的答案。请照抄每道题的 id。"
other-contest:
  en: "None of these ids is in the test set: yours are like {examples}, and its ids are like {ours}. Is the file for another contest? If not, copy each question's id."
  zh: "没有一个 id 在测试集中：你的 id 形如 {examples}，测试集的 id 形如 {ours}。是否传成了其他比赛的文件？如果不是，请照抄每道题的 id。"
framework-rows:
  en: "These rows have a doc_id, as the ZhengMing framework writes them. Is the file for another contest? Here each row needs {field} and {answer}."
  zh: "这些行带有 doc_id，是争鸣框架的输出格式。是否传成了其他比赛的文件？本比赛的每一行都需要 {field} 和 {answer}。"
other-version:
  en: "This file was made from another task, or another version or order of the test set: the row for {row} should ask {own}, but holds the text of {other}. Run the current test set, whole and in its own order."
  zh: "该文件来自其他任务，或版本、顺序不同的测试集：{row} 这一行应是 {own}，却是 {other} 的题目。请用当前测试集完整运行，不要改变顺序。"
other-questions:
  en: "This file was made from another version of the test set: its rows hold other questions (such as {examples}). Run the current test set."
  zh: "该文件来自其他版本的测试集：各行的题目与当前测试集不同（例如 {examples}）。请用当前测试集重新运行。"
changed-questions:
  en: "Some rows hold a question that is not the test set's (such as {examples}). They were scored; check that you have its current version."
  zh: "部分行的题目与测试集不同（例如 {examples}）。这些行照常计分，请确认使用的是最新版测试集。"
question-file:
  en: "This is the question file, with no answers in it. Upload your model's answers, each in the field {field}."
  zh: "这是题目文件，里面没有答案。请上传模型的答案，每条写在 {field} 字段中。"
blank-file:
  en: Every answer in this file is blank, and is scored as a blank answer. If you did not mean to skip its task, check that this is not the question file.
  zh: 这个文件中的答案全部为空，均按空答案计分。如果不是有意放弃该任务，请确认没有误传题目文件。
test-file:
  en: This is the question file itself, with its own answers. Upload your model's answers, or add them to each record as prediction.
  zh: 这是题目文件本身，其中是它自带的答案。请上传模型的答案，或在每条记录中加上 prediction 字段。
copied-records:
  en: The rows are copies of the test records, and their field answer was scored. Check that it holds your model's answers and that this is not the question file.
  zh: 各行是测试集记录的副本，评分使用其中的 answer 字段。请确认其中是模型的答案，而不是误传了题目文件。
unpredicted-copies:
  en: "Some copied test records have no prediction, though other rows do ({count}, such as {examples}), so their answer may be the test set's own. Add a prediction to them, or remove them."
  zh: "有 {count} 条测试集记录的副本没有预测字段（例如 {examples}），而其他行有，其 answer 可能是测试集自带的。请补上 prediction，或删去这些行。"
no-answer-field:
  en: "Rows have no answer field ({count}); the first has the fields {fields}.{hint} Name it {field} or prediction."
  zh: "有些行没有答案字段（共 {count} 行），其中第一行的字段是 {fields}。{hint}请把它命名为 {field} 或 prediction。"
answer-field:
  en: The answers were read from the field {field}.
  zh: 已从 {field} 字段读取答案。
two-answer-fields:
  en: "Rows give different answers in {fields} ({count}, such as {examples}). Keep only the field that should be scored."
  zh: "有 {count} 行的 {fields} 字段给出了不同的答案（例如 {examples}）。请只保留需要评分的字段。"
answer-not-text:
  en: "An answer must be a text, a number or a list, but some are objects ({count}, such as {examples}). Write only the answer's text."
  zh: "答案必须是文本、数字或列表，但有 {count} 个是对象（例如 {examples}）。请只写答案的文本。"
date-cell:
  en: "The spreadsheet has turned answers into dates or times ({count}, such as {examples}). Format the column as Text and enter them again."
  zh: "有 {count} 个答案被表格软件转成了日期或时间（例如 {examples}）。请把该列设为“文本”格式后重新填写。"
spreadsheet-errors:
  en: "Answers are a spreadsheet's error values and are scored as such ({count}): {examples}. Text that starts with =, + or - needs a column formatted as Text."
  zh: "有 {count} 个答案是表格软件的错误值，将按原样计分：{examples}。以 =、+ 或 - 开头的内容需把该列设为“文本”格式。"
conflicting-answers:
  en: "One id has different answers (rows affected: {count}): {examples}. Keep one row an id; a script that appends may have run twice."
  zh: "有 {count} 行与前面的同一 id 答案不同：{examples}。每个 id 请只保留一行；可能是追加写入的脚本运行了两次。"
repeated-rows:
  en: "Rows that repeat an earlier answer were counted once ({count}, such as {examples})."
  zh: "有 {count} 行与前面的答案重复，只计一次（例如 {examples}）。"
empty-answers:
  en: "Some answers are empty ({count}, such as {examples})."
  zh: "有 {count} 个答案为空（例如 {examples}）。"
not-letters:
  en: "Answers to choice questions are not option letters ({count}): {examples}. {effect} Write only letters, such as A、C; `jinbang pack` reads them out of a model's text."
  zh: "有 {count} 道选择题的答案不是选项字母：{examples}。{effect}请只写字母，例如 A、C；`jinbang pack` 可以从模型输出中提取字母。"
not-labels:
  en: "Answers name none of their question's choices, and count as wrong ({count}): {examples}. Write the choice itself, not its number: {choices}."
  zh: "有 {count} 个答案没有给出任何选项，按答错计：{examples}。请写选项本身而不是序号：{choices}。"
not-entities:
  en: "Answers name entity types but hold no name,type pair, so nothing in them is found ({count}): {examples}. Write a comma between a name and its type, and a space between pairs."
  zh: "有 {count} 个答案写了实体类型，却不是“名称,类型”的格式，读不出实体：{examples}。请在名称和类型之间写逗号，各实体之间用空格分隔。"
garbled-answers:
  en: "Answers seem garbled, and are scored as they stand ({count}): {examples}. Check that your script reads and writes every file as UTF-8."
  zh: "有 {count} 个答案像是乱码，将按原样计分：{examples}。请检查脚本读写文件时是否都使用了 UTF-8。"
unscored-field:
  en: "The field answer was scored, and {examples} was ignored. If that is your model's answer, name it prediction."
  zh: "计分用的是 answer 字段，{examples} 已被忽略。如果后者才是模型的答案，请将它改名为 prediction。"
unchecked-order:
  en: "Rows have a doc_id but no prompt_0 ({count}), so their order cannot be checked. doc_id is read as the position after the framework's shuffle. If yours means anything else, write each question's id instead."
  zh: "有 {count} 行只有 doc_id 而没有 prompt_0，无法核对顺序。doc_id 按评测框架打乱后的位置读取；如果你的 doc_id 不是这个含义，请改写每道题的 id。"
unmatched-prompts:
  en: "Most prompts do not hold the text of the question that their doc_id names (such as {examples}), so their order cannot be checked. Make sure that you ran on the current test set, or write each question's id instead."
  zh: "大多数行的提示词中没有其 doc_id 所指题目的原文（例如 {examples}），无法核对顺序。请确认使用的是当前的测试集，或改写每道题的 id。"
two-ids:
  en: "The fields {fields} name different questions ({count} rows, such as {examples}). Keep only the one that holds the question's id."
  zh: "有 {count} 行的 {fields} 字段指向不同的题目（例如 {examples}）。请只保留写着题目 id 的那个字段。"
spilled-options:
  en: "In “{examples}”, the second letter stands in the column {column}, which other rows leave out. Write several options as A、C, or put quotation marks around them."
  zh: "“{examples}”中的第二个字母落在了 {column} 列，而其他行没有这一列。多个选项请写成 A、C，或加上引号。"
list-cells:
  en: "Cells such as {examples} were read as lists ({count})."
  zh: "有 {count} 个单元格按列表读取，例如 {examples}。"
prose-official:
  en: They earn 0.
  zh: 这些题记 0 分。
prose-corrected:
  en: They earn 0 unless they clearly state their options.
  zh: 除非其中明确给出了选项，否则记 0 分。
several-options:
  en: "Single-choice answers that name several options earn 0 ({count}, such as {examples})."
  zh: "有 {count} 道单选题选了多个选项，记 0 分（例如 {examples}）。"

# YAML
bad-yaml:
  en: "Broken YAML at line {row}, column {column}: {cause}"
  zh: "第 {row} 行第 {column} 列的 YAML 有误：{cause}"
yaml-too-large:
  en: This is too large for a file of settings, counting what its aliases repeat. Keep the questions in data/.
  zh: 作为配置文件，它过大（别名按展开后计算）。题目请放在 data/ 中。
yaml-repeated-name:
  en: "{name} is set twice. Keep one."
  zh: "{name} 设置了两次，请只保留一处。"
yaml-bad-name:
  en: A setting's name must be a word. Put quotation marks around a value that starts with a bracket.
  zh: 配置项的名称必须是一个词。以括号开头的值请加上引号。
yaml-bad-date:
  en: "{value} is not a date or time that exists. Write it as 2027-05-20 or 2027-05-20 18:00."
  zh: "{value} 不是真实存在的日期或时间。请写成 2027-05-20 或 2027-05-20 18:00。"
yaml-bad-value:
  en: "“{value}” does not fit its tag, the word that starts with !. Remove the tag, or put quotation marks around the whole value."
  zh: "“{value}”与它的标签（以 ! 开头的词）不符。请去掉标签，或给整个值加上引号。"
