bad-setting:
  en: "{field}: {problem}"
  zh: "{field}：{problem}"
unknown-preset:
  en: "preset: “{value}” is not a preset. Allowed: {allowed}.{hint}"
  zh: "preset：没有名为“{value}”的预设。可选：{allowed}。{hint}"
no-contest:
  en: "There is no contest.yaml in {folder}. Name a contest folder, or make one with `jinbang init`."
  zh: "{folder} 中没有 contest.yaml。请指定比赛文件夹，或用 `jinbang init` 新建。"
required:
  en: this setting is required.
  zh: 必须填写此项。
unknown-field:
  en: "there is no such setting.{hint} Allowed here: {allowed}."
  zh: "没有这个设置项。{hint}此处可用：{allowed}。"
not-allowed:
  en: "“{value}” is not allowed. Allowed: {allowed}."
  zh: "不能取“{value}”。可选：{allowed}。"
empty:
  en: give at least one entry.
  zh: 至少需要一项。
repeated:
  en: give each entry once.
  zh: 每一项只能出现一次。
nothing-to-change:
  en: "there is no such task to change.{hint} The tasks: {allowed}. A new task needs a `kind` and `metrics`."
  zh: "没有这项任务，无法修改。{hint}现有任务：{allowed}。新任务须给出 `kind` 和 `metrics`。"
nothing-to-drop:
  en: "there is no such task to drop.{hint} The tasks: {allowed}."
  zh: "没有这项任务，无法去掉。{hint}现有任务：{allowed}。"
too-many:
  en: give at most {most} entries.
  zh: 最多 {most} 项。
out-of-range:
  en: "{value} is out of range. It must be {bound}."
  zh: "{value} 超出范围，必须 {bound}。"
wrong-type:
  en: "“{value}” is not {expected}."
  zh: "“{value}”不是{expected}。"
a-whole-number:
  en: a whole number
  zh: 整数
a-number:
  en: a number
  zh: 数字
true-or-false:
  en: true or false
  zh: true 或 false
a-text:
  en: a text; put it in quotes
  zh: 文本，请加上引号
a-file-name:
  en: the plain name of a file in data/
  zh: data/ 下的文件名
a-list:
  en: a list, such as [a, b]
  zh: 列表，例如 [a, b]
a-section:
  en: "a section of `name: value` lines"
  zh: "由“名称: 值”组成的小节"
date:
  en: "“{value}” is not a date. Write the year first: 2027-05-20, or 2027-05-20 18:00."
  zh: "“{value}”不是日期。请把年份写在前面：2027-05-20 或 2027-05-20 18:00。"
timezone:
  en: "“{value}” is not a time zone. Use a name such as Asia/Shanghai or UTC.{hint}"
  zh: "“{value}”不是时区。请使用 Asia/Shanghai、UTC 等名称。{hint}"
ends-before-start:
  en: it must be later than {start}.
  zh: 必须晚于 {start}。
shares-exceed:
  en: the prize levels add up to {percent}% of the teams, and can take at most 100%. Give each level its own share, without the levels above it.
  zh: 各等级奖项的比例合计为 {percent}%，不能超过 100%。请填写每个等级各自的比例，不要累计更高的等级。
shares-and-counts:
  en: give either shares or counts, not both.
  zh: shares 和 counts 只能填写其一。
metric:
  en: "{metric} is repeated or does not fit a task of kind {kind}. Allowed, once each: {allowed}."
  zh: "{metric} 重复，或不适用于 {kind} 类任务。可选（每项一次）：{allowed}。"
no-entity-types:
  en: a task of kind entities must list its entity types.
  zh: entities 类任务必须列出实体类型。
task-name:
  en: "“{name}” cannot name a task. Use up to 64 letters, digits, - and _, differing from other tasks by more than case."
  zh: "“{name}”不能作为任务名。请使用不超过 64 个字母、数字、- 或 _，且不能与其他任务仅大小写不同。"
same-records:
  en: this task would take the same records as {other}. Give each a file or a type of its own.
  zh: 该任务会与 {other} 使用相同的记录。请为它们指定不同的 file 或 type。
too-long:
  en: write at most {most} characters.
  zh: 最多 {most} 个字符。
broken-text:
  en: "{field} holds a NUL or half of a character. Type it again."
  zh: "{field} 含有空字符或不完整的字符，请重新输入。"
no-effect:
  en: "{field} has no effect: {why}"
  zh: "{field} 不起作用：{why}"
idle-points:
  en: "points count only with `total: points`. To make a task count more in a mean, give it a `weight`."
  zh: "points 只在 `total: points` 时生效。若要让某项任务在平均分中占更大比重，请设置 `weight`。"
idle-option:
  en: no kind or metric that is used here has this option.
  zh: 此处使用的任务类型和指标都没有这个选项。
idle-without:
  en: "it needs `{needed}`."
  zh: "它需要 `{needed}`。"
idle-beside:
  en: "`{other}` is used instead."
  zh: "实际使用的是 `{other}`。"
decoys:
  en: "write `unanswered`, or the fields that mark a decoy, such as {{scored: false}}."
  zh: "请写 `unanswered`，或写出标记干扰题的字段，例如 {{scored: false}}。"
gives-answer:
  en: "entrants would get “{name}”, which holds the answer, the split or the decoys."
  zh: "参赛者会得到“{name}”，而该字段含有答案、榜单划分或干扰题标记。"
two-groups:
  en: "{member} is already in the group {other}. A task or a group can be in only one."
  zh: "{member} 已在分组 {other} 中。每项任务或分组只能属于一个分组。"
group-in-itself:
  en: a group cannot be inside itself.
  zh: 分组不能包含自身。
no-task-ranks:
  en: every task has the weight 0, or is in a group that has, so nothing would rank.
  zh: 所有任务（或其所在分组）的权重都是 0，没有可用于排名的分数。
no-metric-ranks:
  en: "one metric needs a weight above 0. To show the whole task without ranking by it, give the task `weight: 0`."
  zh: "至少要有一项指标的权重大于 0。若只想展示整项任务而不参与排名，请给任务设置 `weight: 0`。"
figure-name:
  en: "“{name}” cannot name a figure. Use up to 64 letters, digits, -, _, + and @, and put the rest in its `title`."
  zh: "“{name}”不能作为指标名。请使用不超过 64 个字母、数字、-、_、+ 或 @，其余内容写在 `title` 中。"
contest-wide:
  en: this metric's options stand at the top of contest.yaml, for every task.
  zh: 该指标的选项应写在 contest.yaml 顶层，对所有任务生效。
path-outside:
  en: "“{path}” is not a path inside the contest's folder, such as scorer.py or data/names.txt."
  zh: "“{path}”不是比赛文件夹内的路径（例如 scorer.py 或 data/names.txt）。"
decoys-show:
  en: "With `answers: public` and one board, the decoys are the only items without an answer, so entrants can tell them."
  zh: "在 `answers: public` 且只有一个榜单时，只有干扰题没有答案，参赛者可以据此认出它们。"
