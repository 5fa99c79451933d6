data-first:
  en: 'The data opens to your team once the organiser has accepted: {items}.'
  zh: 以下材料经主办方审核通过后，你的队伍才能获取数据：{items}。
lacks-missing:
  en: '“{item}” (not handed in yet)'
  zh: “{item}”（尚未提交）
lacks-waiting:
  en: '“{item}” (waiting for the organiser)'
  zh: “{item}”（等待主办方审核）
lacks-returned:
  en: '“{item}” (returned to you)'
  zh: “{item}”（已被退回）
no-items:
  en: This contest asks teams to hand in nothing.
  zh: 本场比赛不要求队伍提交材料。
no-items-hint:
  en: Ask for a signed agreement, a confirmation, a report or code, and see here who is missing.
  zh: 可要求队伍提交签署的协议、确认、技术报告或代码，并在此查看谁还没交。
no-item:
  en: 'There is no item “{item}” to hand in. Allowed: {allowed}.'
  zh: 没有名为“{item}”的材料。可选：{allowed}。
no-file:
  en: No file has been handed in for this item or version.
  zh: 这项材料（或该版本）没有已提交的文件。
wrong-form:
  en: “{item}” takes {wanted}.
  zh: “{item}”需要的是{wanted}。
wants-file:
  en: a file
  zh: 文件
wants-link:
  en: a link
  zh: 链接
wants-file-or-link:
  en: a file or a link
  zh: 文件或链接
wants-confirmation:
  en: a confirmation
  zh: 一次确认
empty-file:
  en: The file is empty, so it was not handed in.
  zh: 文件是空的，未能提交。
already-accepted:
  en: “{item}” has been accepted, so it can no longer be replaced. To change it, ask the organiser to return it.
  zh: “{item}”已审核通过，不能再替换。如需修改，请联系主办方退回。
too-many-versions:
  en: “{item}” has been sent {most} times, which is the most. To send it again, ask the organiser to return it.
  zh: “{item}”已提交 {most} 次，达到上限。如需再次提交，请联系主办方退回。
another-version:
  en: 'Nothing was done, because the latest version is not the one you named for: {teams}. Look at it again.'
  zh: 未执行任何操作：{teams} 的最新版本与你指定的不同，请重新查看。
nothing-to-return:
  en: “{team}” has not handed this in, so there is nothing to return.
  zh: “{team}”尚未提交这项材料，无法退回。
none-waiting:
  en: Nothing that had arrived by then is waiting.
  zh: 该时间之前送达的材料中，没有待审核的。
teams-or-time:
  en: Give `versions` or `until`, but not both.
  zh: '`versions` 和 `until` 只能给出其中一个。'
accepts-many:
  en: 'This accepts the item from every team whose version is waiting ({count}): {teams}.'
  zh: 将通过以下队伍（{count} 支）待审核的材料：{teams}。
loses-data:
  en: “{team}” gets no data until “{item}” is accepted again.
  zh: 在“{item}”重新审核通过之前，“{team}”将无法获取数据。
loses-award:
  en: Any award of “{team}” is provisional until “{item}” is accepted again.
  zh: 在“{item}”重新审核通过之前，“{team}”的奖项（如有）将处于待确认状态。
item-exists:
  en: There is already an item “{item}”.
  zh: 已有名为“{item}”的材料。
state-missing:
  en: Missing
  zh: 未提交
state-waiting:
  en: Waiting
  zh: 待审核
state-accepted:
  en: Accepted
  zh: 已通过
state-returned:
  en: Returned
  zh: 已退回
state-late:
  en: Late
  zh: 逾期
state-overdue:
  en: Overdue
  zh: 已过截止时间
not-owed:
  en: Not owed now
  zh: 暂无需提交
owed-by-all:
  en: Owed by every team
  zh: 所有队伍须提交
owed-by-ranked:
  en: Owed by teams with an upload that counts
  zh: 有有效成绩的队伍须提交
owed-by-awarded:
  en: Owed by teams in an award's place
  zh: 获奖队伍须提交
due:
  en: Due {time}
  zh: 截止 {time}
required-for-data:
  en: Required for the data
  zh: 通过后才能获取数据
required-for-award:
  en: Required for an award
  zh: 通过后奖项才能确认
needed-for-data:
  en: 'You can download the questions once the organiser has accepted:'
  zh: 以下材料经主办方审核通过后，即可下载题目：
needed-for-award:
  en: 'Your award stays provisional until the organiser has accepted:'
  zh: 以下材料经主办方审核通过之前，你们的奖项仍为待确认：
to-tab:
  en: Go to Hand-ins
  zh: 前往“材料”页
to-section:
  en: See who has handed in what
  zh: 查看各队的提交情况
for-teams:
  en: This is the page on which teams hand in.
  zh: 这是队伍提交材料的页面。
sign-in:
  en: Sign in with your team's token to hand these in.
  zh: 请用队伍令牌登录后提交材料。
register:
  en: Register
  zh: 报名
version:
  en: Version {version}
  zh: 第 {version} 版
earlier:
  en: Earlier versions ({count})
  zh: 较早的版本（{count}）
returned-because:
  en: 'Returned: {reason}'
  zh: 退回理由：{reason}
confirmed:
  en: The team has confirmed.
  zh: 队伍已确认。
received-elsewhere:
  en: Recorded by the organiser, with nothing sent here.
  zh: 由主办方直接登记，未在此提交。
settled:
  en: To change it, ask the organiser to return it.
  zh: 如需修改，请联系主办方退回。
replace:
  en: Replace it
  zh: 替换
replace-hint:
  en: The earlier version is kept. One that comes after the due time is marked late.
  zh: 较早的版本会保留。截止时间之后送达的版本将标为逾期。
