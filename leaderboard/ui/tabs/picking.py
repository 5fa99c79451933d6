"""Choosing a submission, and a page of items, in Compare and Items."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evaluators.messages import say
from leaderboard.service.explorer.item_filters import ItemQuery
from leaderboard.service.explorer.items import ItemPage, item_page
from leaderboard.service.explorer.visibility import Candidate
from leaderboard.service.feedback import live_feedback
from leaderboard.ui import controls
from leaderboard.ui.formats import score, when
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import notice

PAGE_SIZE = 10
# A parameter's value for no submission, where its absence means the usual one.
NOBODY = "none"
_GROUPS = ("own", "ranked", "baselines", "rest")


def picker(
    visit: Visit,
    param: str,
    rows: Sequence[Candidate],
    chosen: str | None,
    label: Words,
    nobody: Words | None = None,
    /,
    **also: object,
) -> Element:
    """`also` holds other parameters to set with it."""
    groups: dict[str, list[tuple[str, Words]]] = {group: [] for group in _GROUPS}
    zone, decimals = visit.contest.timezone, min(2, live_feedback(*visit.asking)[0].decimals)
    for row in rows:
        groups[_group(row)].append((row.submission, _label(row, zone, decimals)))
    listed: list[Content] = [controls.options([(NOBODY, nobody)], chosen)] if nobody else []
    listed += [
        h("optgroup", controls.options(choices, chosen), label=say(f"comparing.group-{group}"))
        for group, choices in groups.items()
        if choices
    ]
    return replace(controls.select(param, (), chosen, label, **also), children=(listed,))


def listed_items(visit: Visit, **filters: Any) -> tuple[ItemPage, Element | None]:
    return paged(visit, PAGE_SIZE, ItemQuery(**filters), item_page)


def organisers_caution(visit: Visit) -> Content:
    """The organiser's screen may be on a projector."""
    private = visit.organises and visit.contest.phase != "released"
    return private and notice(say("items.organisers-view"), tone="warn")


def _group(row: Candidate) -> str:
    if row.own:
        return "own"
    return "rest" if not row.on_board else "ranked" if row.rank else "baselines"


def _label(row: Candidate, timezone: str, decimals: int) -> str:
    parts = [f"{row.rank}. {row.team}" if row.rank else row.team]
    if row.score is not None:
        parts.append(score(row.score, decimals))
    if row.own or not row.on_board:
        parts += [when(row.submitted_at, timezone)[5:], f"#{row.submission[:6]}"]
    return " · ".join(parts)
