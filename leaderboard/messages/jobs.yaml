crashed:
  en: "Scoring was interrupted ({cause}) and will start again by itself."
  zh: "评分意外中断（{cause}），将自动重试。"
gave-up:
  en: "Scoring crashed {times} times ({cause}). The fault is ours: this used none of your tries, and the file is kept so that it can be scored again."
  zh: "评分连续 {times} 次出错（{cause}）。这是平台的问题，不占用提交次数；文件已保存，可以重新评分。"
gave-up-rescoring:
  en: "Scoring against the changed key or settings crashed {times} times ({cause}). The file is kept, and the organiser can have it scored again."
  zh: "按修改后的答案或设置重新评分时连续 {times} 次出错（{cause}）。文件已保存，主办方可以再次评分。"
clock-went-back:
  en: Your previous upload shows a later time than this one, because a server's clock was wrong. This one still counts as the later of the two.
  zh: 由于服务器时钟有误，上一次提交显示的时间晚于本次。本次提交仍算作较晚的一次。
storage:
  en: The server cannot reach its storage just now. Scoring will go on by itself.
  zh: 服务器暂时无法访问存储，稍后会自动继续评分。
database-failed:
  en: The server cannot use its database just now. Try again shortly, and tell the organiser if it goes on.
  zh: 服务器暂时无法使用数据库。请稍后重试；如仍失败，请联系主办方。
database-in-doubt:
  en: The server lost its database while saving, so this may or may not have been saved. Look whether it was before you send it again.
  zh: 服务器在保存时与数据库断开，无法确定是否已保存。请先查看记录，再决定是否重新发送。
other-scorer:
  en: The site's scoring code has changed. This upload is safe, and is scored once the organiser moves the boards to the new code.
  zh: 平台的评分程序已更新。本次提交已保存，主办方将榜单切换到新程序后即会评分。
scorer-failed:
  en: "The contest's scorer failed. This used none of your tries. The file is kept, and is scored once the organiser has mended the scorer."
  zh: "比赛的评分程序出错。本次不占用提交次数；文件已保存，主办方修复评分程序后即会评分。"
scorer-failed-rescoring:
  en: "The contest's scorer failed on the changed key or settings. The file is kept, and the organiser can have it scored again."
  zh: "按修改后的答案或设置重新评分时，比赛的评分程序出错。文件已保存，主办方可以再次评分。"
refused:
  en: "This file does not count, and used none of your tries. {why}"
  zh: "此文件不计成绩，也不占用提交次数。{why}"
refused-rescoring:
  en: "This file has no score under the changed key or settings. {why}"
  zh: "按修改后的答案或设置，此文件没有成绩。{why}"
scorer-output:
  en: What the scorer printed and raised
  zh: 评分程序的输出与异常
