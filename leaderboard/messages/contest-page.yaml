too-long:
  en: The page has {length} characters, and may have {longest} in each language.
  zh: 主页有 {length} 个字符，每种语言最多 {longest} 个。
large-file:
  en: The file is too large for a page, which may have {longest} characters.
  zh: 文件太大，主页最多 {longest} 个字符。
no-text:
  en: Give the page's text as `en`, `zh` or both.
  zh: 请通过 `en`、`zh` 或两者提供主页内容。
no-version:
  en: The page has no such version. Its latest is {latest}.
  zh: 主页没有这个版本，最新版本是 {latest}。
edited-meanwhile:
  en: The page has been changed since you began. It is now at version {version}, last saved by {editor}. Your text was not saved.
  zh: 在你编辑期间主页已被修改，现为第 {version} 版，最后由 {editor} 保存。你的内容尚未保存。
raw-html:
  en: HTML is shown as plain text, so readers will see “{written}”. Use Markdown instead.
  zh: HTML 只会显示为普通文字，读者将看到“{written}”。请改用 Markdown。
missing-image:
  en: The page has no image “{written}”. Add it, or correct its name.
  zh: 主页没有图片“{written}”。请添加该图片，或更正文件名。
outside-image:
  en: The image “{written}” is not loaded, since it is not one of the page's own. Add it to the page's images, and write `images/NAME`.
  zh: 图片“{written}”不属于本主页，不会加载。请先把它添加为主页的图片，再写作 `images/文件名`。
unsafe-link:
  en: “{written}” is not made a link. A link begins with `https://`, `http://`, `mailto:`, `?tab=` or `#`.
  zh: “{written}”不会成为链接。链接须以 `https://`、`http://`、`mailto:`、`?tab=` 或 `#` 开头。
bad-formula:
  en: The formula “{written}” cannot be drawn, and is shown as it is written.
  zh: 公式“{written}”无法排版，将按原文显示。
bad-image-name:
  en: “{name}” cannot be an image's name. Use up to 100 characters, with no folder, no <, > or ", and no dot at the start.
  zh: “{name}”不能用作图片名。图片名最多 100 个字符，不含文件夹和 <、>、"，也不能以点开头。
large-image:
  en: “{name}” is larger than the {most} MB that an image may be.
  zh: “{name}”超过了每张图片 {most} MB 的上限。
many-pixels:
  en: “{name}” has more than {most} million pixels. Scale it down.
  zh: “{name}”超过了 {most} 兆像素，请先缩小。
not-an-image:
  en: “{name}” is not a whole PNG, JPEG, GIF or WebP image. Save an SVG or a PDF as PNG first.
  zh: “{name}”不是完整的 PNG、JPEG、GIF 或 WebP 图片。SVG 或 PDF 请先另存为 PNG。
too-many-images:
  en: A page may have {most} images.
  zh: 主页最多可有 {most} 张图片。
no-image:
  en: The page has no such image.
  zh: 主页没有这张图片。
replaces-images:
  en: 'This replaces the images that have the same names: {names}.'
  zh: 同名的图片将被替换：{names}。
image-in-use:
  en: The page shows “{name}”, and will have a gap in its place.
  zh: 主页正在使用“{name}”，移除后该处将不再显示图片。
three-files:
  en: page.en.md and page.zh.md are both there, so this file would never be shown. Remove one of the three.
  zh: 已有 page.en.md 和 page.zh.md，此文件不会被显示。请删去三者之一。
replaced-edit:
  en: The file has replaced a text that was edited on the site. `jinbang admin page show CONTEST --version {version}` still gives that text.
  zh: 此文件替换了在网站上编辑过的内容。原内容仍可用 `jinbang admin page show CONTEST --version {version}` 取回。
registration-opens:
  en: Registration opens
  zh: 报名开始
registration-closes:
  en: Registration closes
  zh: 报名截止
opens:
  en: Submissions open
  zh: 开始提交
deadline:
  en: Submissions close
  zh: 提交截止
of-phase:
  en: '{phase}: {event}'
  zh: '{phase}：{event}'
due:
  en: 'Due: {item}'
  zh: 材料截止：{item}
state-past:
  en: Past
  zh: 已过
state-next:
  en: Next
  zh: 下一项
dates:
  en: Dates
  zh: 时间安排
zone:
  en: Times are in {zone}.
  zh: 时区：{zone}。
tracks:
  en: Tracks
  zh: 赛道
images:
  en: Images
  zh: 图片
see-board:
  en: See the leaderboard
  zh: 查看排行榜
no-page:
  en: This contest has no page of its own.
  zh: 本比赛没有主页。
image-not-shown:
  en: Image not shown
  zh: 图片未显示
contests:
  en: Contests
  zh: 比赛列表
all-contests:
  en: All contests
  zh: 全部比赛
registration-open:
  en: Registration open
  zh: 报名中
from:
  en: From {time}
  zh: '{time} 起'
