help:
  en: "Make a contest folder. With --key alone, look at the key as it was published and propose a contest.yaml. With --preset, fill that preset from key files or public data sets. With neither, show what entrants will get of the contest in FOLDER. Each data option takes a file or a folder, may be repeated and, with a preset, takes TASK=PATH to fill another task than its usual one."
  zh: "新建比赛文件夹。只给 --key 时，根据原样的答案文件生成 contest.yaml 草案；给出 --preset 时，用答案文件或公开数据集填充该预设；两者都不给时，显示 FOLDER 中的比赛将提供给参赛者的内容。每个数据选项都可以指定文件或文件夹，可以重复使用；使用预设时，写成 TASK=PATH 可导入到指定任务。"
folder-help:
  en: The folder to make. Its name is the contest's id.
  zh: 要新建的文件夹，其名称即比赛 id。
preset-help:
  en: "The rules to start from: zhengming or power-qa. Without one, they are proposed from the key."
  zh: "使用哪套预设规则：zhengming 或 power-qa。不指定时根据答案文件生成。"
key-help:
  en: "Your own records. With a preset, they may lack answers."
  zh: "你自己的题目文件。使用预设时可以不含答案。"
aclue-help:
  en: The CSV files of ACLUE.
  zh: ACLUE 的 CSV 文件。
cloze-help:
  en: The unpacked files of Chinese-Cloze-RC.
  zh: 解压后的 Chinese-Cloze-RC 文件。
ner-help:
  en: The literature NER set, one character and tag a line.
  zh: 文学命名实体数据集，每行一个字及其标签。
classical-modern-help:
  en: The bitext files of Classical-Modern.
  zh: Classical-Modern 的双语对照文件。
authors-help:
  en: Records of author and text, or one .txt file an author.
  zh: 含 author 和 text 的记录，或每位作者一个 .txt 文件。
csv-help:
  en: Choice questions in the columns of C-Eval or CMMLU.
  zh: C-Eval 或 CMMLU 格式的选择题。
size-help:
  en: "Sample down to this many scored items: official, N for every task, or TASK=N. May be repeated."
  zh: "抽样保留的计分题数：official（官方题量）、N（每个任务）或 TASK=N，可重复使用。"
practice-help:
  en: Items of each task to set aside, with open answers, for practice.
  zh: 每个任务留出多少道公开答案的练习题。
profile-help:
  en: The profile that ranks.
  zh: 用于排名的评分口径。
boards-help:
  en: 2 deals the items to a live board A and a sealed board B.
  zh: 设为 2 时，把题目分到实时的 A 榜和封存的 B 榜。
answers-help:
  en: Whether entrants may see the answers of board A.
  zh: 是否向参赛者公开 A 榜的答案。
daily-limit-help:
  en: Submissions a team a day.
  zh: 每支队伍每天可提交的次数。
title-help:
  en: The contest's title.
  zh: 比赛名称。
seed-help:
  en: Makes the sample and the split repeatable. Whoever knows it knows the split, so keep it secret.
  zh: 使抽样和 A/B 划分可以复现。知道种子就能推出划分，请保密。
practice:
  en: Practice
  zh: 练习题
scored:
  en: Scored items
  zh: 计分题数
made:
  en: "Made the contest {folder}. Set its dates in contest.yaml, keep data/ private, and start it with `jinbang serve {argument}`."
  zh: "已新建比赛 {folder}。请在 contest.yaml 中设置日期，对 data/ 保密，然后用 `jinbang serve {argument}` 启动。"
bad-size:
  en: "--size {value}: write official, a whole number from 1 up, or TASK=N."
  zh: "--size {value}：请写 official、正整数或 TASK=N。"
exists:
  en: "{path} exists, and init never replaces a contest or a key. Name a new folder; --key takes the records from this one."
  zh: "{path} 已存在，init 不会覆盖已有的比赛或答案文件。请指定新文件夹，可用 --key 读取这里的题目。"
no-sources:
  en: Name the questions with --key, or with --aclue, --cloze, --ner, --classical-modern, --authors or --csv.
  zh: 请用 --key，或 --aclue、--cloze、--ner、--classical-modern、--authors、--csv 指定题目来源。
