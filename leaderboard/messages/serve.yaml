ready:
  en: "Jinbang is at {address} and keeps its data in {folder}. Press Ctrl+C to stop."
  zh: "金榜已启动：{address}，数据保存在 {folder}。按 Ctrl+C 停止。"
organiser-token:
  en: "The owner's token, which opens every contest, shown this once (set JINBANG_ADMIN_TOKEN to choose another): {token}"
  zh: "站点所有者令牌（适用于所有比赛，仅显示这一次；可通过 JINBANG_ADMIN_TOKEN 另行指定）：{token}"
bad-address:
  en: "Cannot listen on {host}:{port}: {reason}. Choose another --host or --port."
  zh: "无法监听 {host}:{port}：{reason}。请用 --host 或 --port 指定其他地址。"
same-name:
  en: Two contest folders are both named “{contest}”. A folder's name is its contest's id, so rename one.
  zh: 有两个比赛文件夹都叫“{contest}”。文件夹名就是比赛的 id，请重命名其中一个。
scorer-changed:
  en: "{contest}: this release scores it differently. The boards stay as they are, and new uploads wait, until you review and apply the change as organiser."
  zh: "{contest}：当前版本的评分方式有变化。在主办方审阅并应用之前，榜单保持不变，新提交暂不评分。"
folder-changed:
  en: "{contest}: the folder has changed since the contest began. The stored version stays in force until you review and apply the change as organiser."
  zh: "{contest}：比赛开始后文件夹有改动。在主办方审阅并应用之前，仍使用已保存的版本。"
no-quota:
  en: "{contest}: answers are hidden but there is no daily_limit, so repeated uploads could reveal board A's answers."
  zh: "{contest}：答案保密但未设置 daily_limit，反复提交可能试探出 A 榜的答案。"
help:
  en: Run the pages, the API and a scoring worker. With no CONTEST, run the demo.
  zh: 启动网页、API 和评分进程。不指定 CONTEST 时运行演示。
contests-help:
  en: Contest folders.
  zh: 比赛文件夹。
demo-help:
  en: With --no-demo and no CONTEST, start empty, and make contests in the browser.
  zh: 使用 --no-demo 且不指定 CONTEST 时，以空站点启动，之后在浏览器中创建比赛。
data-dir-help:
  en: "Where teams, uploads and scores are kept. Default: jinbang-data."
  zh: 保存队伍、提交和成绩的目录，默认为 jinbang-data。
host-help:
  en: The address to listen on. 0.0.0.0 lets other machines in.
  zh: 监听地址。设为 0.0.0.0 可允许其他机器访问。
port-help:
  en: The port to listen on.
  zh: 监听端口。
folder-wrong:
  en: "{folder} has changed and cannot be loaded, so the stored version stays in force:\n{problem}"
  zh: "{folder} 有改动但无法加载，仍使用已保存的版本：\n{problem}"
bad-limit:
  en: "{variable} must be a whole number of 1 or more, not “{value}”."
  zh: "{variable} 必须是不小于 1 的整数，而不是“{value}”。"
lanes-help:
  en: "The kinds of job to score here, from quick, bulky and model, with commas between; or none."
  zh: 本进程处理的任务类别，可选 quick、bulky、model，用逗号分隔；none 表示不评分。
bad-lanes:
  en: "“{lanes}” is not a list of lanes. Use none, or some of {allowed}, with commas between."
  zh: “{lanes}”不是有效的任务类别。请填写 none，或从 {allowed} 中选择并用逗号分隔。
worker-help:
  en: Score uploads for a site that other processes serve.
  zh: 为其他进程提供服务的站点评分。
worker-ready:
  en: "Scoring {lanes} jobs. Press Ctrl+C to stop."
  zh: 正在处理 {lanes} 类任务。按 Ctrl+C 停止。
worker-alone:
  en: There is no site to work for. Set JINBANG_DATABASE_URL, or name a running site's folder with --data-dir.
  zh: 没有可服务的站点。请设置 JINBANG_DATABASE_URL，或用 --data-dir 指定正在运行的站点的数据目录。
not-read:
  en: The server could not read your file, perhaps for lack of memory. No try was used. Try again shortly, and tell the organiser if it goes on.
  zh: 服务器未能读取你的文件，可能是内存不足。本次未占用次数。请稍后重试；如仍失败，请联系主办方。
read-fault:
  en: A fault in the server stopped it from reading your file. No try was used. Tell the organiser; meanwhile the same answers may work if you save them as plain JSON Lines.
  zh: 服务器程序出错，未能读取你的文件。本次未占用次数。请联系主办方；也可以先把答案另存为普通的 JSON Lines 文件再试。
worker-slow:
  en: The scoring process had not started after {seconds} s. Check that the database answers and that the machine has free memory.
  zh: 评分进程在 {seconds} 秒内没有启动。请检查数据库能否连接，以及机器是否有空闲内存。
worker-died:
  en: The scoring process ended while it was starting. The log above says why.
  zh: 评分进程在启动时退出了，原因见上方日志。
worker-and-bucket:
  en: A site that is kept in a bucket does its own scoring. Separate workers need PostgreSQL.
  zh: 数据保存在存储桶中的站点由自身完成评分。独立的评分进程需要使用 PostgreSQL。
allow-scorers-help:
  en: Let the site's owner send scorers from the browser or the API. Whoever has the owner's token can then run any code on this machine.
  zh: 允许站点所有者通过浏览器或 API 上传评分程序。开启后，持有所有者令牌的人可以在本机运行任意代码。
scorers-not-allowed:
  en: "{files} would run as code on the server, and this site takes no code from the browser or the API. Put the contest in a folder that is named to jinbang serve, or start the site with --allow-scorers (JINBANG_ALLOW_SCORERS=1)."
  zh: "{files} 会作为代码在服务器上运行，而本站不接受通过浏览器或 API 上传的代码。请把比赛放进文件夹并交给 jinbang serve，或在启动站点时加上 --allow-scorers（JINBANG_ALLOW_SCORERS=1）。"
