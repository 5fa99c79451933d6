help:
  en: Turn a folder of raw outputs into the upload that a contest's rules demand.
  zh: 把存放模型原始输出的文件夹打包成符合比赛规则的提交文件。
folder-help:
  en: A folder of raw outputs with their ids, or one such file.
  zh: 存放原始输出（带题目 id）的文件夹，也可以是单个文件。
team-help:
  en: The team's name, which goes into the file's name.
  zh: 队伍名称，用于文件名。
model-help:
  en: The model's name, for the spreadsheets.
  zh: 模型名称，写入两张表格。
out-help:
  en: The file to write, or a folder for it. By default, the rules' name in the current folder.
  zh: 输出文件或其所在文件夹。默认按规则命名，写入当前文件夹。
force-help:
  en: Replace the file if it exists.
  zh: 文件已存在时覆盖。
blank-team:
  en: "--team is blank. Give the team's name."
  zh: "--team 不能为空，请填写队伍名称。"
exists:
  en: "{path} exists already. Pass --force to replace it, or name another file with --out."
  zh: "{path} 已存在。如需覆盖请加 --force，或用 --out 指定其他文件。"
same-file:
  en: "{path} holds the raw outputs, which packing would replace. Name another file with --out."
  zh: "{path} 是原始输出，打包会将其覆盖。请用 --out 指定其他文件。"
written:
  en: "Wrote {path}, which is ready to upload."
  zh: "已写入 {path}，可以直接提交。"
unknown-task:
  en: "This contest has no task {task}.{hint}"
  zh: "本比赛没有任务 {task}。{hint}"
unknown-ids:
  en: "{task}: ids that the contest does not have: {count}, such as {examples}."
  zh: "{task}：有 {count} 个 id 不属于本比赛，例如 {examples}。"
nothing-to-pack:
  en: There are no answers to pack. Give files whose rows each hold an id and an answer.
  zh: 没有可打包的答案。请提供每行含 id 和答案的文件。
two-answers:
  en: "Another file gives other answers to the same items ({count}, such as {examples}). Keep one of the two files."
  zh: "另一个文件对相同的题目给出了不同的答案（{count} 道，例如 {examples}）。请只保留其中一个文件。"
too-large:
  en: "The files here are larger than the {limit} MB that an upload may hold. Name a folder that has the outputs alone."
  zh: "这里的文件超过了提交文件 {limit} MB 的上限。请指定只存放模型输出的文件夹。"
left-out:
  en: "This file was left out. {reason}"
  zh: "已跳过该文件。{reason}"
unread-answers:
  en: "{task}: outputs that state no clear answer were written as empty answers: {count}, such as ids {examples}."
  zh: "{task}：有 {count} 条输出没有明确给出答案，已按空答案写入，例如 id {examples}。"
no-key:
  en: The two spreadsheets were not computed, since that needs the answer key. `jinbang pack` takes your own from the folder, if it has them.
  zh: 没有标准答案就无法算出表格中的数值，因此未生成两张表格。如果文件夹中有你自己填写的表格，`jinbang pack` 会一并打包。
not-scored:
  en: "The answers are packed, but without scores or spreadsheets. {reason}"
  zh: "答案已打包，但没有评分，也未生成表格。{reason}"
