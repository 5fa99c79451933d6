unconfirmed:
  en: "Nothing was done, because its consequences are not those that you confirmed. Their code is now {code}."
  zh: "未执行任何操作：其后果与你确认的不同。现在的确认码是 {code}。"
title:
  en: This is what would happen
  zh: 此操作的后果
hint:
  en: Nothing has been done yet.
  zh: 目前尚未做任何改动。
changed:
  en: The contest has changed since you last looked, so here are the consequences as they are now.
  zh: 比赛在你查看之后发生了变化，以下是现在的后果。
go-ahead:
  en: Go ahead
  zh: 确认执行
go-back:
  en: Go back
  zh: 返回
outcome:
  en: "In {contest}. {moved}"
  zh: "比赛 {contest}。{moved}"
awards:
  en: "Awards that change: {count}"
  zh: 奖项变动：{count} 队
places:
  en: "Other teams that move in the awards' order: {count}"
  zh: 其他评奖名次变动：{count} 队
ranks:
  en: "Ranks that move: {count}"
  zh: 名次变动：{count} 队
entries:
  en: "Places in this round that change: {count}"
  zh: 本轮参赛资格变动：{count} 队
items:
  en: "Items that are deleted or withdrawn: {count}"
  zh: 删除或撤回的题目：{count} 题
uploads:
  en: "Uploads that no longer count: {count}"
  zh: 不再计入成绩的提交：{count} 份
count:
  en: How many
  zh: 数量
admitted:
  en: Gets a place
  zh: 获得资格
ejected:
  en: Loses its place
  zh: 失去资格
unranked:
  en: Not ranked
  zh: 不参与排名
rank:
  en: rank {rank}
  zh: 第 {rank} 名
closes-at-once:
  en: The deadline, {deadline}, has already passed, so the contest closes at once.
  zh: 截止时间 {deadline} 已经过去，比赛将立即结束。
unscored:
  en: "Uploads that would count but have no score yet: {count}. Ranks and awards can move again when they are scored, and that cannot be shown now."
  zh: 有 {count} 份将计入成绩的提交尚未评分。评分之后名次和奖项可能再次变动，现在无法预览。
nobody-ranked:
  en: No team is ranked, so the published board is empty.
  zh: 没有任何队伍上榜，公布的榜单将是空的。
late-uploads:
  en: "Uploads that were accepted, but count for nothing because the deadline has been moved to before them: {count}. Check the deadline."
  zh: 有 {count} 份已接收的提交因截止时间被改到其之前而不计入成绩，请检查截止时间。
no-defence-mark:
  en: "Teams without a defence mark, which counts as 0: {count} ({teams})."
  zh: 有 {count} 支队伍还没有答辩分，将按 0 分计：{teams}。
nobody-advances:
  en: Nobody advances from {contest}, because its settings send no prize on to a final. This round has no teams until you change that or add them by hand.
  zh: "{contest} 的设置中没有任何奖项可以晋级，因此无人晋级。在修改该设置或手动添加队伍之前，本轮没有队伍。"
nobody-advances-yet:
  en: Nobody has advanced from {contest} yet. A team joins this round once those results are published and it has passed reproduction.
  zh: "{contest} 目前还没有队伍晋级。该比赛放榜且队伍通过复现后，才会进入本轮。"
joins-proposal:
  en: This joins the proposal, and moves nothing until that is applied. Preview the proposal to see what it moves.
  zh: 此修改将加入待应用的修改，应用之前不会改变任何名次。请预览待应用的修改以查看其影响。
preview-first:
  en: What this moves is known only once every upload has been rescored. Start the preview, and apply the change when it is ready.
  zh: 所有提交重新评分之后才能知道此修改的影响。请先开始预览，完成后再应用。
hides:
  en: Its teams ({teams}) and their uploads ({uploads}) go out of sight with it, and nobody can upload.
  zh: 该比赛的 {teams} 支队伍和 {uploads} 份提交将一并隐藏，任何人都无法再提交。
folder-hidden:
  en: The contest {contest} is hidden, so its folder is not served. `jinbang admin unhide {contest}` shows it again.
  zh: 比赛 {contest} 已被隐藏，其文件夹不会被加载。运行 `jinbang admin unhide {contest}` 可恢复显示。
dry-run-help:
  en: Show what this would drop or move, and do nothing.
  zh: 只显示此操作会删除或改变什么，不实际执行。
confirm-help:
  en: Do it only if its consequences are still those that --dry-run showed with this code.
  zh: 仅当后果仍与 --dry-run 给出此确认码时相同，才执行。
nothing-moves:
  en: It would drop nothing, and move no rank, award or place in a final.
  zh: 此操作不会删除任何内容，也不会改变名次、奖项或决赛资格。
dry-run-done:
  en: Nothing was done. To do exactly this, run it again with --confirm {code} in place of --dry-run.
  zh: 未执行任何操作。如要照此执行，请把 --dry-run 换成 --confirm {code} 再运行一次。
no-dry-run:
  en: This server is too old to offer a dry run, so nothing was sent.
  zh: 该服务器版本过旧，不支持试运行，因此未发送任何请求。
opens-answers:
  en: Teams will be able to download the right answers of the live board. Hiding them again does not take them back.
  zh: 队伍将可以下载实时榜题目的标准答案。即使之后再次保密，也无法收回。
removes:
  en: "Teams that would be removed as never real: {count} ({teams})."
  zh: 将作为虚假队伍移除 {count} 支队伍：{teams}。
overtaken:
  en: "Not done, since you had turned to something else before it could ask: {action}."
  zh: 以下操作需要确认，但你已转去做别的事，因此未执行：{action}。
in-the-body:
  en: "`dry_run` and `confirm` go in the address, as in ?dry_run=true, and not in the body. Nothing was done."
  zh: "`dry_run` 和 `confirm` 应写在网址中（如 ?dry_run=true），不能放在请求体里。未执行任何操作。"
