backup-help:
  en: Save the whole site in one file, while it runs.
  zh: 在服务运行期间把整个站点备份为一个文件。
restore-help:
  en: Restore a backup into an empty site, on SQLite or PostgreSQL.
  zh: 把备份恢复到空的站点（SQLite 或 PostgreSQL）。
backed-up:
  en: Saved {path}. It holds the answer keys and the teams' contact details, so keep it private.
  zh: 已保存 {path}。其中包含标准答案和队伍的联系方式，请妥善保管。
restored:
  en: "Restored. Serve it with: jinbang serve --data-dir {folder}"
  zh: 恢复完成。启动命令：jinbang serve --data-dir {folder}
newer:
  en: This data was written by a newer Jinbang (format {revision}), and has been left untouched. Upgrade Jinbang to open it.
  zh: 这份数据由更新版本的金榜写入（格式 {revision}），未做任何改动。请升级金榜后再打开。
old-sqlite:
  en: This Python has SQLite {found}, and Jinbang needs {oldest} or newer. Use a newer build of Python, such as conda-forge's, or set JINBANG_DATABASE_URL to a PostgreSQL database.
  zh: 当前 Python 自带的 SQLite 是 {found}，金榜需要 {oldest} 或更新版本。请改用较新的 Python（例如 conda-forge 提供的），或用 JINBANG_DATABASE_URL 指定 PostgreSQL 数据库。
not-a-backup:
  en: "{path} is not a Jinbang backup, or is damaged. Nothing was restored."
  zh: "{path} 不是金榜的备份文件，或已损坏。未恢复任何内容。"
not-empty:
  en: This site already has contests, and a restore never replaces any. Name a new data folder or an empty database.
  zh: 该站点已有比赛，恢复操作不会覆盖它们。请指定新的数据目录或空数据库。
no-site:
  en: There is no site in {folder} to back up. Name its folder with --data-dir.
  zh: "{folder} 中没有可备份的站点。请用 --data-dir 指定数据目录。"
unusable:
  en: "The data in {folder} or its bucket cannot be reached: {reason}. Check --data-dir and JINBANG_BUCKET."
  zh: 无法访问 {folder} 或其存储桶中的数据：{reason}。请检查 --data-dir 和 JINBANG_BUCKET。
no-database:
  en: "The database cannot be used: {reason}"
  zh: 无法使用数据库：{reason}
bad-url:
  en: JINBANG_DATABASE_URL must be a PostgreSQL URL, such as postgresql://user:password@host/jinbang.
  zh: JINBANG_DATABASE_URL 必须是 PostgreSQL 地址，例如 postgresql://user:password@host/jinbang。
bucket-and-database:
  en: Set JINBANG_BUCKET or JINBANG_DATABASE_URL, not both. PostgreSQL keeps everything by itself.
  zh: JINBANG_BUCKET 和 JINBANG_DATABASE_URL 只能设置其一。PostgreSQL 本身已保存全部数据。
keeps-nothing:
  en: THIS SPACE KEEPS NOTHING. It has no bucket, so every team, upload and score is lost when it restarts.
  zh: 注意：此 Space 不保存任何数据。它没有配置存储桶，重启后所有队伍、提交和成绩都会丢失。
restored-bucket:
  en: Restored into {bucket}. A site that starts on this bucket will find it.
  zh: 已恢复到 {bucket}。使用该存储桶启动的站点会读取这些数据。
no-bucket:
  en: "The bucket {bucket} cannot be reached: {reason}. Check JINBANG_BUCKET and JINBANG_BUCKET_TOKEN."
  zh: 无法访问存储桶 {bucket}：{reason}。请检查 JINBANG_BUCKET 和 JINBANG_BUCKET_TOKEN。
other-site:
  en: "{folder} holds a database that is not the bucket's latest, and would replace it. Name a new folder with --data-dir, or unset JINBANG_BUCKET."
  zh: "{folder} 中的数据库不是存储桶中的最新版本，继续运行会将后者覆盖。请用 --data-dir 指定新目录，或取消 JINBANG_BUCKET。"
upgrade-failed:
  en: The upgrade would have left rows of “{table}” pointing at nothing, so it was undone. Go back to the release that wrote this data, and report the fault.
  zh: 升级会使“{table}”表中的记录失去关联，因此已撤销。请换回写入这份数据的版本，并报告此问题。
half-restored:
  en: A restore into this site was begun and has not finished, so the site is still empty. Run “jinbang restore” again with the same settings. To start empty instead, name a new data folder, database or bucket.
  zh: 该站点的恢复操作已开始但未完成，站点仍是空的。请用相同的设置重新运行“jinbang restore”。如需从空站点开始，请指定新的数据目录、数据库或存储桶。
not-saved:
  en: This is done and in force, but is not yet saved in the site's bucket. There is no need to repeat it, as the site keeps trying. If the site restarts before it succeeds, the change is undone, so check again later.
  zh: 操作已生效，但尚未保存到站点的存储桶。站点会持续重试，无需重复操作。若站点在保存成功前重启，此更改将被撤销，请稍后再确认。
token-not-saved:
  en: This token works now, but is not yet saved in the site's bucket. If the site restarts before it is, a new team must register again, and a team that had a token gets its old one back, so keep that too.
  zh: 此令牌现已可用，但尚未保存到站点的存储桶。若站点在保存成功前重启，新队伍需要重新报名；已有令牌的队伍将恢复使用旧令牌，因此请一并保留旧令牌。
bucket-failing:
  en: The site cannot save to its bucket. Uploads are refused while that lasts, and a restart would undo other changes since the last snapshot. Do not restart or redeploy now; the site keeps trying, and its log says why.
  zh: 站点目前无法写入存储桶。在此期间提交会被拒绝，重启则会撤销最近一次快照之后的其他更改。请暂勿重启或重新部署；站点会持续重试，原因见日志。
last-saved:
  en: The last snapshot in the bucket was taken {ago} ago. A new one is taken only when something has changed.
  zh: 存储桶中最近一次快照生成于 {ago}前。只有数据变化时才会生成新快照。
seconds:
  en: "{seconds} s"
  zh: "{seconds} 秒"
