about-item:
  en: The mean of the marks that the organiser gives the answers, from 0 to {top:g}; {better}. An empty answer gets {worst:g}.
  zh: 主办方给各题答案的评分的平均值，范围为 0 到 {top:g}，{better}。空答案记 {worst:g} 分。
about-submission:
  en: The mark that the organiser gives the whole submission, from 0 to {top:g}; {better}. An empty one gets {worst:g}.
  zh: 主办方给整份提交的评分，范围为 0 到 {top:g}，{better}。空提交记 {worst:g} 分。
higher:
  en: higher is better
  zh: 越高越好
lower:
  en: lower is better
  zh: 越低越好
scale:
  en: '{key}: 0–{top:g}, {better}.'
  zh: '{key}：0–{top:g}，{better}。'
given:
  en: '{metric}: this answer was marked {value:.4g} out of {top:g}.'
  zh: '{metric}：这个答案得 {value:.4g} 分（0–{top:g}）。'
awaited:
  en: '{metric}: this answer has no mark yet, and counts as {value:g} until it has one.'
  zh: '{metric}：这个答案尚未评分，暂按 {value:g} 分计。'
for-submission:
  en: '{metric}: the organiser marks the whole submission, and no single answer.'
  zh: '{metric}：主办方只给整份提交评分，不给单题评分。'
taken-key:
  en: “{key}” is a column of the sheet that markers fill in. Give these marks another name.
  zh: “{key}”是评分表已有的列名，请给这项评分换个名称。
damaged-marks:
  en: This is not a row of a marks file, which has the columns {columns} and one mark for each answer. To add a filled sheet, import it with `jinbang marks add`.
  zh: 这一行不符合评分文件的格式：各列应为 {columns}，每个答案只有一个分数。填好的评分表请用 `jinbang marks add` 导入。
stored-out-of-range:
  en: 'Marks for {key} that are not between 0 and {top:g}: {count}. Raise `out_of`, or correct them first.'
  zh: '{key} 有 {count} 个分数不在 0 到 {top:g} 之间。请调高 `out_of`，或先更正这些分数。'
unused-marks:
  en: 'The marks for {keys} have no effect: the task has no `marks` metric of that name and `by`.'
  zh: '{keys} 的分数不起作用：该任务没有名称和 `by` 都与之相符的 `marks` 指标。'
no-marks-metric:
  en: No task of this contest has the metric `marks`.
  zh: 本场比赛没有任务使用 `marks` 指标。
task-without-marks:
  en: No task with the metric `marks` is called “{task}”.{hint}
  zh: 使用 `marks` 指标的任务中没有“{task}”。{hint}
no-mark-column:
  en: No row has a column for marks. Name it after the metric ({keys}), and save the marks as values.
  zh: 找不到分数列。请用指标名称（{keys}）作列名，并把分数保存为数值。
unused-columns:
  en: These columns are not read ({columns}). Marks are read from {keys}.
  zh: 未读取以下各列：{columns}。分数取自 {keys}。
blank-marks:
  en: 'Rows with a blank mark, which changes nothing: {count}.'
  zh: '{count} 行有分数未填，未填的不作改动。'
needless-marks:
  en: 'Rows left out because the answer is empty or its item does not count: {count}.'
  zh: '{count} 行的答案为空或题目不计分，已略过。'
averaged:
  en: 'Marks that are the mean of several that differ: {count}.'
  zh: '{count} 个分数由多个不同的分数取平均得到。'
nothing-new:
  en: There is no new mark to import. Each one is blank, not needed, or there already.
  zh: 没有可导入的新分数：各行的分数未填、无需评分或已经导入。
not-a-mark:
  en: 'Rows whose mark is not a number on the metric''s scale: {count} ({examples}). Write a number, or leave the cell blank.'
  zh: '{count} 行的分数不是该指标范围内的数字（{examples}）。请填数字或留空。'
mark-out-of-range:
  en: 'Rows whose mark is out of range: {count}, such as {examples}.'
  zh: '{count} 行的分数超出范围，如 {examples}。'
wrong-column:
  en: 'Rows with a mark in a column that is not theirs: {count} ({examples}). Give each mark once, under its metric''s name.'
  zh: '{count} 行的分数填错了列（{examples}）。每项分数只填一次，填在以该指标命名的列中。'
unknown-digest:
  en: 'Rows whose digest belongs to no answer of these submissions: {count} ({examples}). Leave that column as it was in the sheet.'
  zh: '{count} 行的 digest 与这些提交中的任何答案都不对应（{examples}）。请保持评分表中这一列不变。'
unknown-submission:
  en: 'Rows that name an unknown submission: {count} ({examples}).'
  zh: '{count} 行写的提交不存在（{examples}）。'
unknown-team:
  en: 'Rows that name a team without a submission that counts: {count} ({examples}).'
  zh: '{count} 行写的队伍没有计入成绩的提交（{examples}）。'
unknown-task:
  en: 'Rows that name a task without marks: {count} ({examples}).'
  zh: '{count} 行写的任务不存在或不需要评分（{examples}）。'
unknown-item:
  en: 'Rows that name an unknown item: {count} ({examples}).'
  zh: '{count} 行写的题目不存在（{examples}）。'
unnamed-rows:
  en: 'Rows that do not say whose answer they mark: {count}. Each needs a `digest`, a `submission` or a `team`.'
  zh: '{count} 行没有写明评的是谁的答案。每行须有 `digest`、`submission` 或 `team`。'
rows-without-id:
  en: 'Rows without an `id`, which marks by item need: {count}.'
  zh: '{count} 行缺少 `id`，逐题评分必须写明题号。'
needless-id:
  en: 'Rows with an `id`, though the marks are for whole submissions: {count} ({examples}).'
  zh: '{count} 行写了 `id`，但评分对象是整份提交（{examples}）。'
several-tasks:
  en: 'Rows that fit more than one task: {count} ({examples}). Add a `task` column.'
  zh: '{count} 行对应不止一个任务（{examples}）。请加上 `task` 列。'
several-submissions:
  en: 'Rows for a team that has several submissions that count, with different answers: {count} ({examples}). Name the `submission`, or use the sheet with its digests.'
  zh: '{count} 行写的队伍有多份计入成绩的提交，且答案不同（{examples}）。请写明 `submission`，或使用带 digest 的评分表。'
