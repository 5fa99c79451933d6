add:
  en: Add a team…
  zh: 添加队伍…
remove:
  en: Remove {team}
  zh: 移除 {team}
reference:
  en: '{name} (published baseline)'
  zh: '{name}（公开基线）'
bars:
  en: Scores by task
  zh: 各任务得分
bars-hint:
  en: The chosen teams, side by side.
  zh: 所选队伍在各项任务上的对比。
groups:
  en: Scores by group
  zh: 各分组得分
groups-hint:
  en: The same teams on each group of tasks. The Rules tab says how a group adds up.
  zh: 所选队伍在各任务分组上的对比。分组的计分方式见“规则”页。
radar:
  en: Strengths and weaknesses
  zh: 能力雷达
radar-hint:
  en: One axis a task; further out is better.
  zh: 每条轴是一项任务，越靠外越好。
heat:
  en: Teams by task
  zh: 队伍与任务热力图
heat-hint:
  en: Up to {most} leading teams in order of rank, then the baselines.
  zh: 按名次列出领先的队伍（至多 {most} 支），其后为基线。
time:
  en: Best score over time
  zh: 最好成绩走势
time-hint:
  en: Best total so far on the live board. Times are {zone}.
  zh: 实时榜上截至当时的最高总分。时区为 {zone}。
time-hint-in:
  en: Best total so far on the live board, in the {profile} profile. Times are {zone}.
  zh: 实时榜上截至当时的最高总分（{profile}）。时区为 {zone}。
best:
  en: Best of all teams
  zh: 全场最佳
moves:
  en: From board A to board B
  zh: 从 A 榜到 B 榜
moves-hint:
  en: Each arrow runs from a team's rank on A to its rank on B, for up to {most} leading teams.
  zh: 箭头从 A 榜名次指向 B 榜名次（至多显示前 {most} 支队伍）。
moves-sealed:
  en: How the ranks moved will appear here once board B is published.
  zh: B 榜公布后，这里会显示名次的变化。
rose:
  en: Rose
  zh: 上升
held:
  en: Held
  zh: 持平
fell:
  en: Fell
  zh: 下降
on-board:
  en: 'Board {board}: rank {rank}, {score}'
  zh: '{board} 榜：第 {rank} 名，{score}'
unmarked:
  en: Some of these scores still await marks, and will move.
  zh: 其中有些成绩还在等待评审，之后会有变动。
