register:
  en: Register your team
  zh: 队伍报名
register-hint:
  en: 'There is no account or password: your team gets a token.'
  zh: 无需账号和密码，报名后即可获得队伍令牌。
register-button:
  en: Register
  zh: 报名
name:
  en: Team name
  zh: 队伍名称
have-token:
  en: Already registered?
  zh: 已经报名？
past:
  en: Teams that took part can sign in to see their submissions.
  zh: 已参赛的队伍可以登录查看提交记录。
registered:
  en: Welcome, {team}
  zh: 报名成功：{team}
token-hint:
  en: You are signed in on this browser. This token signs your teammates in, and works with the API and the command line.
  zh: 本浏览器已自动登录。队友登录、调用 API 或使用命令行时，都需要这个令牌。
token-once:
  en: 'Save it now: it is shown only this once. Anyone who has it can submit as your team.'
  zh: 请立即保存：令牌只显示这一次。持有令牌的人都能以本队名义提交。
token-saved:
  en: I have saved it
  zh: 我已保存
stale-token:
  en: The token kept in this browser is no longer valid here. Sign in with a new one, or register.
  zh: 本浏览器保存的令牌已失效。请用新令牌登录，或重新报名。
organiser:
  en: You are signed in as the organiser
  zh: 当前以主办方身份登录
organiser-hint:
  en: You can check files here. To submit as a team, sign out first.
  zh: 可以在这里检查文件。如需以队伍身份提交，请先退出。
upload:
  en: Upload answers
  zh: 上传答案
expects-zip:
  en: A zip named {name}, with one JSON file a task.
  zh: zip 压缩包，命名为 {name}，每项任务一个 JSON 文件。
expects-jsonl:
  en: A text file named {name}, with one JSON answer a line.
  zh: 文本文件，命名为 {name}，每行一条 JSON 答案。
format:
  en: See an example
  zh: 查看示例
not-open:
  en: The contest is not taking submissions now. Checking a file still works.
  zh: 比赛当前不接受提交，但仍可检查文件。
file:
  en: Answer file
  zh: 答案文件
model:
  en: Model
  zh: 模型
model-hint:
  en: Shown on the board
  zh: 将显示在榜单上
note:
  en: Note
  zh: 备注
note-hint:
  en: For your team and the organiser only
  zh: 仅本队和主办方可见
check:
  en: Check (free)
  zh: 检查（不计次数）
submit:
  en: Submit
  zh: 正式提交
during-check:
  en: Checking the file…
  zh: 正在检查文件……
during-submit:
  en: Submitting. Keep this page open until the receipt appears.
  zh: 正在提交，请在回执出现之前不要关闭本页面。
valid:
  en: The file is valid, and not submitted yet
  zh: 文件有效，尚未提交
valid-hint:
  en: Press Submit to have it scored.
  zh: 点击“正式提交”即可评分。
sign-in-to-submit:
  en: To submit it, register your team or sign in.
  zh: 如需正式提交，请先报名或登录。
check-is-optional:
  en: You can submit the file without the check. A file that is refused costs no try.
  zh: 不经检查也可以正式提交；文件被拒绝时不占用提交次数。
invalid:
  en: Fix the errors and choose the file again. No try was used.
  zh: 请修正错误后重新选择文件。本次未占用提交次数。
answered:
  en: Answers found
  zh: 读到的答案数
received:
  en: Submitted
  zh: 提交成功
received-hint:
  en: Your file is stored. You can close this page while it is scored.
  zh: 文件已保存。评分期间可以关闭本页面。
repeated:
  en: Already submitted
  zh: 此前已提交
repeated-hint:
  en: These are the answers of your team's latest submission, and this is its receipt. No try was used, and its model and note stay as they were.
  zh: 这份答案与本队最近一次提交相同，以下是那次的回执。本次未占用提交次数，模型和备注保持不变。
receipt:
  en: Receipt
  zh: 回执编号
time:
  en: Received
  zh: 接收时间
samples:
  en: Try it with a sample
  zh: 用示例文件试一试
samples-hint:
  en: One click submits it. If you have no team, a guest team is made for you.
  zh: 点一下即可提交。还没有队伍时，会自动创建一支访客队伍。
try:
  en: Submit this
  zh: 提交此示例
download:
  en: Download
  zh: 下载
guest:
  en: You are entered as {team}.
  zh: 已为你创建队伍：{team}
sent:
  en: Submissions
  zh: 提交次数
tries-left:
  en: Tries left today
  zh: 今日剩余次数
unlimited:
  en: No limit
  zh: 不限
resets:
  en: Tries reset at
  zh: 次数重置时间
none:
  en: No submissions yet
  zh: 还没有提交记录
none-hint:
  en: Choose a file to have it checked for free, then submit it. Its scores will appear here.
  zh: 选择文件后会先免费检查；正式提交后，成绩会显示在这里。
state-queued:
  en: Queued
  zh: 排队中
state-scoring:
  en: Scoring
  zh: 评分中
state-failed:
  en: Failed
  zh: 评分失败
voided:
  en: Voided
  zh: 已作废
refunded:
  en: No try used
  zh: 未占用次数
counts:
  en: Counts
  zh: 计入榜单
counts-on:
  en: Counts on {board}
  zh: 计入 {board} 榜
may-count:
  en: Candidate for {board}
  zh: '{board} 榜候选'
task-waits:
  en: Waiting
  zh: 等待评分
task-absent:
  en: Not answered
  zh: 未作答
time-left:
  en: about {time} left
  zh: 预计还需 {time}
retry:
  en: Retry now
  zh: 立即重试
retrying:
  en: Queued again. No try was used.
  zh: 已重新排队，未占用提交次数。
details:
  en: Metrics and receipt
  zh: 指标与回执
details-and-findings:
  en: Findings ({count}), metrics and receipt
  zh: 检查结果（{count}）、指标与回执
figure:
  en: Metric
  zh: 指标
score:
  en: Score
  zh: 得分
own-file:
  en: Download this upload
  zh: 下载此次提交的文件
claims:
  en: Claimed and computed
  zh: 自报与实测对比
claims-all:
  en: The spreadsheets' figures beside ours; those that differ are marked. Only ours count.
  zh: 表格中的自报数值与实测数值对比，不一致的已标出。成绩以实测为准。
claims-a:
  en: The spreadsheets' figures beside ours, which cover board A alone while B is sealed, so some difference is to be expected. Only ours count.
  zh: 表格中的自报数值与实测数值对比。B 榜封存期间，实测只含 A 榜题目，存在差异属正常现象。成绩以实测为准。
claimed:
  en: Claimed
  zh: 自报
computed:
  en: Computed
  zh: 实测
no-claims:
  en: This upload has no spreadsheet figures to compare.
  zh: 此次提交没有可供对比的表格数值。
expects-zip-of-files:
  en: A zip named {name}, with one file a task.
  zh: zip 压缩包，命名为 {name}，每项任务一个文件。
expects-json:
  en: A JSON file named {name}, with all the answers.
  zh: JSON 文件，命名为 {name}，包含全部答案。
expects-csv:
  en: A CSV file named {name}, with one answer a row.
  zh: CSV 文件，命名为 {name}，每行一条答案。
expects-text:
  en: A text file named {name}, with one answer a line.
  zh: 文本文件，命名为 {name}，每行一条答案。
all-rules:
  en: All the rules
  zh: 完整规则
