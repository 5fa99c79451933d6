# Settings of kinds and metrics
not-a-value:
  en: "“{value}” is not a text, a number, true or false."
  zh: "“{value}”不是文本、数字、true 或 false。"
needs-option:
  en: "{option} needs this setting too."
  zh: 设置了 {option}，就必须同时设置此项。
no-parts:
  en: "a task of kind tuples must name the parts of a tuple, once each and in order, such as [head, relation, tail]."
  zh: tuples 类任务必须按顺序列出元组的各个部分，且不能重复，例如 [head, relation, tail]。
same-separators:
  en: it must differ from separator.
  zh: 不能与 separator 相同。
option-of-other-kind:
  en: "it does not apply to this kind of task. compare, soft and count_repeats are for tuples, and positive is for labels, options and sets."
  zh: 不适用于此类任务。compare、soft 和 count_repeats 用于元组，positive 用于标签、选项和集合。
average-needs-labels:
  en: "{average} averages over labels, and this task lists none. Use micro or samples, or give a set its labels."
  zh: "{average} 需要按标签求平均，但此任务没有列出标签。请改用 micro 或 samples，或为集合设置 labels。"
which-average:
  en: "say which figure is meant: `positive: LABEL` for one class, or `average: macro`, `micro` or `weighted` for several."
  zh: "请说明要哪一种：只算一个类别时写 `positive: 标签`，多个类别时写 `average: macro`、`micro` 或 `weighted`。"
unknown-positive:
  en: "{field}: positive names “{value}”, which is none of the task's labels: {allowed}. In YAML, yes and no need quotes."
  zh: "{field}：positive 所写的“{value}”不是此任务的标签。可选：{allowed}。YAML 中的 yes 和 no 需要加引号。"
idle-threshold:
  en: "{field}: threshold has no effect, since soft names no part."
  zh: "{field}：soft 没有指定任何部分，threshold 不起作用。"
no-order:
  en: "{field}: this metric needs the same labels, in the same order, for every item. List two or more as the task's labels, from lowest to highest."
  zh: "{field}：此指标要求每道题的标签及其顺序都相同。请在任务的 labels 中从低到高列出。"
first-reference:
  en: "{field}: this metric uses only an item's first reference, but some items have several ({count})."
  zh: "{field}：此指标只使用每道题的第一个参考答案，但有 {count} 道题有多个参考答案。"
small-worst-error:
  en: "{field}: the key's numbers lie farther apart than worst_error, so real errors may be counted as less than they are. Raise it."
  zh: "{field}：标准答案之间的差距大于 worst_error，实际误差可能被少计。请调大该值。"
unfit-tokens:
  en: "{field}: this way of cutting texts into words does not fit the references' script, so scores will mean little. Consider `{better}`."
  zh: "{field}：这种分词方式不适合参考答案的文字，得分没有多少意义。建议改用 `{better}`。"

# Records of a key
no-labels:
  en: "the labels are not given. List two or more as the task's `labels`, or in each record's `choices`."
  zh: 没有给出标签。请在任务的 `labels` 中列出至少两个标签，或写在每条记录的 `choices` 中。
unquoted-labels:
  en: "“{value}” is not allowed. Allowed: {allowed}. In YAML, the labels yes, no, on and off need quotes."
  zh: "不能取“{value}”。可选：{allowed}。YAML 中的 yes、no、on、off 用作标签时需要加引号。"
position-in-key:
  en: "“{value}” is not allowed. Allowed: {allowed}. If it is a position, give the task `index_from: 0` or `index_from: 1`."
  zh: "不能取“{value}”。可选：{allowed}。如果它是序号，请为任务设置 `index_from: 0` 或 `index_from: 1`。"
positions-of-numbers:
  en: index_from cannot tell a position from a choice that is itself a number. Use the kind single_choice with a list of options.
  zh: 选项本身是数字时，index_from 无法区分序号和选项。请改用 single_choice 类任务，并以列表给出选项。
long-option-names:
  en: "an option is named “{value}”, but this kind names options by one letter. Use the kind label, or set."
  zh: 有选项名为“{value}”，但此类任务的选项名只能是一个字母。请改用 label 或 set 类任务。
