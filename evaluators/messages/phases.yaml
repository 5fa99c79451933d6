bad-name:
  en: “{name}” cannot be a name. Use up to 64 letters, digits, hyphens and underscores.
  zh: “{name}”不能用作名称。请使用不超过 64 个字母、汉字、数字、连字符或下划线。
shared-setting:
  en: "{field} holds for the whole contest. Set it in the first phase."
  zh: "{field} 对整场比赛有效，请在第一阶段中设置。"
no-opening:
  en: A later phase needs a time at which it opens (opens). Its questions are sealed until then.
  zh: 后续阶段必须设置开始时间（opens），题目在此之前保密。
data-comes-first:
  en: An item that is required for the data must be owed by all teams, since none can upload without the data.
  zh: 作为获取数据前提的材料必须由所有队伍提交，因为没有数据就无法提交答案。
nothing-to-drop:
  en: "There is no “{name}” to drop. To add it with no settings of its own, write {name}: {{}}"
  zh: "没有可移除的“{name}”。如需添加且不另作设置，请写成 {name}: {{}}"
