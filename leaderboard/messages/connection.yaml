offline:
  en: The server cannot be reached. Trying again…
  zh: 暂时连接不上服务器，正在重试…
overloaded:
  en: The server is busy. Trying again…
  zh: 服务器繁忙，正在重试…
asking-again:
  en: No reply has come, so this may or may not have been done. The page is asking again, and it will not be done twice.
  zh: 尚未收到回复，还不能确定操作是否完成。页面正在重新询问，不会重复执行。
waiting:
  en: The server is busy, and this has not been done yet. The page is trying again.
  zh: 服务器繁忙，操作尚未执行，页面正在重试。
unknown:
  en: The server did not reply, so this may or may not have been done. What you entered is kept. Press the button again when the connection is back; it will not be done twice.
  zh: 服务器没有回复，不能确定操作是否完成。已填写的内容都还在，网络恢复后请再点一次按钮，不会重复执行。
not-done:
  en: The server could not be reached or was too busy, and nothing was done. Please try again.
  zh: 服务器连接不上或过于繁忙，操作没有执行，请重试。
done:
  en: The server has now replied, and this was done.
  zh: 已收到服务器的回复：操作已完成。
cut:
  en: The connection was lost, which stopped this run. What you entered is kept.
  zh: 连接中断，本次运行已停止。已填写的内容都还在。
sending:
  en: Sending the file…
  zh: 正在发送文件……
file-changed:
  en: That file has been changed or moved since you chose it. Choose it again.
  zh: 这个文件在选择之后被修改或移动过，请重新选择。
too-large:
  en: This is too large for the server or the proxy in front of it, and nothing was done. Tell the organiser if the file is within the contest's limit.
  zh: 内容过大，服务器或其前面的代理拒绝接收，操作没有执行。如果文件没有超过比赛的上限，请联系主办方。
outdated:
  en: The site has been updated since this page was opened, and nothing was done. Copy what you have typed, and reload the page.
  zh: 打开本页面之后网站已更新，操作没有执行。请先复制已填写的内容，再刷新页面。
