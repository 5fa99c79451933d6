actor-organiser:
  en: Organiser
  zh: 主办方
actor-folder:
  en: The contest's folder
  zh: 比赛文件夹
actor-jinbang:
  en: Automatic
  zh: 系统
none:
  en: none
  zh: 无
'yes':
  en: 'yes'
  zh: 是
'no':
  en: 'no'
  zh: 否
proposed:
  en: as a proposal
  zh: 待应用
items:
  en: Items ({count})
  zh: 题目（{count}）
files:
  en: 'Changed files: {files}'
  zh: 改动的文件：{files}
item-added:
  en: Added
  zh: 新增
item-removed:
  en: Removed
  zh: 删除
item-withdrawn:
  en: Withdrawn
  zh: 已撤回
item-restored:
  en: Restored
  zh: 已恢复
item-answer:
  en: Answer
  zh: 答案
item-split:
  en: Board
  zh: 所属榜单
item-wording:
  en: Wording
  zh: 题面
did-create:
  en: Created the contest
  zh: 创建了比赛
did-folder-changed:
  en: The folder changed on disk
  zh: 磁盘上的比赛文件夹发生了改动
did-change-settings:
  en: Changed the settings
  zh: 修改了设置
did-fix-key:
  en: Fixed the key
  zh: 修正了标准答案
did-replace-key:
  en: Replaced key files
  zh: 替换了答案文件
did-preview-change:
  en: Started a preview of the proposed change
  zh: 开始预览待应用的修改
did-apply-change:
  en: Applied the proposed change
  zh: 应用了修改
did-discard-change:
  en: Discarded the proposed change
  zh: 放弃了待应用的修改
did-close:
  en: Closed the contest
  zh: 结束了比赛
did-reopen:
  en: Reopened the contest
  zh: 重新开放了比赛
did-publish:
  en: Published the results
  zh: 公布了最终成绩
did-release:
  en: Released the items
  zh: 公开了题目
did-announce:
  en: Announced “{text}”
  zh: 发布了公告“{text}”
did-retract:
  en: Retracted “{text}”
  zh: 撤回了公告“{text}”
did-add-team:
  en: Added the team {team}
  zh: 添加了队伍 {team}
did-add-baseline:
  en: Added the baseline {team}
  zh: 添加了基线 {team}
did-edit-team:
  en: 'Edited {team}: {changed}'
  zh: 修改了 {team} 的信息：{changed}
did-approve:
  en: Approved {team}
  zh: 通过了 {team} 的报名
did-reinstate:
  en: Reinstated {team}
  zh: 恢复了 {team} 的资格
did-disqualify:
  en: Disqualified {team}
  zh: 取消了 {team} 的资格
did-replace-token:
  en: Replaced the token of {team}
  zh: 更换了 {team} 的令牌
did-refund:
  en: Refunded {team} the try for submission {submission}
  zh: 退还了 {team} 提交 {submission} 所用的次数
did-void:
  en: Voided submission {submission} of {team}
  zh: 作废了 {team} 的提交 {submission}
did-unvoid:
  en: Restored submission {submission} of {team}
  zh: 恢复了 {team} 的提交 {submission}
did-enter-upload:
  en: Entered submission {submission} for {team}, which arrived at {received_at}
  zh: 代 {team} 录入了提交 {submission}，实际收到时间为 {received_at}
did-retry:
  en: Retried submission {submission}
  zh: 重试了提交 {submission} 的评分
did-reproduce:
  en: Uploaded reproduced answers for {team}
  zh: 上传了 {team} 的复现结果
did-review-passed:
  en: Recorded that {team} passed reproduction
  zh: 记录 {team} 通过复现
did-review-failed:
  en: Recorded that {team} failed reproduction
  zh: 记录 {team} 未通过复现
did-review-open:
  en: Took back the verdict on {team}
  zh: 撤销了对 {team} 的审核结论
did-mark-defence:
  en: Gave {team} a defence mark of {mark:g}
  zh: 录入 {team} 的答辩分 {mark:g}
did-unmark-defence:
  en: Took back the defence mark of {team}
  zh: 撤销了 {team} 的答辩分
did-admit:
  en: Admitted {team} from the earlier round
  zh: 接收了上一轮晋级的 {team}
did-unadmit:
  en: '{team} no longer advances from the earlier round'
  zh: '{team} 不再从上一轮晋级'
did-scorer-changed:
  en: The scoring code changed
  zh: 评分程序已更新
did-switch-version:
  en: Everyone is rescored, and the boards switched to the change
  zh: 重新评分完成，榜单已切换到修改后的版本
did-approve-all:
  en: Approved {teams}
  zh: 通过了 {teams} 的报名
did-import-marks:
  en: 'Imported marks: {added} added, {replaced} replaced'
  zh: 导入了分数：新增 {added} 个，替换 {replaced} 个
did-move-awards:
  en: The awards changed as a result
  zh: 奖项随之变动
did-hide:
  en: Hid the contest
  zh: 隐藏了比赛
did-unhide:
  en: Showed the contest again
  zh: 恢复显示了比赛
did-remove-teams:
  en: "Removed as never real: {teams}"
  zh: 以虚假队伍为由移除了：{teams}
did-restore-teams:
  en: "Undid the removal of: {teams}"
  zh: 撤销了对以下队伍的移除：{teams}
did-add-phase:
  en: Added the phase
  zh: 添加了阶段
entry-added:
  en: "{what}: added “{name}”"
  zh: "{what}：添加了“{name}”"
entry-removed:
  en: "{what}: removed “{name}”"
  zh: "{what}：移除了“{name}”"
did-add-file:
  en: Added the file {file}.
  zh: 添加了文件 {file}。
did-replace-file:
  en: Replaced the file {replaced} with {file}.
  zh: 将文件 {replaced} 替换为 {file}。
did-edit-file:
  en: Changed the description of the file {file}, or who gets it and when.
  zh: 修改了文件 {file} 的说明、下载权限或开放时间。
did-remove-file:
  en: Removed the file {file}.
  zh: 移除了文件 {file}。
did-import-file:
  en: Took in the file {file}.
  zh: 导入了文件 {file}。
did-accept-hand-in:
  en: Accepted “{item}” from {teams}
  zh: 通过了 {teams} 的材料“{item}”
did-return-hand-in:
  en: Returned version {version} of “{item}” to {team}
  zh: 退回了 {team} 的材料“{item}”（第 {version} 版）
did-retry-mail:
  en: Retried unsent mail ({count}).
  zh: 重试了 {count} 封未发出的邮件。
did-test-mail:
  en: Sent a test message.
  zh: 发送了一封测试邮件。
did-ask-to-confirm:
  en: Asked teams ({count}) to confirm their address.
  zh: 请 {count} 支队伍确认邮箱。
did-set-page:
  en: Saved the contest's page (version {version})
  zh: 保存了比赛主页（第 {version} 版）
did-import-page:
  en: Took the contest's page from its folder (version {version})
  zh: 从文件夹导入了比赛主页（第 {version} 版）
did-add-images:
  en: 'Added images to the page: {images}'
  zh: 为主页添加了图片：{images}
did-remove-image:
  en: Removed the image {image} from the page
  zh: 移除了主页的图片 {image}
did-give-token:
  en: Gave {name} a token ({role})
  zh: 向 {name} 发放了令牌（{role}）
did-revoke-token:
  en: Revoked the token of {name} ({role})
  zh: 撤销了 {name} 的令牌（{role}）
