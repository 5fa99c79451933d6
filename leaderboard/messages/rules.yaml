taking-part:
  en: Taking part
  zh: 参赛须知
opens:
  en: Opens
  zh: 开始时间
deadline:
  en: Deadline
  zh: 截止时间
by:
  en: '{time}, judged by when the server receives the file.'
  zh: '{time}，以服务器收到文件的时间为准。'
no-end:
  en: 'None is set: the contest is open until the organiser closes it.'
  zh: 未设定，比赛持续到主办方关闭为止。
quota:
  en: Submissions
  zh: 提交次数
daily:
  en: '{limit} a team each calendar day ({zone}). A check, a rejected file and a failure on our side use none.'
  zh: 每队每个自然日 {limit} 次（{zone}）。检查文件、文件被拒和平台故障均不占用次数。
no-quota:
  en: There is no daily limit.
  zh: 不限每日提交次数。
models:
  en: Models
  zh: 模型
models-only:
  en: 'Each submission must declare one of these models: {models}.'
  zh: 每次提交都须填写所用模型，且只能是：{models}。
any-model:
  en: Any. The model you declare is shown on the board.
  zh: 不限。填写的模型会显示在榜单上。
answers:
  en: Answer key
  zh: 标准答案
answers-hidden:
  en: Hidden. You see totals and task scores; only practice items show their answers.
  zh: 保密。可以看到总分和各任务得分；只有练习题公开答案。
answers-public:
  en: Public for the items of the live board, so you can see how each of your answers was marked.
  zh: 实时榜的题目答案公开，可以逐题查看评分情况。
ranking:
  en: Ranking
  zh: 排名办法
counts-best-a:
  en: The live board takes each team's best submission.
  zh: 实时榜取各队得分最高的一次提交。
counts-last-a:
  en: The live board takes each team's last scored submission, whole.
  zh: 实时榜取各队最后一次完成评分的提交，整份计入。
counts-best-b:
  en: 'Board B takes the better B score of two submissions: the team''s last, and its best on A.'
  zh: B 榜在“最后一次提交”和“A 榜最佳提交”中，取 B 榜成绩较好的一次。
counts-last-b:
  en: Board B takes each team's last valid submission before the deadline.
  zh: B 榜取各队截止前的最后一次有效提交。
ties:
  en: Ties
  zh: 同分
ties-share:
  en: Equal totals share a rank, and the earlier submission is listed first.
  zh: 总分相同则名次并列，先提交者列在前面。
prizes:
  en: Prizes
  zh: 奖项
prize-counts:
  en: 'Teams at each prize level, from the first: {counts}.'
  zh: 自一等奖起，各等级的获奖队数为 {counts}。
prize-shares:
  en: 'Share of ranked teams at each prize level, from the first, rounded up: {shares}.'
  zh: 自一等奖起，各等级占上榜队伍的 {shares}（向上取整）。
prize-pools:
  en: Each province is judged apart; those with fewer than {least} teams form one pool.
  zh: 各省份分别评奖；不足 {least} 支队伍的省份合并评奖。
prize-advance-1:
  en: First prizes go on to the next round.
  zh: 一等奖队伍晋级下一轮。
prize-advance-2:
  en: First and second prizes go on to the next round.
  zh: 一、二等奖队伍晋级下一轮。
prize-advance-3:
  en: All prize winners go on to the next round.
  zh: 所有获奖队伍晋级下一轮。
tasks:
  en: Tasks
  zh: 任务
task:
  en: Task
  zh: 任务
answer:
  en: Answer
  zh: 答案形式
metrics:
  en: Metrics
  zh: 指标
items:
  en: Items
  zh: 题数
practice:
  en: Practice items
  zh: 练习题
points:
  en: Points each
  zh: 每题分值
weight:
  en: Weight
  zh: 权重
total-mean:
  en: The total is the mean of all the tasks' scores.
  zh: 总分为所有任务得分的平均值。
total-points:
  en: The total is 100 × points earned ÷ points available on that board.
  zh: 总分 = 100 × 所得分值 ÷ 该榜题目的总分值。
scoring:
  en: Scoring
  zh: 评分方法
scoring-hint-scaled:
  en: A task's score is the mean of its metrics, with shares counted out of 100. Only the answer key and your answers count.
  zh: 任务得分为各项指标的平均值，比例类指标按百分制计。成绩只取决于标准答案和你的答案。
lowest-wins:
  en: Lower is better, and the lowest total ranks first.
  zh: 越低越好，总分最低者排名第一。
subtracts:
  en: Lower is better, so it enters the task's score with a minus sign.
  zh: 越低越好，因此取负值计入任务得分。
scoring-hint:
  en: A task's score is 100 × the mean of its metrics. Only the answer key and your answers count.
  zh: 任务得分 = 100 × 各项指标的平均值。成绩只取决于标准答案和你的答案。
ranks:
  en: ranks
  zh: 用于排名
profile-official:
  en: 'Reads answers as the original scorer does: the first choice that occurs anywhere, the first entity only, exact text. Raw metrics are averaged, so a score can be negative.'
  zh: 与原始评分脚本一致：取输出中出现的第一个候选项，只读第一个实体，文本须完全一致。直接对原始指标取平均，因此得分可能为负。
profile-corrected:
  en: Reads the choice that an answer states and every entity, and ignores quotes and final punctuation. MCC is floored at 0 and BARTScore enters as its exponential, so scores lie from 0 to 100.
  zh: 识别答案实际表达的选项和全部实体，忽略引号与句末标点。MCC 下限取 0，BARTScore 取指数后再平均，得分在 0 到 100 之间。
upload:
  en: What to upload
  zh: 提交格式
