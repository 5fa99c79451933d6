hint:
  en: These are leads, not proof. A campus shares one address, a class registers together, and a teacher may be the contact of several teams. Ask a team before you remove it.
  zh: 这些只是线索，并非证据：同一校园共用一个网络地址，一个班级会同时报名，一位老师也可能是多支队伍的联系人。移除之前请先向队伍核实。
view:
  en: What to show
  zh: 显示内容
view-leads:
  en: Leads
  zh: 线索
view-likely:
  en: Suspected
  zh: 疑似虚假
view-all:
  en: All teams
  zh: 全部队伍
view-removed:
  en: Removed
  zh: 已移除
checked:
  en: Teams checked
  zh: 已检查队伍
none:
  en: The checks that could run have found no lead.
  zh: 能够进行的各项检查没有发现线索。
no-lead:
  en: There is no such lead now. Its teams may have been removed, or have joined another lead.
  zh: 这条线索已不存在：其中的队伍可能已被移除，或已并入其他线索。
lead-or-among:
  en: Give `lead` or `among`, but not both.
  zh: "`lead` 和 `among` 只能指定其一。"
weak:
  en: May be innocent
  zh: 可能属正常情况
teams:
  en: "Teams: {count}"
  zh: "{count} 支队伍"
and-more:
  en: "{names} and {count} more"
  zh: "{names}，以及另外 {count} 支"
look:
  en: See the teams
  zh: 查看队伍
makes:
  en: "Stands alone only through them: {provinces}"
  zh: 仅因这些队伍才单独评奖：{provinces}

sign-hollow:
  en: "{count} whose uploads are mostly constant or nearly empty"
  zh: "{count} 支的提交大多近乎空白或答案单一"
sign-run:
  en: "{count} with nearly the same files, each changing a few new answers"
  zh: "{count} 支提交了几乎相同的文件，每份只改动少数几道新题"
sign-rush:
  en: "{count} registered from one address within {value} min"
  zh: "{count} 支在 {value} 分钟内从同一地址报名"
sign-burst:
  en: "{count} registered within {value} min"
  zh: "{count} 支在 {value} 分钟内报名"
sign-address:
  en: "{count} share the address `{value}`"
  zh: "{count} 支共用网络地址 `{value}`"
sign-email:
  en: "{count} share the e-mail address {value}"
  zh: "{count} 支共用邮箱 {value}"
sign-phone:
  en: "{count} share the phone number {value}"
  zh: "{count} 支共用电话 {value}"
sign-people:
  en: "{count} name the same people: {value}"
  zh: "{count} 支填写了相同的人员：{value}"
sign-province:
  en: "{count} give {value} as their province"
  zh: "{count} 支填报的省份为{value}"

note-waiting:
  en: "Uploads still to be read: {count}. Until then, probes may be missed."
  zh: 还有 {count} 份提交尚未读取，读完之前可能漏掉试探性提交。
note-gateway:
  en: "Nearly all teams ({count}) came through the same few addresses ({addresses}), as behind a proxy or on one campus, so those addresses tell no teams apart. If the site is behind a proxy, list it in `FORWARDED_ALLOW_IPS`."
  zh: 几乎所有队伍（{count} 支）都来自相同的 {addresses} 个地址，例如经过反向代理或同在一个校园，因此无法凭这些地址区分队伍。若本站位于代理之后，请把代理加入 `FORWARDED_ALLOW_IPS`。
note-no-address:
  en: "Teams whose address is not known, and so is not checked: {count}. They came before addresses were kept, or did not register themselves."
  zh: "{count} 支队伍没有地址记录，未做地址检查：它们报名时本站尚未记录地址，或并非自行报名。"
note-no-contact:
  en: "Teams that gave no contact details to compare: {count}."
  zh: "{count} 支队伍未填写可供比对的联系信息。"
note-earlier:
  en: "Only each team's latest {latest} uploads are read. Earlier ones left out: {count}."
  zh: 只读取每队最近的 {latest} 份提交，更早的 {count} 份未检查。
