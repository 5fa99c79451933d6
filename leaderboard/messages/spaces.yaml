hub-page:
  en: That is the Space's page on the Hub. Give --server the site's own address, which is usually {address}
  zh: 这是该 Space 在 Hub 上的页面。--server 应填写站点本身的地址，通常是 {address}
waking:
  en: "The Space is asleep or starting, and your request has not been sent yet. Waiting for it, for up to {minutes} min."
  zh: "Space 正在休眠或启动，你的请求尚未发出。正在等待，最多再等 {minutes} 分钟。"
still-asleep:
  en: "{server} did not start in time, so your request was not sent. Try again later, or ask the organiser to read the Space's logs."
  zh: "{server} 未能及时启动，因此你的请求没有发出。请稍后重试，或请主办方查看 Space 的日志。"
paused:
  en: The Space at {server} is paused. Only its owner can restart it.
  zh: "{server} 的 Space 已暂停，只有其所有者才能重新启动。"
private:
  en: "No public Jinbang site is at {server}. Check the address. If the Space is private, set JINBANG_HUB_TOKEN to a Hugging Face token that may read it."
  zh: "{server} 上没有公开的金榜站点，请检查地址。如果该 Space 是私有的，请把 JINBANG_HUB_TOKEN 设为对它有读权限的 Hugging Face 令牌。"
not-let-in:
  en: "The token in JINBANG_HUB_TOKEN opens no Jinbang site at {server}. Check the address, and that the token may read the Space."
  zh: "使用 JINBANG_HUB_TOKEN 中的令牌无法访问 {server} 上的金榜站点。请检查地址，并确认该令牌对这个 Space 有读权限。"
