tab:
  en: Insights
  zh: 洞察
organiser-only:
  en: Insights are for the organiser
  zh: 此页仅供主办方查看
failed:
  en: The analysis did not finish, so nothing was checked; the server's log says why. Reload the page to try again.
  zh: 分析未能完成，各项检查均未得出结果，原因见服务器日志。刷新页面可重试。
working:
  en: Reading every team's answers…
  zh: 正在分析各队的作答……
working-hint:
  en: This takes a few seconds, and longer for a large contest. The page fills by itself.
  zh: 通常只需几秒，大型比赛会久一些。完成后页面会自动更新。
updating:
  en: New scores have come in, and the analysis is being updated.
  zh: 有新的成绩，正在更新分析结果。
no-teams:
  en: Nothing to analyse yet
  zh: 暂无可分析的内容
no-teams-why:
  en: Insights come from the ranked teams' answers, and no team is ranked yet.
  zh: 分析基于已上榜队伍的作答，目前还没有队伍上榜。
teams:
  en: Teams analysed
  zh: 参与分析的队伍
private:
  en: Only organisers see this page. It takes each ranked team's submission on the final board, over every scored item.
  zh: 此页仅主办方可见。每支上榜队伍取其计入最终榜单的提交，统计全部计分题。
partly:
  en: This contest is too large to analyse whole. Everything here is about the {teams} best-ranked teams; the other {others} were not checked.
  zh: 比赛规模过大，无法全部分析。本页结果仅涵盖排名最前的 {teams} 支队伍，其余 {others} 支未经检查。
doubts:
  en: Keys that look wrong
  zh: 疑似有误的参考答案
doubts-hint:
  en: The strongest teams agree on another answer. A hard item can look the same, so read it first. The check needs four teams or more.
  zh: 最强的队伍一致给出了另一个答案。难题也可能如此，请先核对原题。此项检查至少需要 4 支队伍。
no-doubts:
  en: There is no item on which the strongest teams agree against the key.
  zh: 未发现强队一致反对的参考答案。
unchecked-doubts:
  en: Not checked. It needs a label, choice or exact-match task that four teams have answered.
  zh: 未检查。此项检查需要至少 4 支队伍作答同一个分类、选择或精确匹配任务。
pairs:
  en: Pairs that err alike
  zh: 错误雷同的队伍
pairs-hint:
  en: Unusually many identical wrong answers. A lead to look into, and never a verdict.
  zh: 相同的错误答案异常多。这只是有待核查的线索，不是结论。
no-pairs:
  en: No two teams share more wrong answers than chance explains.
  zh: 未发现错误雷同程度超出偶然范围的队伍。
unchecked-pairs:
  en: Not checked. It needs a task that three teams have answered.
  zh: 未检查。此项检查需要至少 3 支队伍作答同一个任务。
more:
  en: '{count} more'
  zh: 另有 {count} 项
new-answer:
  en: New answer
  zh: 新的参考答案
propose:
  en: Propose this fix
  zh: 提议修正
withdraw:
  en: Propose withdrawing it
  zh: 提议撤回此题
fix-reason:
  en: The strongest teams agree on another answer
  zh: 最强的队伍一致给出了另一个答案
fix-proposed:
  en: Proposed. No board changes until you apply the proposal.
  zh: 已加入变更提案。应用提案之前，榜单不会变化。
in-proposal:
  en: The waiting proposal changes this item. No board changes until you apply it.
  zh: 此题已在待应用的变更提案中。应用之前，榜单不会变化。
review:
  en: Review the proposal
  zh: 查看提案
see-errors:
  en: See the identical wrong answers
  zh: 查看相同的错误答案
identical:
  en: Identical errors
  zh: 相同的错误
chance:
  en: Expected by chance
  zh: 偶然情况下预计
difficulty:
  en: Item difficulty
  zh: 题目难度
difficulty-hint:
  en: Difficulty is the share of the mark that the teams lost. Discrimination is negative where weaker teams do better.
  zh: 难度是各队在该题上的平均失分率。区分度为负，说明较弱的队伍反而答得更好。
order-hardest:
  en: Hardest
  zh: 最难
order-easiest:
  en: Easiest
  zh: 最易
order-misleading:
  en: Most misleading
  zh: 区分度最低
item:
  en: Item
  zh: 题目
lost:
  en: Difficulty
  zh: 难度
discrimination:
  en: Discrimination
  zh: 区分度
histogram:
  en: Items by difficulty (% of the mark lost)
  zh: 各难度区间的题数（失分率，%）
whole:
  en: 'These tasks are scored as a whole, and are left out because they have no item scores: {tasks}.'
  zh: 以下任务整体评分，没有逐题得分，因此不在分析之列：{tasks}。
nothing-by-item:
  en: There are no item scores to analyse
  zh: 没有可供分析的逐题得分
unmarked:
  en: 'Teams with answers that await marks: {count:,}. Those answers count here as the worst.'
  zh: 有 {count:,} 支队伍的答案还在等待评审，这里暂按最差分数计。
