record-agrees:
  en: "The run's record names {recorded}, which fits the declared model, {declared}."
  zh: "运行记录中的模型是 {recorded}，与申报的模型 {declared} 相符。"
record-contradicts:
  en: "The declared model is {declared}, but the run's record names {recorded}."
  zh: "申报的模型是 {declared}，但运行记录中的模型是 {recorded}。"
record-unclear:
  en: "The run's record names {recorded}. The names do not tell whether that is the declared model, {declared}."
  zh: "运行记录中的模型是 {recorded}。仅凭名称无法判断它是否就是申报的模型 {declared}。"
record-undeclared:
  en: "The run's record names {recorded}. No model is declared."
  zh: "运行记录中的模型是 {recorded}。未申报模型。"
record-rerun:
  en: "The rerun was made with {recorded}."
  zh: "复现使用的模型是 {recorded}。"
record-rerun-contradicts:
  en: "The rerun was made with {recorded}, which is not the model that the team declared, {declared}."
  zh: "复现使用的模型是 {recorded}，并非队伍申报的 {declared}。"
record-damaged:
  en: "The run's record is left out, which does not affect the upload. {why}"
  zh: "运行记录未被采用，提交本身不受影响。{why}"
record-of-another-file:
  en: "The run's record is left out, which does not affect the upload. It is the record of another file, or the upload was changed after the run."
  zh: "运行记录未被采用，提交本身不受影响。它属于另一个文件，或者提交文件在运行之后被改动过。"
record-too-large:
  en: "The run's record is left out, which does not affect the upload. It is larger than {most} MB."
  zh: "运行记录未被采用，提交本身不受影响。它超过了 {most} MB。"
record-not-taken:
  en: "The upload is accepted, but the run's record could not be added to it. {reason}"
  zh: "提交已接收，但运行记录未能附上。{reason}"
record-blanks:
  en: "Empty answers that are left out of the comparison, as the rules ask for a row for every item: {count}. Send the rerun's record too, and those that the model itself left empty will count."
  zh: "规则要求每题一行，因此有 {count} 个空答案未计入对比。同时上传复现的运行记录后，模型自己留空的题目将会计入。"
record-blanks-compared:
  en: "Empty answers that are compared like any other: {count}. If those items were not asked, leave their rows out, or send the rerun's record too."
  zh: "有 {count} 个空答案照常计入了对比。如果这些题目并未抽到，请删去对应的行，或同时上传复现的运行记录。"
has-another:
  en: "This submission has a record already, which stays. The one that you sent now is left out."
  zh: "这次提交已有运行记录，保持不变；刚才发送的记录未被采用。"
none-kept:
  en: "No record of a run is kept with this submission."
  zh: "这次提交没有附带运行记录。"
too-many-files:
  en: "Too many files were sent. The most is {most}."
  zh: "发送的文件过多，最多 {most} 个。"
attach:
  en: "Attach the run's record (optional)"
  zh: "附上运行记录（可选）"
field:
  en: "Run's record"
  zh: "运行记录"
field-hint:
  en: "The `.run.json` file that `jinbang run` wrote beside the upload. With it the organiser can repeat your run. Other teams never see it."
  zh: "`jinbang run` 写在提交文件旁的 `.run.json` 文件，主办方可据此重现你的运行。其他队伍看不到。"
rerun-hint:
  en: "Optional. The rerun's own `.run.json` file says exactly which items were asked."
  zh: "可选。复现时生成的 `.run.json` 文件会准确说明问了哪些题。"
download:
  en: "Download the run's record"
  zh: "下载运行记录"
record-help:
  en: "The run's record to send with the file. By default, FILE.run.json if it is the record of this very file."
  zh: "随文件发送的运行记录。默认使用 FILE.run.json（前提是它正是该文件的记录）。"
no-record-help:
  en: "Send no record of the run."
  zh: "不发送运行记录。"
both-options:
  en: "Give --record or --no-record, not both."
  zh: "--record 和 --no-record 不能同时使用。"
save-help:
  en: "Save the record of the run that made a submission, for `jinbang run --replay`. A team's token saves its own."
  zh: "保存某次提交的运行记录，供 `jinbang run --replay` 使用。用队伍令牌可保存本队的记录。"
rerun-damaged:
  en: "The rerun's record cannot be read. {why}"
  zh: "无法读取复现的运行记录。{why}"
match-agrees:
  en: "Fits the record"
  zh: "与记录相符"
match-contradicts:
  en: "The record says otherwise"
  zh: "与记录不符"
match-unclear:
  en: "Not settled by the record"
  zh: "记录无法判定"
no-record:
  en: "No record"
  zh: "无运行记录"
no-record-hint:
  en: "No record of a run came with this upload, so the declared model was not checked."
  zh: "这次提交没有附带运行记录，申报的模型未经核对。"
replay-hint:
  en: "To repeat a fifth of the run on your own machine: `jinbang run CONTEST --replay RECORD --sample 0.2`"
  zh: "在自己的机器上重跑其中五分之一：`jinbang run 比赛 --replay 记录文件 --sample 0.2`"
covered:
  en: "Items covered"
  zh: "覆盖题数"
within:
  en: "Within tolerance"
  zh: "在容差内"
beyond:
  en: "Beyond tolerance"
  zh: "超出容差"
on-covered:
  en: "Both scores and the agreement are of the covered items alone: {covered} of the final board's {items}. The tolerance is ±{tolerance}. The verdict is yours."
  zh: "两项成绩和一致率只按覆盖的题目计算：最终榜单 {items} 题中的 {covered} 题。容差为 ±{tolerance}，结论由你决定。"
none-covered:
  en: "The file covers none of the final board's {items} items, so nothing was compared. Rerun a larger sample."
  zh: "该文件没有覆盖最终榜单 {items} 题中的任何一题，因此未作对比。请加大抽样后重跑。"
unscored:
  en: "Left out of both scores, because the scorer cannot score a part of their items: {tasks}. Rerun those tasks whole. Their agreement still counts."
  zh: "以下任务的评分程序无法只对部分题目评分，未计入两项成绩：{tasks}。请完整重跑这些任务。其答案一致率仍然计入。"
needs-file:
  en: "--record and --no-record go with a FILE of reproduced answers."
  zh: "--record 和 --no-record 需要与复现答案文件 FILE 一起使用。"
