help:
  en: Turn a model's raw outputs into the upload that a contest's rules demand.
  zh: 把模型的原始输出打包成符合比赛规则的提交文件。
folder-help:
  en: A file or folder of raw outputs, from lm-eval, OpenCompass, LLaMA-Factory, a batch API or your own script.
  zh: 原始输出的文件或文件夹，可来自 lm-eval、OpenCompass、LLaMA-Factory、批处理 API 或自己的脚本。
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
  en: "The files here are larger than the {limit} MB that can be packed. Name a folder that has the outputs alone."
  zh: "这里的文件超过了 {limit} MB 的打包上限。请指定只存放模型输出的文件夹。"
left-out:
  en: "This file was left out. {reason}"
  zh: "已跳过该文件。{reason}"
unread-answers:
  en: "{task}: outputs that state no clear answer were written as empty answers: {count}, such as ids {examples}."
  zh: "{task}：有 {count} 条输出没有明确给出答案，已按空答案写入，例如 id {examples}。"
no-key:
  en: The two spreadsheets were not computed, since that needs the answer key. The upload is complete without them.
  zh: 没有标准答案就无法算出表格中的数值，因此未生成两张表格。没有它们，提交文件同样完整。
not-scored:
  en: "The answers are packed, but without scores or spreadsheets. {reason}"
  zh: "答案已打包，但没有评分，也未生成表格。{reason}"
too-long:
  en: "{task}: answers that are longer than the contest's {most} characters even without their reasoning were written as empty answers: {count}, such as ids {examples}."
  zh: "{task}：有 {count} 条答案去掉推理后仍超过比赛规定的 {most} 个字符，已按空答案写入，例如 id {examples}。"
filled-in:
  en: "{task}: the contest wants a row for every item, so items with no output were given empty answers: {count}, such as ids {examples}."
  zh: "{task}：比赛要求每道题都有一行，因此 {count} 道没有输出的题已按空答案写入，例如 id {examples}。"
only-likelihoods:
  en: "These samples hold the likelihood of a given text, and no answer or choice of the model's. Run the task with the output type generate_until or multiple_choice."
  zh: "这些样本只有给定文本的似然，没有模型的回答或选择。请把任务的 output_type 设为 generate_until 或 multiple_choice 后重新运行。"
failed-requests:
  en: "Requests that failed leave their items unanswered: {count}, such as {examples} ({reason}). Send them again, and put both result files in one folder."
  zh: "有 {count} 个请求失败，相应的题目没有答案，例如 {examples}（{reason}）。请重新发送这些请求，并把两个结果文件放在同一个文件夹中。"
no-output:
  en: "Rows that hold no output leave their items unanswered: {count}, such as {examples}."
  zh: "有 {count} 行没有模型输出，相应的题目没有答案，例如 {examples}。"
out-of-tokens:
  en: "Replies that were cut off at their token limit: {count}, such as {examples}."
  zh: "有 {count} 条回答因达到长度上限而被截断，例如 {examples}。"
several-samples:
  en: "Where a row has several samples ({count} rows, such as {examples}), the answer that most of them give was taken, and the first on a tie."
  zh: "有 {count} 行含多个采样结果（例如 {examples}），已取出现次数最多的答案；次数相同时取靠前的。"
output-not-text:
  en: "Outputs that are not a text, which this task needs: {count}, such as {examples}. Write the model's reply itself in that field."
  zh: "有 {count} 条输出不是该任务所需的文本，例如 {examples}。请在该字段中直接写入模型的回答。"
repeats-refuse:
  en: "Rows that give another output for an item than an earlier row: {count}, such as {examples}. Keep one row an item; a script that appends may have run twice."
  zh: "有 {count} 行与前面的行对应同一道题，但输出不同，例如 {examples}。每道题请只保留一行；可能是追加写入的脚本运行了两次。"
repeats-first:
  en: "Of several rows for one item, the first was taken, as the contest's rules say ({count} rows, such as {examples})."
  zh: "同一道题有多行时，已按比赛规则取第一行（{count} 行，例如 {examples}）。"
