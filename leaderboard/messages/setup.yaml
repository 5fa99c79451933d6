not-a-number:
  en: '{field}: “{value}” is not a number.'
  zh: '{field}：“{value}”不是数字。'
not-whole:
  en: '{field} must be a whole number.'
  zh: '{field}必须是整数。'
unset:
  en: As the files say
  zh: 以文件为准
in-language:
  en: '{label} ({language})'
  zh: '{label}（{language}）'
save:
  en: Save the settings
  zh: 保存设置
folder:
  en: The contest as a folder
  zh: 导出比赛文件夹
folder-hint:
  en: The settings, the answers and the split that are in force. Keep it private. It has no page, offered files or other phases; a backup has them all.
  zh: 包含当前生效的设置、标准答案和 A/B 划分，请妥善保管。不含比赛主页、提供的文件和其他阶段；完整内容请用备份。
download-key:
  en: Download with the key
  zh: 下载（含标准答案）
group-schedule:
  en: Dates and quota
  zh: 时间与次数
group-schedule-hint:
  en: A moved deadline is in force as soon as you save.
  zh: 调整截止时间后，保存即生效。
group-about:
  en: Title and description
  zh: 名称与简介
group-about-hint:
  en: If you write one language only, it serves for both.
  zh: 只填一种语言时，两种界面都显示它。
group-scoring:
  en: Scoring
  zh: 评分
group-scoring-hint:
  en: A change that moves scores becomes a proposal, with everything saved along with it, for you to preview and apply.
  zh: 会影响成绩的修改（连同一起保存的其他设置）将成为待应用的方案，可先预览再应用。
group-registration:
  en: Registration
  zh: 报名
group-registration-hint:
  en: Without dates, teams can register until the contest closes.
  zh: 不设时间则在比赛结束前都可以报名。
group-awards:
  en: Awards
  zh: 奖项
group-awards-hint:
  en: The award places are also the shortlist for reproduction.
  zh: 获奖名次同时也是复现审核的入围名单。
group-main:
  en: Main settings
  zh: 主要设置
group-main-hint:
  en: Registration, scoring and awards can be changed in Settings afterwards. Times are in Asia/Shanghai, unless contest.yaml names another zone.
  zh: 报名、评分和奖项可在创建后到“设置”中修改。时间按北京时间计，除非 contest.yaml 另行指定时区。
title:
  en: Title
  zh: 名称
description:
  en: Description
  zh: 简介
opens:
  en: Opens
  zh: 开始时间
opens-hint:
  en: 'Blank: open now.'
  zh: 留空表示立即开始。
deadline:
  en: Deadline
  zh: 截止时间
deadline-hint:
  en: 'Blank: open until you close it.'
  zh: 留空表示直到手动结束。
timezone:
  en: Time zone
  zh: 时区
timezone-hint:
  en: For dates and the daily limit, such as Asia/Shanghai.
  zh: 用于日期和每日次数，如 Asia/Shanghai。
daily-limit:
  en: Submissions a day
  zh: 每日提交次数
daily-limit-hint:
  en: 'For each team. Blank: no limit.'
  zh: 按队伍计，留空表示不限。
boards:
  en: Boards
  zh: 榜单
boards-1:
  en: One
  zh: 单榜
boards-2:
  en: 'Two: A is live, B is sealed'
  zh: 双榜：A 榜实时，B 榜封存
selection:
  en: Submission that counts
  zh: 计分的提交
selection-best:
  en: The best
  zh: 最好的一次
selection-last:
  en: The last
  zh: 最后一次
answers:
  en: Answer key
  zh: 标准答案
answers-hidden:
  en: Hidden
  zh: 保密
answers-public:
  en: Public on the live board
  zh: 实时榜的答案公开
profile:
  en: Ranking profile
  zh: 排名口径
profile-official:
  en: Official
  zh: 官方口径
profile-corrected:
  en: Corrected
  zh: 修正口径
total:
  en: Total
  zh: 总分算法
total-mean:
  en: Mean of the tasks
  zh: 各任务取平均
