sealed:
  en: The awards are announced when the organiser publishes the final board.
  zh: 获奖名单将在主办方公布最终榜单时揭晓。
no-defence:
  en: Only a round that follows another has a defence mark.
  zh: 只有承接上一轮的比赛（总决赛）才有答辩分。
bad-mark:
  en: A defence mark is a number from 0 to 100.
  zh: 答辩分应为 0 到 100 之间的数。
already-reviewed:
  en: Your results have been reviewed, so what you handed in can no longer change.
  zh: 复现审核已结束，不能再修改提交的材料。
not-shortlisted:
  en: Only teams on the shortlist hand in a report, once the final board is published.
  zh: 最终榜单公布后，只有入围队伍需要提交复现材料。
nothing-handed-in:
  en: Give a report, a link to your code or a link to your model.
  zh: 请提供报告文件、代码链接或模型链接。
no-report:
  en: No report has been handed in.
  zh: 尚未提交报告。
no-entry:
  en: “{team}” has no scored entry to reproduce.
  zh: “{team}”没有已评分的提交，无法复现。
bad-form:
  en: "The results cannot be saved as “{form}”. Allowed: xlsx, html."
  zh: 无法将结果保存为“{form}”。可选：xlsx、html。
unpublished: {en: These results have not been published., zh: 该结果尚未公布。}
title: {en: Awards, zh: 获奖名单}
board: {en: "Board {board}", zh: "{board} 榜"}
pool: {en: Pool, zh: 赛区}
merged-pool: {en: Merged pool, zh: 合并赛区}
one-pool: {en: All teams, zh: 全部队伍}
award: {en: Award, zh: 奖项}
first: {en: First prize, zh: 一等奖}
second: {en: Second prize, zh: 二等奖}
third: {en: Third prize, zh: 三等奖}
standing: {en: Standing, zh: 状态}
provisional: {en: provisional, zh: 待确认}
confirmed: {en: confirmed, zh: 已确认}
advances: {en: advances, zh: 晋级}
score: {en: Score, zh: 成绩}
board-score: {en: Board score, zh: 榜单成绩}
defence: {en: Defence mark, zh: 答辩分}
