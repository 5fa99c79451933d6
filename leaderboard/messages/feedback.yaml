rounded:
  en: 'Totals are rounded to the nearest {step}. Exact totals, scores by task, intervals and comparisons are hidden until {until}.'
  zh: '总分四舍五入到 {step} 的整数倍。精确总分、各任务得分、置信区间和成绩对比，要等{until}之后才公开。'
none:
  en: 'Submissions are scored as they arrive, but all scores and ranks are hidden until {until}.'
  zh: '提交照常评分，但所有得分和名次要等{until}之后才公开。'
at:
  en: 'the contest closes, at {time}'
  zh: '比赛于 {time} 截止'
by-hand:
  en: the organiser closes the contest
  zh: 主办方关闭比赛
marks:
  en: A total may still rise or fall as the organiser imports marks.
  zh: 主办方导入评审分后，总分还可能变动。
organisers-view:
  en: 'Only the organiser can see these figures. Everyone else is told:'
  zh: 这些成绩仅主办方可见。其他人看到的说明是：
no-scores:
  en: Scores are hidden until the close
  zh: 成绩在截止后公开
no-comparing:
  en: Comparisons open at the close
  zh: 成绩对比在截止后开放
entered:
  en: 'Teams with a scored submission: {count:,}'
  zh: '已有 {count:,} 支队伍完成提交'
rounded-total:
  en: 'to the nearest {step}'
  zh: '取整到 {step}'
rounded-name:
  en: '{board}, rounded'
  zh: '{board}（已取整）'
ties:
  en: Teams with the same rounded total share a rank, the earlier submission first. At the close the exact totals decide, and a team's row may then show another of its submissions.
  zh: 取整后总分相同的队伍名次并列，先提交者列在前面。截止后以精确总分为准，届时榜上显示的可能是该队的另一次提交。
scored:
  en: Scored
  zh: 已评分
task-answered:
  en: Answered
  zh: 已作答
may-count:
  en: May count
  zh: 可能计入
rule:
  en: Live scores
  zh: 实时成绩
rule-rounded:
  en: 'Until the contest closes, you see only totals rounded to the nearest {step}, and equal ones share a rank. Exact totals are kept, decide which submission counts, and are shown at the close with the scores by task.'
  zh: '比赛截止前只显示四舍五入到 {step} 整数倍的总分，相同者名次并列。计入哪次提交以精确总分为准；精确总分和各任务得分在截止后公开。'
rule-none:
  en: Until the contest closes, you see that a submission was scored, but no score or rank. They are shown at the close.
  zh: 比赛截止前只显示提交是否已评分，不显示得分和名次；截止后公开。
answers-hidden:
  en: Hidden. Only practice items show their answers.
  zh: 保密。只有练习题公开答案。
submitted-rounded:
  en: 'Submission {id} scored about {score}.'
  zh: '提交 {id} 的得分约为 {score}。'
would-reveal:
  en: Everyone will learn more of the scores, which are now rounded or hidden. Hiding them again does not take back what was seen.
  zh: 所有人都将看到更多目前取整或隐藏的成绩信息。即使之后再次隐藏，已被看到的内容也无法收回。
receipt:
  en: Receipt
  zh: 回执
receipt-and-findings:
  en: 'Findings ({count}) and receipt'
  zh: '检查结果（{count}）与回执'
