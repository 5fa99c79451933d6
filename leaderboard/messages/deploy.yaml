help:
  en: Put the site on a Hugging Face Space, with its keys and data in a private bucket.
  zh: 把站点部署到 Hugging Face Space，答案和数据保存在私有存储桶中。
settings-help:
  en: "The Space's settings. Default: space.yaml here, or else the project's own."
  zh: Space 的设置文件。默认使用当前目录的 space.yaml，没有则使用项目自带的。
out-help:
  en: Where to build the Space's files.
  zh: 生成 Space 文件的目录。
hardware-help:
  en: "The Space's hardware, in place of that in space.yaml. A free account may have only zero-a10g."
  zh: Space 的硬件，优先于 space.yaml 中的设置。免费账号只能使用 zero-a10g。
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
  en: "The Hub did not do it: {reason}\nThe command can be repeated safely."
  zh: "Hub 未能完成操作：{reason}\n此命令可以安全地重复执行。"
not-allowed:
  en: "The Hub did not allow it: {reason}\nSign in with `hf auth login`, using a token that may write to this owner's Spaces and buckets. The command can be repeated safely."
  zh: "Hub 拒绝了操作：{reason}\n请用 `hf auth login` 登录，所用令牌须对该所有者的 Space 和存储桶有写权限。此命令可以安全地重复执行。"
hardware-by-plan:
  en: No hardware is named. A new Space gets cpu-basic on a paid plan, and zero-a10g (ZeroGPU) on a free account.
  zh: 未指定硬件。新建的 Space 在付费方案下使用 cpu-basic，在免费账号下使用 zero-a10g（ZeroGPU）。
paid-hardware:
  en: "{hardware} needs a paid Hugging Face plan. On a free account, use --hardware zero-a10g."
  zh: "{hardware} 需要 Hugging Face 付费方案。免费账号请使用 --hardware zero-a10g。"
free-account:
  en: A CPU Space needs a paid plan, which this account lacks. Asking for ZeroGPU (zero-a10g), which is free.
  zh: CPU Space 需要付费方案，而此账号没有。改为申请免费的 ZeroGPU（zero-a10g）。
needs-plan:
  en: "A Space on {hardware} needs a paid Hugging Face plan, and a GPU needs credit too. No bucket was made or changed. Pay for it, or add --hardware zero-a10g, which is free. If your space.yaml names the hardware, change it there too, or later deployments will ask for it again.\nThe Hub said: {reason}"
  zh: "使用 {hardware} 的 Space 需要 Hugging Face 付费方案，GPU 还需要账户余额。没有创建或改动任何存储桶。请付费，或加上免费的 --hardware zero-a10g。如果你的 space.yaml 指定了硬件，请一并修改，否则以后部署时还会申请该硬件。\nHub 的回复：{reason}"
no-zero-gpu:
  en: "This account cannot have this ZeroGPU Space for free. No bucket was made or changed. A free personal account may have two, once its email is verified and it is over 30 days old; an organisation needs a paid plan. Delete a ZeroGPU Space, take a paid plan, or use `jinbang serve` on your own machine.\nThe Hub said: {reason}"
  zh: "此账号无法免费使用这个 ZeroGPU Space。没有创建或改动任何存储桶。免费个人账号在邮箱已验证且注册满 30 天后最多可有两个，组织则需要付费方案。请删除一个 ZeroGPU Space、购买付费方案，或在自己的机器上运行 `jinbang serve`。\nHub 的回复：{reason}"
zero-gpu:
  en: On ZeroGPU only the playground gets a GPU. BERTScore and BARTScore run on the CPU, where a full ZhengMing upload takes many minutes. To score them on a GPU, choose paid hardware such as t4-small.
  zh: 在 ZeroGPU 上，只有试验场能使用 GPU。BERTScore 和 BARTScore 在 CPU 上运行，一份完整的争鸣提交需要较长时间。如需用 GPU 评分，请选择 t4-small 等付费硬件。
running:
  en: "The site is running at {address}\nGive that address to entrants, and to --server in commands such as `jinbang submit`.\nIts logs and settings are at {page}"
  zh: "站点已在 {address} 运行\n请把此地址告知参赛者，`jinbang submit` 等命令的 --server 也填写此地址。\n日志和设置见 {page}"
private:
  en: The Space is private. To reach it, commands need JINBANG_HUB_TOKEN, a Hugging Face token that may read it.
  zh: 该 Space 是私有的。通过命令访问它时，需要把 JINBANG_HUB_TOKEN 设为对它有读权限的 Hugging Face 令牌。
public-secret:
  en: "{file} lists {names} under variables, which the public can read. List the name under secrets, and set its value in your environment."
  zh: "{file} 把 {names} 列在了 variables 下，而这些内容是公开的。请把名称列在 secrets 下，并在环境变量中设置它的值。"
demo-changed:
  en: The demo's answer keys in examples/contests have been changed, and a Space's files are public. Name your contest's folder after the Space's name, so that it goes to the private bucket.
  zh: examples/contests 中演示比赛的答案已被改动，而 Space 的文件是公开的。请在 Space 名称之后指定比赛文件夹，使其上传到私有存储桶。
