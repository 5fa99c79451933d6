no-key:
  en: None of these files holds questions with their answers, so no contest.yaml can be proposed. Write one that says which field is which, as the manual's page on contests shows.
  zh: 这些文件里都没有找到带答案的题目，无法生成 contest.yaml。请参照手册的比赛说明自行编写，指明各字段的含义。
unreadable:
  en: "Left out, as it cannot be read: {reason}"
  zh: "无法读取，未采用：{reason}"
no-records:
  en: Left out, as it has no records.
  zh: 没有任何记录，未采用。
not-data:
  en: Left out, as it is not a data file.
  zh: 不是数据文件，未采用。
script:
  en: "No task uses this script yet. To score with it, give a task `scorer: {script}`, and list the script's figures under `metrics`."
  zh: "还没有任务使用这个脚本。如需用它评分，请在任务中写 `scorer: {script}`，并在 `metrics` 下列出脚本给出的指标。"
lone-lines:
  en: "Left out: it is plain lines, and was matched to no other file. If each line belongs to an item, name it under `key.lines`."
  zh: "未采用：它是纯文本行，且没有与其他文件对应起来。如果每行对应一道题，请把它写在 `key.lines` 中。"
an-upload:
  en: Left out, as its name is that of an upload. If it is part of the key, name it under `key.files`.
  zh: 从文件名看是提交文件，未采用。如果它属于标准答案，请把它写在 `key.files` 中。
training:
  en: Left out, as its name is that of a training set. If it is to be scored, name it under `key.files`.
  zh: 从文件名看是训练集，未采用。如果它也要计分，请把它写在 `key.files` 中。
only-training:
  en: Its name is that of a training set, but it is all there is, so it was made the test. If entrants can get its answers anywhere, use another file.
  zh: 从文件名看是训练集，但没有其他文件，因此把它当作了测试集。如果参赛者能从别处得到它的答案，请换用其他文件。
development:
  en: Left out, as its name is that of a development set, and there is a test set with answers.
  zh: 从文件名看是开发集，且已有带答案的测试集，未采用。
no-answers:
  en: Left out, as no field looks like an answer. If one is, add a task with this file under `key.files` and that field under `key.answer`.
  zh: 没有哪个字段像是答案，未采用。如果其中有答案，请添加一项任务，在 `key.files` 中写这个文件，在 `key.answer` 中写该字段。
unfolded:
  en: Each entry of `{field}` was taken for an item.
  zh: 已把 `{field}` 中的每一项当作一道题。
aligned:
  en: "These files have as many lines, and were taken for one task. Entrants get {source}, and the answers are in {references}. Check that it is this way round."
  zh: "这些文件行数相同，已当作同一项任务：参赛者得到 {source}，答案在 {references} 中。请核对是否弄反。"
answers-file:
  en: Its answers were found in {other}, under the same ids.
  zh: 它的答案在 {other} 中，按 id 对应。
file-is-label:
  en: "{files} have the same fields and no answers, so each file's name was taken for its records' label. Give the labels and their field the names that the rules use."
  zh: "{files} 字段相同且都没有答案，因此把文件名当作了其中各条记录的标签。请按比赛规则修改标签及其字段的名称。"
total:
  en: "Check the total against the rules. It was guessed as the plain mean of {tasks}. Pooled items (`total: points`), a `weight` or `groups` can each make another team win."
  zh: "请对照规则核对总分。目前猜测为 {tasks} 的简单平均；若规则是合并所有题目（`total: points`）、加权（`weight`）或分组（`groups`），冠军可能不同。"
kind:
  en: "{task}: check the metric against the rules, since a key cannot tell it. `{kind}` with `{metric}` was guessed. {why}"
  zh: "{task}：请对照规则核对指标，仅凭答案文件无法确定。目前猜测为 `{kind}` 题型、`{metric}` 指标。{why}"
upload:
  en: Check the form of the upload against the rules. It was modelled on the key. Score a file whose official total you know before the contest opens.
  zh: 请对照规则核对提交文件的格式，目前是仿照答案文件设定的。开赛前请用一份已知官方总分的文件试评。
answer-by-place:
  en: "{task}: no field is named like an answer, so the last, `{field}`, was taken for it."
  zh: "{task}：没有哪个字段的名称像是答案，因此把最后一个字段 `{field}` 当作了答案。"
input-by-length:
  en: "{task}: no field is named like an input, so entrants get the longest, {fields}. Check that it cannot give the answer away."
  zh: "{task}：没有哪个字段的名称像是输入，因此把最长的字段 {fields} 提供给参赛者。请确认它不会泄露答案。"
no-inputs:
  en: "{task}: no field is safe to give to entrants. Name what they should get in `key.inputs`."
  zh: "{task}：没有可以放心提供给参赛者的字段。请在 `key.inputs` 中写明他们应得到的字段。"
other-answers:
  en: "{task}: `{field}` was taken for the answer, but it could also be {others}."
  zh: "{task}：已把 `{field}` 当作答案，但答案也可能是 {others}。"
telling:
  en: "{task}: these fields are named like inputs, but they may state or determine the answer, so entrants do not get them: {fields}."
  zh: "{task}：这些字段的名称像是输入，但其内容可能写出或决定了答案，因此不提供给参赛者：{fields}。"
holding:
  en: "{task}: the answer is nearly always a piece of {fields}, which entrants get. That is right only if they are to find it there."
  zh: "{task}：答案几乎总是 {fields} 中的一段文字，而参赛者会得到它。仅当任务就是从中找出答案时才应如此。"
withheld:
  en: "{task}: entrants do not get {fields}. Add to `key.inputs` any that they need and that cannot give the answer away."
  zh: "{task}：参赛者不会得到 {fields}。其中若有答题所需且不会泄露答案的字段，请加入 `key.inputs`。"