total-points:
  en: Points for each item
  zh: 按每题分值累计
points:
  en: Points an item
  zh: 每题分值
allowed-models:
  en: Allowed models
  zh: 允许的模型
allowed-models-hint:
  en: 'One a line. Blank: any.'
  zh: 每行一个，留空表示不限。
registration-opens:
  en: Registration opens
  zh: 报名开始
registration-closes:
  en: Registration closes
  zh: 报名截止
registration-required:
  en: Required details
  zh: 必填信息
registration-approval:
  en: The organiser approves each team
  zh: 每支队伍须经主办方审核
registration-agreement:
  en: Data agreement
  zh: 数据使用协议
registration-agreement-hint:
  en: Teams accept it before they get the questions, and again if it changes.
  zh: 队伍须先同意才能获取题目；修改后需重新同意。
levels:
  en: Size of each prize level
  zh: 各等奖名额
levels-counts:
  en: A number of teams
  zh: 按队伍数
levels-shares:
  en: A percentage of the pool, rounded up
  zh: 按赛区队伍的百分比（向上取整）
awards-counts:
  en: Teams at each prize level
  zh: 各等奖队伍数
awards-shares:
  en: Share at each prize level
  zh: 各等奖比例
awards-by-province:
  en: Judge each province apart
  zh: 按省份分赛区评奖
awards-min-pool:
  en: Teams for a province to stand alone
  zh: 单独成赛区所需队伍数
awards-min-pool-hint:
  en: Smaller provinces share one pool.
  zh: 不足此数的省份合并为一个赛区。
awards-advance:
  en: Who advances
  zh: 晋级范围
awards-advance-0:
  en: Nobody
  zh: 不设晋级
awards-advance-1:
  en: First prizes
  zh: 一等奖
awards-advance-2:
  en: First and second prizes
  zh: 一、二等奖
awards-advance-3:
  en: All prize winners
  zh: 所有获奖队伍
awards-defence-weight:
  en: Weight of the defence mark (%)
  zh: 答辩分权重（%）
new-hint:
  en: You see the tasks, the split and the rules before anything is created.
  zh: 创建之前可以预览任务、题目划分和规则。
preset:
  en: Preset
  zh: 预设
own-yaml:
  en: My own contest.yaml
  zh: 自己的 contest.yaml
own-yaml-hint:
  en: Settings that you leave blank below stay as the file has them.
  zh: 下面留空的设置以文件中的为准。
keys:
  en: Key files
  zh: 答案文件
keys-hint:
  en: 'Questions with their answers, as JSON, CSV or xlsx: {names}. A task without a file is left out.'
  zh: 含答案的题目文件（JSON、CSV 或 xlsx）：{names}。缺少文件的任务将被略去。
id:
  en: Contest id
  zh: 比赛 id
id-hint:
  en: 'It stands in links and cannot change: letters, digits, - and _.'
  zh: 用于链接，创建后不可修改；可用字母、数字、- 和 _。
practice:
  en: Practice items a task
  zh: 每个任务的练习题数
practice-hint:
  en: Set aside at random, with their answers shown. They count for no board.
  zh: 随机抽出并公开答案，不计入任何榜单。
follows:
  en: Final of
  zh: 承接的比赛
follows-none:
  en: 'None: teams register'
  zh: 无，队伍自行报名
follows-hint:
  en: A final admits that round's advancing teams once they pass reproduction.
  zh: 总决赛会自动接收该轮中晋级且通过复现的队伍。
preview:
  en: Preview
  zh: 预览
preview-hint:
  en: Nothing is created yet. Items that the key gives no board are dealt at random on creation.
  zh: 比赛尚未创建。未指定榜单的题目将在创建时随机分配。
rules-preview:
  en: The rules, as teams will read them
  zh: 队伍将看到的规则
first-item:
  en: First item
  zh: 第一题
create:
  en: Create the contest
  zh: 创建比赛
back:
  en: Go back
  zh: 返回修改
created:
  en: The contest is created.
  zh: 比赛已创建。
