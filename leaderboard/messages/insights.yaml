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
  en: Insights come from the teams' answers, and no submission is scored yet. Nothing has been checked.
  zh: 分析基于各队的作答，目前还没有已评分的提交，各项检查均未进行。
private:
  en: 'Only organisers see this page. Submissions searched for copies and rings: {submissions:,}. Ranked teams behind the other checks, with the submission that counts on the final board: {teams:,}.'
  zh: 此页仅主办方可见。雷同答卷和同源群体在 {submissions:,} 份提交中查找；其余检查取 {teams:,} 支上榜队伍计入最终榜单的提交。
partly:
  en: The contest is too large to analyse whole. This covers the {teams:,} best-ranked teams; the other {others:,} were not checked.
  zh: 比赛规模过大，无法全部分析。此项仅涵盖排名最前的 {teams:,} 支队伍，其余 {others:,} 支未经检查。
partly-compared:
  en: The contest is too large to search whole. This covers the submissions that count and the newest; {count:,} earlier ones were not checked.
  zh: 比赛规模过大，无法全部比对。此项涵盖计入榜单的提交和最新的提交，较早的 {count:,} 份未经检查。
waiting:
  en: 'Submissions that are still to be scored or analysed, and so are not checked: {count:,}.'
  zh: 有 {count:,} 份提交尚未评分或分析，因此未经检查。
few-items:
  en: With only {count:,} scored items, this check can miss a good deal.
  zh: 计分题只有 {count:,} 道，此项检查可能有较多遗漏。
most-pairs:
  en: Only the {count:,} most striking pairs are kept, and there may be more.
  zh: 仅保留最突出的 {count:,} 对，可能还有更多。
tasks-too-few:
  en: 'Left out, since too few teams answered them: {tasks}.'
  zh: 以下任务作答的队伍太少，未经检查：{tasks}。
tasks-not-exact:
  en: 'Left out, since their items have no single right answer: {tasks}.'
  zh: 以下任务的题目没有唯一的正确答案，未经检查：{tasks}。
tasks-unscored:
  en: 'Wrong answers are unknown in tasks that are scored as a whole, so only a copy with hardly a change is found there: {tasks}.'
  zh: 以下任务整体评分，无从得知哪些答案有误，因此只能发现几乎未作改动的雷同：{tasks}。
none-in-part:
  en: Nothing was found in the part that could be checked.
  zh: 在能够检查的范围内未有发现。
none-besides:
  en: This check adds nothing. That does not clear what the other checks list.
  zh: 此项检查没有新的发现，但这不能排除其他检查列出的情况。
unlisted:
  en: '{count:,} more are not shown here. `jinbang admin insights` lists them all.'
  zh: 另有 {count:,} 项未在此显示。`jinbang admin insights` 可列出全部。
copies:
  en: Identical answers
  zh: 雷同答卷
copies-hint:
  en: Different teams' submissions that are the same, or nearly so, whether they count or not. The earliest is first, which need not be the author's.
  zh: 不同队伍之间完全相同或几乎相同的提交，无论是否计入榜单。按提交时间排列，但最早提交的未必是原作者。
no-copies:
  en: No two teams sent identical or nearly identical answers.
  zh: 未发现不同队伍提交完全相同或几乎相同的答案。
unchecked-copies:
  en: Not checked. It needs scored answers from two teams.
  zh: 未检查。此项检查需要至少 2 支队伍已评分的作答。
rings:
  en: Rings
  zh: 同源群体
rings-hint:
  en: Three or more teams whose answers come from one source. That may be a shared file, or the same model or public code.
  zh: 3 支及以上队伍的答案出自同一来源：可能是共享的文件，也可能是相同的模型或公开代码。
no-rings:
  en: No ring was found. A small group that shares only right answers can escape this check.
  zh: 未发现同源群体。只共享正确答案的小群体可能无法查出。
unchecked-rings:
  en: Not checked. It needs answers from four teams, and a task that is scored by item.
  zh: 未检查。此项检查需要至少 4 支队伍的作答，以及逐题评分的任务。
doubts:
  en: Keys that look wrong
  zh: 疑似有误的参考答案
doubts-hint:
  en: The strongest teams agree on another answer. A hard item can look the same, so read it first.
  zh: 最强的队伍一致给出了另一个答案。难题也可能如此，请先核对原题。
no-doubts:
  en: There is no item on which the strongest teams agree against the key.
  zh: 未发现强队一致反对的参考答案。
unchecked-doubts:
  en: Not checked. It needs a label, choice or exact-match task that four teams have answered.
  zh: 未检查。此项检查需要至少 4 支队伍作答同一个分类、选择或精确匹配任务。
near_misses:
  en: Keys worth a second look
  zh: 值得复核的参考答案
near_misses-hint:
  en: 'Near misses: another answer outvotes the key, but less clearly. In a small field, many wrong keys show only here, among items that are merely hard.'
  zh: 另一个答案的支持者多于参考答案，但不那么明显。队伍较少时，不少有误的参考答案只会出现在这里，与单纯的难题混在一起。
no-near_misses:
  en: No other answer outvotes its key.
  zh: 未发现支持者多于参考答案的其他答案。
unchecked-near_misses:
  en: Not checked, like the keys that look wrong.
  zh: 未检查，原因同“疑似有误的参考答案”。
pairs:
  en: Pairs that err alike
  zh: 错误雷同的队伍
pairs-hint:
  en: A statistical test for unusually many identical wrong answers, in the submissions that count. A lead to look into, and never a verdict.
  zh: 对计入榜单的提交作统计检验，找出相同错误异常多的两队。这只是有待核查的线索，不是结论。
no-pairs:
  en: No two teams share more wrong answers than chance explains.
  zh: 未发现错误雷同程度超出偶然范围的队伍。
