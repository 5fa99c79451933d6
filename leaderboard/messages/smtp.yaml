half-given:
  en: "Mail is half set up: beside {given} it needs {lacking}. Set those too, or none of them."
  zh: 邮件设置不完整：已设置 {given}，还需要 {lacking}。请补全，或全部不设置。
bad-server:
  en: JINBANG_SMTP_URL must be smtp://HOST:PORT for STARTTLS, smtps://HOST:PORT for implicit TLS, or smtp+plain://HOST:PORT for a relay without TLS. The login goes in JINBANG_SMTP_USER and JINBANG_SMTP_PASSWORD.
  zh: JINBANG_SMTP_URL 应写成 smtp://主机:端口（STARTTLS）、smtps://主机:端口（SSL/TLS）或 smtp+plain://主机:端口（不加密的中继）。账号和密码请分别写在 JINBANG_SMTP_USER 和 JINBANG_SMTP_PASSWORD 中。
bad-sender:
  en: JINBANG_MAIL_FROM must be one address, such as contest@example.org or Contest <contest@example.org>.
  zh: JINBANG_MAIL_FROM 应为一个邮箱地址，例如 contest@example.org 或 比赛组委会 <contest@example.org>。
bad-public-url:
  en: JINBANG_PUBLIC_URL must be the address at which teams open the site, such as https://contest.example.org, with nothing after its path.
  zh: JINBANG_PUBLIC_URL 应为队伍访问本站的网址，例如 https://contest.example.org，路径之后不能带其他内容。
not-ascii:
  en: "{variable} may hold only printable ASCII characters."
  zh: "{variable} 只能包含可打印的 ASCII 字符。"
plain-login:
  en: With smtp+plain:// the password would cross the network unencrypted. Use smtp:// or smtps:// in JINBANG_SMTP_URL.
  zh: 使用 smtp+plain:// 会以明文在网络上传输密码。请在 JINBANG_SMTP_URL 中改用 smtp:// 或 smtps://。
space:
  en: A Hugging Face Space can connect only to ports {ports}, so it cannot reach an SMTP server on its usual port. Mail needs a server that listens on one of those, or another host. Everything else works without it.
  zh: Hugging Face Space 只能访问外部的 {ports} 端口，无法连接常用端口上的 SMTP 服务器。如需邮件，请使用监听这些端口的服务器，或改在其他主机上部署。其余功能不受影响。
blocked:
  en: "Mail is off, since {server} cannot be reached from here. {why}"
  zh: 无法从这里连接 {server}，邮件功能已关闭。{why}
"on":
  en: Mail goes through {server}, from {sender}, with links to {address}
  zh: 邮件将通过 {server} 以 {sender} 的名义发送，其中的链接指向 {address}
failing:
  en: "Mail cannot go through {server} now, and will wait in the outbox. {why} ({words})"
  zh: 目前无法通过 {server} 发送邮件，邮件将在发件箱中等待。{why}（{words}）
left-to-workers:
  en: Mail is on. This process has no worker, so give the workers the same mail variables.
  zh: 邮件功能已开启。本进程没有工作进程，请为各工作进程设置相同的邮件变量。
deploy-none:
  en: "The Space will send no mail. {why}"
  zh: 该 Space 不会发送邮件。{why}
deploy-unknown:
  en: "The Space's SMTP server is a secret that is not set here, so its port was not checked. {why}"
  zh: 该 Space 的 SMTP 服务器是一项机密，本机未设置，因此没有检查其端口。{why}
