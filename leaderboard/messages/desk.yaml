section-overview:
  en: Overview
  zh: 总览
section-settings:
  en: Settings
  zh: 设置
section-phases:
  en: Phases and tracks
  zh: 阶段与赛道
section-about:
  en: Contest page
  zh: 比赛主页
section-files:
  en: Files
  zh: 文件
section-hand-ins:
  en: Hand-ins
  zh: 材料
section-mail:
  en: Mail
  zh: 邮件
section-staff:
  en: People
  zh: 人员
section-teams:
  en: Teams
  zh: 队伍
section-announcements:
  en: Announcements
  zh: 公告
section-key:
  en: Answer key
  zh: 标准答案
section-queue:
  en: Queue
  zh: 评分队列
section-reproduction:
  en: Reproduction
  zh: 复现审核
section-audit:
  en: Audit log
  zh: 操作日志
section-new:
  en: New contest
  zh: 新建比赛
signing-as:
  en: Signing the log as
  zh: 日志署名
unsigned:
  en: Give your name
  zh: 填写姓名
your-name:
  en: Your name
  zh: 你的姓名
save:
  en: Save
  zh: 保存
sign-the-log:
  en: Sign the audit log
  zh: 为操作日志署名
sign-the-log-hint:
  en: Organisers share one token. What you do from this browser is logged under this name.
  zh: 主办方共用一个令牌。在本浏览器中的操作都会记在这个名字下。
no-step:
  en: There is no such action.
  zh: 没有这项操作。
reason:
  en: Reason
  zh: 理由
reason-owed:
  en: Required. The team will see it.
  zh: 必填，队伍会看到。
reason-optional:
  en: Optional, for the audit log.
  zh: 选填，记入操作日志。
no-match:
  en: Nothing matches.
  zh: 没有符合条件的结果。
stage-upcoming:
  en: Set up
  zh: 筹备
stage-open:
  en: Open
  zh: 进行中
stage-closed:
  en: Closed
  zh: 已截止
stage-published:
  en: Published
  zh: 已放榜
stage-released:
  en: Items released
  zh: 题目已公开
next-upcoming:
  en: The contest opens by itself on its date. Until then, nobody can see the questions or submit.
  zh: 比赛会按设定时间自动开始。在此之前，任何人都不能查看题目或提交。
next-open:
  en: Teams are submitting. The contest closes by itself at its deadline, or when you close it.
  zh: 队伍正在提交。比赛会在截止时间自动结束，也可以手动结束。
next-closed:
  en: No more uploads are taken. When everything is scored and the key is right, publish the final results.
  zh: 已停止接收提交。待评分全部完成、标准答案确认无误后，即可放榜。
next-published:
  en: The final board and the awards are public. Reproduce the shortlist to confirm the awards, and release the items once you will not use them again.
  zh: 最终榜单和获奖名单已公开。请复现入围队伍的结果以确认奖项；题目不再使用时即可公开。
next-released:
  en: Everything is public. Download the results from the Awards tab to keep them beyond this server.
  zh: 全部内容均已公开。可在“奖项”页下载结果，以便脱离本服务器长期保存。
deadline-passed:
  en: The deadline has passed, so the contest stays closed until you move it in Settings.
  zh: 截止时间已过，需在“设置”中延后才能重新接收提交。
move-dates:
  en: Move the dates
  zh: 调整时间
see-awards:
  en: See the awards
  zh: 查看获奖名单
to-do:
  en: Needs your attention
  zh: 待办事项
all-well:
  en: Nothing is waiting for you.
  zh: 目前没有需要处理的事项。
registered:
  en: Teams
  zh: 报名队伍
ranked:
  en: Ranked
  zh: 已上榜
unscored:
  en: Not yet scored
  zh: 尚未评完
no-worker:
  en: Some jobs have no worker. Uploads are still accepted, and wait until one is running.
  zh: 部分任务没有评分进程。提交仍会正常接收，待评分进程启动后处理。
chore-trouble:
  en: 'Submissions that failed or are held up: {count}.'
  zh: '{count} 份提交评分失败或受阻。'
chore-pending:
  en: 'Teams waiting for approval: {count}.'
  zh: '{count} 支队伍等待审核。'
chore-folder:
  en: The contest's folder changed on disk. The boards stay as they are until you apply the change.
  zh: 磁盘上的比赛文件夹有改动。应用之前，榜单保持不变。
