board:
  en: Board
  zh: 榜单
profile:
  en: Scoring profile
  zh: 评分口径
sealed-name:
  en: '{board} · sealed'
  zh: '{board} · 封存中'
final-name:
  en: '{board} · final'
  zh: '{board} · 最终'
teams:
  en: 'Ranked teams: {count:,}'
  zh: '{count:,} 支队伍上榜'
shows-best-a:
  en: each team's best submission
  zh: 取各队最好成绩
shows-last-a:
  en: each team's last submission
  zh: 取各队最后一次提交
shows-best-b:
  en: the better of each team's last and its best on A
  zh: 取最后一次提交与 A 榜最佳提交中的较高者
shows-last-b:
  en: each team's last submission
  zh: 取各队最后一次提交
organiser-preview:
  en: 'Only the organiser can see this: board B is not published yet.'
  zh: B 榜尚未公布，此页仅主办方可见。
other-profile:
  en: The same submissions, in the order of the {shown} profile. The contest is ranked by the {ranking} profile.
  zh: 当前按{shown}对同一批提交重新排序。比赛名次以{ranking}为准。
sealed:
  en: Board B is sealed
  zh: B 榜封存中
sealed-why:
  en: The questions are split in two. Board A scores one part as you submit; board B scores the other, stays sealed until the organiser publishes it, and decides the result.
  zh: 题目分为两部分：A 榜随提交实时评分；B 榜使用另一部分题目，在主办方放榜前保密，并决定最终成绩。
see-a:
  en: See board A
  zh: 查看 A 榜
empty:
  en: No team is ranked yet
  zh: 还没有队伍上榜
be-first:
  en: A team appears here as soon as its first submission is scored.
  zh: 首次提交评分完成后，队伍即会出现在这里。
enter:
  en: Register and submit
  zh: 报名并提交
not-open:
  en: The contest has not opened. Teams can register and check their files on the Submit tab.
  zh: 比赛尚未开始。可以先在“提交”页报名并检查文件。
none-in-time:
  en: The contest is closed, and no submission has been scored.
  zh: 比赛已截止，没有已完成评分的提交。
search:
  en: Search teams, models
  zh: 搜索队伍、模型或单位
any-province:
  en: All provinces
  zh: 全部省份
any-institution:
  en: All institutions
  zh: 全部单位
csv:
  en: ↓ CSV
  zh: ↓ CSV
xlsx:
  en: ↓ Excel
  zh: ↓ Excel
rank:
  en: Rank
  zh: 名次
team:
  en: Team and model
  zh: 队伍与模型
total:
  en: Total
  zh: 总分
interval:
  en: 95% interval
  zh: 95% 区间
range:
  en: and range of ranks
  zh: 及名次范围
ranks:
  en: rank {best}–{worst}
  zh: 第 {best}–{worst} 名
one-rank:
  en: rank {best}
  zh: 第 {best} 名
submitted:
  en: Submitted
  zh: 提交时间
metrics:
  en: + {count} metrics
  zh: + {count} 项指标
fewer:
  en: − hide metrics
  zh: − 收起指标
you:
  en: you
  zh: 本队
baselines:
  en: Baselines, for reference and not ranked
  zh: 基线（仅供参考，不参与排名）
not-answered:
  en: Not answered, which counts as 0
  zh: 未作答，按 0 分计
no-match:
  en: No team matches.
  zh: 没有符合条件的队伍。
clear:
  en: Show all teams
  zh: 显示全部队伍
about-intervals:
  en: The interval shows how far a total could move with another draw of similar questions, and the range shows the ranks that the data cannot rule out. Neither changes the ranking.
  zh: 95% 区间表示换一批同类题目时总分可能的波动；名次范围是现有数据无法排除的名次。两者都不影响正式排名。
intervals-failed:
  en: Intervals could not be computed, and will be tried again. Scores and ranks do not depend on them.
  zh: 区间计算失败，稍后会重试。得分和名次不受影响。
intervals-soon:
  en: Intervals are being computed and will appear shortly.
  zh: 正在计算区间，稍后自动显示。
is-it-real:
  en: Is the lead real? →
  zh: 领先是否显著？→
compare-team:
  en: Compare with the leading team
  zh: 与领先队伍对比
about-profiles:
  en: How the two profiles differ
  zh: 两种口径有何不同
signature:
  en: Signature
  zh: 评分签名
lowest-wins:
  en: lower is better
  zh: 越低越好
about-signature:
  en: Scores with the same signature were computed in the same way, on the same questions.
  zh: 签名相同的成绩，其题目和评分方式完全一致，可以直接比较。
group:
  en: group
  zh: 分组
no-intervals:
  en: 'There are no intervals or ranges of ranks. They come from item scores, and these tasks are scored as a whole: {tasks}.'
  zh: 本榜没有置信区间和名次范围：它们要由逐题得分算出，而以下任务是整体评分的：{tasks}。
compare-leaders:
  en: Compare the leaders →
  zh: 对比领先队伍 →
negated:
  en: with a minus sign
  zh: 取负值
