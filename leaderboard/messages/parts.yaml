phase:
  en: Phase
  zh: 阶段
track:
  en: Track
  zh: 赛道
choose-track:
  en: "This contest has tracks. Choose one for the upload: {allowed}."
  zh: 本比赛设有赛道，请为本次提交选择一个：{allowed}。
no-track:
  en: "There is no track “{track}”. The tracks are: {allowed}."
  zh: 没有名为“{track}”的赛道。现有赛道：{allowed}。
no-tracks:
  en: This contest has no tracks, so an upload cannot name one.
  zh: 本比赛不设赛道，提交时无需指定赛道。
two-tracks:
  en: The contest's address names the track “{named}”, and the upload “{track}”. Name only one.
  zh: 比赛地址指定了赛道“{named}”，而提交指定了“{track}”。请只指定一个。
first-phase:
  en: First phase
  zh: 第一阶段
unseals:
  en: This opens the phase's questions to the teams at once. That cannot be taken back.
  zh: 此操作会立即向各队公开本阶段的题目，且无法撤回。
follows-own-phase:
  en: A contest cannot follow one of its own phases.
  zh: 比赛不能以自己的某个阶段作为上一轮。
serve-the-whole:
  en: This folder is a later phase. Name its contest's folder, {folder}, which brings all phases.
  zh: 该文件夹是后续阶段。请改为指定所属比赛的文件夹 {folder}，其中包含全部阶段。
phases:
  en: Phases
  zh: 阶段
tracks:
  en: Tracks
  zh: 赛道
too-many:
  en: A contest can have at most {most} phases.
  zh: 一场比赛最多可设 {most} 个阶段。
known-questions:
  en: "{count} of this phase's {total} questions are in another phase too. They are no secret once that one opens, and nor are their answers once it is released."
  zh: 本阶段的 {total} 道题中有 {count} 道也出现在其他阶段。那个阶段开始后这些题目即不再保密，公开题目后其答案也不再保密。
phases-hint:
  en: A later phase, such as board B, is a new test set for the same teams. It has its own window, quota and selection, and its questions are sealed until it opens. Choose a phase above to change its settings or its key.
  zh: 后续阶段（如 B 榜）是面向同一批队伍的新测试集，有自己的起止时间、提交次数和取分方式，题目在开始前保密。在页面上方选择阶段后，即可修改其设置或答案。
phases-rule:
  en: One registration and one token serve every phase. Each has its own questions, board and quota, and its questions are sealed until it opens. The rest of this page is about the phase that is chosen above.
  zh: 报名一次、一个令牌即可参加所有阶段。各阶段有各自的题目、榜单和提交次数，题目在开始前保密。本页其余内容针对上方所选的阶段。
several-give-awards:
  en: More than one phase gives awards. If only the last should, take them from the others.
  zh: 目前有多个阶段评奖。如果只应由最后一个阶段评奖，请取消其他阶段的评奖。
short-name:
  en: Short name
  zh: 简称
phase-name-hint:
  en: For links and commands, such as b. It cannot be changed.
  zh: 用于链接和命令，如 b。创建后不可修改。
track-name-hint:
  en: For links and commands, such as open. It cannot be changed.
  zh: 用于链接和命令，如 open。创建后不可修改。
keys-hint:
  en: The phase's questions with their answers, in the same form as the first phase's. Where there are several files, give them the same names too.
  zh: 本阶段的题目及答案，格式与第一阶段相同。如有多个文件，文件名也须与第一阶段相同。
yaml-hint:
  en: Optional. Any other settings in which this phase differs from the first, such as its tasks.
  zh: 可选。本阶段与第一阶段不同的其他设置，如任务。
tracks-hint:
  en: Tracks share the questions and the dates. A team registers once and chooses a track with each upload, and each track has its own board, quota and prizes.
  zh: 各赛道共用题目和赛程。队伍只需报名一次，每次提交时选择赛道；各赛道有各自的榜单、提交次数和奖项。
tracks-of-phase-hint:
  en: Of the phase that is chosen above. They share its questions and dates, and each has its own board, quota and prizes. A new phase begins with the first phase's tracks.
  zh: 以下是上方所选阶段的赛道。它们共用该阶段的题目和赛程，各有榜单、提交次数和奖项。新增阶段会沿用第一阶段的赛道。
tracks-rule:
  en: Choose a track with each upload. It counts on that track's board alone and uses one of that track's tries. A team may enter several tracks.
  zh: 每次提交须选择一个赛道。该提交只计入所选赛道的榜单，只占用该赛道的次数。一支队伍可以参加多个赛道。
add-track:
  en: Add a track
  zh: 添加赛道
change-track:
  en: Change the track
  zh: 修改赛道
track-hint:
  en: A limit, a list of models or prizes that you leave blank are as in Settings. Uploads from before there were tracks count on the first.
  zh: 次数、模型或奖项留空时，沿用“设置”中的值。设立赛道之前的提交计入第一个赛道。