chore-organiser:
  en: A change that moves scores is waiting for you to apply or discard it.
  zh: 有一项会影响成绩的修改，等待应用或放弃。
chore-scorer:
  en: The scoring code has changed. The boards stay as they are, and new uploads wait, until you apply it.
  zh: 评分程序已更新。应用之前，榜单保持不变，新提交暂不评分。
chore-applying:
  en: The boards will switch by themselves once everyone is rescored.
  zh: 全部重新评分完成后，榜单会自动切换。
chore-no-quota:
  en: Answers are hidden but there is no limit on uploads, so repeated scores can reveal them.
  zh: 答案保密但未限制提交次数，反复提交可能试出答案。
chore-no-deadline:
  en: There is no deadline, so teams see no countdown.
  zh: 尚未设置截止时间，队伍看不到倒计时。
chore-shortlist:
  en: 'Shortlist of {total}: {handed} handed in, {passed} passed.'
  zh: 入围 {total} 支：{handed} 支已交材料，{passed} 支通过复现。
chore-defence:
  en: 'Teams without a defence mark: {count}.'
  zh: '{count} 支队伍还没有答辩分。'
chore-final:
  en: Winners advance, but no round follows this one yet.
  zh: 获奖队伍将晋级，但还没有创建下一轮比赛。
status-any:
  en: Any status
  zh: 全部状态
status-pending:
  en: Awaiting approval
  zh: 待审核
status-active:
  en: Admitted
  zh: 已通过
status-disqualified:
  en: Disqualified
  zh: 已取消资格
status-unqualified:
  en: No longer advances
  zh: 不再晋级
search-teams:
  en: Search teams
  zh: 搜索队伍
contact:
  en: Contact
  zh: 联系方式
registered-at:
  en: Registered
  zh: 报名时间
registered-on:
  en: Registered {time}
  zh: 报名于 {time}
no-teams:
  en: No team has registered yet
  zh: 还没有队伍报名
as-baseline:
  en: 'A baseline: shown for reference, never ranked, with no daily limit'
  zh: 作为基线：仅供参考，不参与排名，不限提交次数
added:
  en: '{team} is added'
  zh: 已添加 {team}
pass-token-on:
  en: 'Copy it now and give it to the team alone: it is shown only this once.'
  zh: 请立即复制并只交给该队伍：令牌只显示这一次。
all-teams:
  en: ← All teams
  zh: ← 全部队伍
edit:
  en: Edit
  zh: 编辑
agreed:
  en: has accepted the data agreement
  zh: 已同意数据使用协议
not-agreed:
  en: has not accepted the data agreement
  zh: 尚未同意数据使用协议
arrived:
  en: Time of arrival
  zh: 实际收到时间
arrived-hint:
  en: In {zone}. Blank means now.
  zh: 时区为 {zone}，留空表示现在。
answer-file:
  en: Answer file
  zh: 答案文件
new-announcement:
  en: New announcement
  zh: 发布公告
no-announcements:
  en: No announcements yet
  zh: 还没有公告
item:
  en: Item
  zh: 题目
change:
  en: Change
  zh: 改动
before:
  en: Before
  zh: 修改前
after:
  en: After
  zh: 修改后
question:
  en: Question
  zh: 题干
all-tasks:
  en: All tasks
  zh: 全部任务
search-items:
  en: Search by id or text
  zh: 按 id 或题干搜索
key-hint:
  en: Once there are submissions, fixes gather in a proposal, and no board changes until you apply it.
  zh: 已有提交时，修改会先汇总为待应用的方案；应用之前榜单不会变化。
key-as-proposed:
  en: Shown with the proposed change, which further fixes join.
  zh: 以下内容已包含待应用的修改，新的修改也会并入其中。
in-force:
  en: Saved, and in force.
  zh: 已保存并生效。
proposed:
  en: Saved as a proposal. None of it is in force until you apply it.
  zh: 已保存为待应用的修改，应用之后才会生效。
proposal-organiser:
  en: Proposed change
  zh: 待应用的修改
proposal-folder:
  en: The folder changed on disk
  zh: 磁盘上的比赛文件夹有改动
proposal-scorer:
  en: The scoring code has changed
  zh: 评分程序已更新
scorer-change:
  en: '{name}: version {before} → {after}'
  zh: '{name}：版本 {before} → {after}'
proposal-hint:
  en: Preview it to see what moves, and then apply it. That switches every board at once. The old results are kept.
  zh: 先预览其影响，再应用。应用后所有榜单同时切换，旧成绩仍会保留。