not-a-number:
  en: "“{value}” is not a finite number."
  zh: "“{value}”不是有限的数。"
not-a-set:
  en: "“{value}” is not a list. If a text holds the entries, give the task a `separator`."
  zh: "“{value}”不是列表。如果各项写在一段文本中，请为任务设置 `separator`。"
indicators-in-key:
  en: "“{value}” is no label. If the answer is a 0 or a 1 for each label, give the task its `labels` and `indicators: true`."
  zh: "“{value}”不是标签。如果答案是各标签对应的 0 或 1，请为任务设置 `labels` 和 `indicators: true`。"
not-tuples-in-key:
  en: "“{value}” is not a list of tuples with the parts {parts}. If a text holds them, give the task a `separator` and a `part_separator`."
  zh: "“{value}”不是由 {parts} 组成的元组列表。如果元组写在一段文本中，请为任务设置 `separator` 和 `part_separator`。"

# Answers in an upload
wrong-form:
  en: "Answers are not in the form that this contest demands, and count as wrong ({count}): {examples}. {form} `jinbang pack` writes that form."
  zh: "有 {count} 个答案不符合本比赛要求的格式，按答错计：{examples}。{form}`jinbang pack` 会按此格式写出答案。"
form-exact:
  en: "Write each in the form of {example}, in the same case and with no spaces round it."
  zh: 请按 {example} 的形式书写，大小写须一致，前后不能有空格。
form-trimmed:
  en: "Write each in the form of {example}, in the same case."
  zh: 请按 {example} 的形式书写，大小写须一致。
misread-numbers:
  en: "The official profile reads these numbers as another label, or as none ({count}): {examples}. Write each as the label is written, such as 1 and not 1.0; `jinbang pack` does that."
  zh: "有 {count} 个数会被官方口径读成别的标签或无法识别：{examples}。请按标签原样书写，例如写 1 而不是 1.0；`jinbang pack` 会这样处理。"
not-finite:
  en: "Answers are not finite numbers, and count as missing ({count}): {examples}."
  zh: "有 {count} 个答案不是有限的数，按未作答计：{examples}。"
decimal-commas:
  en: "Answers have a comma among their digits ({count}): {examples}. It is never read as a decimal point: `3,125` counts as 3125, and `1,5` as missing. If you meant a decimal point, save the file with one."
  zh: "有 {count} 个答案的数字中带逗号：{examples}。逗号不会被当作小数点：`3,125` 按 3125 计，`1,5` 按未作答计。如果指的是小数点，请改用小数点后重新保存。"
numbers-in-prose:
  en: "Answers hold more than a number, so one was read out of each ({count}): {examples}. `jinbang pack` writes the numbers alone."
  zh: "有 {count} 个答案不只是一个数，已从中提取数值：{examples}。`jinbang pack` 会只写出数值。"
not-sets:
  en: "Answers are not lists ({count}): {examples}. A text counts as one entry, and an object as none. Write each in the form of {example}."
  zh: "有 {count} 个答案不是列表：{examples}。文本按一项计，对象按无法识别计。请按 {example} 的形式书写。"
unknown-labels:
  en: "Answers hold entries that are none of the labels, and so are wrong ({count}): {examples}. The labels are {labels}, and an answer has the form of {example}."
  zh: "有 {count} 个答案含有不属于标签的项，这些项按错误计：{examples}。标签为 {labels}，答案形如 {example}。"
not-tuples:
  en: "Answers hold tuples with too few or too many parts, or no tuples ({count}): {examples}. What is malformed matches nothing. Write each in the form of {example}."
  zh: "有 {count} 个答案中的元组部分过多或过少，或者不是元组：{examples}。格式有误的内容不会匹配。请按 {example} 的形式书写。"
unknown-values:
  en: "Answers hold tuples with a value that its part never has, such as “{value}” ({count}): {examples}. Allowed: {allowed}."
  zh: "有 {count} 个答案的元组含有该部分不可能取的值，例如“{value}”：{examples}。可选：{allowed}。"

# What the rules say of a metric
average-micro:
  en: Counts are summed over all items first.
  zh: 先对所有题目的计数求和，再计算。
