close:
  en: Close the contest
  zh: 结束比赛
close-ask:
  en: Close the contest now?
  zh: 现在结束比赛？
close-hint:
  en: No more uploads or registrations are taken. Those already received are still scored. You can reopen until you publish.
  zh: 将停止接收提交和报名，已收到的提交照常评分。放榜之前可以重新开放。
close-done:
  en: The contest is closed.
  zh: 比赛已结束。
reopen:
  en: Reopen
  zh: 重新开放
reopen-ask:
  en: Reopen the contest?
  zh: 重新开放比赛？
reopen-hint:
  en: Teams can submit again until the deadline.
  zh: 队伍可以继续提交，直到截止时间。
reopen-done:
  en: The close is undone.
  zh: 已撤销结束操作。
publish:
  en: Publish the results
  zh: 放榜
publish-ask:
  en: Publish the final results?
  zh: 公布最终成绩？
publish-hint:
  en: Everyone will see the final board and the provisional awards. Hidden answers stay hidden. This cannot be undone, and the contest cannot open again.
  zh: 所有人都将看到最终榜单和待确认的获奖名单，保密的答案不会公开。此操作无法撤销，比赛也不能再开放。
publish-done:
  en: The results are published.
  zh: 已放榜。
release:
  en: Release the items
  zh: 公开题目
release-ask:
  en: Release every item?
  zh: 公开全部题目？
release-hint:
  en: Every item, its right answer and every team's answers become public, so they cannot serve another round or a blind reproduction. This cannot be undone.
  zh: 所有题目、标准答案和各队的作答都将公开，之后不能再用于其他轮次或盲测复现。此操作无法撤销。
release-done:
  en: The items are released.
  zh: 题目已公开。
approve:
  en: Approve
  zh: 通过
approve-ask:
  en: Approve {team}?
  zh: 通过 {team} 的报名？
approve-hint:
  en: The team can then download the questions and submit.
  zh: 通过后，该队即可下载题目并提交。
approve-done:
  en: The team is admitted.
  zh: 该队已获得参赛资格。
reinstate:
  en: Reinstate
  zh: 恢复资格
reinstate-ask:
  en: Reinstate {team}?
  zh: 恢复 {team} 的资格？
reinstate-hint:
  en: Its submissions count again.
  zh: 该队的提交将重新计入榜单。
turn-down:
  en: Turn down
  zh: 拒绝
turn-down-ask:
  en: Turn down {team}?
  zh: 拒绝 {team} 的报名？
turn-down-hint:
  en: It is listed as disqualified, and you can reinstate it later.
  zh: 该队将被标为取消资格，之后仍可恢复。
disqualify:
  en: Disqualify
  zh: 取消资格
disqualify-ask:
  en: Disqualify {team}?
  zh: 取消 {team} 的资格？
disqualify-hint:
  en: It leaves every board and cannot submit. Its submissions are kept, and you can reinstate it.
  zh: 该队将从所有榜单移除且不能再提交。已有提交会保留，之后可以恢复资格。
disqualify-done:
  en: The team is disqualified.
  zh: 已取消该队资格。
replace-token:
  en: Replace the token
  zh: 更换令牌
replace-token-ask:
  en: Give {team} a new token?
  zh: 为 {team} 更换令牌？
replace-token-hint:
  en: The old one stops working at once. Make sure that the request comes from the team.
  zh: 旧令牌立即失效。请先确认申请确实来自该队。
add-team:
  en: Add a team
  zh: 添加队伍
add-team-ask:
  en: Add a team or a baseline
  zh: 添加队伍或基线
add-team-hint:
  en: It is admitted at once, even outside the registration window.
  zh: 添加后立即生效，不受报名时间限制。
edit-team:
  en: Save
  zh: 保存
edit-team-ask:
  en: Edit {team}
  zh: 编辑 {team}
edit-team-hint:
  en: Its token and submissions stay as they are.
  zh: 令牌和已有提交保持不变。
edit-team-done:
  en: The details are saved.
  zh: 队伍信息已保存。
enter-upload:
  en: Enter an upload
  zh: 代为提交
enter-upload-hint:
  en: For a file that came another way, such as by e-mail. The deadline and the daily limit judge its time of arrival.
  zh: 用于通过邮件等方式收到的文件。截止时间和每日次数均按实际收到时间判定。
enter-upload-done:
  en: The upload is entered.
  zh: 已代为提交。
refund:
  en: Refund the try
  zh: 退还次数
refund-ask:
  en: Refund this try?
  zh: 退还这次提交的次数？
refund-hint:
  en: The team gets one more try, in all and on the day of this upload. The submission still counts.
  zh: 该队的总次数和这次提交当天的次数各退还一次，这份提交仍然有效。
