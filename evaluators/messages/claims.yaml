unreadable-sheet:
  en: "This spreadsheet cannot be read, which does not change the score. {reason}"
  zh: "无法读取该表格，这不影响成绩。{reason}"
no-tasks-in-sheet:
  en: "This spreadsheet names none of the contest's tasks, so its figures were not read. Row 1 should hold the tasks' names; `jinbang pack` writes that layout."
  zh: "该表格中没有本比赛的任务名，因此未读取其中的数值。第 1 行应填写任务名；`jinbang pack` 可以生成正确的版式。"
no-figures:
  en: "No figure was found where the template has them, so nothing in this spreadsheet was compared. `jinbang pack` writes that layout."
  zh: "在模板规定的位置没有找到数值，因此未核对该表格。`jinbang pack` 可以生成正确的版式。"
not-numbers:
  en: "Cells that should hold a figure but do not were left out: {count}, such as {examples}."
  zh: "有 {count} 个应填写数值的单元格不是数字，已忽略，例如 {examples}。"
