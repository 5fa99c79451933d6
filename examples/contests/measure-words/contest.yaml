# Two phases and two tracks. This file is the first phase, and phases/b/ is the second.
title: {en: "Measure words (demo)", zh: 量词搭配（演示）}
description:
  en: Two phases and two tracks, with one registration. The items are model-written, and the teams are simulated.
  zh: 两个阶段、两个赛道，只需报名一次。题目由模型编写，榜上的队伍为模拟队伍。
phase_title: {en: Board A, zh: A 榜}
opens: 2025-03-01
deadline: 2025-04-30
gives_awards: false
daily_limit: 5
upload: {format: jsonl, name: "{team}.jsonl"}
tracks:
  closed:
    title: {en: Closed track, zh: 封闭赛道}
    description: {en: Train on the given data alone., zh: 只能使用主办方提供的数据训练。}
    awards: {counts: [1, 2]}
  open:
    title: {en: Open track, zh: 开放赛道}
    description: {en: Any model and any data., zh: 模型和数据不限。}
    awards: {counts: [1, 1]}
hand_ins:
  report:
    title: {en: Technical report, zh: 技术报告}
    description: {en: Two pages on how your system works., zh: 用两页篇幅说明系统的做法。}
    owed_by: ranked
    required_for: award
milestones:
  - {date: 2025-02-15, title: {en: Training data published, zh: 发布训练数据}}
tasks:
  choice:
    title: {en: Choose the measure word, zh: 选择量词}
    kind: single_choice
    metrics: [credit]
    instruction: 请为空格＿选择最恰当的量词，只回答选项字母。