refused:
  en: The contest cannot be made yet
  zh: 暂时无法创建比赛
refused-hint:
  en: Mend these and preview again. Choose a file again after you change it.
  zh: 请修正以下问题后重新预览。文件修改后需要重新选择。
of-one:
  en: '{setting}: {owner}'
  zh: '{setting}：{owner}'
metric-of:
  en: '{task} · {metric}'
  zh: '{task} · {metric}'
weight:
  en: Weight
  zh: 权重
group-weights:
  en: Weights
  zh: 权重
group-weights-hint:
  en: Each counts against the others in its group or task. With a weight of 0, it is shown and does not rank.
  zh: 权重在同一分组或同一任务内相互比较。权重为 0 时只显示，不计入排名。
group-upload:
  en: The upload
  zh: 提交格式
group-upload-hint:
  en: The Rules and Submit tabs show entrants an example in this form. Uploads that are already accepted stay as they were read.
  zh: “规则”和“提交”页会按此格式向参赛者显示示例。已接收的提交不受影响。
upload-format:
  en: Format
  zh: 文件格式
upload-format-zip:
  en: A zip, with a file a task
  zh: zip 压缩包，每项任务一个文件
upload-format-jsonl:
  en: One JSON Lines file
  zh: 单个 JSON Lines 文件
upload-format-json:
  en: One JSON file
  zh: 单个 JSON 文件
upload-format-csv:
  en: One CSV file
  zh: 单个 CSV 文件
upload-format-text:
  en: One text file
  zh: 单个文本文件
upload-layout:
  en: Layout
  zh: 组织方式
upload-layout-rows:
  en: A row an answer
  zh: 每条答案一行
upload-layout-by-id:
  en: An object, by id
  zh: 以题号为键的对象
upload-layout-by-task:
  en: An object, by task and then id
  zh: 先按任务、再按题号的对象
upload-name:
  en: Name of the upload
  zh: 提交文件名
upload-name-hint:
  en: '{{team}} stands for the team''s name. Blank: that name alone.'
  zh: '{{team}} 代表队名。留空表示只用队名。'
upload-file:
  en: File in the zip
  zh: 压缩包内的文件名
upload-task-field:
  en: Field that names the task
  zh: 任务字段
upload-task-field-hint:
  en: For one file, where ids restart in each task.
  zh: 用于单个文件且各任务题号重复的情况。
upload-join:
  en: Rows are matched
  zh: 答案与题目的对应方式
upload-join-id:
  en: By id
  zh: 按题号
upload-join-text:
  en: By the item's text
  zh: 按题目原文
upload-join-line:
  en: By line
  zh: 按行序
upload-id-field:
  en: Id field
  zh: 题号字段
upload-id-field-hint:
  en: 'Blank: as in the key.'
  zh: 留空表示与答案文件相同。
upload-text-field:
  en: Text field
  zh: 原文字段
upload-text-field-hint:
  en: 'For rows that are matched by text. Blank: the first input.'
  zh: 用于按原文对应的情况。留空表示第一个输入字段。
upload-answer-field:
  en: Answer field
  zh: 答案字段
upload-answer-field-hint:
  en: 'Blank: as in the key.'
  zh: 留空表示与答案文件相同。
upload-unknown-ids:
  en: An unknown item
  zh: 未知题目
upload-unknown-ids-refuse:
  en: Rejects the file
  zh: 拒收文件
upload-unknown-ids-ignore:
  en: Is ignored
  zh: 忽略
upload-repeats:
  en: Two answers to one item
  zh: 同一题有多个答案
upload-repeats-refuse:
  en: Reject the file
  zh: 拒收文件
upload-repeats-first:
  en: The first counts
  zh: 以第一个为准
upload-repeats-last:
  en: The last counts
  zh: 以最后一个为准
upload-missing:
  en: A missing item
  zh: 缺少的题目
upload-missing-wrong:
  en: Counts as an empty answer
  zh: 按空答案评分
upload-missing-refuse:
  en: Rejects the file
  zh: 拒收文件
upload-columns:
  en: Columns
  zh: 列名
