"""Who has handed in what, and accepting or returning it.

Parameters: item, state, q, page.
"""

from typing import get_args

from evaluators.messages import say
from leaderboard.service.access import require_reviewer
from leaderboard.service.awards.awards import AwardRow, AwardsView, awards
from leaderboard.service.awards.results import award_title
from leaderboard.service.fields import LONGEST_PARAGRAPH
from leaderboard.service.hand_ins import deciding, downloads, items, listing
from leaderboard.service.hand_ins.items import HandInItem, TeamHandIn
from leaderboard.service.hand_ins.listing import Filter, HandInListing, HandInQuery
from leaderboard.ui import controls, forms
from leaderboard.ui.hand_in_parts import handed_in, item_terms, state_badges, version_facts
from leaderboard.ui.markup import Attribute, Content, Element, Words, h
from leaderboard.ui.organiser import hand_in_items, steps
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.hand_ins import download_handed
from leaderboard.ui.widgets import badge, card, empty, fold, heading, muted, notice, table

_PAGE_SIZE = 50
_MOST_AWARDS_SHOWN = 200
_PICK = "pick-"


def build(tab: Tab) -> None:
    @tab.action("view")
    def open_hand_in(visit: Visit) -> None:
        """A dialog is not drawn again, so its buttons decide on the version that it shows."""
        item = listing.one_team(*visit.asking, _item(visit), visit.args.get("team", ""))
        assert item.own
        visit.dialog(_decision(item, item.own, visit.contest.timezone))

    @steps.step(tab, reviewers_too=True)
    def accept_hand_in(visit: Visit, reason: str) -> None:
        ticked = {
            team: _version(field.removeprefix(_PICK).partition("-")[0])
            for field, team in visit.args.items()
            if field.startswith(_PICK)
        }
        if team := visit.args.get("team"):
            ticked[team] = _version(visit.args.get("version"))
        deciding.accept(*visit.asking, _item(visit), ticked, reason)

    @steps.step(tab, reviewers_too=True)
    def return_hand_in(visit: Visit, reason: str) -> None:
        team, version = visit.args.get("team", ""), _version(visit.args.get("version"))
        deciding.give_back(*visit.asking, _item(visit), team, version, reason)

    @tab.action("view")
    def ask_accept_waiting(visit: Visit) -> None:
        require_reviewer(*visit.asking)
        now, zone = listing.local_now(*visit.asking)
        shown = {"type": "datetime-local", "step": "1", "value": now}
        until = controls.field(
            "until", say("handing.until", zone=zone), None, required=True, **shown
        )
        visit.dialog(steps.question("accept-waiting", until, item=_item(visit)))

    @steps.step(tab, reviewers_too=True)
    def accept_waiting(visit: Visit, reason: str) -> None:
        deciding.accept_waiting(*visit.asking, _item(visit), visit.args.get("until", ""), reason)

    @tab.action("export")
    def download_hand_in(visit: Visit) -> None:
        require_reviewer(*visit.asking)
        download_handed(visit)

    @tab.action("export")
    def download_hand_ins(visit: Visit) -> None:
        zipped = downloads.all_files(*visit.asking, _item(visit) or None, visit.language)
        visit.download(zipped)

    hand_in_items.build(tab)


def draw(visit: Visit) -> Content:
    every = {item.name: item for item in items.hand_ins(*visit.asking).items}
    add = visit.organises and controls.button(
        say("handing.add"), "organiser.ask_hand_in_item", primary=not every
    )
    if not every:
        hint = visit.organises and say("handing.no-items-hint")
        return empty(say("handing.no-items"), hint, add, mark="材")
    name = visit.choice("item", list(every), next(iter(every)))
    sought, state = visit.params.get("q", ""), visit.choice("state", get_args(Filter), "")
    query = HandInQuery.model_validate({"search": sought, "state": state or None})
    found, pager = paged(visit, _PAGE_SIZE, query, listing.listing, name)
    titles = [(item.name, item.title) for item in every.values()]
    whole = len(every) > 1 and controls.button(
        say("handing.zip-all"), "organiser.download_hand_ins"
    )
    return [
        controls.toolbar(
            controls.select("item", titles, name, say("handing.column-item")),
            h("div.jb-end", whole, add),
        ),
        _summary(visit, found, state),
        controls.toolbar(
            controls.search("q", sought, say("desk.search-teams")),
            found.counts.waiting > 1
            and controls.button(
                say("handing.accept-waiting", count=found.counts.waiting),
                "organiser.ask_accept_waiting",
                item=name,
            ),
        ),
        _teams(found, pager, visit.contest.timezone)
        or empty(say("desk.no-match" if sought or state else "handing.nobody"), mark="材"),
        found.item.required_for == "award"
        and visit.contest.phase in ("published", "released")
        and _provisional(awards(*visit.asking), every),
    ]