no-such-path:
  en: "There is no file or folder {path}."
  zh: "找不到文件或文件夹 {path}。"
no-task:
  en: "The preset has no task {task}.{hint} Its tasks: {allowed}."
  zh: "该预设没有任务 {task}。{hint}可选任务：{allowed}。"
fits-no-task:
  en: "No task of this preset can take the items of --{format}."
  zh: "该预设中没有适合 --{format} 题目的任务。"
wrong-task:
  en: "--{format} cannot fill {task}. It can fill {allowed}."
  zh: "--{format} 不能导入到 {task}，可以导入到 {allowed}。"
no-key-file:
  en: "No file here is named after a task.{hint} Use the names {names}, or write --key TASK=PATH."
  zh: "这里没有以任务命名的文件。{hint}请使用文件名 {names}，或写成 --key TASK=PATH。"
other-files:
  en: "Files that are not named after a task were left out: {count}, such as {examples}."
  zh: "已跳过 {count} 个未以任务命名的文件，例如 {examples}。"
nothing-found:
  en: "Nothing here is in the format of --{format}. Check the path, and unpack any archive first."
  zh: "这里没有符合 --{format} 格式的内容。请检查路径；压缩包需要先解压。"
lacks-columns:
  en: "it has no column named {columns}."
  zh: "缺少名为 {columns} 的列。"
skipped:
  en: "{task}: skipped {count} (such as {places}): {reason}"
  zh: "{task}：已跳过 {count} 条（例如 {places}）：{reason}"
skipped-files:
  en: "{task}: files skipped: {count} (such as {places}): {reason}"
  zh: "{task}：已跳过 {count} 个文件（例如 {places}）：{reason}"
changed:
  en: "{task}: changed {count} (such as {places}): {reason}"
  zh: "{task}：已调整 {count} 条（例如 {places}）：{reason}"
no-items:
  en: it holds no item in this format.
  zh: 其中没有这种格式的题目。
repeated:
  en: the question repeats an earlier one.
  zh: 与前面的题目重复。
incomplete-question:
  en: the question or one of its options is empty.
  zh: 题干或某个选项为空。
no-blank:
  en: there is no query with the blank XXXXX.
  zh: 缺少含有空位 XXXXX 的问句。
not-tagged:
  en: a line of the sentence is not one character and its tag.
  zh: 句中有一行不是“一个字加一个标签”。
other-entity-type:
  en: "entities of other types than {types} are now untagged."
  zh: "不属于 {types} 的实体已改为非实体。"
half-a-pair:
  en: one side of the pair is missing.
  zh: 句对缺少原文或译文。
same-sides:
  en: the translation is the same as its source.
  zh: 译文与原文相同。
sentence-length:
  en: "the sentence is not {least} to {most} characters long."
  zh: "句子长度不在 {least} 到 {most} 字之间。"
no-author-or-text:
  en: the author or the text is empty.
  zh: 作者或正文为空。
names-its-author:
  en: the text holds its author's name.
  zh: 正文中出现了作者的姓名。
one-author:
  en: "Telling authors apart needs two or more, and these files have only {authors}. Add another with --authors."
  zh: "作者识别至少需要两位作者，目前只有 {authors}。请再用 --authors 添加。"
dropped-tasks:
  en: "No items were given for {tasks}, so contest.yaml drops them and the total covers the other tasks."
  zh: "未提供 {tasks} 的题目，contest.yaml 已去掉这些任务，总分只计其余任务。"
fewer-items:
  en: "{task} has {count} scored items, fewer than the {wanted} asked for."
  zh: "{task} 只有 {count} 道计分题，少于要求的 {wanted} 道。"
no-answers:
  en: "{task}: items without an answer: {count}. `jinbang check`, `run` and `pack` work, but scoring needs the answers."
  zh: "{task}：有 {count} 道题没有答案。可以使用 `jinbang check`、`run` 和 `pack`，但评分需要补上答案。"
no-quota:
  en: "The answers are hidden but there is no daily limit, and repeated scores can reveal them. Set `daily_limit: 3` in contest.yaml."
  zh: "答案不公开，却没有限制每日提交次数，反复提交可以试出答案。建议在 contest.yaml 中设置 `daily_limit: 3`。"