file-name:
  en: '{before}<team>{after}'
  zh: '{before}<队名>{after}'
spreadsheets:
  en: metrics.xlsx and metrics_Avg.xlsx never change a score. If the contest gives you all of its answers, add them with “jinbang pack”. If any answers are hidden, leave them out.
  zh: metrics.xlsx 和 metrics_Avg.xlsx 不影响成绩。如果比赛公开了全部答案，请用 jinbang pack 生成并一并放入；如果有答案未公开，则无需提交。
missing:
  en: Gaps
  zh: 漏答
missing-means-empty:
  en: A missing item is scored as an empty answer, and so is every item of a missing task in which lower is better.
  zh: 缺少的题目按空答案评分；越低越好的任务整个缺少时，每道题都按空答案评分。
missing-means:
  en: A missing item is scored as an empty answer, and a missing task as 0.
  zh: 缺少的题目按空答案评分，缺少的任务记 0 分。
refused:
  en: Rejected
  zh: 拒收
refused-when:
  en: A file with an unknown id, two different answers to one item, or no answers at all.
  zh: 含有未知题号、同一题有两个不同答案，或没有任何答案的文件。
limits:
  en: Limits
  zh: 大小限制
sizes:
  en: '{megabytes} MB a file, and {characters:,} characters an answer.'
  zh: 文件不超过 {megabytes} MB，每条答案不超过 {characters:,} 个字符。
zip-sizes:
  en: Unpacked, {megabytes} MB in at most {members:,} files.
  zh: 解压后不超过 {megabytes} MB、{members:,} 个文件。
for-tasks:
  en: '{tasks}: {rule}'
  zh: '{tasks}：{rule}'
keyed-by-id:
  en: Each answer stands under its item's id, in any order.
  zh: 每条答案以题号为键，顺序不限。
keyed-by-text:
  en: Each answer stands under its item's text, exactly as the questions have it.
  zh: 每条答案以题目原文为键，须与题目完全一致。
joined-by-id:
  en: Each row names its item in “{id}”, and rows may be in any order.
  zh: 每行用“{id}”注明题号，顺序不限。
joined-by-text:
  en: Each row repeats its item's text in “{text}”, exactly as the questions have it. Rows may be in any order.
  zh: 每行在“{text}”中照抄题目原文，顺序不限。
joined-by-line:
  en: 'There are no ids: give one answer for each question, in the order of the questions.'
  zh: 没有题号：请按题目的顺序，每道题给出一条答案。
columns-tabs:
  en: 'There is no header. The columns, with tabs between them, are: {columns}.'
  zh: 没有表头，各列以制表符分隔，依次为：{columns}。
columns-commas:
  en: 'There is no header. The columns, with commas between them, are: {columns}.'
  zh: 没有表头，各列以逗号分隔，依次为：{columns}。
columns-cells:
  en: 'There is no header. The columns are: {columns}.'
  zh: 没有表头，各列依次为：{columns}。
missing-line:
  en: Give an empty answer to a question that you skip, so that the rest stay in place.
  zh: 不作答的题目请留空占位，以免后面的答案错位。
missing-refused:
  en: A file that leaves out an item is rejected.
  zh: 缺少题目的文件会被拒收。
refused-lines:
  en: A file with more or fewer answers than there are questions, or no answers at all.
  zh: 答案条数与题数不符，或没有任何答案的文件。
refused-empty:
  en: A file with no answers at all is rejected.
  zh: 没有任何答案的文件会被拒收。
unknown-refuse:
  en: So is one that answers an unknown item.
  zh: 含有未知题目的文件也会被拒收。
unknown-ignore:
  en: Answers to unknown items are ignored.
  zh: 未知题目的答案会被忽略。
twice-refuse:
  en: Two different answers to one item are rejected.
  zh: 同一题有两个不同答案的文件会被拒收。
twice-first:
  en: Of two answers to one item, the first counts.
  zh: 同一题有多个答案时，以第一个为准。
twice-last:
  en: Of two answers to one item, the last counts.
  zh: 同一题有多个答案时，以最后一个为准。
mean-of:
  en: The mean of {members}.
  zh: 以下各项的平均值：{members}。
weighted-mean-of:
  en: The weighted mean of {members}.
  zh: 以下各项的加权平均值：{members}。
points-of:
  en: '{members}, each counting by its items and their points.'
  zh: 以下各项按题数和每题分值加权：{members}。
score-of:
  en: The score of {members}.
  zh: 即“{members}”的得分。
weighted:
  en: '{title} × {weight:g}'
  zh: '{title} × {weight:g}'
total-weighted:
  en: The total is the weighted mean of the tasks' scores.
  zh: 总分为各任务得分的加权平均值。
total-pooled:
  en: In the total, each task's score counts by its items, their points and its weight.
  zh: 计算总分时，各任务得分按题数、每题分值和权重加权。
total-grouped:
  en: Tasks' scores make their groups' scores, and those make the total.
  zh: 先由任务得分算出分组得分，再算出总分。
scoring-hint-weighted:
  en: A task's score is the weighted mean of the metrics that rank, with shares counted out of 100.
  zh: 任务得分为参与排名的各项指标的加权平均值，比例类指标按百分制计。
lower-is-better:
  en: Lower is better.
  zh: 越低越好。
whole:
  en: 'These tasks are scored as a whole, so they have no item scores and no intervals: {tasks}.'
  zh: 以下任务整体评分，因此没有逐题得分和置信区间：{tasks}。
only-shown:
  en: 'Shown, and not ranked: {metrics}'
  zh: 仅显示，不计入排名：{metrics}
total-of-one:
  en: The total is the task's score.
  zh: 总分即该任务的得分。
