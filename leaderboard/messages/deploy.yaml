help:
  en: Put the site on a Hugging Face Space, with its keys and data in a private bucket.
  zh: 把站点部署到 Hugging Face Space，答案和数据保存在私有存储桶中。
settings-help:
  en: "The Space's settings. Default: space.yaml here, or else the project's own."
  zh: Space 的设置文件。默认使用当前目录的 space.yaml，没有则使用项目自带的。
out-help:
  en: Where to build the Space's files.
  zh: 生成 Space 文件的目录。
dry-run-help:
  en: Build the folder and list the calls to the Hub, but make none.
  zh: 只生成文件并列出将要执行的 Hub 调用，不实际执行。
bad-name:
  en: “{name}” is not a Space's name. Write it as owner/name.
  zh: “{name}”不是有效的 Space 名称，请写成“所有者/名称”。
folder-in-use:
  en: "{folder} holds other files. Name an empty folder with --out."
  zh: "{folder} 中已有其他文件。请用 --out 指定一个空目录。"
built:
  en: The Space's files are in {folder}.
  zh: Space 的文件已生成到 {folder}。
secrets-needed:
  en: "Set these variables, which become the Space's secrets: {names}. JINBANG_BUCKET_TOKEN is a Hugging Face token that may write to the bucket."
  zh: 请先设置以下环境变量，它们将成为 Space 的机密：{names}。JINBANG_BUCKET_TOKEN 是对存储桶有写权限的 Hugging Face 令牌。
public-bucket:
  en: The bucket {bucket} is public, so no key was sent to it. Make it private, or name another in space.yaml.
  zh: 存储桶 {bucket} 是公开的，因此没有上传任何答案。请将其设为私有，或在 space.yaml 中指定其他存储桶。
waiting:
  en: Uploading the code and waiting for the Space to build, which takes some minutes.
  zh: 正在上传代码并等待 Space 构建，需要几分钟。
not-running:
  en: The Space {space} ended in the state {stage}. Its logs on the Hub say why.
  zh: Space {space} 的状态为 {stage}，原因请查看它在 Hub 上的日志。
hub-failed:
  en: "The Hub did not do it: {reason}\nSign in with `hf auth login`. The command can be repeated safely."
  zh: "Hub 未能完成操作：{reason}\n请先用 `hf auth login` 登录。此命令可以安全地重复执行。"
running:
  en: The site is running at {address}
  zh: 站点已在 {address} 运行
public-secret:
  en: "{file} lists {names} under variables, which the public can read. List the name under secrets, and set its value in your environment."
  zh: "{file} 把 {names} 列在了 variables 下，而这些内容是公开的。请把名称列在 secrets 下，并在环境变量中设置它的值。"
demo-changed:
  en: The demo's answer keys in examples/contests have been changed, and a Space's files are public. Name your contest's folder after the Space's name, so that it goes to the private bucket.
  zh: examples/contests 中演示比赛的答案已被改动，而 Space 的文件是公开的。请在 Space 名称之后指定比赛文件夹，使其上传到私有存储桶。
