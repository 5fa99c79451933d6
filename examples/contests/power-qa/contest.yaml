preset: power-qa
title: {en: Power QA (demo), zh: 电力问答（演示）}
description:
  en: Single-choice, multiple-choice and free-answer questions on electric power. The items are model-written, not the official set, and the teams are simulated.
  zh: 电力领域的单选题、多选题和问答题。题目由模型编写，并非官方题库；榜上的队伍为模拟队伍。