upload-columns-hint:
  en: For a table with no header, one a line.
  zh: 用于没有表头的表格，每行一个。
upload-spreadsheets:
  en: Ask for metrics.xlsx and metrics_Avg.xlsx too
  zh: 同时要求提交 metrics.xlsx 和 metrics_Avg.xlsx
total-limit:
  en: Submissions in all
  zh: 总提交次数
total-limit-hint:
  en: 'For each team, over the whole contest. Blank: no limit.'
  zh: 按队伍计，整个比赛期间累计，留空表示不限。
group-feedback:
  en: Live scores
  zh: 实时成绩
group-feedback-hint:
  en: Exact scores of many uploads give hidden answers away. Once the contest closes, the live board is shown in full.
  zh: 大量提交的精确成绩会泄露保密的答案。比赛结束后，实时榜将完整显示。
feedback:
  en: A score says
  zh: 成绩显示方式
feedback-full:
  en: Everything
  zh: 全部显示
feedback-rounded:
  en: A rounded total
  zh: 只显示取整后的总分
feedback-none:
  en: Nothing until the close
  zh: 结束前不显示
feedback-step:
  en: Round to a multiple of
  zh: 取整步长
feedback-step-hint:
  en: Only for a rounded total.
  zh: 仅在显示取整总分时生效。
registration-min-size:
  en: Fewest people in a team
  zh: 队伍最少人数
registration-min-size-hint:
  en: With the captain.
  zh: 含队长。
registration-max-size:
  en: Most people in a team
  zh: 队伍最多人数
registration-unique-contact:
  en: One team for each e-mail address and phone number
  zh: 每个邮箱和手机号只能注册一支队伍
reproduction-tolerance:
  en: Tolerance of a reproduction
  zh: 复现容差
reproduction-tolerance-hint:
  en: In points of the total, on the items that the rerun covers.
  zh: 以总分计，只比较复现覆盖的题目。
phase-title:
  en: Phase's title
  zh: 阶段名称
gives-awards:
  en: This phase gives awards
  zh: 本阶段评奖
milestones:
  en: Other dates
  zh: 其他日期
milestones-hint:
  en: "For the timeline, one a line, such as: 2027-08-12 Workshop | 研讨会"
  zh: 显示在时间线上，每行一个，如：2027-08-12 Workshop | 研讨会
opens-required-hint:
  en: Its questions are sealed until then.
  zh: 题目在此之前保密。
as-in-settings:
  en: "Blank: as in Settings."
  zh: 留空表示沿用“设置”中的值。
hand-in-title:
  en: Title
  zh: 名称
hand-in-description:
  en: Description
  zh: 说明
hand-in-description-hint:
  en: For a confirmation, what the team confirms.
  zh: 如果只需确认，请在此写明要确认的内容。
hand-in-takes:
  en: The team gives
  zh: 提交形式
hand-in-takes-file:
  en: A file
  zh: 文件
hand-in-takes-link:
  en: A link
  zh: 链接
hand-in-takes-file-or-link:
  en: A file or a link
  zh: 文件或链接
hand-in-takes-confirmation:
  en: A confirmation
  zh: 只需确认
hand-in-owed-by:
  en: Owed by
  zh: 谁须提交
hand-in-owed-by-all:
  en: Every team
  zh: 所有队伍
hand-in-owed-by-ranked:
  en: Teams with an upload that counts
  zh: 有有效成绩的队伍
hand-in-owed-by-awarded:
  en: Teams in an award's place
  zh: 获奖队伍
hand-in-due:
  en: Due
  zh: 截止时间
hand-in-due-hint:
  en: What comes later is taken, and marked late.
  zh: 逾期送达的材料仍会接收，并标为逾期。
hand-in-required-for:
  en: Required for
  zh: 作为前提
hand-in-required-for-nothing:
  en: Nothing
  zh: 不作为前提
hand-in-required-for-data:
  en: The data
  zh: 获取数据
hand-in-required-for-award:
  en: An award, and advancing
  zh: 确认奖项和晋级
