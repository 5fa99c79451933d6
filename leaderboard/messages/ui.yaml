name:
  en: Jinbang
  zh: 金榜
tab-boards:
  en: Boards
  zh: 榜单
tab-charts:
  en: Charts
  zh: 图表
tab-submit:
  en: Submit
  zh: 提交
tab-rules:
  en: Rules
  zh: 规则
sections:
  en: Sections
  zh: 栏目
contest:
  en: Contest
  zh: 比赛
other-language:
  en: 中文
  zh: English
theme:
  en: Light or dark
  zh: 切换深浅色
no-contests:
  en: There is no contest here yet. The site's owner can sign in to create one.
  zh: 这里还没有比赛。站点所有者登录后即可创建。
sign-in:
  en: Sign in
  zh: 登录
sign-in-hint:
  en: Paste the token your team got when it registered, or yours as an organiser or a reviewer. This browser remembers it until you sign out.
  zh: 粘贴队伍报名时获得的令牌，或主办方、评审的令牌。退出之前，本浏览器会记住它。
token:
  en: Token
  zh: 令牌
welcome:
  en: Signed in as {name}.
  zh: 已登录：{name}
welcome-elsewhere:
  en: That token is for “{contest}”, so you are now there, signed in as {name}.
  zh: 这个令牌属于“{contest}”，已为你切换到该比赛并登录：{name}
organiser:
  en: Organiser
  zh: 主办方
sign-out:
  en: Sign out
  zh: 退出
sign-out-warning:
  en: You will need your team's token to sign in again. Sign out?
  zh: 再次登录需要队伍令牌。确定退出吗？
phase-upcoming:
  en: Not open yet
  zh: 尚未开始
phase-open:
  en: Open
  zh: 进行中
phase-closed:
  en: Closed
  zh: 已截止
phase-published:
  en: Final results
  zh: 已放榜
phase-released:
  en: Final results, items open
  zh: 已放榜，题目已公开
demo:
  en: Demo
  zh: 演示
demo-hint:
  en: The questions are model-written, not the official set, and the teams are simulated.
  zh: 题目由模型编写，并非官方测试集；队伍为模拟队伍。
opens:
  en: Opens {time}
  zh: '{time} 开始'
closes:
  en: Closes {time}
  zh: '{time} 截止'
closed-at:
  en: Closed {time}
  zh: 已于 {time} 截止
close:
  en: Close
  zh: 关闭
copy:
  en: Copy
  zh: 复制
copied:
  en: Copied
  zh: 已复制
pages:
  en: Pages
  zh: 分页
rows:
  en: '{first:,}–{last:,} of {total:,}'
  zh: 第 {first:,}–{last:,} 条，共 {total:,} 条
minutes:
  en: '{minutes} min'
  zh: '{minutes} 分钟'
hours:
  en: '{hours} h {minutes} min'
  zh: '{hours} 小时 {minutes} 分钟'
line:
  en: line {line}
  zh: 第 {line} 行
level-error:
  en: Errors ({count})
  zh: 错误（{count}）
level-warning:
  en: Warnings ({count})
  zh: 警告（{count}）
level-note:
  en: Notes ({count})
  zh: 提示（{count}）
choose-file:
  en: Choose a file first.
  zh: 请先选择文件。
drop:
  en: Drop a file here, or click to choose one
  zh: 将文件拖到这里，或点击选择
crashed:
  en: Something went wrong on the server. Try again, and tell the organiser if it goes on.
  zh: 服务器出错了。请重试；如仍失败，请联系主办方。
tab-about:
  en: About
  zh: 简介
