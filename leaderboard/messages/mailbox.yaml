"off":
  en: This site sends no mail. The organiser can replace a lost token.
  zh: 本站不发送邮件。如果令牌丢失，请联系主办方更换。
missing:
  en: Your team gave no e-mail address, so it gets no mail and cannot recover a lost token itself. The organiser can add one.
  zh: 本队未填写邮箱，因此收不到邮件，也无法自助找回令牌。可以请主办方补填。
is-confirmed:
  en: Your team's address is confirmed already.
  zh: 本队的邮箱已经确认过了。
no-address:
  en: Give an e-mail address.
  zh: 请填写邮箱地址。
too-many:
  en: That mailbox has been sent enough of these for now. Look in its spam folder, or try again after {time}.
  zh: 近期发往该邮箱的此类邮件已达上限。请查看垃圾邮件，或在 {time} 之后重试。
too-many-recoveries:
  en: Too many requests have come from your network address. Try again in a minute.
  zh: 来自你所在网络地址的请求过多，请一分钟后再试。
recovery-asked:
  en: If a team of this contest has confirmed that address, a link is on its way there, and works for {minutes} minutes. If none comes, look in the spam folder, or ask the organiser.
  zh: 如果本场比赛有队伍确认过该邮箱，链接会很快发到那里，{minutes} 分钟内有效。如未收到，请查看垃圾邮件，或联系主办方。
no-link:
  en: This link is not valid for this contest. Copy the whole of it from the message, or ask for a new one.
  zh: 此链接在本场比赛中无效。请从邮件中完整复制链接，或重新申请。
link-expired:
  en: This link has expired. Ask for a new one.
  zh: 此链接已过期，请重新申请。
link-used:
  en: This link has been used. If you do not have the token that it gave, ask for a new link.
  zh: 此链接已被使用。如果没有保存它给出的令牌，请重新申请。
link-is-to-confirm:
  en: This link confirms an address, and gives no token.
  zh: 此链接用于确认邮箱，不能获取令牌。
link-is-to-recover:
  en: This link gives a new token, and confirms no address.
  zh: 此链接用于获取新令牌，不能确认邮箱。
confirmed:
  en: "{email} is confirmed."
  zh: "{email} 已确认。"
unconfirmed:
  en: "{email} is not confirmed yet. Until it is, your team gets no mail and cannot recover a lost token itself."
  zh: "{email} 尚未确认。确认之前，本队收不到通知邮件，也无法自助找回令牌。"
link-mailed:
  en: Open the link in the message that we are sending to {email} to confirm it. Your team then gets the organiser's news by mail, and can recover a lost token.
  zh: 请打开发往 {email} 的邮件中的链接，确认邮箱。确认后可通过邮件接收通知，也可找回丢失的令牌。
undelivered:
  en: The last message to it could not be delivered. If the address is wrong, ask the organiser to correct it.
  zh: 上一封邮件未能送达。如果地址有误，请联系主办方更正。
send-link:
  en: Send a confirmation link
  zh: 发送确认邮件
send-again:
  en: Mail the link again
  zh: 重新发送确认邮件
link-sent:
  en: A link is on its way to {email}.
  zh: 确认链接正在发往 {email}。
confirm-title:
  en: Confirm your team's address
  zh: 确认队伍邮箱
confirm-hint:
  en: Approvals, announcements and verdicts will go to this address, and whoever reads its mail can replace the team's token. Confirm it only if this is your team.
  zh: 审核结果、公告和复现结论将发到此邮箱，能收到此邮箱邮件的人也可以更换队伍令牌。请仅在这是你的队伍时确认。
confirm:
  en: Confirm this address
  zh: 确认此邮箱
confirmed-title:
  en: The address is confirmed
  zh: 邮箱已确认
to-team:
  en: Go to your team
  zh: 前往我的队伍
lost-token:
  en: Lost your team's token?
  zh: 队伍令牌丢失了？
lost-token-hint:
  en: We mail a link to the address that your team confirmed. The old token works until that link is used.
  zh: 我们会向队伍已确认的邮箱发送链接。在使用该链接之前，原令牌仍然有效。
mail-me:
  en: Mail me a link
  zh: 发送找回链接
check-mail:
  en: Look in your mailbox
  zh: 请查收邮件
recover-title:
  en: Replace your team's token
  zh: 更换队伍令牌
recover-hint:
  en: The present token then stops working at once, for your teammates too.
  zh: 更换后，当前令牌立即失效，队友也需改用新令牌。
recover:
  en: Give me a new token
  zh: 获取新令牌
confirm-elsewhere:
  en: For a new link to confirm your address, sign in and open the Submit tab.
  zh: 如需新的邮箱确认链接，请登录后打开“提交”页。
confirm-help:
  en: Confirm your team's e-mail address, on a site that sends mail.
  zh: 确认队伍的邮箱（站点须已开启邮件）。
recover-help:
  en: Replace a lost token, through your team's confirmed e-mail address.
  zh: 通过队伍已确认的邮箱，更换丢失的令牌。
link-help:
  en: The link from the message, in quotes, or its code alone. Without it, a link is mailed.
  zh: 邮件中的链接（请加引号），或其中的 code。不提供时，将发送一封带链接的邮件。
email-help:
  en: The address that your team confirmed.
  zh: 队伍已确认的邮箱。
email-or-link:
  en: Give --email to be mailed a link, or --link to use one, but not both.
  zh: 请用 --email 申请链接，或用 --link 使用链接，二者只能选一。
no-code:
  en: That link has no code. Copy the whole of it from the message, and put it in quotes.
  zh: 该链接中没有 code。请从邮件中完整复制链接，并加上引号。
then-link:
  en: "Open the link in a browser, or run: jinbang {command} {contest} --link \"LINK\""
  zh: 请在浏览器中打开链接，或运行：jinbang {command} {contest} --link "链接"
again:
  en: Run the same command again; nothing is lost.
  zh: 请重新运行同一条命令，不会丢失任何内容。
