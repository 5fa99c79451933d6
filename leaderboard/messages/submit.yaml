help:
  en: "Upload a file to a contest's server and wait for its score."
  zh: "把文件提交到比赛服务器并等待成绩。"
contest-help:
  en: "The contest's id, or its folder."
  zh: "比赛的 id 或其文件夹。"
server-help:
  en: "The address of the contest's site."
  zh: "比赛网站的地址。"
token-help:
  en: "The team's token. The variable keeps it out of the shell's history."
  zh: "队伍令牌。改用环境变量可避免它留在命令历史中。"
model-help:
  en: "The model that answered. By default, the one in the run's record beside the file."
  zh: "作答所用的模型。默认取自文件旁的运行记录。"
note-help:
  en: "A note to keep with the submission."
  zh: "随提交保存的备注。"
wait-help:
  en: "How long to wait for the score; 0 returns once the file is accepted."
  zh: "等待成绩的最长秒数；0 表示文件被接受后立即返回。"
key-help:
  en: "The key that an interrupted try printed, to finish it without submitting twice."
  zh: "上次中断时显示的标识，用于接着完成那次提交而不重复提交。"
no-token:
  en: "Give the team's token in the variable JINBANG_TOKEN or with --token. It was shown when the team registered."
  zh: "请通过环境变量 JINBANG_TOKEN 或 --token 提供队伍令牌（报名时显示过）。"
bad-token:
  en: "The token holds characters that no token has. Copy it again."
  zh: "令牌中含有不应出现的字符，请重新复制。"
bad-key:
  en: "--idempotency-key takes letters, digits and hyphens."
  zh: "--idempotency-key 只能包含字母、数字和连字符。"
bad-server:
  en: "--server takes the site's plain address, such as http://127.0.0.1:7860."
  zh: "--server 应填写网站地址，例如 http://127.0.0.1:7860，不要带账号或参数。"
moved:
  en: "The server sends its visitors on to {location}. If you trust that site, give its address with --server."
  zh: "服务器把请求转向了 {location}。如果信任该网站，请用 --server 直接指定它的地址。"
not-a-board:
  en: "{server} does not answer as a Jinbang server does (HTTP {status}). Check --server."
  zh: "{server} 的响应不像是金榜服务器（HTTP {status}），请检查 --server。"
too-large:
  en: "The server refused the file as too large."
  zh: "文件过大，服务器拒绝接收。"
refused:
  en: "The server refused: {detail}"
  zh: "服务器拒绝了请求：{detail}"
retrying:
  en: "No result from the server ({reason}). Trying again."
  zh: "服务器未能响应（{reason}），正在重试。"
unreachable:
  en: "{server} did not answer: {reason}. Check the address and the network."
  zh: "{server} 没有响应：{reason}。请检查地址和网络。"
same-key:
  en: "To go on without submitting twice, run the same command with --idempotency-key {key}"
  zh: "如需继续且避免重复提交，请再次执行同一命令并加上 --idempotency-key {key}"
accepted:
  en: "{file} was accepted as submission {id}."
  zh: "{file} 已被接受，提交编号为 {id}。"
queued:
  en: "Waiting for its turn."
  zh: "正在排队。"
scoring:
  en: "Being scored."
  zh: "正在评分。"
unfinished:
  en: "Submission {id} is safe and not yet scored. Its score will appear on the site."
  zh: "提交 {id} 已保存，尚未评完，成绩稍后会显示在网站上。"
failed:
  en: "Submission {id} was not scored: {reason}"
  zh: "提交 {id} 未能评分：{reason}"
scored:
  en: "Submission {id} scored {score}."
  zh: "提交 {id} 的得分为 {score}。"
scored-unseen:
  en: "Submission {id} was scored. The server shows no score for it."
  zh: "提交 {id} 已评分，服务器未显示其得分。"
tries-left:
  en: "Submissions left today: {count}."
  zh: "今天还可提交 {count} 次。"
