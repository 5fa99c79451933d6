level:
  en: "{a} and {b} are level."
  zh: "{a} 与 {b} 得分相同。"
maybe-ahead:
  en: "{leader} is ahead of {other} by {lead}; this could be chance."
  zh: "{leader} 领先 {other} {lead} 分，但这一差距可能出于偶然。"
clearly-ahead:
  en: "{leader} is ahead of {other} by {lead}; this is unlikely to be chance."
  zh: "{leader} 领先 {other} {lead} 分，这一差距不太可能出于偶然。"
doubtful-key:
  en: Of the {strong} strongest teams, {agreeing} answered {rival} and {keeping} gave the key's {key}. Check the key.
  zh: 最强的 {strong} 支队伍中，{agreeing} 支回答“{rival}”，{keeping} 支与参考答案“{key}”一致。建议核对本题答案。
shared-errors:
  en: Of the {both} items that both teams got wrong, {identical} have the same answer; chance would give about {expected}. This is a lead, not a verdict, since the same model or public code has the same effect.
  zh: 两队都答错的 {both} 道题中，有 {identical} 道答案相同，而偶然情况下约为 {expected} 道。这只是线索，不是结论：使用相同的模型或公开代码也会如此。
no-intervals:
  en: A figure that ranks is given only for a whole board or submission, so there are no intervals and no test of a difference.
  zh: 有一项参与排名的指标只针对整个榜单或整份提交给出，因此没有置信区间，也无法检验差距。
