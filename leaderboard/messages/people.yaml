role: {en: Role, zh: 角色}
role-organiser: {en: Organiser, zh: 主办方}
role-reviewer: {en: Reviewer, zh: 评审}
about-organiser:
  en: Runs this contest in all its phases and tracks, and sees its answer key. Sees no more of other contests than a visitor does.
  zh: 管理本比赛的全部阶段和赛道，可查看标准答案。对其他比赛只有访客的权限。
about-reviewer:
  en: Deals with hand-ins and, once a phase has closed, sees its shortlist and records verdicts and defence marks. Never sees the key, the items or the uploads.
  zh: 审核材料；阶段截止后可查看入围名单，记录复现结论和答辩分。始终看不到标准答案、题目和提交的文件。
name: {en: Name, zh: 姓名}
name-hint:
  en: It signs the audit log, and its holder cannot change it.
  zh: 操作日志以此署名，持有人无法更改。
given: {en: Given, zh: 发放时间}
holders: {en: Organisers and reviewers, zh: 主办方与评审}
holders-hint:
  en: Each has a token for this contest alone. Your own token opens every contest, so keep it to yourself.
  zh: 每人持有一个仅适用于本比赛的令牌。你自己的令牌可以打开所有比赛，请勿交给他人。
nobody:
  en: Nobody has a token for this contest but you.
  zh: 除你之外，还没有人持有本比赛的令牌。
revoked: {en: "Revoked tokens ({count})", zh: "已撤销的令牌（{count}）"}
revoked-at: {en: Revoked, zh: 撤销时间}
token-for: {en: "The token for {name}", zh: "{name} 的令牌"}
token-hint:
  en: Send it to them privately. They choose Sign in on any page, or set JINBANG_ADMIN_TOKEN.
  zh: 请私下发给本人。对方可在任意页面点击“登录”，或将它设为环境变量 JINBANG_ADMIN_TOKEN。
token-once:
  en: It is shown only this once. If it is lost, revoke it and give another.
  zh: 令牌只显示这一次。如果丢失，请撤销后重新发放。
no-name:
  en: Give the name of the person who will hold the token.
  zh: 请填写令牌持有人的姓名。
name-reserved:
  en: The audit log uses “{name}” for itself. Give the person's own name.
  zh: “{name}”是操作日志的内置署名，请填写持有人本人的姓名。
name-taken:
  en: “{name}” already has a token for this contest. Revoke it first, or choose another name.
  zh: “{name}”已持有本比赛的令牌。请先撤销，或换一个名字。
bad-role:
  en: "“{role}” is not a role. Allowed: organiser, reviewer."
  zh: 没有“{role}”这个角色。可选：organiser（主办方）、reviewer（评审）。
too-many:
  en: A contest can have {most} tokens at most. Revoke one first.
  zh: 一场比赛最多发放 {most} 个令牌，请先撤销一个。
no-holder:
  en: Nobody named “{name}” has a token for this contest.
  zh: 没有名为“{name}”的人持有本比赛的令牌。
since-revoked:
  en: That request was carried out, and its token has since been revoked. Ask again for a new one.
  zh: 该请求此前已执行，所发令牌现已撤销。如需新令牌，请重新发放。
cannot-sign:
  en: This token signs the audit log with the name that it was given under, so --as would have no effect. Leave it out.
  zh: 此令牌以发放时的姓名为操作日志署名，--as 不会生效，请去掉该选项。
not-closed:
  en: Reviewers see the results once uploads have closed.
  zh: 提交截止后，评审才能查看成绩。
not-closed-hint:
  en: Until then, exact scores would help to work out the answers.
  zh: 截止之前，精确的成绩可能被用来推测答案。
owner-raises:
  en: Only the site's owner may raise {settings}, since the server is shared with other contests.
  zh: 服务器由多场比赛共用，只有站点所有者可以调高 {settings}。
shown-track:
  en: These are the results on the track “{track}”. Switch tracks at the top of the page.
  zh: 以下是“{track}”赛道的成绩，可在页面顶部切换赛道。
verdict-covers:
  en: A verdict holds for the team on every track of this phase.
  zh: 结论对该队在本阶段的所有赛道都有效。
mark-covers:
  en: A team has one defence mark, which counts on every track.
  zh: 每队只有一个答辩分，在所有赛道通用。
organiser-reruns:
  en: The organiser uploads the rerun's answers, since scoring them needs the key.
  zh: 复现结果的评分需要标准答案，因此由主办方上传。
list-help:
  en: List a contest's organisers and reviewers. For the site's owner.
  zh: 列出一场比赛的主办方与评审。仅限站点所有者。
give-help:
  en: Give a named person a token for one contest, which is shown once. For the site's owner.
  zh: 向指定的人发放仅适用于一场比赛的令牌，令牌只显示一次。仅限站点所有者。
revoke-help:
  en: Revoke a person's token at once. For the site's owner.
  zh: 立即撤销某人的令牌。仅限站点所有者。
name-help:
  en: The holder's name, which signs the audit log.
  zh: 持有人的姓名，操作日志以此署名。
role-help:
  en: An organiser runs the contest and sees its key. A reviewer never sees the key.
  zh: organiser（主办方）管理比赛，可查看标准答案；reviewer（评审）始终看不到标准答案。
short-key:
  en: "`key` takes a random secret of at least {shortest} characters."
  zh: "`key` 应为至少 {shortest} 个字符的随机密钥。"
not-saved:
  en: This token works now, but is not yet saved in the site's bucket. If the site restarts before it is, give another.
  zh: 此令牌现已可用，但尚未保存到站点的存储桶。若站点在保存成功前重启，请重新发放。
token-revoked:
  en: The site's owner has revoked this token.
  zh: 此令牌已被站点所有者撤销。
shared-in-first:
  en: What the phases share, such as teams and tokens, is logged under the first.
  zh: 队伍、令牌等各阶段共用的内容记在第一个阶段之下。
