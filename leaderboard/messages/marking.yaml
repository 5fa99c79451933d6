hint:
  en: The answers of the submissions that count. Identical answers share one mark, and an empty answer needs none.
  zh: 统计计入成绩的提交。相同的答案共用一个分数，空答案无需评分。
as-proposed:
  en: These figures include the marks that wait in the proposed change.
  zh: 以下数字已包含待应用的修改中的分数。
unmarked-submissions:
  en: 'Submissions that count and still await marks: {count}, in {tasks}. The results cannot be published until their marks are imported and applied.'
  zh: '{count} 份计入成绩的提交尚未评完分（{tasks}）。导入并应用这些分数后才能放榜。'
metric:
  en: Task and metric
  zh: 任务与指标
marked:
  en: Marked
  zh: 已评
unmarked:
  en: Unmarked
  zh: 未评
by-item:
  en: By item, 0–{top:g}, {better}
  zh: 逐题评分，0–{top:g}，{better}
by-submission:
  en: By submission, 0–{top:g}, {better}
  zh: 整份评分，0–{top:g}，{better}
download:
  en: Download the sheet
  zh: 下载评分表
sheet-hint-last:
  en: Give it to your markers or a model. It holds the references, so keep it from entrants. Each team's last submission counts.
  zh: 交给评审或模型填写。表中含标准答案，请勿发给参赛者。每队只计最后一次提交。
sheet-hint-best:
  en: Give it to your markers or a model. It holds the references, so keep it from entrants. Any submission could be its team's best, so each one counts. To mark less, let only the last count in Settings.
  zh: 交给评审或模型填写。表中含标准答案，请勿发给参赛者。每次提交都可能是该队最好的一次，因此都要评分；想减少工作量，可在“设置”中改为只计最后一次。
submissions:
  en: Submissions
  zh: 提交
submissions-counted:
  en: Those that count
  zh: 计入成绩的
submissions-all:
  en: All
  zh: 全部
answers:
  en: Answers
  zh: 答案
answers-unmarked:
  en: Only the unmarked
  zh: 仅未评的
answers-all:
  en: Also the marked, to correct them
  zh: 含已评的，以便更正
form:
  en: Format
  zh: 格式
form-xlsx:
  en: Excel (xlsx)
  zh: Excel（xlsx）
form-csv:
  en: CSV
  zh: CSV
form-jsonl:
  en: JSON Lines, for a model
  zh: JSON Lines（供模型使用）
sheets:
  en: Filled sheets
  zh: 填好的评分表
imported:
  en: 'Marks added: {added}. Earlier marks replaced: {replaced}.'
  zh: 新增 {added} 个分数，替换了 {replaced} 个原有分数。
apply-next:
  en: No board has changed yet. Read how the ranks would move, then apply the change.
  zh: 榜单尚未改变。请查看名次变动，再应用修改。
bad-form:
  en: A sheet cannot be saved as “{form}”. Choose one of {forms}.
  zh: 评分表不能保存为“{form}”格式。可选：{forms}。
nothing-to-mark:
  en: No answer of these submissions needs a mark.
  zh: 这些提交中没有需要评分的答案。
too-long-for-xlsx:
  en: The sheet has {rows} rows, which is too many for xlsx. Choose CSV or JSON Lines, or one task at a time.
  zh: 评分表有 {rows} 行，xlsx 容纳不下。请改用 CSV 或 JSON Lines，或每次只选一个任务。
warnings:
  en: Check these settings and fields
  zh: 请检查这些设置和字段
help:
  en: Have upload files marked by people or a model, without a site.
  zh: 不启动网站，由评审或模型给提交文件评分。
sheet-help:
  en: Save a sheet of the answers that need marks.
  zh: 保存待评答案的评分表。
add-help:
  en: Add the marks in filled sheets to the contest's folder.
  zh: 把填好的评分表中的分数加入比赛文件夹。
uploads-help:
  en: The teams' upload files. A file's name, less its extension, stands for its team.
  zh: 各队的提交文件。去掉扩展名的文件名即为队名。
out-help:
  en: The sheet to write, ending in .xlsx, .csv or .jsonl.
  zh: 要保存的评分表，扩展名为 .xlsx、.csv 或 .jsonl。
task-help:
  en: Only this task.
  zh: 只含这个任务。
marked-too-help:
  en: Also list the answers that have marks, to correct them.
  zh: 同时列出已评的答案，以便更正。
all-submissions-help:
  en: Also list the submissions that do not count.
  zh: 同时列出不计入成绩的提交。
sheets-help:
  en: A filled sheet. Repeat it for several markers, whose marks are averaged.
  zh: 填好的评分表。有多位评审时可重复此选项，分数取平均。
sheet-saved:
  en: 'Saved {path}. Rows to mark: {rows}.'
  zh: 已保存 {path}，共 {rows} 行待评。
admin-marks:
  en: Show how many answers are marked, and how many are not.
  zh: 查看已评和未评的答案数。
admin-import:
  en: Import filled sheets of marks as a proposed change. Several marks for one answer are averaged.
  zh: 导入填好的评分表，作为待应用的修改。同一答案的多个分数取平均。