more-items:
  en: And {count:,} more items.
  zh: 另有 {count:,} 道题。
rescoring:
  en: 'Rescoring. Submissions left: {count:,}.'
  zh: 正在重新评分，还剩 {count:,} 份提交。
change-after-publishing:
  en: 'The results are published: applying this changes the final board and the awards.'
  zh: 成绩已经公布：应用这项修改会改变最终榜单和获奖名单。
moves:
  en: 'Teams: {total:,}. Scores that change: {scores:,}. Ranks that move: {ranks:,}.'
  zh: 共 {total:,} 支队伍，{scores:,} 支成绩变化，{ranks:,} 支名次变动。
first-rows:
  en: The first {count} are shown.
  zh: 仅显示前 {count} 支。
workers:
  en: Workers
  zh: 评分进程
workers-hint:
  en: How many running workers take each kind of job.
  zh: 各类任务当前可用的评分进程数。
lane-quick:
  en: Ordinary uploads
  zh: 普通提交
lane-bulky:
  en: Large uploads
  zh: 大文件
lane-model:
  en: Model metrics
  zh: 模型指标
queue-empty:
  en: Everything is scored
  zh: 所有提交都已评完
why-waiting:
  en: Progress or cause
  zh: 进度或原因
for-proposal:
  en: For the proposal
  zh: 重新评分
next-try:
  en: 'Next try: {time}'
  zh: 下次重试：{time}
shortlist-early:
  en: The results are not published, so this shortlist can still change and the teams do not see it.
  zh: 成绩尚未公布，入围名单仍可能变化，队伍也看不到。
no-shortlist:
  en: Nobody is on the shortlist
  zh: 暂无入围队伍
no-shortlist-hint:
  en: The shortlist is the award places. It needs prize levels in Settings, and scored submissions.
  zh: 入围名单即获奖名次，需要先在“设置”中设定奖项，并有已评分的提交。
shortlist-hint:
  en: Open a team to reproduce it. One that fails is removed, and the next moves up.
  zh: 点击队伍进行复现。未通过的队伍将被移除，由下一名递补。
whole-shortlist:
  en: ← Shortlist
  zh: ← 入围名单
handed-in:
  en: Handed in
  zh: 已交材料
part-report:
  en: Report
  zh: 报告
part-code:
  en: Code
  zh: 代码
part-model:
  en: Model
  zh: 模型
no-award:
  en: No award
  zh: 未获奖
verdict:
  en: Verdict
  zh: 审核结论
verdict-passed:
  en: Passed
  zh: 通过
verdict-failed:
  en: Failed
  zh: 未通过
verdict-open:
  en: Undecided
  zh: 待定
counted-upload:
  en: Download the upload that counts
  zh: 下载计分的提交
entered:
  en: Team's score
  zh: 队伍成绩
reproduced:
  en: Reproduced
  zh: 复现成绩
difference:
  en: Difference
  zh: 分差
agreement:
  en: Agreement
  zh: 答案一致率
agreement-hint:
  en: The share of the covered items on which both files give the same answer.
  zh: 在覆盖的题目中，两份文件答案相同的比例。
audit-hint:
  en: Who did what, when and why. Entries are never changed or removed. Times are in {zone}.
  zh: 记录谁在何时做了什么以及理由，条目不可修改或删除。时区为 {zone}。
reason-seen:
  en: Optional. The team will see it.
  zh: 选填，队伍会看到。
submissions:
  en: Submissions
  zh: 提交记录
reason-for-log:
  en: Reason, for the audit log
  zh: 理由（记入操作日志）
section-marks:
  en: Marks
  zh: 评审打分
section-site:
  en: Backup and contests
  zh: 备份与比赛
section-leads:
  en: Made-up teams
  zh: 虚假队伍
status-removed:
  en: Removed
  zh: 已移除
maybe-renamed:
  en: It may have been renamed. The audit log has its old and new names.
  zh: 该队可能已改名，操作日志中记有新旧队名。
unsaved:
  en: Unsaved
  zh: 未保存
discard-draft:
  en: Discard changes
  zh: 放弃修改
undone:
  en: That undoes the proposed change, so nothing waits to be applied.
  zh: 待应用的修改已被还原，现在没有需要应用的内容。
next-emptied:
  en: The boards are empty, because the deadline is before every upload. Move it back before you publish.
  zh: 截止时间早于所有提交，榜单因此是空的。请先改回截止时间再放榜。
