"""Certificates as one file to print, a page each. It runs no script and loads nothing."""

import datetime
import math
import unicodedata
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from evaluators.fields import Text
from evaluators.messages import Language, Message, say
from leaderboard.service.access import Viewer
from leaderboard.service.awards.awards import EVERYONE
from leaderboard.service.awards.certificates import LinkedCertificate, certificates
from leaderboard.service.awards.results import award_title, pool_title
from leaderboard.service.errors import NotFound
from leaderboard.service.site import Site
from leaderboard.service.views import StoredFile

_FILE = Path(__file__).with_name("certificates.html")
_PAGE = """<section class="page"><div class="frame">
<header>$contest$parts</header>
<h1>$title</h1>
<div class="award">$award$pool</div>
<p class="presented">$presented</p>
<div class="team">$team$institution$members</div>
<footer>
<div class="check"><p>$code_label <b>$code</b></p><p>$verify_at</p>$link</div>
<div class="dated"><span class="seal" aria-hidden="true">榜</span><p>$date</p></div>
</footer>
$demo</div></section>"""

_LOCAL = ("localhost", "127.0.0.1", "::1")
# Not the locale's, which is the server's.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
# As in certificates.html. Lengths are in millimetres.
_LINE_HEIGHT, _NAME_GAP, _WIDTH, _LINK_WIDTH = 1.35, 1.2, 238, 180


def certificates_file(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    site_url: str,
    language: Language,
    team: str | None = None,
) -> StoredFile:
    """Those that `certificates` lists."""
    rows = certificates(site, viewer, contest_id, site_url, team).rows
    if not rows:
        raise NotFound(say("certificates.none-yet"))
    titles = (rows[0].occasion.contest, say("certificates.title"))
    hints = [say("certificates.print-hint")]
    hints += [say("certificates.local-links")] if urlsplit(rows[0].link).hostname in _LOCAL else []
    text = Template(_FILE.read_text(encoding="utf-8")).substitute(
        language="zh-CN" if language == "zh" else "en",
        title=escape(" · ".join(title.render(language) for title in titles)),
        hint=escape(" ".join(hint.render(language) for hint in hints)),
        pages="\n".join(_page(row, language) for row in rows),
    )
    name = f"{site.home_of(contest_id)}-certificates-{language}.html"
    return StoredFile(name=name, content=text.encode("utf-8", "replace"), media_type="text/html")


def written_date(date: datetime.date) -> Text:
    en = f"{date.day} {_MONTHS[date.month - 1]} {date.year}"
    return Text(en=en, zh=f"{date.year} 年 {date.month} 月 {date.day} 日")


def _page(one: LinkedCertificate, language: Language) -> str:
    def said(message: Message | Text) -> str:
        return escape(message.render(language))

    occasion = one.occasion
    parts = " · ".join(part.render(language) for part in (occasion.phase, occasion.track) if part)
    pool = "" if one.pool == EVERYONE else pool_title(one.pool).render(language)
    link = _block("link", [one.link], 2.7, 8, _LINK_WIDTH)
    return Template(_PAGE).substitute(
        contest=_block("contest", [occasion.contest.render(language)], 6.6, 13),
        parts=_block("parts", [parts], 4.4, 7),
        title=said(say("certificates.title")),
        award=f"<h2>{said(award_title(one.award))}</h2>",
        pool=_block("pool", [pool], 4.4, 6),
        presented=said(say("certificates.presented")),
        team=_block("name", [one.team], 10, 15),
        institution=_block("institution", [one.institution or ""], 4.8, 9),
        members=_block("members", one.members, 5.2, 52),
        code_label=said(say("certificates.code")),
        code=one.code,
        verify_at=said(say("certificates.verify-at")),
        link=f'<a href="{escape(one.link)}">{link}</a>',
        date=said(written_date(one.date)),
        demo=f'<p class="demo">{said(say("certificates.demo"))}</p>' if occasion.demo else "",
    )


def _block(
    style: str, texts: Sequence[str], largest: float, height: float, width: float = _WIDTH
) -> str:
    """The texts side by side, in the largest type in which they fit that box."""
    if not any(texts):
        return ""
    widths, size = [sum(map(_ems, text)) for text in texts], largest
    while _lines(widths, width / size) * size * _LINE_HEIGHT > height:
        size *= 0.96
    spans = "".join(f"<bdi>{escape(text)}</bdi>" for text in texts)
    return f'<p class="fitted {style}" style="font-size: {size:.2f}mm">{spans}</p>'


def _lines(widths: Sequence[float], room: float) -> int:
    """A text is broken only if it is longer than a line, and then wastes a part of each."""
    lines, left = 0, 0.0
    for width in widths:
        if width > room:
            lines, left = lines + math.ceil(1.15 * width / room), 0
        elif width > left:
            lines, left = lines + 1, room - width - _NAME_GAP
        else:
            left -= width + _NAME_GAP
    return lines


def _ems(character: str) -> float:
    """On the wide side, since the reader's fonts are not known."""
    if character.isascii():
        return 1.15 if character in "MW@%mw" else 0.85 if character.isupper() else 0.62
    is_narrow = character.isalpha() and unicodedata.east_asian_width(character) not in "WF"
    return 0.9 if is_narrow else 1.02 if character.isalpha() else 1.3
