help:
  en: Jinbang hosts and scores answer-file contests for language models.
  zh: 金榜：面向语言模型的答案文件类比赛的评分与排行榜。
version-help:
  en: Show the version and exit.
  zh: 显示版本号后退出。
not-installed:
  en: jinbang (run from its source folder, so its version is unknown)
  zh: jinbang（从源码目录运行，版本未知）
score-help:
  en: Score a file against a contest's answer key.
  zh: 用比赛的标准答案为文件评分。
check-help:
  en: Check that a file would be accepted. Needs no answer key and no model.
  zh: 检查文件能否被接受，不需要标准答案和模型。
contest-help:
  en: The contest's folder, which holds contest.yaml.
  zh: 比赛文件夹（内含 contest.yaml）。
file-help:
  en: The file to be uploaded.
  zh: 要提交的文件。
json-help:
  en: Print JSON instead of a table.
  zh: 输出 JSON 而不是表格。
board-help:
  en: The items to score on.
  zh: 按哪个榜的题目计分。
error:
  en: "error: "
  zh: 错误：
warning:
  en: "warning: "
  zh: 警告：
note:
  en: "note: "
  zh: 提示：
no-such-file:
  en: "There is no file {path}. Check its name and folder."
  zh: "找不到文件 {path}，请检查文件名和所在文件夹。"
is-a-folder:
  en: "{path} is a folder. Name a file; `jinbang pack` makes one from a folder of outputs."
  zh: "{path} 是文件夹，请指定文件。`jinbang pack` 可以把存放模型输出的文件夹打包成文件。"
file-system:
  en: "{path} cannot be read or written: {reason}."
  zh: "无法读写 {path}：{reason}。"
time-left:
  en: "{time} left"
  zh: "剩余 {time}"
valid:
  en: "{file} is valid."
  zh: "{file} 格式有效，可以提交。"
heading:
  en: "{title} (board: {board}; ranked by: {profile})"
  zh: "{title}（榜单：{board}；排名口径：{profile}）"
task:
  en: Task
  zh: 任务
total:
  en: Total
  zh: 总分
not-in-file:
  en: not in the file
  zh: 文件中没有此任务
answered:
  en: Answered
  zh: 已作答
items:
  en: Items
  zh: 题数
claims-agree:
  en: "All {all} figures in the spreadsheets agree with the official profile."
  zh: "表格中的 {all} 个数值均与 official 口径的计算结果一致。"
claims-differ:
  en: "{count} of the {all} figures in the spreadsheets differ from the official profile on all items. Only computed figures count."
  zh: "表格中的 {all} 个数值里有 {count} 个与 official 口径（全部题目）的计算结果不同。成绩以计算结果为准。"
figure:
  en: Figure
  zh: 指标
mean:
  en: mean
  zh: 平均值
claimed:
  en: Claimed
  zh: 自报值
computed:
  en: Computed
  zh: 计算值
