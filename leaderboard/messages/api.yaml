bad-request:
  en: "The request is not valid: {problems}"
  zh: "请求无效：{problems}"
no-file:
  en: Send the upload as the multipart field `file`.
  zh: 请通过 multipart 的 `file` 字段发送文件。
too-large:
  en: This is over the limit of {megabytes} MB. No try was used.
  zh: 超过了 {megabytes} MB 的上限，未占用提交次数。
same-file-name:
  en: Two of the files have the same name.
  zh: 有两个文件同名。
