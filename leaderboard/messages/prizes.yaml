tab:
  en: Awards
  zh: 奖项
sealed:
  en: The awards are not announced yet
  zh: 获奖名单尚未揭晓
see-rules:
  en: Read how they are decided
  zh: 查看评奖办法
nobody:
  en: No team is ranked
  zh: 暂无上榜队伍
preview:
  en: 'Only you see this: the awards as they would be if you published now.'
  zh: 仅主办方可见：这是假如现在放榜的获奖名单。
provisional:
  en: An award is provisional until the team's result has been reproduced, any hand-in that awards require is accepted and, in a final, it has its defence mark.
  zh: 队伍的成绩通过复现、评奖所需的材料通过审核（总决赛还须完成答辩）之前，奖项均为待确认。
teams:
  en: 'Teams: {count:,}'
  zh: 共 {count:,} 支
others:
  en: Other ranked teams
  zh: 其他上榜队伍
parts:
  en: Board {board} · defence {mark}
  zh: 榜单 {board} · 答辩 {mark}
download-xlsx:
  en: Download xlsx
  zh: 下载 xlsx
download-html:
  en: Download as a page
  zh: 下载静态网页
defence-subtracts:
  en: The final score is {board}% of the board's total less {mark}% of the defence mark, which is 0 until it is given. The lowest wins.
  zh: 最终成绩为榜单成绩的 {board}% 减去答辩分的 {mark}%，越低越好；答辩分录入之前按 0 计。
defence-rule:
  en: The final score is {board}% the board's total and {mark}% the defence mark, which is 0 until it is given.
  zh: 最终成绩中榜单成绩占 {board}%，答辩分占 {mark}%；答辩分录入之前按 0 计。
who:
  en: Who takes part
  zh: 参赛资格
any-time:
  en: Open from the start
  zh: 即日起
until-the-close:
  en: When the contest closes
  zh: 与比赛同时截止
approval:
  en: Approval
  zh: 审核
no-approval:
  en: 'None: a team can start at once.'
  zh: 无需审核，报名后即可参赛。
afterwards:
  en: After the close
  zh: 比赛结束之后
results:
  en: Results
  zh: 成绩公布
results-rule:
  en: They are final once the organiser publishes them. Hidden answers open only if the organiser releases them later.
  zh: 以主办方放榜为准。保密的答案只有在主办方另行公开后才可查看。
shortlist:
  en: Shortlist
  zh: 入围名单
shortlist-rule:
  en: Teams in the award places hand in a report and links to their code and model, on the Submit tab.
  zh: 处于获奖名次的队伍须在“提交”页提交技术报告及代码、模型链接。
reproduction-rule:
  en: An award is provisional until the organiser has reproduced the result. A team that fails is removed, and the next moves up.
  zh: 主办方复现成绩之前，奖项均为待确认。未通过的队伍将被移除，由下一名递补。
