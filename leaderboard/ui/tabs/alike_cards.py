"""In Insights: teams whose answers look alike, with the evidence and links to the items."""

from functools import partial
from typing import Any

from evaluators.messages import Message, say
from leaderboard.service.explorer.copies import AlikeGroup, Sender
from leaderboard.service.explorer.insights import AlikePair
from leaderboard.ui import controls
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.widgets import badge, fold, muted

_SENDERS_AT_FIRST = 5
_MOST_SENDERS = 200


def meter(share: float) -> Element:
    return h("span.jb-meter", style=f"--share:{share:.0%}")


def pair_card(pair: AlikePair) -> Element:
    counts = {"identical": pair.identical, "chance": pair.expected}
    bars = [_bar(name, count / pair.both_wrong, f"{count:,.0f}") for name, count in counts.items()]
    errors = say("insights.see-errors", count=pair.identical)
    return h(
        "section.jb-lead-item",
        h("h3", _both(*pair.teams)),
        h("div.jb-meters", bars),
        muted(pair.reason),
        h("p", _items(errors, *pair.submissions, versus="same-error")),
    )


def group_card(group: AlikeGroup, timezone: str) -> Element:
    members, first = group.members, group.members[0].submission
    is_pair = len(members) == 2
    title = (
        _both(*(m.team for m in members)) if is_pair else say("insights.group", count=len(members))
    )
    senders = [_sender(m, timezone, None if is_pair else first) for m in members[:_MOST_SENDERS]]
    if (unlisted := len(members) - len(senders)) > 0:
        senders.append(h("li", say("insights.unlisted", count=unlisted)))
    more = say("insights.more", count=len(members) - _SENDERS_AT_FIRST)
    shares = {"inside": group.inside, "outside": group.outside} if group.errors else {}
    bars = [
        _bar(name, share, f"{share:.0%}") for name, share in shares.items() if share is not None
    ]
    return h(
        "section.jb-lead-item",
        h(
            "h3",
            title,
            badge(say(f"insights.kind-{group.kind}"), "gold" if group.caveat else "bad"),
            group.exact_only and badge(say("items.exact")),
            group.same_file and badge(say("insights.same-file")),
        ),
        h("ul.jb-senders", senders[:_SENDERS_AT_FIRST]),
        len(senders) > _SENDERS_AT_FIRST
        and fold(
            more, h("ul.jb-senders", senders[_SENDERS_AT_FIRST:]), key=f"{group.kind}/{first}"
        ),
        h("p", group.reason),
        bars and h("div.jb-meters", bars),
        muted(group.caution),
        group.kind in ("identical", "near") and h("p.jb-lead-links", _evidence(group)),
    )


def _evidence(group: AlikeGroup) -> Content:
    first, second = (member.submission for member in group.members[:2])
    differences = group.answered - group.same
    link = partial(_items, first=first, second=second, exact=1 if group.exact_only else None)
    return [
        group.wrong > 0
        and link(say("insights.see-errors", count=group.wrong), versus="same-error"),
        differences > 0
        and link(say("insights.see-differences", count=differences), versus="different"),
        not (group.wrong or differences) and link(say("insights.beside-first")),
    ]


def _sender(member: Sender, timezone: str, first: str | None) -> Element:
    rank = member.rank and say("insights.rank", rank=member.rank)
    sent = when(member.submitted_at, timezone, True)
    facts = (member.track, rank, sent, say(f"insights.use-{member.use}"))
    return h(
        "li",
        h("bdi", member.team),
        member.status != "active" and badge(say(f"desk.status-{member.status}")),
        [h("span.jb-muted", fact) for fact in facts if fact],
        member.model and h("bdi.jb-muted", member.model),
        first not in (None, member.submission)
        and _items(say("insights.beside-first"), member.submission, first),
    )


def _both(first: str, second: str) -> Content:
    return [h("bdi", first), " ↔ ", h("bdi", second)]


def _bar(name: str, share: float, figure: str) -> Element:
    return h("div", h("span", say(f"insights.{name}")), meter(share), h("b", figure))


def _items(words: Message, first: str, second: str | None, **filters: Any) -> Element:
    return controls.link(words, "items", submission=first, against=second, counted=1, **filters)
