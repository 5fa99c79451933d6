none:
  en: This contest offers no files at present.
  zh: 本比赛目前没有可下载的文件。
download:
  en: Download
  zh: 下载
public:
  en: Public
  zh: 公开
anyone:
  en: Anyone
  zh: 任何人
admitted-teams:
  en: Admitted teams
  zh: 已获准参赛的队伍
behind-agreement:
  en: Teams that accepted the agreement
  zh: 已同意协议的队伍
behind-hand-ins:
  en: Teams cleared for the data
  zh: 已获数据权限的队伍
sealed:
  en: Sealed
  zh: 未开放
sealed-hint:
  en: Only the organiser sees it until its phase opens.
  zh: 所属阶段开始前，仅主办方可见。
some-locked:
  en: Some files are for teams only. {why}
  zh: 部分文件仅限参赛队伍下载。{why}
teams-only:
  en: Only the contest's admitted teams and its organisers may download this.
  zh: 仅本比赛已获准参赛的队伍和主办方可以下载。
go-to-submit:
  en: Go to the Submit tab
  zh: 前往“提交”页
in-a-terminal:
  en: 'This command downloads them all, resumes after a break and checks each digest:'
  zh: 以下命令可下载全部文件，支持断点续传，并会校验 SHA-256：
no-file:
  en: There is no such file. It may have been removed.
  zh: 没有这个文件，可能已被移除。
offer-a-file:
  en: Offer a file
  zh: 提供新文件
file:
  en: File
  zh: 文件
file-hint:
  en: At most {megabytes} MB. Send a folder as a zip.
  zh: 最大 {megabytes} MB。文件夹请先打包为 zip。
who:
  en: Who may download it
  zh: 谁可以下载
who-hint:
  en: A team must be admitted, and have met all that the contest requires for its data. Anyone can see the file's name, size and description.
  zh: 队伍须已获准参赛，并满足获取数据的全部要求。文件名、大小和说明对所有人可见。
who-hint-no-agreement:
  en: This contest has no agreement, so a team need only be admitted. Anyone can see the file's name, size and description.
  zh: 本比赛没有数据使用协议，队伍获准参赛即可下载。文件名、大小和说明对所有人可见。
when:
  en: From when
  zh: 何时开放
when-hint:
  en: Until then, only the organiser knows of it. A phase is listed here once it has an opening time.
  zh: 在此之前仅主办方可见。设置了开始时间的阶段才会列在这里。
at-once:
  en: At once, for the whole contest
  zh: 立即开放，适用于整个比赛
with-phase:
  en: When {phase} opens ({opens})
  zh: “{phase}”开始时（{opens}）
with-contest:
  en: When the contest opens ({opens})
  zh: 比赛开始时（{opens}）
description-en:
  en: Description in English (optional)
  zh: 英文说明（选填）
description-zh:
  en: Description in Chinese (optional)
  zh: 中文说明（选填）
edit-file:
  en: Edit
  zh: 设置
replace-file:
  en: Replace
  zh: 替换
remove-file:
  en: Remove
  zh: 移除
edit-file-ask:
  en: Edit {file}
  zh: 设置 {file}
replace-file-ask:
  en: Replace {file}
  zh: 替换 {file}
remove-file-ask:
  en: Remove {file}?
  zh: 移除 {file}？
bad-name:
  en: '“{file}” cannot be saved on every system. Use at most {longest} bytes, none of / \ : * ? " < > |, no dot or space at either end, and no device name such as CON.'
  zh: '文件名“{file}”在部分系统上无法保存。文件名最长 {longest} 字节，不能包含 / \ : * ? " < > |，首尾不能是句点或空格，也不能是 CON 之类的设备名。'
empty:
  en: “{file}” is empty.
  zh: “{file}”是空文件。
too-large:
  en: “{file}” is larger than {megabytes} MB. Split it into several files.
  zh: “{file}”超过了 {megabytes} MB，请拆分为多个文件。
too-many:
  en: A contest can offer at most {most} files. Put some of them in one zip.
  zh: 每个比赛最多提供 {most} 个文件，请将部分文件合并为一个 zip。
same-name:
  en: A file called “{file}” is offered there already. Replace that one, or give this one another name.
  zh: 已有名为“{file}”的文件。请替换该文件，或换一个文件名。
one-at-a-time:
  en: Send one file at a time.
  zh: 每次只能发送一个文件。
long-description:
  en: A description can have at most {longest} characters.
  zh: 说明最多 {longest} 个字符。
no-phase:
  en: 'This contest has no phase “{phase}”. It has: {allowed}.'
  zh: 本比赛没有“{phase}”阶段。现有阶段：{allowed}。
never-sealed:
  en: “{phase}” has no opening time, so the file would not be sealed. Set one first.
  zh: “{phase}”没有设置开始时间，文件不会被封存。请先设置开始时间。
