wrapped-answers:
  en: "Answers hold a model's reasoning block, special tokens or answer markup ({count}): {examples}. {effect} `jinbang pack` takes them out."
  zh: "有 {count} 个答案带有模型的思考过程、特殊标记或答案标记：{examples}。{effect}`jinbang pack` 可以去掉这些内容。"
effect-official:
  en: The official profile scores them as a part of the answer, which may lose points.
  zh: 官方口径把它们当作答案的一部分计分，可能因此失分。
effect-corrected:
  en: The corrected profile ignores them, but they may lose points wherever the official profile is shown.
  zh: 修正口径会忽略它们，但按官方口径计分时可能失分。
only-reasoning:
  en: "Answers hold only a model's reasoning or special tokens, with no answer after them ({count}): {examples}. Let the model write more tokens, and then run `jinbang pack` on its outputs."
  zh: "有 {count} 个答案只有模型的思考过程或特殊标记，后面没有给出答案：{examples}。请调大模型的输出长度上限，再用 `jinbang pack` 整理输出。"
echoed-prompts:
  en: "Answers repeat their prompt, which is scored as a part of the answer ({count}): {examples}. `jinbang pack` keeps only the model's own reply."
  zh: "有 {count} 个答案重复了提示词，这部分也会被当作答案计分：{examples}。`jinbang pack` 可以只保留模型自己的回答。"
not-entities:
  en: "Answers do not write their entities as name,type pairs with a space between them ({count}): {examples}. {effect} `jinbang pack` rewrites them."
  zh: "有 {count} 个答案没有按“名称,类型”并以空格分隔的格式书写实体：{examples}。{effect}`jinbang pack` 可以改写成规定的格式。"
entities-official:
  en: The official profile misreads them, which may lose points.
  zh: 官方口径无法正确识别，可能因此失分。
entities-corrected:
  en: The corrected profile reads them, but the official profile does not.
  zh: 修正口径可以识别，官方口径则不能。
