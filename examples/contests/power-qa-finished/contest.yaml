preset: power-qa
title: {en: "Power QA, finished round (demo)", zh: 电力问答·已结束的一轮（演示）}
description:
  en: A round that is over, so board B and every item are open. The items are model-written, not the official set, and the teams are simulated.
  zh: 已经结束的一轮比赛，B 榜和全部题目均已公开。题目由模型编写，并非官方题库；榜上的队伍为模拟队伍。
# Small enough for the demo's few teams to show a province standing alone.
awards: {min_pool: 5}
