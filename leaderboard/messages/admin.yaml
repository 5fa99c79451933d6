help:
  en: "Run a contest on a running server, as its organiser."
  zh: "以主办方身份管理正在运行的服务器上的比赛。"
token-help:
  en: "The site owner's token, or one given to you as an organiser or a reviewer. The variable keeps it out of the shell's history."
  zh: "站点所有者的令牌，或发给你的主办方、评审令牌。改用环境变量可避免它留在命令历史中。"
as-help:
  en: "The name that signs the audit log, with the site owner's token. By default, your user name."
  zh: "使用站点所有者的令牌时，记入操作日志的署名，默认为当前用户名。"
contest-help:
  en: "The contest's id."
  zh: "比赛的 id。"
team-help:
  en: "The team's name."
  zh: "队伍名称。"
reason-help:
  en: "Why, for the audit log."
  zh: "操作理由，记入操作日志。"
out-help:
  en: "The file to write."
  zh: "要写入的文件。"
set-help:
  en: "A setting as in contest.yaml, such as preset=power-qa, deadline=2027-05-20 or tasks.free.points=4."
  zh: "与 contest.yaml 相同的设置项，例如 preset=power-qa、deadline=2027-05-20 或 tasks.free.points=4。"
practice-help:
  en: "How many items of each task to set aside for practice."
  zh: "每项任务留作练习的题数。"
dry-run-help:
  en: "Show the tasks, the split and the settings, and create nothing."
  zh: "只显示任务、A/B 划分和设置，不创建比赛。"
zh-help:
  en: "The same in Chinese."
  zh: "公告的中文版本。"
task-help:
  en: "Needed where several tasks have an item with this id."
  zh: "多个任务都有该 id 的题目时需要指定。"
answer-help:
  en: "The right answer."
  zh: "正确答案。"
baseline-help:
  en: "Shown apart from the ranks, and free of the daily limit."
  zh: "不参与排名，也不受每日提交次数限制。"
arrived-help:
  en: "When it really arrived, in the contest's time zone: '2027-05-20 23:58'. By default, now."
  zh: "实际收到的时间（比赛时区），如 '2027-05-20 23:58'。默认为当前时间。"
no-token:
  en: "Give your token as the site's owner, an organiser or a reviewer, in the variable JINBANG_ADMIN_TOKEN or with --token."
  zh: "请通过环境变量 JINBANG_ADMIN_TOKEN 或 --token 提供站点所有者、主办方或评审的令牌。"
bad-change:
  en: "“{change}” is not a setting. Write NAME=VALUE, such as daily_limit=5."
  zh: "“{change}”不是有效的设置。请写成“名称=值”，例如 daily_limit=5。"
exists:
  en: "{path} already exists. Choose another name."
  zh: "{path} 已存在，请换一个文件名。"
saved:
  en: "Saved {path}."
  zh: "已保存 {path}。"
nothing:
  en: "There are none."
  zh: "暂无记录。"
in-force:
  en: "Version {version} is in force, and no change is proposed."
  zh: "当前生效的是版本 {version}，没有待应用的修改。"
proposed:
  en: "This change is proposed. `preview` shows how the ranks would move; `apply` or `discard` decides."
  zh: "以下修改尚未生效。可用 `preview` 查看名次变化，再用 `apply` 应用或 `discard` 放弃。"
rescoring:
  en: "Rescoring for the preview; submissions left: {left}. See `proposal` again shortly."
  zh: "正在为预览重新评分，还剩 {left} 条提交。请稍后再用 `proposal` 查看。"
previewed:
  en: "This is how the ranks would move. `apply` or `discard` decides."
  zh: "名次将如下变化。可用 `apply` 应用或 `discard` 放弃。"
applying:
  en: "The boards switch when everyone is rescored; submissions left: {left}."
  zh: "全部重新评分后榜单将一次性切换，还剩 {left} 条提交。"
contests:
  en: "List the contests."
  zh: "列出所有比赛。"
create:
  en: "Create a contest from its folder, or from key files and a preset."
  zh: "用比赛文件夹，或用答案文件加预设创建比赛。"
