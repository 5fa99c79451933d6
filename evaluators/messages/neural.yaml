downloading:
  en: "Downloading {model} ({size}): {percent}%"
  zh: "正在下载 {model}（{size}）：{percent}%"
loading:
  en: "Loading {model}"
  zh: "正在加载 {model}"
download-failed:
  en: "The model {model} could not be downloaded ({cause}). Check its name, its revision and the network. Where huggingface.co is blocked, set HF_ENDPOINT to a mirror, or set `model` to a local folder."
  zh: "无法下载模型 {model}（{cause}）。请检查模型名称、版本和网络。若无法访问 huggingface.co，可将 HF_ENDPOINT 设为镜像站，或将 `model` 设为本地文件夹。"
no-folder:
  en: "The model folder {model} does not exist. Set `model` to a checkpoint's folder, or to a name on the hub such as owner/model."
  zh: "模型文件夹 {model} 不存在。请将 `model` 设为模型所在的文件夹，或形如 owner/model 的 Hub 模型名称。"
load-failed:
  en: "The model {model} could not be loaded ({cause}). If its files are damaged, delete them and download them again; if memory ran out, free some or set JINBANG_DEVICE to another device."
  zh: "无法加载模型 {model}（{cause}）。若文件已损坏，请删除后重新下载；若内存不足，请释放内存或用 JINBANG_DEVICE 指定其他设备。"
run-failed:
  en: "The model {model} failed while scoring ({cause}). Finished items are kept, so try again; if it fails on a GPU, set JINBANG_DEVICE=cpu."
  zh: "模型 {model} 在评分时出错（{cause}）。已完成的题目已保存，请重试；若在 GPU 上出错，可设置 JINBANG_DEVICE=cpu。"
files-missing:
  en: "The model {model} lacks {files}. Set `model` to a checkpoint saved with its tokenizer by `save_pretrained`."
  zh: "模型 {model} 缺少 {files}。请将 `model` 设为用 `save_pretrained` 连同分词器一起保存的模型。"
wrong-type:
  en: "The model {model} is of type {found}, but this metric needs type {wanted}. Set `model` to such a checkpoint, for example {example}."
  zh: "模型 {model} 的类型是 {found}，而该指标需要 {wanted} 类型。请将 `model` 设为此类模型，例如 {example}。"
unknown-type:
  en: "The model {model} is of type {found}, which transformers cannot run without the checkpoint's own code, and such code is never run. Set `model` to another checkpoint, for example {example}."
  zh: "模型 {model} 的类型是 {found}，transformers 须借助模型自带的代码才能运行它，而这类代码不会被执行。请将 `model` 设为其他模型，例如 {example}。"
not-an-encoder:
  en: "The model {model}, of type {found}, could not be loaded as a text encoder ({cause}). Check that its files are complete and that there is enough free memory, or set `model` to another checkpoint, such as a BERT or RoBERTa one."
  zh: "无法将 {found} 类型的模型 {model} 加载为文本编码器（{cause}）。请确认其文件完整、内存充足，或将 `model` 设为 BERT、RoBERTa 等其他模型。"
no-layer:
  en: "The model {model} has no layer {layer}. Set `layer` to a number from 1 to {depth}."
  zh: "模型 {model} 没有第 {layer} 层。请将 `layer` 设为 1 到 {depth} 之间的整数。"
no-weights:
  en: "The weights file {path} cannot be read. Put the file there, or remove the `weights` setting."
  zh: "无法读取权重文件 {path}。请将文件放到该位置，或删除 `weights` 设置。"
bad-weights:
  en: "{file} does not hold weights for {model} ({cause}). It must be a state dict of that model with tensors only, saved by `torch.save` or as .safetensors."
  zh: "{file} 不是 {model} 的权重（{cause}）。该文件须为此模型只含张量的 state dict，用 `torch.save` 保存或存为 .safetensors。"
not-a-number:
  en: "The model {model} gave a score that is not a number, so its weights are probably damaged. Download or export them again."
  zh: "模型 {model} 给出的分数不是有效数值，其权重可能已损坏。请重新下载或导出权重。"
bad-device:
  en: "The device {device} cannot be used ({cause}). Set JINBANG_DEVICE to cpu, cuda, cuda:N or mps, or leave it unset."
  zh: "无法使用设备 {device}（{cause}）。请将 JINBANG_DEVICE 设为 cpu、cuda、cuda:N 或 mps，或不设置。"
out-of-memory:
  en: "{device} has too little free memory for {model} to score even one item. Free some, or set JINBANG_DEVICE to another device, such as cpu."
  zh: "{device} 的可用内存不足，{model} 连一道题也无法评分。请释放内存，或用 JINBANG_DEVICE 指定其他设备（如 cpu）。"
cache-failed:
  en: "The cache {path} could not be used ({cause}). Scores are unaffected, but some work will be repeated. If this recurs, set JINBANG_CACHE_DIR to a writable folder."
  zh: "无法使用缓存 {path}（{cause}）。分数不受影响，但部分计算会重复进行。若问题反复出现，请将 JINBANG_CACHE_DIR 设为可写的文件夹。"
bad-size:
  en: "{variable} is {value}, but must be a number of megabytes, or 0 to keep nothing on disk."
  zh: "{variable} 的值是 {value}，但应为以 MB 计的数字；设为 0 表示不写入磁盘。"
bad-entry:
  en: "The cache entry {key}: {value} is not valid. An entry is 32 hexadecimal digits and a finite number; export the entries again."
  zh: "缓存条目 {key}: {value} 无效。条目应由 32 位十六进制数和一个有限数值组成，请重新导出。"
