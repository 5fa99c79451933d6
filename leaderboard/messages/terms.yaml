board:
  en: Board {board}
  zh: '{board} 榜'
only-board:
  en: Board
  zh: 榜单
profile-official:
  en: Official
  zh: 官方口径
profile-corrected:
  en: Corrected
  zh: 修正口径
simulated:
  en: simulated
  zh: 模拟
simulated-hint:
  en: A simulated team, not a real entrant
  zh: 模拟队伍，并非真实参赛队
baseline:
  en: baseline
  zh: 基线
baseline-hint:
  en: Entered by the organiser for reference, and never ranked
  zh: 由主办方提供，仅供参考，不参与排名
metric-acc:
  en: Accuracy
  zh: 准确率
metric-weighted_f1:
  en: Weighted F1
  zh: 加权 F1
metric-macro_f1:
  en: Macro F1
  zh: 宏平均 F1
metric-mcc:
  en: MCC
  zh: MCC
metric-credit:
  en: Credit
  zh: 得分率
metric-entity_f1:
  en: Entity F1
  zh: 实体 F1
metric-em:
  en: Exact match
  zh: 完全匹配
metric-rouge_l:
  en: ROUGE-L
  zh: ROUGE-L
metric-bertscore_f1:
  en: BERTScore
  zh: BERTScore
metric-bartscore:
  en: BARTScore
  zh: BARTScore
