busy:
  en: The server is busy, and did not start on this. Try again in a few seconds.
  zh: 服务器繁忙，尚未处理这个请求。请几秒后重试。
too-many-uploads:
  en: Your team has too many uploads waiting. Send this one again when they have their receipts. No try was used.
  zh: 本队等待处理的上传过多。请在收到回执后再发送这一份，本次未占用提交次数。
no-room:
  en: The server is receiving too many files at once, and did not take this one. Send it again in a few seconds. No try was used.
  zh: 服务器正在同时接收过多文件，未能接收这一份。请几秒后重新发送，本次未占用提交次数。
stalled:
  en: The request stopped arriving, so it was dropped. Send it again.
  zh: 请求长时间没有传完，已被断开。请重新发送。
long-head:
  en: The request's address and headers are too long.
  zh: 请求的地址和请求头过长。
still-reading:
  en: "Uploads that arrived in time are still being read: {count}. Publish when they are scored."
  zh: 还有 {count} 份按时到达的上传正在读取，请在它们评分完成后再放榜。
no-workbook:
  en: The server could not write the spreadsheet. Try again, and tell the organiser if it goes on.
  zh: 服务器未能生成表格文件。请重试；如仍失败，请联系主办方。