average-macro:
  en: It is computed for each label, and averaged equally.
  zh: 按标签分别计算，再取简单平均。
average-weighted:
  en: It is computed for each label, and weighted by how often the label occurs in the key.
  zh: 按标签分别计算，再按标签在标准答案中出现的次数加权平均。
average-samples:
  en: It is computed for each item, and averaged equally.
  zh: 逐题计算，再取简单平均。
about-positive:
  en: "The labels that count: {labels}."
  zh: 只计以下标签：{labels}。
about-compare:
  en: "The parts that are compared: {parts}."
  zh: 只比较以下部分：{parts}。
about-soft:
  en: "These parts need only be similar, with a difflib ratio above {threshold:g}: {parts}."
  zh: 以下部分只需相似，即 difflib 相似度大于 {threshold:g}：{parts}。
about-repeats:
  en: A repeated tuple counts each time.
  zh: 重复的元组每次都计数。
about-tolerance:
  en: "A difference of up to {tolerance:g} is allowed."
  zh: 允许相差至多 {tolerance:g}。
about-relative-tolerance:
  en: "A difference of up to {tolerance:g} plus {relative:g} times the reference is allowed."
  zh: 允许相差至多 {tolerance:g} 加标准答案的 {relative:g} 倍。
about-word-order:
  en: N-grams of up to {order} words count too.
  zh: 同时计入最长 {order} 个词的 n 元组。
about-lowercase:
  en: Case is ignored.
  zh: 不区分大小写。
tokens-characters:
  en: characters, ignoring whitespace
  zh: 忽略空白，按字符
tokens-words:
  en: words of Latin letters and digits, ignoring case
  zh: 不区分大小写，按由拉丁字母和数字组成的单词
tokens-spaces:
  en: words, as spaces divide them
  zh: 按空格分隔的词
tokens-jieba:
  en: words, as jieba cuts them
  zh: 按 jieba 切分的词

# Why an answer earned its score
unread:
  en: No answer could be read from this, so it counts as wrong.
  zh: 未能从中识别出答案，按答错计。
form-unread:
  en: "The answer is not in the form that this contest demands. {form}"
  zh: 答案不符合本比赛要求的格式。{form}
number-read:
  en: Read as {read}; the reference is {key}.
  zh: 识别为 {read}，参考答案是 {key}。
number-unread:
  en: No finite number could be read, so the answer counts as missing.
  zh: 未能识别出有限的数，按未作答计。
within:
  en: The difference is within the {most:.4g} that is allowed.
  zh: 差值在允许的 {most:.4g} 之内。
not-within:
  en: The difference is more than the {most:.4g} that is allowed.
  zh: 差值超过了允许的 {most:.4g}。
correlation:
  en: A correlation compares all items at once, so this item's score shows only how near the two numbers are.
  zh: 相关系数由所有题目共同决定，本题得分只表示两个数的接近程度。
entries-unread:
  en: No list could be read from the answer.
  zh: 未能从答案中识别出列表。
entries-none:
  en: The reference is empty, and so is the answer.
  zh: 参考答案为空，作答也为空。
lines:
  en: "{first}\n{second}"
  zh: "{first}\n{second}"
entries-shared:
  en: "In both: {entries}."
  zh: 两者都有：{entries}。
entries-missed:
  en: "Only in the reference: {entries}."
  zh: 仅参考答案有：{entries}。
entries-extra:
  en: "Only in the answer: {entries}."
  zh: 仅作答有：{entries}。
matches:
  en: "{metric} is {value:.3f}, with {hits} matched of the answer's {given} and the reference's {gold}."
  zh: "{metric}为 {value:.3f}：作答 {given} 项，参考答案 {gold} 项，匹配 {hits} 项。"
sentence-value:
  en: "{metric} is {value:.1f} on this sentence alone."
  zh: 本句单独计算的 {metric} 为 {value:.1f}。
rouge:
  en: "{metric} is {value:.3f}, with {common} shared of the answer's {answer} and the reference's {reference}."
  zh: "{metric} 为 {value:.3f}：作答 {answer} 个，参考答案 {reference} 个，共有 {common} 个。"
