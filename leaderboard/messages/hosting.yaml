backup:
  en: Backup
  zh: 备份
backup-hint:
  en: One zip with every contest, key, team and upload. Take one before you publish, and keep it as secret as the key.
  zh: 一个 zip 文件，包含所有比赛、标准答案、队伍和提交。建议在放榜前备份，并像标准答案一样保密。
download-backup:
  en: Download a backup
  zh: 下载备份
backup-commands:
  en: "`jinbang restore FILE.zip` makes a new site of it. For a site of more than {megabytes} MB, run `jinbang backup FILE.zip` on its machine."
  zh: "用 `jinbang restore FILE.zip` 可以从备份恢复出一个新站点。站点数据超过 {megabytes} MB 时，请在服务器上运行 `jinbang backup FILE.zip`。"
backup-too-large:
  en: This site holds more than {megabytes} MB, which is too much for a download. Run `jinbang backup FILE.zip` on its machine, or anywhere with its database's or bucket's settings.
  zh: 本站数据超过 {megabytes} MB，无法直接下载。请在服务器上（或任何配置了其数据库或存储桶的机器上）运行 `jinbang backup FILE.zip`。
contests:
  en: Contests
  zh: 比赛
offers-hide:
  en: Shown
  zh: 显示中
offers-unhide:
  en: Hidden
  zh: 已隐藏
demo-stays:
  en: The demo's contests cannot be hidden one by one. Start the site with --no-demo, or with a contest of your own.
  zh: 演示比赛不能单独隐藏。请使用 --no-demo 启动，或指定你自己的比赛。
id-is-hidden:
  en: A hidden contest has the id {contest}. Show it again, or choose another id.
  zh: 已有一个隐藏的比赛使用了 ID {contest}。请恢复显示该比赛，或换一个 ID。
save-backup-help:
  en: Download a backup of the whole site.
  zh: 下载整个站点的备份。
hidden-help:
  en: List the hidden contests.
  zh: 列出已隐藏的比赛。
hide-help:
  en: Hide a contest from everyone. Nothing is deleted.
  zh: 对所有人隐藏比赛，不删除任何数据。
unhide-help:
  en: Show a hidden contest again.
  zh: 恢复显示已隐藏的比赛。
