"""The pieces that tabs are drawn from. Their look is in static/base.css."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from evaluators.errors import FileError, JinbangError
from evaluators.findings import Finding, Level
from evaluators.messages import say
from leaderboard.ui.markup import Content, Element, Words, h

Tone = Literal["plain", "gold", "good", "warn", "bad"]

_TONES: dict[Level, Tone] = {"error": "bad", "warning": "warn", "note": "plain"}


@dataclass(frozen=True)
class _Numeric:
    title: Content


# A column of a `table`: its title, or what `numeric` makes of that.
Column = Words | _Numeric


def card(title: Content, *body: Content, hint: Content = None) -> Element:
    return h("section.jb-card", heading(title, hint) if title else None, *body)


def heading(title: Content, hint: Content = None) -> Element:
    return h("header.jb-heading", h("h2", title), h("p", hint) if hint else None)


def muted(*words: Content) -> Element:
    return h("p.jb-muted", *words)


def badge(words: Content, tone: Tone = "plain", title: Words | None = None) -> Element:
    return h(f"span.jb-badge.jb-{tone}", words, title=title)


def notice(*body: Content, tone: Tone = "plain") -> Element:
    return h(f"div.jb-notice.jb-{tone}", *body, role="alert" if tone == "bad" else None)


def empty(title: Content, *body: Content, mark: str = "榜") -> Element:
    """What stands where there is nothing yet: why, and what to do about it."""
    seal = h("span.jb-empty-mark", mark, aria_hidden="true")
    return h("div.jb-empty", seal, h("h2", title), [h("div", part) for part in body if part])


def facts(*pairs: tuple[Content, Content]) -> Element:
    return h("dl.jb-facts", [h("div", h("dt", name), h("dd", value)) for name, value in pairs])


def stats(*pairs: tuple[Content, Content]) -> Element:
    """A few large figures, each under its name."""
    return h("dl.jb-stats", [h("div", h("dt", name), h("dd", value)) for name, value in pairs])


def fold(summary: Content, *body: Content, key: str | None = None) -> Element:
    """It stays as the reader left it when the page is drawn again."""
    return h("details.jb-fold", h("summary", summary), h("div", *body), data_key=key)


def numeric(*titles: Content) -> list[Column]:
    """Columns of figures, for a `table`."""
    return [_Numeric(title) for title in titles]


def table(columns: Sequence[Column], rows: Iterable[Sequence[Content]]) -> Element:
    titles = [column.title if isinstance(column, _Numeric) else column for column in columns]
    styles = ["jb-number" if isinstance(column, _Numeric) else None for column in columns]
    head = [h("th", t, class_=s, scope="col") for t, s in zip(titles, styles, strict=True)]
    body = [
        h("tr", [h("td", cell, class_=style) for cell, style in zip(row, styles, strict=True)])
        for row in rows
    ]
    return h("div.jb-scroll", h("table.jb-table", h("thead", h("tr", head)), h("tbody", body)))


def findings(found: Sequence[Finding]) -> list[Element]:
    """Grouped by level, the gravest first."""
    return [
        notice(
            h("h3", say(f"ui.level-{level}", count=len(group))),
            h("ul.jb-findings", [h("li", _place(one), one.text) for one in group]),
            tone=tone,
        )
        for level, tone in _TONES.items()
        if (group := [one for one in found if one.level == level])
    ]


def problem(error: JinbangError) -> Content:
    if isinstance(error, FileError):
        return findings(error.findings)
    return notice(error.text, tone="bad")


def _place(found: Finding) -> Element | None:
    line = say("ui.line", line=found.line) if found.line else None
    if not (found.file or line):
        return None
    return h("code.jb-place", found.file, found.file and line and " · ", line)
