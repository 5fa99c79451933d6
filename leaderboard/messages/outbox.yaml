status-on:
  en: "On"
  zh: 已开启
status-off:
  en: "Off"
  zh: 未开启
status-blocked:
  en: Cannot be reached
  zh: 无法连接
status-failing:
  en: Not sending
  zh: 发送受阻
on-hint:
  en: Teams that have confirmed their address are mailed approvals, announcements, verdicts and decisions on hand-ins, and can recover a lost token.
  zh: 已确认邮箱的队伍会收到审核结果、公告、复现结论和材料审核结果，也可以自助找回令牌。
off-hint:
  en: Teams see nothing of mail, and you replace lost tokens under Teams.
  zh: 队伍看不到任何邮件功能；令牌丢失时，请在“队伍”中为其更换。
is-off:
  en: "This site sends no mail. {why}"
  zh: 本站不发送邮件。{why}
how:
  en: To turn it on, the site's host sets `JINBANG_SMTP_URL`, `JINBANG_SMTP_USER`, `JINBANG_SMTP_PASSWORD`, `JINBANG_MAIL_FROM` and `JINBANG_PUBLIC_URL`, and starts the site again.
  zh: 如需开启，请站点管理员设置 `JINBANG_SMTP_URL`、`JINBANG_SMTP_USER`、`JINBANG_SMTP_PASSWORD`、`JINBANG_MAIL_FROM` 和 `JINBANG_PUBLIC_URL`，然后重启站点。
keeps-trying:
  en: Messages wait in the outbox, and are tried for three days.
  zh: 邮件会在发件箱中等待，三天内持续重试。
stalled:
  en: No worker is sending mail. Each needs the same mail variables as the site.
  zh: 没有工作进程在发送邮件。工作进程需要与站点相同的邮件变量。
sender:
  en: Sender
  zh: 发件人
server:
  en: SMTP server
  zh: SMTP 服务器
test-to:
  en: Send a test message to
  zh: 发送测试邮件到
readers:
  en: Teams' addresses
  zh: 队伍邮箱
readers-hint:
  en: Only a confirmed address is mailed. An address that you change under Teams must be confirmed again.
  zh: 只有已确认的邮箱才会收到通知。在“队伍”中修改过的邮箱需要重新确认。
confirmed:
  en: Confirmed
  zh: 已确认
unconfirmed:
  en: Not confirmed
  zh: 未确认
without_address:
  en: No address
  zh: 未填写
title:
  en: Outbox
  zh: 发件箱
hint:
  en: “Sent” means that the SMTP server took the message. Messages are listed for 90 days.
  zh: “已发送”表示 SMTP 服务器已接收该邮件。记录保留 90 天。
empty:
  en: No messages here.
  zh: 这里没有邮件。
all:
  en: All ({count})
  zh: 全部（{count}）
counted:
  en: "{what} ({count})"
  zh: "{what}（{count}）"
state-waiting:
  en: Waiting
  zh: 等待发送
state-sending:
  en: Sending
  zh: 正在发送
state-sent:
  en: Sent
  zh: 已发送
state-failed:
  en: Failed
  zh: 发送失败
state-cancelled:
  en: No longer needed
  zh: 无需再发
problem-unreachable:
  en: The SMTP server cannot be reached, or is not taking mail.
  zh: 无法连接 SMTP 服务器，或服务器暂不接收邮件。
problem-insecure:
  en: No secure connection to the SMTP server could be made. Its certificate, or its kind of TLS, is not what the site expects.
  zh: 无法与 SMTP 服务器建立安全连接：其证书或加密方式与站点的设置不符。
problem-not-allowed:
  en: The SMTP server refused the site's login or its sender.
  zh: SMTP 服务器拒绝了站点的账号或发件人。
problem-cut-off:
  en: The connection to the SMTP server was lost.
  zh: 与 SMTP 服务器的连接中断。
problem-deferred:
  en: The SMTP server asked for it to be sent later.
  zh: SMTP 服务器要求稍后再发。
problem-address-refused:
  en: The SMTP server refused this address.
  zh: SMTP 服务器拒绝了这个收件地址。
problem-message-refused:
  en: The SMTP server refused this message.
  zh: SMTP 服务器拒收了这封邮件。
problem-bad-address:
  en: Mail cannot be sent to an address with such characters.
  zh: 该地址含有无法用于收信的字符。
problem-expired:
  en: It could not be sent within three days.
  zh: 三天内未能发出。
problem-restored:
  en: It was unsent in the backup that the site was restored from, and may have been sent since.
  zh: 它在用于恢复站点的备份中尚未发出，但之后可能已经发送过。
nothing-to-retry:
  en: No such message is waiting or has failed.
  zh: 没有相应的等待发送或发送失败的邮件。
nobody-to-ask:
  en: No team has an unconfirmed address that can be mailed now.
  zh: 目前没有可以发送确认邮件的未确认邮箱。
also-mailed:
  en: "It is also mailed at once to the teams that have confirmed their address: {count}."
  zh: 公告还会立即通过邮件发给已确认邮箱的 {count} 支队伍。
queued:
  en: "Messages put in the outbox: {count}."
  zh: 已将 {count} 封邮件放入发件箱。
mail-help:
  en: Say whether the site sends mail, and list the contest's outbox.
  zh: 查看站点能否发送邮件，并列出比赛的发件箱。
state-help:
  en: Only the messages in this state.
  zh: 只列出处于该状态的邮件。
addresses-help:
  en: Count the confirmed addresses, and name the teams that have none.
  zh: 统计已确认的邮箱，并列出尚未确认的队伍。
retry-help:
  en: Try a waiting or failed message again now, or with no ID all of them.
  zh: 立即重试一封等待发送或发送失败的邮件；不给 ID 则全部重试。
test-help:
  en: Send a test message to an address.
  zh: 向指定邮箱发送一封测试邮件。
ask-help:
  en: Mail a confirmation link to every team whose address is not confirmed.
  zh: 向所有尚未确认邮箱的队伍发送确认链接。
