board:
  en: Board {board}
  zh: '{board} 榜'
only-board:
  en: Board
  zh: 榜单
profile-official:
  en: Official
  zh: 官方口径
profile-corrected:
  en: Corrected
  zh: 修正口径
simulated:
  en: simulated
  zh: 模拟
simulated-hint:
  en: A simulated team, not a real entrant
  zh: 模拟队伍，并非真实参赛队
baseline:
  en: baseline
  zh: 基线
baseline-hint:
  en: Entered by the organiser for reference, and never ranked
  zh: 由主办方提供，仅供参考，不参与排名
unranked:
  en: does not rank
  zh: 不计入排名
unranked-hint:
  en: It is shown, and has no part in the total
  zh: 仅供参考，不计入总分
unmarked:
  en: awaiting marks
  zh: 等待评审
unmarked-hint:
  en: Answers that have no mark yet count as the worst until the organiser imports their marks.
  zh: 尚未评审的答案暂按最差分数计，主办方导入评审分后更新。
