title: {en: Certificate of Award, zh: 获奖证书}
presented: {en: is presented to the team, zh: 获奖队伍}
institution: {en: Institution, zh: 单位}
members: {en: Members, zh: 队员}
date: {en: Date, zh: 日期}
verify-at: {en: Verify this certificate at, zh: 证书查验地址}
code: {en: Certificate number, zh: 证书编号}
demo: {en: Specimen from a demo contest, zh: 演示比赛样张}
print-hint:
  en: Print this page, or save it as a PDF, on A4 in landscape.
  zh: 请以 A4 横向打印本页，或另存为 PDF。
yours: {en: Your certificate, zh: 你队的获奖证书}
yours-hint:
  en: Open the file in a browser and print it. Whoever has its link can verify it, and sees your members' names.
  zh: 用浏览器打开文件即可打印。持有查验链接的人都能查验证书，并看到队员姓名。
later:
  en: Your certificate will be here once your award is confirmed.
  zh: 奖项确认之后，可在此下载获奖证书。
all: {en: Certificates, zh: 获奖证书}
all-hint:
  en: One file with a page for each confirmed award, of every phase and track. Teams download their own here.
  zh: 一个文件包含所有阶段和赛道已确认的奖项，每份证书一页。各队可在此自行下载。
download-zh: {en: Download in Chinese, zh: 下载中文版}
download-en: {en: Download in English, zh: 下载英文版}
see-verification: {en: See how it verifies, zh: 查看查验页面}
none-yet:
  en: There is no certificate yet. A team gets one once its award is published and no longer provisional.
  zh: 暂无证书。奖项公布并确认之后，获奖队伍即可获得证书。
own-only:
  en: A team gets only its own certificates, so it cannot name another.
  zh: 队伍只能获取自己的证书，不能指定其他队伍。
bad-site:
  en: The site's address must begin with http:// or https://, hold no password, query or fragment, and have at most {longest} characters.
  zh: 站点地址须以 http:// 或 https:// 开头，不能包含密码、查询参数或片段，且不超过 {longest} 个字符。
html-only:
  en: Certificates are saved as a web page, so give --out a name that ends in .html. To get a PDF, print that page from a browser.
  zh: 证书以网页形式保存，--out 的文件名须以 .html 结尾。如需 PDF，请在浏览器中打印该网页。
verify: {en: Verify a certificate, zh: 查验证书}
verify-hint:
  en: Type the number that is printed at its foot.
  zh: 请输入印在证书底部的编号。
unknown:
  en: No certificate of this site has that number. Check it against the paper.
  zh: 本站没有这个编号的证书，请与证书原件核对。
status-valid: {en: This certificate is valid, zh: 证书有效}
status-valid-hint:
  en: It was issued by this site, and the award stands today. Compare the details below with the paper.
  zh: 该证书由本站颁发，奖项目前有效。请将以下信息与证书原件核对。
status-changed: {en: This certificate is out of date, zh: 证书已失效：内容有变更}
status-changed-hint:
  en: The award or a name on it has changed since it was issued. The team can download a new one. This is the team's award now.
  zh: 证书颁发之后，奖项或证书上的名称已有变更，队伍可下载新的证书。以下是该队目前的奖项。
status-provisional: {en: This certificate is not valid at present, zh: 证书目前无效}
status-provisional-hint:
  en: The team's award has become provisional again since it was issued.
  zh: 证书颁发之后，该队的奖项已恢复为待确认。
status-withdrawn: {en: This certificate is no longer valid, zh: 证书已失效：奖项已撤销}
status-withdrawn-hint:
  en: It was issued by this site, but the team no longer holds the award.
  zh: 该证书由本站颁发，但该队已不再获得此奖项。
prizes-in:
  en: "This phase gives no prizes. They are given in: {phases}."
  zh: 本阶段不评奖，奖项在以下阶段评定：{phases}。
prizes-nowhere:
  en: No prizes are given here, only ranks.
  zh: 这里只排名次，不评奖。
lacks: {en: "lacks: {items}", zh: "缺材料：{items}"}
own-help:
  en: Save your team's certificates as a page to print.
  zh: 将你队的获奖证书保存为可打印的网页。
list-help:
  en: List the certificates of every phase and track, with the links that verify them.
  zh: 列出所有阶段和赛道的获奖证书及其查验链接。
save-help:
  en: Save all certificates, or one team's, as one page to print.
  zh: 将全部证书或某队的证书保存为一个可打印的网页。
out-help:
  en: The .html file to write. By default, CONTEST-certificate.html.
  zh: 要写入的 .html 文件，默认为 CONTEST-certificate.html。
language-help:
  en: The certificates' language. By default, the terminal's.
  zh: 证书的语言，默认与终端相同。
team-help:
  en: Only this team's.
  zh: 只保存该队的证书。
site-help:
  en: The address at which the public reaches the site, for the links, if it has no JINBANG_PUBLIC_URL. By default, that of --server.
  zh: 公众访问本站的地址，在站点未设置 JINBANG_PUBLIC_URL 时用于查验链接，默认与 --server 相同。
site-is-set:
  en: This site's links begin with {address}, its JINBANG_PUBLIC_URL, so --site would have no effect. Leave it out.
  zh: 本站的链接均以 JINBANG_PUBLIC_URL（{address}）开头，--site 不会生效，请去掉该选项。
try-again:
  en: Nothing was saved. Run the command again.
  zh: 未保存任何文件，请重新运行该命令。
local-links:
  en: These links work only on this computer. For certificates that others can verify, download them from the site's public address, or have the host set JINBANG_PUBLIC_URL to it.
  zh: 这些查验链接只能在本机打开。如需他人也能查验，请通过站点的公开地址下载证书，或请站点管理员将 JINBANG_PUBLIC_URL 设为该地址。