settings:
  en: "Show the settings, or change some."
  zh: "查看或修改设置。"
announce:
  en: "Post an announcement."
  zh: "发布公告。"
announcements:
  en: "List the announcements."
  zh: "列出公告。"
retract:
  en: "Take an announcement down."
  zh: "撤下公告。"
close:
  en: "Take no more uploads."
  zh: "停止接受提交。"
reopen:
  en: "Undo a close."
  zh: "重新开放已关闭的比赛。"
publish:
  en: "Close the contest and open its final board."
  zh: "关闭比赛并公布最终榜单。"
release:
  en: "Open every item, reference and raw output."
  zh: "公开全部题目、答案和原始输出。"
audit:
  en: "Show who did what, when and why."
  zh: "查看操作日志。"
fix:
  en: "Correct an item's answer, or withdraw the item."
  zh: "更正或撤回一道题。"
replace-key:
  en: "Replace key files."
  zh: "替换答案文件。"
save-key:
  en: "Save the contest's folder, with its answers, as a zip. It has no page, offered files or other phases."
  zh: "把含答案的比赛文件夹保存为 zip。不含比赛主页、提供的文件和其他阶段。"
proposal:
  en: "Show the proposed change and how the ranks would move."
  zh: "查看待应用的修改及名次变化。"
preview:
  en: "Rescore everyone against the proposed change."
  zh: "按待应用的修改为所有提交重新评分（不改变榜单）。"
apply:
  en: "Switch the boards to the proposed change."
  zh: "应用修改并切换榜单。"
discard:
  en: "Drop the proposed change."
  zh: "放弃待应用的修改。"
teams:
  en: "List the teams, with their contact details."
  zh: "列出队伍及联系方式。"
save-teams:
  en: "Save the list of teams as xlsx."
  zh: "把队伍名单保存为 xlsx。"
save-upload:
  en: "Save a submission's file as it was sent."
  zh: "保存某条提交的原始文件。"
history:
  en: "List a team's submissions."
  zh: "列出某支队伍的提交。"
add-team:
  en: "Add a team or a baseline, and print its token."
  zh: "添加队伍或基线，并显示其令牌。"
edit-team:
  en: "Change a team's details."
  zh: "修改队伍信息。"
approve:
  en: "Approve a team, or reinstate it."
  zh: "通过审核或恢复参赛资格。"
disqualify:
  en: "Disqualify a team, or turn it down. Needs --reason."
  zh: "取消资格或驳回报名，需要 --reason。"
new-token:
  en: "Replace a team's lost token."
  zh: "为队伍更换令牌。"
enter:
  en: "Enter an upload that came another way, such as by e-mail."
  zh: "录入通过邮件等其他途径收到的提交。"
refund:
  en: "Give a submission's try back."
  zh: "退还一次提交机会。"
void:
  en: "Stop a submission from counting. Needs --reason."
  zh: "作废一条提交，需要 --reason。"
unvoid:
  en: "Let a voided submission count again."
  zh: "恢复已作废的提交。"
retry:
  en: "Score a waiting or failed submission again now."
  zh: "立即重试等待中或失败的提交。"
queue:
  en: "List the submissions that are not scored."
  zh: "列出尚未完成评分的提交。"
shortlist:
  en: "List the teams to reproduce."
  zh: "列出需要复现的入围队伍。"
save-report:
  en: "Save the report that a team handed in."
  zh: "保存队伍提交的报告。"
reproduce:
  en: "Upload reproduced answers or, with no FILE, show the difference."
  zh: "上传复现得到的答案；不带 FILE 时显示对比结果。"
review:
  en: "Record the verdict of a reproduction."
  zh: "记录复现结论。"
defence:
  en: "Give a finalist's defence mark, out of 100."
  zh: "录入总决赛答辩分（百分制）。"
awards:
  en: "List the awards."
  zh: "列出获奖名单。"
save-results:
  en: "Save the results as .xlsx, or as a static .html page."
  zh: "把结果保存为 .xlsx 或静态 .html 页面。"
