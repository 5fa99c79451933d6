# For anyone. None of these may say what the scorer did.
failed:
  en: The contest's scorer failed.
  zh: 比赛的评分程序出错。
invalid-answer:
  en: "The contest's scorer refused {where}: {why}"
  zh: "比赛的评分程序不接受{where}：{why}"
the-answer:
  en: "the answer to item {id} of {task}"
  zh: " {task} 第 {id} 题的答案"
the-answers:
  en: "the answers to {task}"
  zh: " {task} 的答案"

# For the organiser.
problem:
  en: "{file} failed {when}: {what}"
  zh: "{file} {when}出错：{what}"
problem-in-task:
  en: "In task {task}, {problem}"
  zh: "任务 {task}：{problem}"
while-loading:
  en: while it was loaded
  zh: 在加载时
while-running:
  en: while it ran
  zh: 在运行时
on-item:
  en: "in {function}, on item {id}"
  zh: "在 {function} 处理第 {id} 题时"
on-board:
  en: "in {function}, on board {board}"
  zh: "在 {function} 处理榜单 {board} 时"
in-combine:
  en: in combine
  zh: 在 combine 中
raised:
  en: "it raised {error}"
  zh: "抛出了 {error}"
died:
  en: "its process ended ({cause})."
  zh: "进程意外结束（{cause}）。"
too-slow:
  en: "it took more than {seconds:g} s. If it needs longer, raise scorer_seconds."
  zh: "用时超过 {seconds:g} 秒。如确需更长时间，请调大 scorer_seconds。"
too-large:
  en: "it used more than {megabytes} MB of memory. If it needs more, raise scorer_memory_mb."
  zh: "占用内存超过 {megabytes} MB。如确需更多内存，请调大 scorer_memory_mb。"
not-a-number:
  en: "it gave {value} for {name}, where a finite number is needed."
  zh: "{name} 的值是 {value}，而这里需要一个有限的数。"
a-number-for-combine:
  en: one of the item's numbers
  zh: 该题的某个数
not-figures:
  en: "it gave {value}, where a dict with the figures {figures} is needed."
  zh: "返回了 {value}，而这里需要一个包含 {figures} 的字典。"
missing-figure:
  en: "it gave no figure named {name}, which contest.yaml lists under metrics. It gave: {given}."
  zh: "没有给出 contest.yaml 的 metrics 中列出的 {name}。实际给出的是：{given}。"
not-a-list:
  en: "it gave {value}. With combine, score_item must give a list of numbers, such as [hits, guesses], and combine gets their sums in the same order."
  zh: "返回了 {value}。定义了 combine 时，score_item 须返回一个数的列表，如 [hits, guesses]，combine 会按相同顺序得到它们的和。"
uneven:
  en: "it gave {count} numbers, but {first} for the first item."
  zh: "返回了 {count} 个数，而第一题返回的是 {first} 个。"
above-full-mark:
  en: "it gave {value:g} for {name}, whose out_of is {out_of:g}. Set out_of to the figure's full mark."
  zh: "{name} 的值是 {value:g}，但其 out_of 是 {out_of:g}。请把 out_of 设为该指标的满分。"
refusal-withheld:
  en: "it raised InvalidAnswer ({why}). The team was not told, since {secret}"
  zh: "抛出了 InvalidAnswer（{why}）。未告知参赛队，因为{secret}"
would-tell-decoys:
  en: decoys never reach this function. Raise it in check_answer, which gets every item.
  zh: 干扰题不会传入此函数。请改在 check_answer 中抛出，它会收到所有题目。
would-tell-split:
  en: it accepted all items together, and a refusal could show which are on this board.
  zh: 它接受了全部题目，而单独拒绝某个榜可能泄露哪些题目属于该榜。

# About contest.yaml and the script's form.
not-named:
  en: "a figure of the organiser's scorer needs `scorer`, such as `scorer: scorer.py`"
  zh: "使用主办方评分程序的指标需要设置 `scorer`，如 `scorer: scorer.py`"
bad-path:
  en: "“{path}” must be a path inside the contest's folder, with / between its parts, such as data/words.txt"
  zh: "“{path}”须是比赛文件夹内的路径，各级之间用 / 分隔，如 data/words.txt"
not-python:
  en: "“{path}” must be a Python file, whose name ends in .py"
  zh: "“{path}”须是以 .py 结尾的 Python 文件"
scorer-syntax:
  en: "This is not valid Python: {reason}."
  zh: "这不是有效的 Python 代码：{reason}。"
scorer-form:
  en: "A scorer must define either score_item(record, answer) or score_board(records, answers), and not both."
  zh: "评分程序须定义 score_item(record, answer) 或 score_board(records, answers)，且只能定义其中一个。"
scorer-combine-unused:
  en: "combine is never called, since this scorer has score_board. It belongs with score_item."
  zh: "此评分程序定义的是 score_board，因此 combine 不会被调用。combine 须与 score_item 搭配使用。"
scorer-decoys:
  en: "Task {task} has decoys, so teams are told of InvalidAnswer only where check_answer(record, answer) raises it, and this scorer has no such function."
  zh: "任务 {task} 含有干扰题，只有 check_answer(record, answer) 抛出的 InvalidAnswer 才会告知参赛队，而此评分程序没有这个函数。"