more-keys-help:
  en: "Further files or folders for --key."
  zh: "--key 的其他文件或文件夹。"
trial-help:
  en: "An upload to score, to compare with its official total."
  zh: "试评一份提交文件，以便与其官方总分核对。"
needs-preset:
  en: "{options} can only be used with --preset. Without one, the key's files are copied as they are."
  zh: "{options} 只能与 --preset 一起使用。不指定预设时，答案文件会原样复制。"
needs-key:
  en: Name the key's files with --key, and a contest.yaml will be proposed for them.
  zh: 请用 --key 指定答案文件，以便据此生成 contest.yaml。
only-looks:
  en: "{options} cannot change a contest that exists. Edit its contest.yaml."
  zh: "{options} 不能修改已有的比赛，请直接编辑它的 contest.yaml。"
stray-paths:
  en: "{paths}: put --key or another data option before each path."
  zh: "{paths}：请在每个路径前写上 --key 或其他数据选项。"
proposed:
  en: "Wrote {path}, and copied the key's files unchanged:"
  zh: "已写入 {path}，答案文件已原样复制："
look-again:
  en: "Edit contest.yaml until it says what the rules say. `jinbang init {argument} --trial FILE` shows the records again and scores an upload. Then set the dates, keep data/ private, and start the contest with `jinbang serve {argument}`."
  zh: "请修改 contest.yaml，直到与比赛规则一致。`jinbang init {argument} --trial FILE` 会再次显示题目并试评一份提交。之后设置日期，对 data/ 保密，用 `jinbang serve {argument}` 启动比赛。"
mend:
  en: "The contest cannot be scored as it is. Mend contest.yaml, and run `jinbang init {argument}` again."
  zh: "这个比赛还无法评分。请修改 contest.yaml 后再次运行 `jinbang init {argument}`。"
record:
  en: "{task}: a record, as entrants get it"
  zh: "{task}：参赛者得到的一条记录"
withheld:
  en: "Withheld: {fields}"
  zh: "不提供：{fields}"
example:
  en: "Their upload looks like this:"
  zh: "提交文件形如："
no-type:
  en: "There is no column `type`, which says for each record whether it is {types}. Add one. If the file is all of one task ({tasks}), write `--key {task}={path}`, or name it {name}."
  zh: "缺少 `type` 列，它用于指明每条记录属于 {types} 中的哪一种。请补上该列。如果整个文件属于同一项任务（{tasks}），可写成 `--key {task}={path}`，或把文件命名为 {name}。"
blank-type:
  en: "Records whose `type` is blank: {count}. It is one of {types}. If they are all of one task ({tasks}), write `--key {task}={path}`, or name the file {name}."
  zh: "有 {count} 条记录的 `type` 为空，应为 {types} 之一。如果它们属于同一项任务（{tasks}），可写成 `--key {task}={path}`，或把文件命名为 {name}。"
which-file:
  en: "None of {files} is named after a task, so it is not clear which is the key. Send the key alone, or use the names {names}."
  zh: "{files} 都没有以任务命名，无法判断哪个是答案文件。请只发送答案文件，或使用文件名 {names}。"
left-out:
  en: "Files that the contest does not name, and that were left out ({count}): {names}."
  zh: "以下 {count} 个文件不是比赛指定的文件，未采用：{names}。"
read-as:
  en: "It was read as {name}."
  zh: "已将它作为 {name} 读取。"
same-name:
  en: "Two of the files have this name. Rename one, or leave it out."
  zh: "有两个文件同名。请改名，或去掉其中一个。"
several-contests:
  en: "There is more than one contest.yaml here. Send one contest's folder."
  zh: "这里有不止一个 contest.yaml。请只发送一个比赛的文件夹。"
trial-form:
  en: "That is what an entrant would be told. If the rules ask for the form that this file has, describe it under `upload` in contest.yaml: `format`, `layout`, `join`, `id_field`, `answer_field`, and each task's `upload.file`."
  zh: "以上是参赛者会看到的提示。如果规则要求的正是这份文件的格式，请在 contest.yaml 的 `upload` 中说明：`format`、`layout`、`join`、`id_field`、`answer_field`，以及各任务的 `upload.file`。"
