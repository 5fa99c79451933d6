# A message's kind is stored in the outbox. It names its subject and its first paragraph here.
in-phase:
  en: "{contest} · {phase}"
  zh: "{contest} · {phase}"
footer:
  en: This message was sent automatically, because this address was given for the team “{team}” in {contest}.
  zh: 此邮件由系统自动发送，因为本邮箱是“{contest}”中队伍“{team}”填写的联系邮箱。
confirm-subject:
  en: "[{contest}] Confirm your e-mail address"
  zh: 【{contest}】请确认邮箱地址
confirm:
  en: Open the link below within 7 days to confirm your team's address. You will then be mailed approvals, announcements and verdicts, and can recover a lost token here. If this is not your team, ignore this message.
  zh: 请在 7 天内打开下面的链接，确认队伍的邮箱。确认后，审核结果、公告和复现结论会发到这里，令牌丢失时也能由此找回。如果这不是你的队伍，请忽略本邮件。
recover-subject:
  en: "[{contest}] A new token for {team}"
  zh: 【{contest}】为 {team} 找回令牌
recover:
  en: Someone asked to replace the token of “{team}”. The link below gives a new one, once, within an hour, so do not pass it on. If you did not ask, ignore this message, and your token goes on working.
  zh: 有人申请更换“{team}”的令牌。请在一小时内打开下面的链接获取新令牌。链接只能使用一次，请勿转发。如果不是你申请的，请忽略本邮件，原令牌仍然有效。
test-subject:
  en: "[{contest}] Test message"
  zh: 【{contest}】测试邮件
test:
  en: An organiser sent this to check that the site's mail arrives. The link below should open the contest.
  zh: 主办方发送此邮件，以检查站点的邮件能否送达。下面的链接应能打开比赛页面。
announcement-subject:
  en: "[{contest}] Announcement"
  zh: 【{contest}】公告
announcement:
  en: "The organiser announces:"
  zh: 主办方发布了公告：
approved-subject:
  en: "[{contest}] {team} is approved"
  zh: 【{contest}】{team} 的报名已通过
approved:
  en: The organiser has approved the registration of “{team}”.
  zh: 主办方已通过“{team}”的报名。
turned-down-subject:
  en: "[{contest}] {team} was not approved"
  zh: 【{contest}】{team} 的报名未通过
turned-down:
  en: The organiser has turned down the registration of “{team}”.
  zh: 主办方未通过“{team}”的报名。
disqualified-subject:
  en: "[{contest}] {team} is disqualified"
  zh: 【{contest}】{team} 已被取消资格
disqualified:
  en: The organiser has disqualified “{team}”. It has left the boards, and can no longer submit.
  zh: 主办方已取消“{team}”的参赛资格。该队已从榜单移除，且不能再提交。
reinstated-subject:
  en: "[{contest}] {team} is reinstated"
  zh: 【{contest}】{team} 已恢复资格
reinstated:
  en: The organiser has reinstated “{team}”.
  zh: 主办方已恢复“{team}”的参赛资格。
removed-subject:
  en: "[{contest}] {team} was removed"
  zh: 【{contest}】{team} 已被移除
removed:
  en: The organiser has removed “{team}” from the contest.
  zh: 主办方已将“{team}”从比赛中移除。
restored-subject:
  en: "[{contest}] The removal of {team} is undone"
  zh: 【{contest}】已撤销对 {team} 的移除
restored:
  en: The organiser has undone the removal of “{team}”, which stands as it did before.
  zh: 主办方已撤销对“{team}”的移除，该队恢复到移除前的状态。
passed-subject:
  en: "[{contest}] {team} has passed reproduction"
  zh: 【{contest}】{team} 已通过复现
passed:
  en: The result of “{team}” was reproduced.
  zh: “{team}”的成绩已通过复现。
failed-subject:
  en: "[{contest}] {team} has not passed reproduction"
  zh: 【{contest}】{team} 未通过复现
failed:
  en: The result of “{team}” could not be reproduced, so the team is out of the ranking.
  zh: “{team}”的成绩未通过复现，已不再参与排名。
verdict-withdrawn-subject:
  en: "[{contest}] The verdict on {team} is withdrawn"
  zh: 【{contest}】对 {team} 的复现结论已撤回
verdict-withdrawn:
  en: The organiser has withdrawn the earlier verdict on the result of “{team}”.
  zh: 主办方已撤回此前对“{team}”成绩的复现结论。
accepted-subject:
  en: "[{contest}] Accepted: {item}"
  zh: 【{contest}】材料已通过：{item}
accepted:
  en: The organiser has accepted “{item}” from “{team}”.
  zh: “{team}”提交的“{item}”已通过主办方审核。
returned-subject:
  en: "[{contest}] Returned: {item}"
  zh: 【{contest}】材料被退回：{item}
returned:
  en: The organiser has returned “{item}” to “{team}”. Please hand it in again.
  zh: 主办方退回了“{team}”提交的“{item}”，请重新提交。
