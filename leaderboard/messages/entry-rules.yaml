size:
  en: Team size
  zh: 队伍人数
size-between:
  en: A team has {fewest} to {most} people, its captain included.
  zh: 每队 {fewest} 至 {most} 人（含队长）。
size-exactly:
  en: The number of people in a team is {most}, its captain included.
  zh: 每队 {most} 人（含队长）。
size-at-most:
  en: The number of people in a team is at most {most}, its captain included.
  zh: 每队最多 {most} 人（含队长）。
size-at-least:
  en: The number of people in a team is at least {fewest}, its captain included.
  zh: 每队至少 {fewest} 人（含队长）。
wrong-size:
  en: "{rule} You have named {size}. A name that is given twice counts once."
  zh: "{rule}你填写了 {size} 人，重复的姓名只计一次。"
own-contact:
  en: Give an e-mail address or a phone number. Each can register only one team.
  zh: 请填写电子邮箱或电话。每个邮箱和电话只能报名一支队伍。
no-contact:
  en: This contest takes one team for each contact, so give an e-mail address or a whole phone number.
  zh: 本场比赛每个联系方式只能报名一支队伍，请填写电子邮箱或完整的电话号码。
contact-taken:
  en: Another team has given the same “{field}”, and each can register only one. If that team is yours and its token is lost, ask the organiser for a new one.
  zh: 已有队伍填写了相同的“{field}”，每个联系方式只能报名一支队伍。如果那是你的队伍而令牌已丢失，请向主办方申请新令牌。
real:
  en: Real teams
  zh: 真实参赛
real-rule:
  en: The organiser may remove made-up teams. To find them, the site keeps a hash of the network address of each registration and upload.
  zh: 主办方可以移除虚假队伍。为此，本站会保存每次报名和提交的网络地址的散列值。