unchecked-pairs:
  en: Not checked. It needs a task that is scored by item, and that three teams have answered.
  zh: 未检查。此项检查需要至少 3 支队伍作答同一个逐题评分的任务。
kind-identical:
  en: Identical
  zh: 完全相同
kind-near:
  en: Nearly identical
  zh: 几乎相同
kind-ring:
  en: One source
  zh: 同一来源
kind-block:
  en: A shared block
  zh: 整块相同
group:
  en: '{count:,} teams'
  zh: '{count:,} 支队伍'
same-file:
  en: The same file, byte for byte
  zh: 文件逐字节相同
agreement:
  en: 'They give the same answer on {same:,} of the {answered:,} items that they answer. Wrong answers among those: {wrong:,}.'
  zh: 在作答的 {answered:,} 道题中，各队有 {same:,} 道答案相同，其中 {wrong:,} 道是错的。
exact-only:
  en: This compares only the tasks that have one right answer, since free answers are easily reworded.
  zh: 自由作答容易改写，因此这里只比对有唯一正确答案的任务。
ring-errors:
  en: Of the {errors:,} errors that most of them make, a member makes {inside:.0%} on average.
  zh: 其中多数队伍都犯的错误有 {errors:,} 个，每支队伍平均犯了 {inside:.0%}。
ring-outside:
  en: A team outside the group makes {outside:.0%}.
  zh: 其他队伍平均犯了 {outside:.0%}。
block-errors:
  en: A member gets {inside:.0%} of the remaining items wrong.
  zh: 在其余题目上，这些队伍平均答错 {inside:.0%}。
block-outside:
  en: Other teams miss {outside:.0%} of the shared right answers, and these teams none.
  zh: 共同答对的那些题，其他队伍平均答错 {outside:.0%}，而这些队伍无一答错。
inside:
  en: A member
  zh: 这些队伍
outside:
  en: Another team
  zh: 其他队伍
caveat-none:
  en: Teams that work apart seldom share so many errors. A shared file would explain it, and so would the same model run in the same way; ask the teams to reproduce their answers.
  zh: 各自独立作答很少会有这么多相同的错误。可能是共享了文件，也可能是以相同方式运行了同一个模型；可请各队复现其答案。
caveat-right:
  en: Hardly any of the shared answers is known to be wrong, so teams that each knew the answers would look the same. Only a reproduction can tell.
  zh: 相同的答案中几乎没有已知的错误，各自都答对的队伍也会如此。只有复现才能分辨。
caveat-common:
  en: Most other teams, or most strong ones, make nearly all of these errors too, as happens with a wrong key or a common model.
  zh: 这些错误几乎都是多数队伍或多数强队也会犯的，参考答案有误或使用同一模型时就会如此。
caveat-chance:
  en: With so many teams on so few items, some could agree this closely by chance.
  zh: 队伍多而题目少，个别队伍可能碰巧如此相似。
caveat-few:
  en: They answer so few items that agreeing says little.
  zh: 作答的题目太少，答案相同说明不了什么。
caveat-filler:
  en: They give one answer to most items, as anyone who guesses might.
  zh: 多数题目都填了同一个答案，随手猜测的队伍都可能如此。
caveat-baseline:
  en: One of them is a baseline, which anyone may have run.
  zh: 其中有一份是基线，任何人都可能运行过它。
caveat-loose:
  en: They differ on much else, as teams that build on the same model or public code do.
  zh: 各队在其余题目上差别不小，基于同一模型或公开代码的队伍就是如此。
caveat-block:
  en: They are flawless on the same items and ordinary on the rest, as with shared or leaked answers. Teams that have mastered the same task or topic could look like this too.
  zh: 各队在同一批题目上毫无差错，在其余题目上却表现平平，共享或泄露答案时就会如此；精通同一任务或主题的队伍也可能如此。
caveat-no-outsiders:
  en: Too few other teams are left to compare with, so hard items or wrong keys could look the same.
  zh: 可供对照的其他队伍太少，难题或有误的参考答案也可能造成这种现象。
rank:
  en: Rank {rank:,}
  zh: 第 {rank:,} 名
use-counts:
  en: Counts
  zh: 计入榜单
use-other:
  en: Does not count
  zh: 未计入榜单
use-voided:
  en: Voided
  zh: 已作废
use-baseline:
  en: Baseline
  zh: 基线
beside-first:
  en: Side by side
  zh: 对照查看
see-differences:
  en: See where they differ ({count:,})
  zh: 查看不同之处（{count:,} 题）
command-help:
  en: Copies, rings, teams that err alike and doubtful keys, with what each check could not cover.
  zh: 列出雷同答卷、同源群体、错误雷同的队伍和疑似有误的参考答案，并说明各项检查未能涵盖的范围。
more:
  en: '{count} more'
  zh: 另有 {count} 项
among-all:
  en: Among all {teams:,} teams, the vote is {rival:,} to {key:,}.
  zh: 在全部 {teams:,} 支队伍中，两者分别为 {rival:,} 支和 {key:,} 支。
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
  en: The key was reviewed in the light of the teams' answers
  zh: 根据各队的作答复核了参考答案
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
  en: See the identical wrong answers ({count:,})
  zh: 查看相同的错误答案（{count:,} 题）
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
  en: There are no item scores to analyse, so only identical answers are sought.
  zh: 没有可供分析的逐题得分，因此只查找雷同答卷。
unmarked:
  en: 'Teams with answers that await marks: {count:,}. Those answers count as the worst in an item''s difficulty, and as no error elsewhere.'
  zh: 有 {count:,} 支队伍的答案还在等待评审，这些答案在题目难度中暂按最差分数计，在其他检查中不算作错误。
