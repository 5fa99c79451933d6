title: {en: "ZhengMing: Chinese literary language understanding", zh: 争鸣：中国文学语言理解评测}
description:
  en: Seven tasks on classical and modern Chinese literature, from criticism to translation.
  zh: 七项任务，涵盖古代与现代中国文学，从文学批评到文言文翻译。
profiles: [corrected, official]
profile: corrected
total: mean
selection: last
upload: {format: zip, name: "{team}result.zip", spreadsheets: true}
awards: {counts: [1, 2, 3]}
tasks:
  CritBias:
    title: {en: Criticism stance, zh: 现代文学批评倾向}
    kind: label
    metrics: [acc, weighted_f1, macro_f1, mcc]
    aliases: [ZM_critbias]
    official_size: 141
    instruction: 判断下面这段文学评论的态度，只回答“积极”“中性”或“消极”。
  CritPred:
    title: {en: Reviewed work, zh: 现代文学批评挖掘}
    kind: text
    metrics: [em]
    aliases: [ZM_critpred]
    official_size: 829
    instruction: 下面这段文字评论的是哪一部作品？只回答作品名，并加上书名号。
    max_new_tokens: 48
  ACLUE:
    title: {en: Classical knowledge, zh: 古代文学知识理解}
    kind: label
    metrics: [acc, weighted_f1, macro_f1, mcc]
    aliases: [ZM_aclue]
    official_size: 2000
    instruction: 下面是一道古代文学单项选择题，只回答正确选项的字母。
  ReadCom:
    title: {en: Reading comprehension, zh: 文学阅读理解}
    kind: text
    metrics: [em]
    aliases: [ZM_readcom]
    official_size: 2000
    instruction: 阅读下文，写出 XXXXX 处缺少的词语，只回答这个词语。
    max_new_tokens: 24
  LitNRE:
    title: {en: Named entities, zh: 文学命名实体识别}
    kind: entities
    metrics: [entity_f1]
    entity_types: [时间, 人物, 机构, 事物, 出版物名, 数量词, 地点]
    aliases: [ZM_litner, 文学语言理解]
    sheet_name: 文学语言理解
    official_size: 2750
    instruction: 找出句中的实体，类型为时间、人物、机构、事物、出版物名、数量词或地点。每个实体写成“名称,类型”，实体之间用空格分隔。
  AuthIDE:
    title: {en: Authorship, zh: 文学作品风格预测}
    kind: label
    metrics: [acc, weighted_f1, macro_f1, mcc]
    aliases: [ZM_authide]
    official_size: 2000
    instruction: 根据文字风格判断下面这段话的作者，只回答作者的姓名。
  ClaTrans:
    title: {en: Classical translation, zh: 文学语言风格转换}
    kind: text
    metrics: [bertscore_f1, bartscore]
    aliases: [ZM_clatrans]
    official_size: 2000
    instruction: 将下面的文言文翻译为现代汉语，只写译文。
    max_new_tokens: 256
baseline:
  name: InternLM2-7B
  note:
    en: Published by the CCL25-Eval organisers for the official test sets; not comparable with other data.
    zh: CCL25-Eval 组织方在官方测试集上公布的结果，与其他数据不可比。
  metrics:
    CritBias: {acc: 0.390, weighted_f1: 0.475, macro_f1: 0.397, mcc: 0.216}
    CritPred: {em: 0.735}
    ACLUE: {acc: 0.475, weighted_f1: 0.467, macro_f1: 0.468, mcc: 0.317}
    ReadCom: {em: 0.019}
    LitNRE: {entity_f1: 0.028}
    AuthIDE: {acc: 0.794, weighted_f1: 0.802, macro_f1: 0.802, mcc: 0.612}
    ClaTrans: {bertscore_f1: 0.700, bartscore: -5.588}