note-too-long:
  en: "Uploads too long to read here: {count}."
  zh: "{count} 份提交过长，未在此检查。"
note-few-items:
  en: Runs of probes are not looked for in a contest of fewer than {fewest} items.
  zh: 本场比赛不足 {fewest} 题，未检查成串的试探性提交。

stakes:
  en: What these teams decide
  zh: 这些队伍影响了什么
stakes-likely:
  en: What the suspected teams decide
  zh: 疑似虚假队伍影响了什么
stakes-hint:
  en: On the final board as it stands. Disqualifying a team after the close leaves its pool's size as it is; removing it does not.
  zh: 按当前的最终榜单计算。比赛结束后取消资格不改变赛区的队伍数，移除则会改变。
no-stakes:
  en: They count towards no pool.
  zh: 这些队伍不计入任何赛区。
prizes-added:
  en: "Prizes that they add: {count}."
  zh: 它们使奖项名额增加 {count} 个。
pool-teams:
  en: Teams
  zh: 队伍数
pool-prizes:
  en: Prizes
  zh: 奖项名额
without:
  en: Without them
  zh: 去掉后
awards-change:
  en: "Other teams whose award would change without them: {count}"
  zh: 去掉后奖项会变化的其他队伍：{count} 支

search:
  en: Search by team or institution
  zh: 搜索队名或单位
any-province:
  en: Any province
  zh: 全部省份
no-teams:
  en: There is no such team.
  zh: 没有符合条件的队伍。
every:
  en: All the teams found, on every page ({count})
  zh: 找到的全部 {count} 支队伍（含其他各页）
uploads:
  en: "Uploads: {count}"
  zh: 提交 {count} 份
thin:
  en: "{count} nearly empty"
  zh: "{count} 份近乎空白"
constant:
  en: "{count} constant"
  zh: "{count} 份答案单一"
probes:
  en: "{count} in a run of probes"
  zh: "{count} 份属成串试探"
remove:
  en: Remove the ticked teams
  zh: 移除勾选的队伍
remove-reason:
  en: Reason, which the teams are shown
  zh: 理由（队伍可见）
restore:
  en: Restore the ticked teams
  zh: 恢复勾选的队伍
how-many:
  en: Choose at least one team, and at most {most:,}.
  zh: 请至少选择一支队伍，最多 {most} 支。
unknown-teams:
  en: "Nothing was done, because some names ({count}) are no team's: {names}"
  zh: 未执行任何操作：有 {count} 个名称不是本场比赛的队伍：{names}

leads-help:
  en: List the groups of teams that may be made up.
  zh: 列出可能是虚假队伍的各组线索。
lead-teams-help:
  en: List the suspected teams, or those of a lead or a search, and the pools and awards that they decide.
  zh: 列出疑似虚假的队伍（或某条线索、某次搜索中的队伍），以及它们影响的赛区和奖项。
lead-help:
  en: A lead's id, as `admin leads` lists it.
  zh: 线索编号，见 `admin leads`。
among-help:
  en: The suspected teams, all that are not removed, or the removed. With a search or a province, the default is all.
  zh: 疑似虚假的队伍、全部未移除的队伍或已移除的队伍。指定搜索词或省份时默认为全部。
out-help:
  en: Write the teams' names to this file, one a line, for --from.
  zh: 把队名写入此文件，每行一个，供 --from 使用。
from-help:
  en: A file of teams' names, one a line.
  zh: 队名文件，每行一个。
remove-teams-help:
  en: Remove teams as never real, which takes them out of the pools' sizes. Needs --reason, which they are shown.
  zh: 以虚假队伍为由移除队伍，使其不再计入赛区队伍数。须提供 --reason，队伍可见。
restore-teams-help:
  en: Undo a removal. Each team gets back the status that it had.
  zh: 撤销移除，各队恢复到移除前的状态。