refund-done:
  en: The try is refunded.
  zh: 已退还提交次数。
void:
  en: Void
  zh: 作废
void-ask:
  en: Void this submission?
  zh: 作废这份提交？
void-hint:
  en: It is kept but counts for no board. Its try stays used unless you refund it.
  zh: 文件会保留，但不计入任何榜单；已用的次数需另行退还。
void-done:
  en: The submission is voided.
  zh: 提交已作废。
unvoid:
  en: Restore
  zh: 恢复
unvoid-ask:
  en: Restore this submission?
  zh: 恢复这份提交？
unvoid-hint:
  en: It can count for the boards again.
  zh: 恢复后可重新计入榜单。
unvoid-done:
  en: The submission is restored.
  zh: 提交已恢复。
retry:
  en: Retry
  zh: 重试
retry-ask:
  en: Score this submission again now?
  zh: 立即重新评分？
retry-hint:
  en: It costs the team no try.
  zh: 不会占用该队的提交次数。
retry-done:
  en: It is queued again.
  zh: 已重新排队。
announce:
  en: Announce
  zh: 发布
announce-hint:
  en: It appears, with its date, above every tab. If you write one language only, it serves for both.
  zh: 公告会连同日期显示在每个页面的上方。只填一种语言时，两种界面都显示它。
announce-done:
  en: The announcement is up.
  zh: 公告已发布。
retract:
  en: Retract
  zh: 撤回
retract-ask:
  en: Retract this announcement?
  zh: 撤回这条公告？
retract-hint:
  en: It leaves the site, and stays in the audit log.
  zh: 公告将不再显示，但仍保留在操作日志中。
retract-done:
  en: The announcement is retracted.
  zh: 公告已撤回。
correct:
  en: Correct
  zh: 更正
correct-ask:
  en: Correct item {id}
  zh: 更正题目 {id}
correct-hint:
  en: It stays on its board.
  zh: 该题所属的榜单不变。
withdraw:
  en: Withdraw
  zh: 撤回
withdraw-ask:
  en: Withdraw item {id}?
  zh: 撤回题目 {id}？
withdraw-hint:
  en: It counts for nobody. Uploads that answer it stay valid, and other items keep their board.
  zh: 该题不再计分。回答了该题的文件仍然有效，其他题目所属的榜单不变。
restore:
  en: Restore
  zh: 恢复
restore-ask:
  en: Restore item {id}?
  zh: 恢复题目 {id}？
restore-hint:
  en: It counts again, on the board it was on.
  zh: 该题将在原来的榜单上重新计分。
replace-key:
  en: Replace key files
  zh: 替换答案文件
replace-key-hint:
  en: Each file replaces the one of its name, or the task that it is named after, and the other tasks stay. Items keep their board, and new ones are dealt at random.
  zh: 按文件名替换对应的答案文件或任务，其他任务保持不变。原有题目所属的榜单不变，新题随机分配。
preview-change:
  en: Preview the ranks
  zh: 预览名次变化
preview-change-ask:
  en: Rescore everyone for a preview?
  zh: 重新评分以预览名次？
preview-change-hint:
  en: No board changes, and no team sees anything.
  zh: 榜单不会变化，队伍也不会看到。
preview-change-done:
  en: Rescoring has started.
  zh: 已开始重新评分。
apply-change:
  en: Apply the change
  zh: 应用修改
apply-change-ask:
  en: Apply this change?
  zh: 应用这项修改？
apply-change-hint:
  en: The boards switch all at once. Teams are not told, so announce it too.
  zh: 所有榜单将同时切换。系统不会通知队伍，建议同时发布公告。
apply-change-done:
  en: The change is in force.
  zh: 修改已生效。
discard-change:
  en: Discard
  zh: 放弃修改
discard-change-ask:
  en: Discard this change?
  zh: 放弃这项修改？
discard-change-hint:
  en: The key, the settings and the boards stay as they are.
  zh: 标准答案、设置和榜单都保持原样。
discard-change-done:
  en: The change is discarded.
  zh: 已放弃修改。
reproduce:
  en: Score the reproduced answers
  zh: 为复现结果评分
reproduce-hint:
  en: Run the team's model yourself, on all items or a sample, and upload its answers. They count for no board, and the team never sees them.
  zh: 用全部题目或抽样运行该队的模型，并上传得到的答案。复现结果不计入榜单，队伍也看不到。
reproduce-done:
  en: The reproduced answers are being scored.
  zh: 正在为复现结果评分。
review:
  en: Record the verdict
  zh: 记录结论
review-hint:
  en: The team sees the verdict and the reason. Passing confirms its award; failing removes it, and the next team moves up.
  zh: 队伍会看到结论和理由。通过即确认奖项；未通过则移除该队，由下一名递补。
