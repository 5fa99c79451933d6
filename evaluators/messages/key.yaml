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
  en: every record needs an id, which is a whole number or a text. `key.id` names its field, and `key.number_from` numbers the records instead.
  zh: 每条记录都需要 id，可以是整数或文本。可用 `key.id` 指定该字段，或用 `key.number_from` 按顺序编号。
repeated-id:
  en: an earlier record has the same id.
  zh: 前面已有相同 id 的记录。
no-text:
  en: every record needs a text, a question or a query, or the fields that `key.inputs` names.
  zh: 每条记录都需要 text、question 或 query，或 `key.inputs` 指定的字段。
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
  en: a choice question needs two or more options, in the fields A, B, C and so on, or in the field that `key.options` names.
  zh: 选择题至少需要两个选项，写在 A、B、C 等字段中，或写在 `key.options` 指定的字段中。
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
shared-id:
  en: "another task has the same id. An upload in one file can tell them apart only with `upload.layout: by_task` or `upload.task_field`."
  zh: "另一项任务中已有相同的 id。单文件提交须设置 `upload.layout: by_task` 或 `upload.task_field` 才能区分。"
no-type:
  en: "it is absent, and says which task a record is for: {allowed}."
  zh: "缺少该字段，它用于指明记录属于哪项任务：{allowed}。"
no-inputs:
  en: the record has nothing for entrants to read. `key.inputs` names the fields that they get.
  zh: 该记录没有可供参赛者阅读的内容。请用 `key.inputs` 指定提供给参赛者的字段。
bad-options:
  en: 'it must be a list of texts, or an object such as {{"A": "cat", "B": "dog"}}.'
  zh: '必须是文本列表，或形如 {{"A": "猫", "B": "狗"}} 的对象。'
absent-field:
  en: "No record has the field {field}, which contest.yaml names.{hint} The first record has: {fields}."
  zh: "没有任何记录含有 contest.yaml 指定的 {field} 字段。{hint}第一条记录的字段：{fields}。"
none-taken:
  en: "No record is left for the task {task}. Check its `key.where` and its `type`."
  zh: "任务 {task} 没有取到任何记录。请检查它的 `key.where` 和 `type`。"
not-aligned:
  en: "This file has {count} lines or records, but {other} has {wanted}. They are paired by position, so the counts must be equal."
  zh: "该文件有 {count} 行（条），而 {other} 有 {wanted} 行（条）。两者按位置对应，数量必须相同。"
nothing-to-unfold:
  en: "key.unfold: a record has no list in {field}.{hint}"
  zh: "key.unfold：有记录的 {field} 字段不是列表。{hint}"
stray-answer:
  en: "The answer with the id {id} is repeated, or belongs to no question."
  zh: "id 为 {id} 的答案重复，或没有对应的题目。"
withheld:
  en: "Entrants do not get these fields of the task {task}: {fields}. List all that they should get in `key.inputs`, which also ends this warning."
  zh: "参赛者不会得到任务 {task} 的这些字段：{fields}。请在 `key.inputs` 中列出应提供给他们的全部字段，此警告随即消失。"
no-mapped-answers:
  en: "Scoring needs the answer key, but records of the task {task} have nothing in {field} ({count}, such as {examples}). `key.answer` names the answer's field. If a blank is the right answer, give the task `empty: ''`; if such items are not to be scored, set `key.decoys: unanswered`. `jinbang check` works without the key."
  zh: "评分需要标准答案，但任务 {task} 有 {count} 条记录的 {field} 字段为空（例如 {examples}）。可用 `key.answer` 指定答案字段。如果空白就是正确答案，请给任务设置 `empty: ''`；如果这些题目不计分，请设置 `key.decoys: unanswered`。`jinbang check` 不需要标准答案。"
missing-attachment:
  en: Scoring needs this file, which contest.yaml names, and it is missing. `jinbang check` works without it.
  zh: 评分需要 contest.yaml 指定的这个文件，但它不存在。`jinbang check` 不需要它。
unmarked:
  en: "The total is not final: answers to {tasks} have no marks yet, and count as the worst until they do."
  zh: "总分尚未确定：{tasks} 的部分答案还没有评审分，在导入之前按最差分计。"
decoy:
  en: This item is a decoy, and is not scored.
  zh: 本题是干扰题，不计分。
no-item-score:
  en: This task is scored as a whole, so an item has no score of its own.
  zh: 该任务整体评分，单道题没有得分。
sources-are-fixed:
  en: "This would change how the files of {task} are read, and the site keeps only the items that they gave. Make the change in the contest's folder, or create the contest anew."
  zh: "这会改变 {task} 的文件读取方式，而站点只保存了已读出的题目。请在比赛文件夹中修改，或重新创建比赛。"
not-a-source:
  en: "{name} is not a file that contest.yaml names for {task}. Give it that name."
  zh: "{name} 不是 contest.yaml 为 {task} 指定的文件。请改用其中指定的文件名。"
ids-tell-answers:
  en: "{task}: each file has its own range of ids, so entrants who sort by id will see the answers. Set `key.number_from: 1`, which numbers the items after they are shuffled."
  zh: "{task}：每个文件的 id 各占一段，参赛者按 id 排序即可看出答案。请设置 `key.number_from: 1`，题目会在打乱后重新编号。"
decoys-stand-out:
  en: "{task}: the decoys stand together, in the order of the items or of their ids, so entrants can tell them apart. Mix them among the other items, with ids to match."
  zh: "{task}：按题目顺序或 id 排列时，干扰题都连在一起，参赛者可以把它们分辨出来。请把它们混入其他题目，并相应地编号。"
left-out:
  en: "No task takes some of this file's records ({count}, such as numbers {examples}), because of `key.where` or `type`."
  zh: "由于 `key.where` 或 `type` 的设置，该文件中有 {count} 条记录不属于任何任务（例如第 {examples} 条）。"
unnamed-id:
  en: "The records seem to have their id in {field}. Say so with `key.id: {field}`, or number them by position with `key.number_from`."
  zh: "记录的 id 似乎在 {field} 字段中。请写明 `key.id: {field}`，或用 `key.number_from` 按顺序编号。"
unmatched-ids:
  en: "The answers seem to have their id in {field}, but its values are not the questions' ids. Check `key.id`."
  zh: "答案的 id 似乎在 {field} 字段中，但它的值与题目的 id 不一致。请检查 `key.id`。"
moved:
  en: "In {task} an item's id is its position, and the question that had the id {id} now has another. Uploads and splits follow the id, so keep the order: withdraw an item instead of deleting it, and add new ones at the end."
  zh: "{task} 的题目 id 就是它的位置，而原来 id 为 {id} 的题目现在换了位置。提交和榜单划分都跟随 id，因此请保持顺序：用撤回代替删除，新题加在末尾。"
files-lacking:
  en: "This would delete items ({count}). Send every file that {patterns} stands for. To take an item out, withdraw it."
  zh: "这会删除 {count} 道题。请一并上传 {patterns} 对应的全部文件。若要去掉某道题，请将其撤回。"
