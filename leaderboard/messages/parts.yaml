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
reviewer:
  en: Reviewer
  zh: 评审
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
