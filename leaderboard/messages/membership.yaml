field-captain:
  en: Captain
  zh: 队长
field-members:
  en: Members
  zh: 队员
field-institution:
  en: Institution
  zh: 学校或单位
field-province:
  en: Province
  zh: 省份
field-email:
  en: E-mail
  zh: 电子邮箱
field-phone:
  en: Phone
  zh: 电话
province-hint:
  en: Of the captain's institution
  zh: 以队长所在单位为准
members-hint:
  en: Separate names with commas
  zh: 姓名之间用逗号或顿号分隔
optional:
  en: More details (optional)
  zh: 更多信息（选填）
privacy:
  en: The team's name, institution and province are public. Only the organiser sees the rest.
  zh: 队名、单位和省份会公开，其余信息仅主办方可见。
register-by:
  en: Registration closes at {time}.
  zh: 报名将于 {time} 截止。
needs-approval:
  en: The organiser approves each team before it can download the questions and submit.
  zh: 队伍须经主办方审核通过，才能下载题目和提交。
not-yet:
  en: Registration is not open yet
  zh: 报名尚未开始
final:
  en: For advancing teams
  zh: 仅限晋级队伍
agrees:
  en: We accept the agreement (needed to download the questions)
  zh: 我们同意该协议（同意后才能下载题目）
agree-first:
  en: Accept the data agreement to download the questions.
  zh: 同意数据使用协议后即可下载题目。
accept:
  en: Accept the agreement
  zh: 同意协议
accepted:
  en: The agreement is accepted.
  zh: 已同意协议。
questions:
  en: Download the questions
  zh: 下载题目
questions-hint:
  en: A zip of the contest's folder, ready for jinbang run.
  zh: 比赛文件夹的压缩包，可直接用于 jinbang run。
questions-later:
  en: The questions can be downloaded here once the contest opens.
  zh: 比赛开始后可在此下载题目。
details:
  en: Team details and token
  zh: 队伍信息与令牌
renew:
  en: Renew the token
  zh: 更换令牌
not-renewed:
  en: Your earlier request to renew the token never reached the server, so the token is unchanged.
  zh: 此前更换令牌的请求没有到达服务器，令牌未变。
renew-warning:
  en: The present token stops working at once, for your teammates too. Renew it?
  zh: 当前令牌将立即失效，队友也需改用新令牌。确定更换吗？
new-token:
  en: A new token for {team}
  zh: '{team} 的新令牌'
reason:
  en: 'Reason: {reason}'
  zh: 理由：{reason}
drops-title:
  en: This file drops a task
  zh: 这份文件缺少之前答过的任务
drops-hint:
  en: Nothing is submitted yet, and no try is used.
  zh: 尚未提交，也未占用提交次数。
submit-anyway:
  en: Submit it anyway
  zh: 仍然提交
shortlisted:
  en: Your team is shortlisted
  zh: 你们已入围
shortlisted-hint:
  en: Hand in your report and links, so that the organiser can reproduce your result. You can add or replace parts until the verdict.
  zh: 请提交报告和链接，供主办方复现成绩。得出结论之前可以随时补充或替换。
report:
  en: Report
  zh: 技术报告
code:
  en: Link to the code
  zh: 代码链接
model:
  en: Link to the model
  zh: 模型链接
hand-in:
  en: Hand in
  zh: 提交材料
handed-in:
  en: Handed in.
  zh: 材料已提交。
verdict-passed:
  en: Your result was reproduced.
  zh: 你们的成绩已通过复现。
verdict-failed:
  en: Your result could not be reproduced, so your team is out of the ranking.
  zh: 你们的成绩未通过复现，已不再参与排名。
days:
  en: '# d '
  zh: '# 天 '
left-upcoming:
  en: Opens in
  zh: 距开始
left-open:
  en: Time left
  zh: 距截止
announcements:
  en: Announcements ({count})
  zh: 公告（{count}）
