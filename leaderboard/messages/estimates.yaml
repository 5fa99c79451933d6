total:
  en: Estimated total
  zh: 预估总分
total-on-a:
  en: Estimated total on board A
  zh: A 榜预估总分
interval:
  en: "95% interval: {low} to {high}"
  zh: "95% 区间：{low} 至 {high}"
figure:
  en: "about {value} (95% interval: {low} to {high})"
  zh: "约 {value}（95% 区间：{low} 至 {high}）"
total-line:
  en: "Estimated total: {figure}"
  zh: "预估总分：{figure}"
task-line:
  en: "  {task}: {figure}"
  zh: "  {task}：{figure}"
sampled:
  en: "This is an estimate from a random sample of up to {items} items of each slow task. Only the exact score will rank."
  zh: "这是预估值，依据每个耗时任务随机抽取的至多 {items} 道题得出。排名只看最终的准确成绩。"
whole:
  en: "This estimate rests on every item behind the score that you will see. The upload ranks once the other items are scored too."
  zh: "此预估已涵盖你将看到的成绩所依据的全部题目。其余题目评完后，本次提交才会参与排名。"