review-done:
  en: The verdict is recorded.
  zh: 结论已记录。
mark-defence:
  en: Give the mark
  zh: 录入答辩分
mark-defence-ask:
  en: Defence mark for {team}
  zh: '{team} 的答辩分'
mark-defence-hint:
  en: Out of 100. A blank takes the mark back.
  zh: 满分 100，留空表示撤销。
mark-defence-done:
  en: The mark is saved.
  zh: 答辩分已保存。
approve-all:
  en: Approve all shown
  zh: 通过本页全部
approve-all-ask:
  en: Approve these {count} teams?
  zh: 通过这 {count} 支队伍的报名？
approve-all-hint:
  en: Every team on this page that awaits approval can then download the questions and submit.
  zh: 本页所有待审核的队伍都将可以下载题目并提交。
approve-all-done:
  en: The teams are admitted.
  zh: 这些队伍已获得参赛资格。
import-marks:
  en: Import marks
  zh: 导入分数
import-marks-hint:
  en: Add all of your markers' sheets at once, and their marks for one answer are averaged. A later import adds to the earlier marks, and replaces those that it gives again.
  zh: 请一次添加所有评审的评分表，同一答案的多个分数取平均。之后再导入会补充原有分数，重复给出的以新的为准。
import-marks-done:
  en: The marks are imported
  zh: 分数已导入
hide:
  en: Hide
  zh: 隐藏
hide-ask:
  en: Hide the contest {id}?
  zh: 隐藏比赛 {id}？
hide-hint:
  en: A hidden contest is on no list, and its pages are not found by anyone. Nothing is deleted, and you can show it again.
  zh: 隐藏的比赛不会出现在任何列表中，任何人都无法打开。数据不会删除，之后可以恢复显示。
hide-done:
  en: The contest is hidden.
  zh: 比赛已隐藏。
unhide:
  en: Show again
  zh: 恢复显示
unhide-ask:
  en: Show the contest {id} again?
  zh: 恢复显示比赛 {id}？
unhide-hint:
  en: It comes back as it was, with its teams and uploads.
  zh: 比赛将连同队伍和提交一起恢复原状。
unhide-done:
  en: The contest is shown again.
  zh: 比赛已恢复显示。
remove-teams-done:
  en: The teams are removed, and count towards no pool.
  zh: 已移除这些队伍，它们不再计入任何赛区的队伍数。
restore-teams-done:
  en: The teams are as they were before their removal.
  zh: 这些队伍已恢复到移除前的状态。
save-settings:
  en: Save the settings
  zh: 保存设置
create-contest:
  en: Create the contest
  zh: 创建比赛
remove-teams:
  en: Remove teams
  zh: 移除队伍
restore-teams:
  en: Restore teams
  zh: 恢复队伍
add-phase:
  en: Add a phase
  zh: 添加阶段
add-phase-done:
  en: The phase is added.
  zh: 阶段已添加。
drop-awards:
  en: Give no awards
  zh: 不评奖
drop-awards-ask:
  en: Give no awards in {id}?
  zh: 不在 {id} 评奖？
drop-awards-hint:
  en: Its board stays as it is. You can undo this in its Settings.
  zh: 该阶段的榜单不受影响。可以在其“设置”中改回。
drop-awards-done:
  en: That phase gives no awards.
  zh: 该阶段不再评奖。
save-track:
  en: Save the track
  zh: 保存赛道
save-track-done:
  en: The track is saved.
  zh: 赛道已保存。
remove-track:
  en: Remove
  zh: 移除
remove-track-ask:
  en: Remove the track {id}?
  zh: 移除赛道 {id}？
remove-track-hint:
  en: Its uploads are kept, and count again if you add a track of the same name. If it is the last track, all uploads count on one board.
  zh: 其提交会保留，重新添加同名赛道后再次计入。若移除的是最后一个赛道，所有提交将计入同一榜单。
remove-track-done:
  en: The track is removed.
  zh: 赛道已移除。
add-file:
  en: Offer the file
  zh: 提供文件
add-file-hint:
  en: Training data, a baseline or a sample upload. It is never read as a key, and you are warned if it seems to give away hidden answers.
  zh: 可以是训练数据、基线代码或提交样例。文件绝不会被当作答案读取；若看起来会泄露未公开的答案，系统会先提醒你。
add-file-done:
  en: The file is added.
  zh: 文件已添加。
replace-file:
  en: Replace the file
  zh: 替换文件
replace-file-hint:
  en: Replace a file. It takes the new file's name, and keeps its description and who gets it.
  zh: 替换文件。文件名改为新文件的名称，说明和下载权限保持不变。
