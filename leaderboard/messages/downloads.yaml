expired:
  en: This download link no longer works. Go back to the page and press Download again.
  zh: 此下载链接已失效。请回到页面，重新点击“下载”。
too-many:
  en: You have {most} downloads under way, which is the most allowed at once. Try again when one has ended.
  zh: 你已有 {most} 个下载正在进行，达到了上限。请等其中一个结束后再试。
not-stored:
  en: The server could not store the file, and nothing has changed. Try again shortly.
  zh: 服务器未能保存该文件，未作任何更改。请稍后重试。
not-read:
  en: The server cannot reach its stored files just now. Try again shortly.
  zh: 服务器暂时无法读取已存储的文件，请稍后重试。