track-exists:
  en: There is a track “{track}” already.
  zh: 赛道“{track}”已存在。
choose:
  en: Choose a track…
  zh: 请选择赛道…
choose-first:
  en: Choose a track before you submit.
  zh: 提交前请先选择赛道。
shown-track:
  en: The ranks below are those of the track “{track}”. Before the change is applied, you are shown what moves on every track.
  zh: 以下名次属于赛道“{track}”。应用修改之前，会向你显示所有赛道的变动。
shared-settings:
  en: The title, the registration and the other dates hold for the whole contest. Choose the first phase above to change them.
  zh: 名称、报名和其他日期对整场比赛有效。如需修改，请在上方选择第一阶段。
tracks-come-first:
  en: Where a track has a limit, models or prizes of its own, those hold on it. See “Phases and tracks”.
  zh: 若赛道另设了提交次数、模型或奖项，则以赛道的设置为准。见“阶段与赛道”。
bad-milestone:
  en: "“{line}” is not a date and a title. Write for instance: 2027-08-12 Workshop | 研讨会"
  zh: “{line}”不是“日期 + 名称”的格式。请写成：2027-08-12 Workshop | 研讨会
phases-help:
  en: List a contest's phases. A phase's id stands in any command where a contest's does.
  zh: 列出比赛的各个阶段。任何命令中都可以用阶段的 id 代替比赛的 id。
tracks-help:
  en: List a contest's tracks. Change them with `settings`, as in tracks.open.daily_limit=3.
  zh: 列出比赛的赛道。可用 `settings` 修改，如 tracks.open.daily_limit=3。
add-phase-help:
  en: Add a later phase from its key. It needs --set opens=DATE; its other settings are the first phase's unless you give them.
  zh: 用答案文件添加后续阶段。必须给出 --set opens=日期；其余设置未给出时沿用第一阶段。
track-help:
  en: The track that the upload is for, where the contest has tracks.
  zh: 本次提交所属的赛道（比赛设有赛道时）。
other-phases:
  en: "The contest has other phases, each with questions of its own. Name one in place of the contest once it opens: {phases}."
  zh: 本比赛还有其他阶段，各有自己的题目。阶段开始后，用其 id 代替比赛的 id 即可：{phases}。
name-a-track:
  en: "In place of TRACK, write one of: {tracks}."
  zh: 请把 TRACK 换成以下之一：{tracks}。
in-file:
  en: "{file}: {problem}"
  zh: "{file}：{problem}"
one-page:
  en: "{file} is not shown. A contest has one page for all its phases, at the top of its folder."
  zh: "{file} 不会显示。一场比赛的所有阶段共用一个主页，应放在比赛文件夹的最外层。"
phase-added:
  en: Added the phase {phase}.
  zh: 已添加阶段 {phase}。
window:
  en: "Dates"
  zh: "起止时间"
quota:
  en: "Submissions"
  zh: "提交次数"
gives-awards:
  en: "Gives awards"
  zh: "评奖"
no-awards:
  en: "No awards"
  zh: "不评奖"
a-day:
  en: "{count} a day"
  zh: "每日 {count} 次"
in-all:
  en: "{count} in all"
  zh: "共 {count} 次"
no-limit:
  en: "Any number of submissions"
  zh: "不限提交次数"
edit:
  en: "Edit"
  zh: "修改"
not-open:
  en: This phase has not opened yet. Files for it can be checked and submitted once it does.
  zh: 本阶段尚未开始，开始后才能检查和提交文件。
folder-gone:
  en: "{phase} is no longer in its contest's folder, but the site keeps it, and opens it on its date. To withdraw it, run `jinbang admin hide {phase}`."
  zh: "比赛文件夹中已没有 {phase}，但站点仍保留该阶段，并会按时开始。如需撤下，请运行 `jinbang admin hide {phase}`。"
in-phase:
  en: in this phase
  zh: 本阶段
on-track:
  en: on this track
  zh: 本赛道
on-track-of-phase:
  en: on this track of this phase
  zh: 本阶段本赛道
rule-total:
  en: "{limit} a team {where}. A check, a rejected file and a failure on our side use none."
  zh: "{where}每队共 {limit} 次。检查文件、文件被拒和平台故障均不占用次数。"
rule-both:
  en: "{daily} a team each calendar day ({zone}), and at most {limit} in all, {where}. A check, a rejected file and a failure on our side use none."
  zh: "{where}每队每个自然日 {daily} 次（{zone}），合计至多 {limit} 次。检查文件、文件被拒和平台故障均不占用次数。"
left-in-all:
  en: "Submissions left in all for {part}: {count}."
  zh: "{part} 总共还可提交 {count} 次。"
opens-at:
  en: This phase opens at {opens}.
  zh: 本阶段将于 {opens} 开始。