unanswered:
  en: "{task}: records without an answer: {count}. Give them one, or write `decoys: unanswered` under `key` to ask them without scoring them."
  zh: "{task}：有 {count} 条记录没有答案。请补上答案，或在 `key` 下写 `decoys: unanswered`，照常出题但不计分。"
no-ids:
  en: "{task}: no field tells the records apart, so they are numbered from 1. The rules may count from 0 (`number_from`), or pair rows by line or by their text (`upload.join`)."
  zh: "{task}：没有能区分各条记录的字段，因此从 1 开始编号。规则也可能从 0 编号（`number_from`），或按行、按文本对应（`upload.join`）。"
telling-ids:
  en: "{task}: the ids in `{field}` tell the answer, and entrants get them. Put `number_from: 1` in place of `id`."
  zh: "{task}：`{field}` 中的 id 会泄露答案，而参赛者会得到它。请把 `id` 一行换成 `number_from: 1`。"
sorted:
  en: "{task}: the records are sorted by their answers, and entrants get them in that order. Shuffle the file, and give it new ids."
  zh: "{task}：记录是按答案排序的，参赛者会按同样的顺序得到题目。请打乱文件顺序并重新编号。"
kind-letters:
  en: The answers are the letters of options.
  zh: 答案是选项的字母。
kind-option-texts:
  en: Each answer is one of its record's options.
  zh: 每个答案都是该题的选项之一。
kind-positions:
  en: The answers are the positions of options, and seem to count from {first}.
  zh: 答案是选项的序号，看起来从 {first} 开始。
kind-labels:
  en: The key has {count} labels, and the rules may have more. They often rank by `macro_f1`, or by the `f1` of one class.
  zh: 答案中有 {count} 种标签，规则中可能更多。这类任务也常用 `macro_f1` 或某一类的 `f1` 排名。
kind-scores:
  en: The answers are scores. The rules may use `pearson` or `mae`.
  zh: 答案是分值。规则也可能使用 `pearson` 或 `mae`。
kind-numbers:
  en: The answers are numbers. The rules may allow a `tolerance`, or use `mae`.
  zh: 答案是数字。规则可能允许误差（`tolerance`），或使用 `mae`。
kind-corrections:
  en: The answers are nearly copies of the input. Corrections are usually scored by their edits, which needs the contest's own `scorer`.
  zh: 答案与输入几乎相同。纠错任务通常按改动之处评分，需要比赛自己的评分程序（`scorer`）。
kind-translations:
  en: The answers look like translations. The rules may name another `tokenizer`, or rank by `chrf`.
  zh: 答案像是译文。规则可能指定其他分词方式（`tokenizer`），或按 `chrf` 排名。
kind-short-texts:
  en: The answers are short texts, and a list is several right answers. If all of a list must be found, the kind is `set`.
  zh: 答案是短文本，列表表示多个可接受的答案。如果列表中的各项都要答出，题型应为 `set`。
kind-long-texts:
  en: The answers are long texts. The rules may name other `tokens`, another ROUGE or `bleu`.
  zh: 答案是长文本。规则可能指定其他分词方式（`tokens`）、其他 ROUGE 或 `bleu`。
kind-sets:
  en: The answers are sets. F1 is pooled over all items, and the rules may take another `average`.
  zh: 答案是集合。F1 按所有题目合并计算，规则可能采用其他平均方式（`average`）。
kind-indicators:
  en: Each answer has a 0 or a 1 for {count} labels. Give the `labels` their names. The rules may take another `average`.
  zh: 每个答案用 0 或 1 表示 {count} 种标签。请在 `labels` 中填写其名称。规则可能采用其他平均方式（`average`）。
kind-tags:
  en: The answers tag each character of the text.
  zh: 答案是文本中每个字的标注。
kind-tuples:
  en: The answers are tuples of {count} parts, all of which must be equal. Check the names of the `parts`. The rules may compare only some, or allow similar texts.
  zh: 答案是由 {count} 个部分组成的元组，各部分都须相同。请核对 `parts` 中的名称。规则可能只比较其中几部分，或允许文本近似。
kind-json:
  en: The answers have a structure of their own, and must be wholly equal. Partial credit needs the contest's own `scorer`.
  zh: 答案有自己的结构，须完全相同才得分。如需部分得分，请使用比赛自己的评分程序（`scorer`）。
about-file:
  en: Proposed from the key alone. Compare each CHECK with the contest's rules.
  zh: 本文件仅根据答案文件生成。请对照比赛规则，逐条核对标有“核对”之处。
about-total:
  en: "CHECK: with `mean` every task counts alike, and with `points` every item. A task may have a `weight`, and `groups` nest tasks."
  zh: "核对：`mean` 表示各任务同等计分，`points` 表示各题同等计分。 任务可以设 `weight`，也可以用 `groups` 分组。"
about-upload:
  en: "CHECK: `format` is zip (a file a task), jsonl, json, csv or text. `layout`, `join`, `id_field` and `answer_field` describe other forms."
  zh: "核对：`format` 可取 zip（每项任务一个文件）、jsonl、json、csv 或 text。 其他形式用 `layout`、`join`、`id_field` 和 `answer_field` 说明。"
about-kind:
  en: "CHECK the metric. {why}"
  zh: "核对指标。{why}"
about-numbers:
  en: "CHECK: the records have no ids, and are numbered by position."
  zh: 核对：记录没有 id，按位置编号。
about-withheld:
  en: "CHECK: entrants get the inputs, the id and any options. Withheld: {fields}."
  zh: "核对：参赛者只得到 inputs、id 和选项。不提供：{fields}。"
about-finding:
  en: "CHECK: {place}{finding}"
  zh: "核对：{place}{finding}"
