"""The contest's own organisers and reviewers, whose tokens the site's owner gives and revokes."""

from evaluators.messages import Message, say
from leaderboard.rules.names import LONGEST_NAME
from leaderboard.service import staff
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import card, facts, fold, heading, muted, notice, table


def build(tab: Tab) -> None:
    @tab.action(resumed=True)
    def give_token(visit: Visit) -> None:
        name, role, reason = (visit.args.get(field, "") for field in ("name", "role", "reason"))
        key = visit.state.request_key or None
        visit.dialog(_token_once(staff.give_token(*visit.asking, name, role, reason, key=key)))
        visit.refresh()

    @steps.step(tab)
    def revoke_token(visit: Visit, reason: str) -> None:
        staff.revoke_token(*visit.asking, visit.args.get("id", ""), reason)


def draw(visit: Visit) -> Content:
    rows, zone = staff.list_staff(*visit.asking).rows, visit.contest.timezone
    in_use = [
        [*_holder(row, zone), steps.actions(steps.button("revoke-token", id=row.name))]
        for row in rows
        if row.revoked_at is None
    ]
    revoked = [[*_holder(row, zone), when(row.revoked_at, zone)] for row in rows if row.revoked_at]
    columns = [say("people.name"), say("people.role")]
    holders = card(
        say("people.holders"),
        table([*columns, ""], in_use) if in_use else muted(say("people.nobody")),
        bool(revoked)
        and fold(
            say("people.revoked", count=len(revoked)),
            table([*columns, say("people.revoked-at")], revoked),
            key="revoked",
        ),
        hint=say("people.holders-hint"),
    )
    return [holders, _giving()]


def role_title(role: str) -> Message:
    return say(f"people.role-{role}")


def _holder(row: staff.Holder, zone: str) -> list[Content]:
    since = h("small", say("people.given"), " ", when(row.created_at, zone))
    return [
        [h("div.jb-name", h("bdi", row.name)), since],
        h("span.jb-nowrap", role_title(row.role)),
    ]


def _giving() -> Element:
    name = controls.field(
        "name",
        say("people.name"),
        say("people.name-hint"),
        required=True,
        maxlength=LONGEST_NAME,
        autocomplete="off",
    )
    # Blank at first, so that nobody is given the key by default.
    roles = [(role, role_title(role)) for role in staff.ROLES]
    role = forms.choice("role", say("people.role"), [("", ""), *roles], required=True)
    about = [(role_title(one), say(f"people.about-{one}")) for one in staff.ROLES]
    form = steps.form("give-token", h("div.jb-pair", name, role))
    return card(say("steps.give-token"), facts(*about), form)


def _token_once(given: staff.GivenToken) -> Content:
    return [
        heading(say("people.token-for", name=given.name), say("people.token-hint")),
        controls.copyable(given.token),
        notice(say("people.token-once"), tone="warn"),
        given.warning and notice(given.warning, tone="bad"),
        h("div", h("button.jb-button.jb-primary", say("entry.token-saved"), data_close=True)),
    ]
