help:
  en: Compare two files, and say whether the difference could be chance.
  zh: 比较两个文件的成绩，并判断差距是否可能出于偶然。
first-help:
  en: One submission.
  zh: 第一个提交文件。
second-help:
  en: The submission to compare it with.
  zh: 用来对比的提交文件。
profile-help:
  en: The scoring profile. By default, the one that ranks.
  zh: 评分口径，默认为排名所用的口径。
no-profile:
  en: "This contest has no {name} profile. Use: {allowed}."
  zh: 本比赛没有 {name} 口径，可用的口径：{allowed}。
rejected:
  en: "{path} cannot be scored, so nothing was compared."
  zh: "{path} 无法评分，未进行比较。"
heading:
  en: "{title} (board: {board}; profile: {profile})"
  zh: "{title}（榜单：{board}；口径：{profile}）"
difference:
  en: Difference
  zh: 分差
interval:
  en: 95% interval
  zh: 95% 置信区间
better:
  en: Items that {name} answers better
  zh: "{name} 答得更好的题目"
right:
  en: Wholly right
  zh: 其中全对
examples:
  en: Widest gaps
  zh: 差距最大的题目
method:
  en: Paired bootstrap, stratified by task, with {resamples} resamples. Judge by the total, since among many tasks a small p can be luck. --json lists every item.
  zh: 按任务分层的配对自助法，重抽样 {resamples} 次。请以总分为准：任务较多时，个别任务的 p 值可能偶然偏小。--json 会列出全部题目。
