from-key:
  en: Propose from my key
  zh: 根据答案文件生成
from-key-hint:
  en: Add the key as it was published. Preview proposes a contest.yaml, which you check against the rules and edit below.
  zh: 添加原样的答案文件即可。预览时会生成 contest.yaml 草案，请对照规则核对，并在下方修改。
keys-any:
  en: JSON, JSON Lines, CSV, xlsx or plain lines, loose or in a zip. Add scorer.py and its files here too.
  zh: JSON、JSON Lines、CSV、xlsx 或纯文本行，也可以打包成 zip。scorer.py 及其所需文件也在这里添加。
keys-named:
  en: The files that contest.yaml names, with any scorer.py, or a zip of the contest's whole folder.
  zh: contest.yaml 指定的文件（含 scorer.py），或整个比赛文件夹的 zip。
editor:
  en: Settings and a trial
  zh: 设置与试评
editor-hint:
  en: Edit and preview as often as you like. The files stay chosen.
  zh: 可以反复修改、预览，无需重新选择文件。
text:
  en: Text of contest.yaml
  zh: contest.yaml 的内容
text-hint:
  en: Preview fills this box. Empty it to have a contest.yaml proposed from the key.
  zh: 预览后自动填入。清空后再预览，会根据答案文件重新生成。
trial:
  en: Trial upload
  zh: 试评文件
trial-hint:
  en: Optional. Preview scores it and stores nothing. Best is a file whose official total you know.
  zh: 可选。预览时评分，不会保存。最好用一份已知官方总分的文件。
trial-total:
  en: Total of the trial upload
  zh: 试评总分
trial-scored:
  en: On all items of the key. Compare it with the official total.
  zh: 按全部题目计算，请与官方总分核对。
trial-failed:
  en: The trial upload has no score
  zh: 试评文件未能评分
trial-needs-model:
  en: "The file is valid, but {metrics} need a model, which a preview does not load. Score it with `jinbang score`."
  zh: "文件有效，但 {metrics} 需要模型，预览时不会加载。请用 `jinbang score` 评分。"
trial-scorer:
  en: "The scorer failed. {problem}"
  zh: "评分程序出错。{problem}"
trial-only-in-preview:
  en: A trial upload is scored in a preview, and not when the contest is created.
  zh: 试评文件只在预览时评分，创建比赛时不会评分。
trial-help:
  en: With --dry-run, an upload to score.
  zh: 与 --dry-run 一起使用，试评一份提交文件。
figures:
  en: Figures
  zh: 各项指标
score:
  en: Score
  zh: 得分
guessed:
  en: These settings are a guess from the key alone. Check each point against the rules before you create the contest.
  zh: 以下设置只是根据答案文件猜测的。创建比赛前，请对照规则逐条核对。
edit:
  en: Edit contest.yaml
  zh: 修改 contest.yaml
record:
  en: A record, as entrants get it
  zh: 参赛者得到的一条记录
withheld:
  en: "Withheld: {fields}"
  zh: "不提供：{fields}"
example:
  en: An example of their upload
  zh: 提交文件示例
also-right:
  en: Also accepted
  zh: 也算正确的答案
also-right-hint:
  en: A blank one is dropped.
  zh: 留空的不保存。
one-answer:
  en: "The item has {count} right answers. What you write replaces them all."
  zh: "该题有 {count} 个正确答案，此处填写的内容将替换全部答案。"
decoy-stays:
  en: This item is a decoy, and stays unscored whatever its answer.
  zh: 这是一道干扰题，无论答案是什么都不计分。
replace-hint:
  en: Under the names that contest.yaml gives them. Send all of a task's files together. scorer.py is replaced here too.
  zh: 文件名须与 contest.yaml 一致，同一任务的文件请一起发送。scorer.py 也在这里替换。
tasks-kept:
  en: "These tasks had no file, and stay as they were: {tasks}."
  zh: 以下任务没有对应的文件，保持不变：{tasks}。
replaced:
  en: The files were taken
  zh: 文件已接收
nothing-taken:
  en: None of these files is one that the contest names.
  zh: 这些文件都不是比赛指定的文件。
settings-stay:
  en: Left out. Settings are changed in Settings, and not with the key.
  zh: 未采用。比赛设置请在“设置”中修改，不能随答案文件替换。
