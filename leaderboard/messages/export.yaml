bad-form:
  en: "A board cannot be saved as “{form}”. Allowed: csv, xlsx."
  zh: 无法将榜单保存为“{form}”。可选：csv、xlsx。
rank: {en: Rank, zh: 名次}
team: {en: Team, zh: 队伍}
kind: {en: Kind, zh: 类别}
model: {en: Model, zh: 模型}
institution: {en: Institution, zh: 单位}
province: {en: Province, zh: 省份}
total: {en: "Total ({profile})", zh: "总分（{profile}）"}
low: {en: 95% interval from, zh: 95% 区间下限}
high: {en: 95% interval to, zh: 95% 区间上限}
best-rank: {en: Best supported rank, zh: 可能的最好名次}
worst-rank: {en: Worst supported rank, zh: 可能的最差名次}
submitted: {en: "Submitted ({zone})", zh: "提交时间（{zone}）"}
entrant: {en: entrant, zh: 参赛队}
simulated: {en: simulated, zh: 模拟队伍}
baseline: {en: baseline, zh: 基线}
status: {en: Status, zh: 状态}
captain: {en: Captain, zh: 队长}
members: {en: Members, zh: 队员}
email: {en: E-mail, zh: 电子邮箱}
phone: {en: Phone, zh: 电话}
unranked:
  en: '{title} (does not rank)'
  zh: '{title}（不计入排名）'
unmarked:
  en: Awaiting marks
  zh: 等待评审
rounded:
  en: 'Total, rounded to the nearest {step}'
  zh: '总分（取整到 {step}）'