until:
  en: Until {time}
  zh: 至 {time}
editor-hint:
  en: It is shown on the About tab, beside the contest's dates. A language that is left empty shows the other. Your draft outlasts a reload, until you save it.
  zh: 主页显示在“简介”页，与比赛的时间安排并列。某种语言留空时显示另一种语言。草稿在保存前会一直保留，刷新页面也不会丢失。
saved-by:
  en: Version {version}, saved {time} by {editor}.
  zh: 第 {version} 版，{time} 由 {editor} 保存。
view-page:
  en: View the page
  zh: 查看主页
preview:
  en: Preview
  zh: 预览
preview-hint:
  en: This is not saved yet.
  zh: 以下内容尚未保存。
save:
  en: Save the page
  zh: 保存主页
saved:
  en: The page is saved.
  zh: 主页已保存。
saved-with-warnings:
  en: The page is saved, but some of it is not shown as it is written. See the warnings above the text.
  zh: 主页已保存，但部分内容不会按原样显示，请查看文本框上方的警告。
draft-at-risk:
  en: This browser keeps nothing for this page, so save your draft before you reload.
  zh: 浏览器无法为本页保留内容，刷新前请先保存草稿。
syntax:
  en: How to write it
  zh: 写法说明
example:
  en: |-
    ## A heading
    **Bold**, *italic*, a [link](https://example.org) and [the rules](?tab=rules).

    - A list
    - A formula: $F_1 = \frac{{2PR}}{{P + R}}$

    | Split | Items |
    | --- | ---: |
    | Test | 2,000 |

    ![What it shows](images/figure.png)
  zh: |-
    ## 标题
    **粗体**、*斜体*、[链接](https://example.org)和[比赛规则](?tab=rules)。

    - 列表
    - 公式：$F_1 = \frac{{2PR}}{{P + R}}$

    | 数据集 | 题数 |
    | --- | ---: |
    | 测试集 | 2,000 |

    ![图片说明](images/figure.png)
conflict:
  en: Someone else has changed the page
  zh: 主页已被他人修改
conflict-hint:
  en: This is what has changed since you began. You can go back and work it into your draft first. When you save, you will be asked again.
  zh: 以下是你开始编辑之后的改动。可以先返回草稿，把这些改动并入；保存时会再次请你确认。
replace-theirs:
  en: Save mine in its place
  zh: 用我的内容覆盖
back-to-draft:
  en: Back to my draft
  zh: 返回草稿
images-hint:
  en: PNG, JPEG, GIF or WebP, of up to {most} MB each. Copy an image's line into the text to show it.
  zh: 支持 PNG、JPEG、GIF 和 WebP，每张不超过 {most} MB。把图片旁的那行文字复制到正文中即可显示。
choose-images:
  en: Images to add
  zh: 要添加的图片
admin-help:
  en: Show or set the contest's own page and its images.
  zh: 查看或设置比赛主页及其图片。
show-help:
  en: Print the page's Markdown.
  zh: 输出主页的 Markdown。
set-help:
  en: Set the page from a Markdown file, or from a folder with page.md, page.en.md or page.zh.md. The images that it shows are sent from images/ beside it.
  zh: 用一个 Markdown 文件，或含 page.md、page.en.md、page.zh.md 的文件夹设置主页。文中用到的图片会从同级的 images/ 一并上传。
images-help:
  en: List the page's images.
  zh: 列出主页的图片。
add-images-help:
  en: Add PNG, JPEG, GIF or WebP images to the page.
  zh: 为主页添加 PNG、JPEG、GIF 或 WebP 图片。
remove-image-help:
  en: Remove one of the page's images.
  zh: 移除主页的一张图片。
language-help:
  en: Which of the page's two texts.
  zh: 主页的哪一种语言。
version-help:
  en: An earlier version.
  zh: 较早的某个版本。
base-help:
  en: The version that you edited. It is refused if someone has changed the same text since.
  zh: 你所编辑的版本。若此后有人改过同一语言的内容，则拒绝保存。
is-version:
  en: Version {version}
  zh: 第 {version} 版
nothing-written:
  en: Nothing is written there.
  zh: 尚无内容。
empty-file:
  en: '{file} is empty, so the page now has no text in its language.'
  zh: '{file} 是空文件，主页中该语言的内容现已清空。'
language-of-folder:
  en: --language is for a single file. In a folder, name the files page.en.md and page.zh.md.
  zh: --language 只用于单个文件。文件夹中请把文件命名为 page.en.md 和 page.zh.md。
no-page-files:
  en: '{folder} has no page.md, page.en.md or page.zh.md.'
  zh: '{folder} 中没有 page.md、page.en.md 或 page.zh.md。'
about-help:
  en: Print a contest's page, dates and tracks.
  zh: 输出比赛的主页、时间安排和赛道。
ask-again:
  en: Run the same command to try again.
  zh: 重新运行同一命令即可重试。
