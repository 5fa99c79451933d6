preset: zhengming
title: {en: ZhengMing (demo), zh: 争鸣（演示）}
description:
  en: Seven tasks on Chinese literature. The items are model-written, not the official test sets, and the teams are simulated.
  zh: 七项中国文学任务。题目由模型编写，并非官方测试集；榜上的队伍为模拟队伍。
boards: 2
answers: public
