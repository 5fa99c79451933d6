reason-required:
  en: Give a reason. The team will see it.
  zh: 请填写理由，队伍会看到这条理由。
did-not-advance:
  en: “{team}” no longer advances from the earlier round. Change its standing there.
  zh: “{team}”已不在上一轮的晋级名单中，请在上一轮比赛中调整。
in-the-future:
  en: The time of arrival, {time}, is in the future. Give the date and the time of day.
  zh: 收到时间 {time} 还没有到。请填写准确的日期和时刻。
empty-announcement:
  en: Write the announcement in at least one language.
  zh: 请至少用一种语言填写公告内容。
no-announcement:
  en: There is no such announcement.
  zh: 没有这条公告。
no-proposal:
  en: No change is proposed.
  zh: 目前没有待应用的修改。
proposal-changed:
  en: The proposal has changed since you looked at it. Look again before you apply it.
  zh: 待应用的修改在你查看之后又有变动，请重新查看后再应用。
no-change:
  en: That would change nothing.
  zh: 没有任何改动。
changed-meanwhile:
  en: The contest changed while this was being saved, so nothing was done. Try again.
  zh: 保存期间比赛发生了变化，本次操作未执行，请重试。
bad-id:
  en: “{id}” cannot be a contest's id. Use up to 64 letters, digits, - and _.
  zh: “{id}”不能作为比赛 id。请使用不超过 64 个字母、数字、- 或 _。
follows-nothing:
  en: There is no contest “{contest}” for this one to follow.{hint}
  zh: 没有可承接的比赛“{contest}”。{hint}
no-key-files:
  en: Add the key files, and ask for 0 or more practice items.
  zh: 请添加答案文件，练习题数量不能小于 0。
item-moved:
  en: "Item {id} would move from the task {before} to {after}, and lose the answers already uploaded. Keep it where it is, or withdraw it. To rename a task, change its title."
  zh: "题目 {id} 将从任务 {before} 移到 {after}，已提交的答案会因此丢失。请保留原任务或撤回该题；如需给任务改名，请修改其 title。"
preset-is-fixed:
  en: A contest keeps the preset that it was made from. Change the settings themselves.
  zh: 比赛创建后不能更换预设，请直接修改各项设置。
