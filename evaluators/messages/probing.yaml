total-first:
  en: "`total_limit: {total}` is reached no later."
  zh: "`total_limit: {total}` 会先达到（或同时达到）。"
public:
  en: "`feedback: {feedback}` hides only other teams' figures, because of `answers: public`. Each team still sees how its answers on the live board were marked, and can work out its exact score."
  zh: "由于设置了 `answers: public`，`feedback: {feedback}` 只能隐藏其他队伍的成绩。各队仍能看到自己在实时榜题目上的逐题评分，并算出精确得分。"