replace-file-done:
  en: The file is replaced.
  zh: 文件已替换。
edit-file:
  en: Save
  zh: 保存
edit-file-hint:
  en: The change holds at once. Copies that were already downloaded cannot be called back.
  zh: 修改立即生效。已被下载的副本无法收回。
edit-file-done:
  en: The file's details are saved.
  zh: 文件设置已保存。
remove-file:
  en: Remove the file
  zh: 移除文件
remove-file-hint:
  en: Stop offering a file. Its bytes stay in the site's storage and backups.
  zh: 不再提供该文件。文件内容仍保留在站点的存储和备份中。
remove-file-done:
  en: The file is removed.
  zh: 文件已移除。
accept-hand-in:
  en: Accept
  zh: 通过
accept-hand-in-done:
  en: Accepted.
  zh: 已通过。
return-hand-in:
  en: Return it
  zh: 退回
return-hand-in-done:
  en: Returned. The team can see why, and hand it in again.
  zh: 已退回。队伍可以看到理由并重新提交。
accept-waiting:
  en: Accept them
  zh: 全部通过
accept-waiting-ask:
  en: Accept all that are waiting?
  zh: 通过全部待审核的材料？
accept-waiting-hint:
  en: If you looked at them in a zip, give the time in its name. What came later then goes on waiting.
  zh: 如果你是下载压缩包后查看的，请填写其文件名中的时间，之后送达的材料将继续等待审核。
accept-waiting-done:
  en: Accepted.
  zh: 已通过。
save-hand-in-item:
  en: Save
  zh: 保存
save-hand-in-item-done:
  en: The item is saved.
  zh: 材料要求已保存。
remove-hand-in-item:
  en: Remove the item
  zh: 删除此项
remove-hand-in-item-ask:
  en: Stop asking for “{id}”?
  zh: 不再要求提交“{id}”？
remove-hand-in-item-hint:
  en: Nothing waits for it any more. What was handed in is kept, and shows again if you add an item of the same short name.
  zh: 它将不再是获取数据或确认奖项的前提。已提交的内容会保留，再次添加同一简称的材料即可看到。
remove-hand-in-item-done:
  en: The item is removed.
  zh: 该项材料已删除。
retry-mail:
  en: Retry
  zh: 重试
retry-mail-ask:
  en: Try to send this message again now?
  zh: 立即重试发送这封邮件？
retry-mail-hint:
  en: It goes to the same address.
  zh: 收件地址不变。
retry-mail-done:
  en: It is in the outbox again.
  zh: 已重新放入发件箱。
retry-all-mail:
  en: Retry all
  zh: 全部重试
retry-all-mail-ask:
  en: Try all unsent messages ({count}) again now?
  zh: 立即重试全部 {count} 封未发出的邮件？
retry-all-mail-hint:
  en: Those that have failed are sent too, however old they are.
  zh: 发送失败的邮件无论多久之前的，也会一并发送。
retry-all-mail-done:
  en: They are in the outbox again.
  zh: 已重新放入发件箱。
test-mail:
  en: Send
  zh: 发送
test-mail-done:
  en: The test message is in the outbox.
  zh: 测试邮件已放入发件箱。
ask-to-confirm:
  en: Ask them to confirm
  zh: 请他们确认邮箱
ask-to-confirm-ask:
  en: Mail a link to the teams ({count}) that have not confirmed their address?
  zh: 向尚未确认邮箱的 {count} 支队伍发送确认链接？
ask-to-confirm-hint:
  en: A mailbox that has lately been sent many such links is left out.
  zh: 近期已收到多封确认邮件的邮箱会被跳过。
ask-to-confirm-done:
  en: The messages are in the outbox.
  zh: 确认邮件已放入发件箱。
add-images:
  en: Add images
  zh: 添加图片
add-images-done:
  en: The images are added.
  zh: 图片已添加。
remove-image:
  en: Remove
  zh: 移除
remove-image-ask:
  en: Remove the image {id}?
  zh: 移除图片 {id}？
remove-image-hint:
  en: The page can no longer show it, unless you add it again.
  zh: 移除后主页将无法显示这张图片，除非重新添加。
remove-image-done:
  en: The image is removed.
  zh: 图片已移除。
give-token:
  en: Give a token
  zh: 发放令牌
revoke-token:
  en: Revoke
  zh: 撤销
revoke-token-ask:
  en: Revoke the token of {id}?
  zh: 撤销 {id} 的令牌？
revoke-token-hint:
  en: It stops working at once. What was done with it stays in force, and in the audit log.
  zh: 令牌立即失效。此前用它执行的操作仍然有效，并保留在操作日志中。
revoke-token-done:
  en: The token is revoked.
  zh: 令牌已撤销。