repeats-last:
  en: "Of several rows for one item, the last was taken, as the contest's rules say ({count} rows, such as {examples})."
  zh: "同一道题有多行时，已按比赛规则取最后一行（{count} 行，例如 {examples}）。"
by-position:
  en: "Rows that were joined to items by position, since no id or prompt tells which they answer: {count}, such as {examples}. This is right only if the model was given the questions in the order of the download."
  zh: "有 {count} 行无法从 id 或提示词确定对应的题目，已按位置对应，例如 {examples}。只有按下载文件中的题目顺序运行模型，结果才是对的。"
cut-prompts:
  en: "Prompts that hold only the opening or the end of their question, and were joined by that: {count}, such as {examples}. The tool may have cut them, or the questions may have changed."
  zh: "有 {count} 条提示词只含题目的开头或结尾，已据此对应到题目，例如 {examples}。可能是提示词被工具截断，也可能是题目有改动。"
other-ids:
  en: "Rows whose prompt asks another item than their id names were joined by the prompt: {count}, such as {examples}. Check that you ran on the current test set."
  zh: "有 {count} 行的提示词与其 id 所指的题目不符，已按提示词对应，例如 {examples}。请确认使用的是当前的测试集。"
prefixed-ids:
  en: "In ids such as {examples} ({count} rows), what follows the prefix was taken for the item's id. If it only counts the requests, put the batch's input file in the same folder and pack the folder."
  zh: "对于 {examples} 这样的 id（共 {count} 行），已把前缀之后的部分当作题目 id。如果它只是请求的序号，请把批处理的输入文件放入同一文件夹，再打包该文件夹。"
unknown-prompts:
  en: "Prompts that hold none of this contest's questions: {count}, such as {examples}. The first ends “{prompt}”. Keep each question's own words in its prompt, or its id in the row."
  zh: "有 {count} 条提示词不含本比赛的任何题目，例如 {examples}。第一条的结尾是“{prompt}”。请在提示词中保留题目原文，或在该行写上题目的 id。"
unknown-output-ids:
  en: "These ids are not in the test set ({count}): {examples}.{hint} Use each question's own id, such as {ours}. For a batch, you can instead put its input file in the same folder and pack the folder."
  zh: "有 {count} 个 id 不在测试集中：{examples}。{hint}请使用每道题自己的 id（例如 {ours}）。如果是批处理结果，也可以把输入文件放入同一文件夹，再打包该文件夹。"
nothing-to-join:
  en: "Rows with neither an id nor a prompt: {count}, such as {examples}. They can be joined by position only if a file has one row for each item of a task, and is named after that task."
  zh: "有 {count} 行既没有 id 也没有提示词，例如 {examples}。只有当文件以任务名命名、且该任务的每道题恰好一行时，才能按位置对应。"
which-task:
  en: "Rows that fit items of several tasks: {count}, such as {examples}. Name the file after its task, give each row a field `task`, or write ids as TASK/ID."
  zh: "有 {count} 行同时符合多个任务的题目，例如 {examples}。请以任务名命名文件，或在每行加上 task 字段，或把 id 写成“任务名/id”。"
which-item:
  en: "Prompts that fit several items: {count}, such as {examples}. Put the whole question, with its options, in the prompt, or its id in the row."
  zh: "有 {count} 条提示词同时符合多道题，例如 {examples}。请在提示词中写全题目和选项，或在该行写上题目的 id。"
unseen-questions:
  en: "Rows whose prompt holds none of this contest's questions were joined by their id alone: {count}, such as {examples}. The first prompt ends “{prompt}”. Check that you ran on the current test set."
  zh: "有 {count} 行的提示词不含本比赛的任何题目，只按 id 对应，例如 {examples}。第一条提示词的结尾是“{prompt}”。请确认使用的是当前的测试集。"
not-this-contest:
  en: "This file was left out, since its rows do not seem to answer this contest's questions."
  zh: "该文件的内容似乎不是对本比赛题目的回答，已跳过。"
vote-help:
  en: Take a vote on each item over several runs, each a file or a folder. The earlier run wins a tie.
  zh: 对多次运行的结果逐题投票，每次运行一个文件或文件夹。平票时以排在前面的为准。