def _item(visit: Visit) -> str:
    return visit.args.get("item", "")


def _version(written: str | None) -> int:
    """One that is left out matches none."""
    number = forms.number(written, "version")
    return -1 if number is None else int(number)


def _summary(visit: Visit, found: HandInListing, chosen: str) -> Element:
    item = found.item
    counts = [
        controls.toggle(
            "button",
            [h("small", say(f"handing.state-{state}")), h("b", f"{count:,}")],
            state == chosen,
            state=None if state == chosen else state,
        )
        for state, count in found.counts
    ]
    own = visit.organises and [
        controls.button(say("handing.change"), "organiser.ask_hand_in_item", id=item.name),
        steps.button("remove-hand-in-item", id=item.name),
    ]
    zipped = controls.button(say("handing.zip"), "organiser.download_hand_ins", item=item.name)
    return card(
        item.title,
        h("div.jb-tallies", counts, role="group", aria_label=say("handing.column-state")),
        found.warning and notice(found.warning, tone="warn"),
        item.owed_by == "awarded" and muted(say("handing.awarded-hint")),
        controls.toolbar(zipped, own),
        hint=item_terms(item, visit.contest.timezone),
    )


def _teams(found: HandInListing, pager: Content, timezone: str) -> Element | None:
    if not found.rows:
        return None
    name = found.item.name
    rows = [_row(name, own, timezone) for own in found.rows]
    send = h("button.jb-button.jb-primary", say("handing.accept-ticked"), type="submit")
    bar = any(own.state == "waiting" for own in found.rows) and h("div.jb-save-bar", send)
    body = [h("ul.jb-picks.jb-handing", rows), pager, bar]
    sending = controls.sending("organiser.accept_hand_in", item=name)
    return h("form.jb-form.jb-long-form", body, data_key=f"teams-{name}", **sending)


def _row(name: str, own: TeamHandIn, timezone: str) -> Element:
    # Named after the version, so that a tick lapses when the team sends another.
    field = f"{_PICK}{own.version}-{own.team}"
    box = h("input", type="checkbox", name=field, value=own.team, aria_label=own.team)
    latest = own.versions[0] if own.versions else None
    status: Content = own.status != "active" and [" ", badge(say(f"desk.status-{own.status}"))]
    handed = latest and (latest.file_name or latest.link)
    opens = controls.button(say("handing.open"), "organiser.open_hand_in", item=name, team=own.team)
    return h(
        "li",
        h("label.jb-tick", own.state == "waiting" and box),
        h(
            "div",
            h("div.jb-name", h("bdi", own.team), status),
            latest
            and h("small", handed and [h("bdi", handed), " · "], version_facts(latest, timezone)),
        ),
        h("div.jb-marks", state_badges(own), opens),
        data_key=field,
    )


def _decision(item: HandInItem, own: TeamHandIn, timezone: str) -> Content:
    seen = {"item": item.name, "team": own.team, "version": own.version}
    words = say("steps.accept-hand-in" if own.versions else "handing.accept-missing")
    accept = controls.button(words, "organiser.accept_hand_in", bool(own.versions), None, **seen)
    limits: dict[str, Attribute] = {"required": True, "maxlength": LONGEST_PARAGRAPH}
    why = controls.field("reason", say("handing.return-reason"), say("desk.reason-owed"), **limits)
    send = h("div", h("button.jb-button", say("steps.return-hand-in"), type="submit"))
    return [
        heading([h("bdi", own.team), " ", state_badges(own)], item.title),
        handed_in(item.name, own, timezone, "organiser.download_hand_in")
        or notice(say("handing.accept-missing-hint")),
        own.state != "accepted" and h("div", accept),
        own.state in ("waiting", "accepted")
        and h("form.jb-form", why, send, **controls.sending("organiser.return_hand_in", **seen)),
    ]


def _provisional(placed: AwardsView, every: dict[str, HandInItem]) -> Element | None:
    def awaited(row: AwardRow) -> Content:
        needs_mark = placed.defence_weight > 0 and row.defence is None
        parts: list[Words] = [
            *(every[name].title for name in row.lacks or () if name in every),
            *([] if row.verdict else [say("desk.section-reproduction")]),
            *([say("awards.defence")] if needs_mark else []),
        ]
        return h("div.jb-marks", [badge(part, "warn") for part in parts])

    held = [row for row in placed.rows if row.provisional]
    if not held:
        return None
    rows = [
        (h("bdi", row.team), award_title(row.award or 0), awaited(row))
        for row in held[:_MOST_AWARDS_SHOWN]
    ]
    columns = [say("export.team"), say("awards.award"), say("handing.awaits")]
    more = len(held) > len(rows) and muted(say("handing.first-shown", count=len(rows)))
    title = say("handing.provisional", count=len(held))
    return card(None, fold(title, table(columns, rows), more, key="provisional"))
