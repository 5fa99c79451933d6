no-contest:
  en: There is no contest “{contest}”.
  zh: 没有名为“{contest}”的比赛。
contest-exists:
  en: A contest “{contest}” already exists.
  zh: 比赛“{contest}”已存在。
demo-clash:
  en: This data folder holds a demo contest and a real one cannot share its name, “{contest}”. Choose another folder with --data-dir.
  zh: 该数据目录中已有演示比赛“{contest}”，正式比赛不能与它同名。请用 --data-dir 指定其他目录。
sign-in:
  en: This needs your team's token. Register or sign in first.
  zh: 需要队伍令牌，请先报名或登录。
wrong-token:
  en: This token belongs to no team of this contest.
  zh: 该令牌不属于本场比赛的任何队伍。
organiser-only:
  en: Only the organiser may do this.
  zh: 只有主办方可以执行此操作。
sealed:
  en: Board B is sealed until the organiser publishes it.
  zh: B 榜在主办方公布之前保密。
no-board:
  en: "This contest has no board “{board}”. It has: {allowed}."
  zh: 本场比赛没有“{board}”榜。可选：{allowed}。
no-profile:
  en: "This contest has no profile “{profile}”. It has: {allowed}."
  zh: 本场比赛没有“{profile}”评分口径。可选：{allowed}。
bad-page:
  en: offset must be 0 or more, and limit from 1 to {most}.
  zh: offset 不能小于 0，limit 必须在 1 到 {most} 之间。
registration-closed:
  en: Registration is closed.
  zh: 报名已截止。
no-name:
  en: Give your team a name.
  zh: 请填写队伍名称。
name-taken:
  en: The name “{name}” is taken. Names that differ only in case, width or spaces count as the same.
  zh: 队名“{name}”已被使用。仅大小写、全半角或空格不同的队名视为同名。
no-team:
  en: There is no team “{name}” in this contest.
  zh: 本场比赛没有名为“{name}”的队伍。
too-long:
  en: "“{field}” is too long: at most {longest} characters."
  zh: "“{field}”过长，最多 {longest} 个字符。"
team-pending:
  en: Your team is waiting for the organiser's approval.
  zh: 你的队伍正在等待主办方审核。
team-disqualified:
  en: Your team has been disqualified.
  zh: 你的队伍已被取消参赛资格。
not-open:
  en: The contest opens at {opens}.
  zh: 比赛将于 {opens} 开始。
closed:
  en: The contest is closed and takes no more uploads.
  zh: 比赛已截止，不再接受提交。
over-quota:
  en: You have used today's {limit} submissions. More are available at {reset}. Checking a file is always free.
  zh: 今天的 {limit} 次提交机会已用完，将于 {reset} 恢复。检查文件不占用次数。
model-required:
  en: "Say which model produced these answers. Allowed: {allowed}."
  zh: 请填写生成这些答案的模型。允许使用：{allowed}。
model-not-allowed:
  en: "The model “{model}” is not allowed in this contest. Allowed: {allowed}.{hint}"
  zh: 本场比赛不允许使用模型“{model}”。允许使用：{allowed}。{hint}
key-reused:
  en: This Idempotency-Key was already used for another file. Use a new key for each new file.
  zh: 该 Idempotency-Key 已用于另一个文件。每个新文件请使用新的键。
not-stored:
  en: The server could not store your file, so it was not submitted and no try was used. Try again shortly, and tell the organiser if it goes on.
  zh: 服务器未能保存你的文件，本次提交未生效，也未占用次数。请稍后重试；如仍失败，请联系主办方。
no-submission:
  en: You have no such submission in this contest.
  zh: 你在本场比赛中没有这条提交记录。
nothing-to-retry:
  en: This submission is not waiting for a retry. One that has failed is the organiser's to retry.
  zh: 这条提交无需重试。评分失败的提交只能由主办方重试。
claims-hidden:
  en: While answers are hidden, only the organiser sees claimed figures beside computed ones.
  zh: 答案保密时，只有主办方可以查看自报成绩与实际成绩的对比。
still-scoring:
  en: "Submissions that could count are not scored yet: {count}. Wait for them, or retry or void those that failed."
  zh: 还有 {count} 条可能计入成绩的提交尚未完成评分。请等待评分结束，或重试、作废失败的提交。
publish-first:
  en: Publish the final board before you release the items.
  zh: 请先公布最终榜单，再公开题目。
bad-sort:
  en: "A board cannot be sorted by “{column}”. Allowed: {allowed}."
  zh: 无法按“{column}”排序。可选：{allowed}。
no-sample:
  en: This contest has no sample upload “{sample}”.
  zh: 本场比赛没有名为“{sample}”的示例文件。
bad-email:
  en: “{value}” is not an e-mail address.
  zh: “{value}”不是有效的电子邮箱地址。
bad-link:
  en: "“{field}” must be a link that starts with https:// or http://."
  zh: "“{field}”必须是以 https:// 或 http:// 开头的链接。"
too-many-members:
  en: A team has at most {most} members.
  zh: 每支队伍最多 {most} 名成员。
fields-required:
  en: "This contest also needs: {fields}."
  zh: 本场比赛还需要填写：{fields}。
too-many-registrations:
  en: Too many teams have registered from your network in the last minute. Try again shortly.
  zh: 你所在的网络最近一分钟内报名过多，请稍后再试。
too-many-sign-ins:
  en: Too many wrong tokens have come from your network in the last minute. Try again shortly.
  zh: 你所在的网络最近一分钟内输错令牌的次数过多，请稍后再试。
registration-not-open:
  en: Registration opens at {opens}.
  zh: 报名将于 {opens} 开始。
by-advancement:
  en: This round is for the teams that advance from “{earlier}”. They sign in with the token they have.
  zh: 本轮仅限“{earlier}”的晋级队伍参加，请使用原有令牌登录。
team-unqualified:
  en: Your team no longer advances from the earlier round.
  zh: 你的队伍已不在上一轮的晋级名单中。
accept-agreement:
  en: Accept the data agreement first.
  zh: 请先同意数据使用协议。
already-published:
  en: The final board is published, so the contest cannot open again.
  zh: 最终榜单已公布，比赛不能重新开放。
still-rescoring:
  en: A change to the key is being applied. Publish once the boards have switched to it.
  zh: 正在应用对答案的修改，请在榜单切换完成后再公布。
change-undecided:
  en: A proposed change is not in force yet. Apply it or discard it, and then publish.
  zh: 还有尚未生效的修改。请先应用或放弃该修改，再公布。
dropped-tasks:
  en: "Your previous submission answered {tasks}, and this one does not. Submissions count whole, so here that scores 0."
  zh: 你上一次提交回答了 {tasks}，这一次没有。每次提交整体计分，未回答的任务在本次提交中计 0 分。
model-not-downloaded:
  en: The server could not download the scoring model {model}. Your upload is kept, and will be scored once it can.
  zh: 服务器暂时无法下载评分模型 {model}。你的提交已保存，下载成功后会自动评分。
model-unusable:
  en: The server cannot use its scoring model just now, and the organiser can see why. Your upload is kept, and will be scored once it can.
  zh: 服务器暂时无法使用评分模型，主办方可以查看原因。你的提交已保存，恢复后会自动评分。
team-removed:
  en: The organiser has removed this team as not being a real one. If that is a mistake, please contact the organiser.
  zh: 主办方认定本队不是真实队伍，已将其移除。如有误判，请联系主办方。
owner-only:
  en: Only the site's owner may do this. Your token is for one contest.
  zh: 只有站点所有者可以执行此操作。你的令牌只适用于一场比赛。