becomes-public:
  en: “{file}” becomes public, so that anyone can download it without a team or an agreement.
  zh: “{file}”将变为公开，任何人无需报名或同意协议即可下载。
becomes-unsealed:
  en: “{file}” is sealed now, and will be offered at once.
  zh: “{file}”目前尚未开放，修改后将立即开放。
inside:
  en: '{member} in {file}'
  zh: '{file} 中的 {member}'
gives-away:
  en: '{file} seems to hold the hidden answers to {count} items of the task “{task}” in “{phase}”.'
  zh: '{file} 似乎含有“{phase}”中任务“{task}”的 {count} 道题的未公开答案。'
offer-anyway:
  en: '{finding} Whoever downloads it will have them.'
  zh: '{finding}下载该文件的人都将得到这些答案。'
offered-already:
  en: '{finding} It is among the files that the contest offers, so remove or replace it.'
  zh: '{finding}该文件已在比赛提供的文件中，请移除或替换。'
confirm-first:
  en: '{finding} It was not added. To offer it all the same, make a dry run and confirm its code.'
  zh: '{finding}文件未被添加。如确需提供，请先试运行，再用得到的确认码确认。'
not-from-a-folder:
  en: '{finding} A key belongs in data/. To offer it all the same, add it in the Organiser tab.'
  zh: '{finding}答案应放在 data/ 中。如确需提供，请在“主办方”页添加。'
not-imported:
  en: '{path} was not taken in. {problem}'
  zh: 未导入 {path}。{problem}
a-folder:
  en: It is a folder, and only files are offered. Pack it as a zip.
  zh: 这是一个文件夹，而这里只能提供文件。请打包为 zip。
in-both:
  en: Both files/ and files/public/ hold a file of that name. Keep one of them.
  zh: files/ 和 files/public/ 中有同名文件，请只保留一个。
sent:
  en: Sent {path}.
  zh: 已发送 {path}。
files-help:
  en: List or download a contest's files, such as its training data.
  zh: 列出或下载比赛提供的文件，例如训练数据。
names-help:
  en: The files to download. With none, they are listed.
  zh: 要下载的文件。不填则只列出文件。
all-help:
  en: Download every file.
  zh: 下载全部文件。
into-help:
  en: Where to make CONTEST/files/.
  zh: 在此文件夹下创建 CONTEST/files/。
force-help:
  en: Replace a file of the same name that differs from the server's.
  zh: 覆盖与服务器上内容不同的同名文件。
name-some:
  en: To download, name the files or add --all.
  zh: 如需下载，请写出文件名，或加上 --all。
run-again:
  en: Run the same command again to go on from where it stopped.
  zh: 再次运行同一命令，即可从中断处继续。
saved:
  en: Saved {path}, and its SHA-256 is right.
  zh: 已保存 {path}，SHA-256 校验通过。
have:
  en: '{path} is up to date.'
  zh: '{path} 已是最新。'
left-out:
  en: 'Not downloaded: {files}. {why}'
  zh: 未下载：{files}。{why}
no-such-name:
  en: 'The contest offers no such file: {files}.'
  zh: 比赛没有提供这些文件：{files}。
odd-name:
  en: 'The server named a file that cannot be saved safely: {file}.'
  zh: 服务器给出的文件名无法安全保存：{file}。
in-the-way:
  en: '{path} differs from the server''s file. Move it away, or add --force to replace it.'
  zh: '{path} 与服务器上的文件不同。请将其移走，或加上 --force 覆盖。'
damaged:
  en: What arrived of {file} does not have the right SHA-256, and was thrown away. The organiser may just have replaced it. Run the command again.
  zh: 收到的 {file} 未通过 SHA-256 校验，已丢弃。主办方可能刚刚替换了该文件，请重新运行命令。
list-help:
  en: List the files that a contest offers, with those that are sealed.
  zh: 列出比赛提供的文件，包括尚未开放的。
add-help:
  en: Offer a file, by default to admitted teams that have accepted any agreement.
  zh: 提供一个文件。默认仅限已获准参赛、且已同意协议（如有）的队伍下载。
edit-help:
  en: Change a file's description, who gets it or from when.
  zh: 修改文件的说明、下载权限或开放时间。
name-help:
  en: The file's name, or its id.
  zh: 文件名或文件编号。
public-help:
  en: Let anyone download it.
  zh: 允许任何人下载。
phase-help:
  en: Seal it until this phase opens. An empty value stands for the whole contest.
  zh: 在此阶段开始前不开放。空值表示适用于整个比赛。
description-help:
  en: What the file holds.
  zh: 文件的说明。
nothing-to-edit:
  en: 'Say what to change: --public, --teams, --phase, --description or --zh.'
  zh: 请指明要修改的内容：--public、--teams、--phase、--description 或 --zh。
several-named:
  en: 'Several phases have a file called “{file}”. Give its id instead: {ids}.'
  zh: 多个阶段都有名为“{file}”的文件，请改用文件编号：{ids}。
