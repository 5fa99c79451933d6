used-up:
  en: 'You have used every submission that a team has in this contest ({limit}). Checking a file is always free.'
  zh: '本比赛每队共 {limit} 次提交机会，已全部用完。检查文件不占用次数。'
total-left:
  en: Tries left in all
  zh: 总剩余次数
left-in-all:
  en: 'Submissions left in this contest: {count}.'
  zh: '本比赛总共还可提交 {count} 次。'
rule-total:
  en: '{limit} a team in the whole contest. A check, a rejected file and a failure on our side use none.'
  zh: 每队在整个比赛中共 {limit} 次。检查文件、文件被拒和平台故障均不占用次数。
rule-both:
  en: '{daily} a team each calendar day ({zone}), and at most {limit} in the whole contest. A check, a rejected file and a failure on our side use none.'
  zh: 每队每个自然日 {daily} 次（{zone}），整个比赛合计至多 {limit} 次。检查文件、文件被拒和平台故障均不占用次数。