early:
  en: Hand it in now all the same
  zh: 提前提交
confirm:
  en: We confirm
  zh: 我们确认
file-hint:
  en: One file of up to {megabytes} MB. Put several in a zip.
  zh: 单个文件，不超过 {megabytes} MB。多个文件请打包成 zip。
or-link:
  en: Or a link
  zh: 或填写链接
sent-late:
  en: Handed in, and marked late.
  zh: 材料已提交，并标为逾期。
add:
  en: Add an item
  zh: 添加材料
add-hint:
  en: It holds for all phases and tracks. A requirement applies at once, to teams already registered too.
  zh: 对所有阶段和赛道生效。前提要求立即生效，已报名的队伍也不例外。
change:
  en: Change the item
  zh: 修改要求
name:
  en: Short name
  zh: 简称
name-hint:
  en: For links and commands, such as report. It cannot be changed.
  zh: 用于链接和命令，如 report。创建后不可修改。
nobody:
  en: No team owes this item yet.
  zh: 目前还没有队伍需要提交这项材料。
awarded-hint:
  en: A team owes it once a phase's published results give it an award's place.
  zh: 某一阶段放榜后，进入获奖名次的队伍才需要提交。
zip:
  en: Download as a zip
  zh: 打包下载
zip-all:
  en: Download all items
  zh: 下载全部材料
open:
  en: Open
  zh: 查看
accept-ticked:
  en: Accept the ticked
  zh: 通过勾选的材料
accept-waiting:
  en: Accept all waiting ({count})
  zh: 全部通过（{count}）
until:
  en: Arrived by ({zone})
  zh: 送达时间不晚于（{zone}）
accept-missing:
  en: Accept without it
  zh: 直接登记为通过
accept-missing-hint:
  en: This team has handed in nothing. If you have the item some other way, as on paper, or waive it, you can accept it all the same.
  zh: 该队尚未提交。如果你已通过纸质件等途径收到，或决定免交，可以直接登记为通过。
return-reason:
  en: Reason to return it
  zh: 退回理由
provisional:
  en: What the provisional awards wait for ({count})
  zh: 待确认的奖项还缺什么（{count}）
awaits:
  en: Waits for
  zh: 尚缺
first-shown:
  en: The first {count} are shown. `jinbang admin awards` lists them all.
  zh: 仅显示前 {count} 个。`jinbang admin awards` 可列出全部。
column-item:
  en: Item
  zh: 材料
column-title:
  en: Title
  zh: 名称
column-takes:
  en: Takes
  zh: 形式
column-due:
  en: Due
  zh: 截止时间
column-team:
  en: Team
  zh: 队伍
column-state:
  en: State
  zh: 状态
column-late:
  en: Late
  zh: 逾期
column-version:
  en: Version
  zh: 版本
column-time:
  en: Received
  zh: 送达时间
column-path:
  en: In this zip
  zh: 压缩包内路径
column-file:
  en: File
  zh: 文件
column-link:
  en: Link
  zh: 链接
column-reason:
  en: Reason for the return
  zh: 退回理由
help:
  en: Hand in an item that the contest asks for, such as a report. With no item, list what your team owes.
  zh: 提交比赛要求的材料（如技术报告）。不指定材料时，列出本队需要提交的材料。
item-help:
  en: The item's name, as the list shows it.
  zh: 材料的简称，见材料列表。
link-help:
  en: For an item that takes a link.
  zh: 用于需要链接的材料。
confirm-help:
  en: For an item that takes a confirmation.
  zh: 用于只需确认的材料。
name-the-item:
  en: Name the item too.
  zh: 请同时指定材料的简称。
send-again:
  en: 'It is safe to run the same command again: a repeat changes nothing.'
  zh: 可以放心重新运行同一条命令，重复提交不会产生新版本。
sent:
  en: “{item}” is handed in, as version {version}.
  zh: “{item}”已提交（第 {version} 版）。
name-help:
  en: The item's name in `hand_ins`.
  zh: 材料在 `hand_ins` 中的简称。
list-help:
  en: List the items that teams hand in or, for one item, every team's state.
  zh: 列出要求提交的材料；指定某项材料时，列出各队的状态。
set-help:
  en: Add an item to hand in, or change its title, description, takes, owed_by, due or required_for.
  zh: 添加一项材料，或修改其 title、description、takes、owed_by、due、required_for。
remove-help:
  en: Stop asking for an item. What was handed in is kept.
  zh: 不再要求提交某项材料。已提交的内容会保留。
accept-help:
  en: Accept one team's item, or all that are waiting.
  zh: 通过某支队伍的材料，或通过全部待审核的材料。
return-help:
  en: Return a team's item, with a reason that the team sees.
  zh: 退回某支队伍的材料，并附上队伍可见的理由。
save-help:
  en: Save all that was handed in, or one item, as a zip with an index. With a team, save its file.
  zh: 将全部材料或某一项材料连同索引表保存为 zip；指定队伍时，保存该队的文件。
version-help:
  en: The version, as `hand-ins` lists it.
  zh: 版本号，见 `hand-ins` 的列表。
until-help:
  en: Accept all that wait and had arrived by this time, such as "2027-05-20 18:00".
  zh: 通过在此时间之前送达的全部待审核材料，如 "2027-05-20 18:00"。
team-or-until:
  en: Give a team and the --version that you looked at, or else --until.
  zh: 请给出队伍和你查看过的 --version，或者只给出 --until。
version-needs-team:
  en: --version needs an item and a team.
  zh: 使用 --version 时须指定材料和队伍。
no-awards:
  en: This item is tied to an award, but the contest gives no awards so far.
  zh: 这项材料与奖项挂钩，但本场比赛目前未设奖项。
