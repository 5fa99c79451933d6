"""What a team owes the organiser, and handing it in."""

from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.hand_ins import downloads, items, sending
from leaderboard.service.hand_ins.items import HandInItem, TeamHandIn
from leaderboard.ui import controls, forms
from leaderboard.ui.hand_in_parts import handed_in, item_terms, state_badges
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.membership import reproduction_card
from leaderboard.ui.widgets import card, empty, fold, muted, notice


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=30, version=lambda visit: items.hand_ins_revision(*visit.asking))
    def show(visit: Visit) -> Content:
        found = items.hand_ins(*visit.asking).items
        if not found:
            return empty(say("handing.no-items"), mark="材")
        cards = [_card(visit.contest, item) for item in found]
        # Keyed, so that a file chosen for one team or contest is not left in another's form.
        place = f"{visit.contest.home}/{visit.team}"
        return h("div.jb-hand-ins", _above(visit, found[0].own), cards, data_key=place)

    @tab.action("hand-in")
    def send(visit: Visit) -> None:
        file, args = next(iter(visit.files.get("file", ())), None), visit.args
        handed = sending.Handed(file, args.get("link"), bool(args.get("confirmed")))
        item = sending.hand_in(*visit.asking, args.get("item", ""), handed, visit.arrived)
        is_late = item.own and item.own.late
        visit.toast(say("handing.sent-late" if is_late else "membership.handed-in"))
        visit.refresh()

    @tab.action("export")
    def download(visit: Visit) -> None:
        download_handed(visit)


def is_offered(visit: Visit) -> bool:
    return bool(visit.contest_id) and items.has_hand_ins(*visit.asking)


def download_handed(visit: Visit) -> None:
    item, team = visit.args.get("item", ""), visit.args.get("team")
    version = int(forms.number(visit.args.get("version"), "version") or 0) or None
    visit.download(downloads.handed_file(*visit.asking, item, team, version))


def _above(visit: Visit, own: TeamHandIn | None) -> Content:
    if own:
        is_out = own.status not in ("active", "pending")
        out = is_out and notice(say(f"service.team-{own.status}"), tone="bad")
        return [out, reproduction_card(visit)]
    if visit.role:
        link = controls.link(say("handing.to-section"), "organiser", section="hand-ins")
        return notice(say("handing.for-teams"), " ", link)
    sign_in = controls.button(say("ui.sign-in"), "shell.ask_token", primary=True)
    register = controls.link(say("handing.register"), "submit", "jb-button")
    return notice(controls.toolbar(h("span", say("handing.sign-in")), sign_in, register))


def _card(contest: ContestView, item: HandInItem) -> Element:
    own, zone = item.own, contest.timezone
    body = card(
        [item.title, own and [" ", state_badges(own)]],
        item.description and h("p.jb-prose", item.description),
        own and [handed_in(item.name, own, zone, "handins.download"), _next(contest, item, own)],
        hint=item_terms(item, zone),
    )
    return h("div", body, data_key=item.name, data_item=item.name)


def _next(contest: ContestView, item: HandInItem, own: TeamHandIn) -> Content:
    """What the team can do now."""
    if not own.is_open:
        return own.state == "accepted" and muted(say("handing.settled"))
    if own.state == "waiting" and item.takes == "confirmation":
        return None
    form = _form(contest, item)
    if own.state == "waiting":
        hint = muted(say("handing.replace-hint"))
        return fold(say("handing.replace"), hint, form, key=f"replace-{own.version}")
    return form if own.owed or own.versions else fold(say("handing.early"), form, key="early")


def _form(contest: ContestView, item: HandInItem) -> Element:
    if item.takes == "confirmation":
        return controls.form("handins.send", say("handing.confirm"), item=item.name, confirmed="on")
    is_either = item.takes == "file_or_link"
    most = say("handing.file-hint", megabytes=f"{contest.limits.upload_mb:g}")
    file = forms.file(
        "file", say("handing.column-file"), most, contest.limits, required=not is_either
    )
    label = say("handing.or-link" if is_either else "handing.column-link")
    link = controls.field("link", label, type="url", placeholder="https://", required=not is_either)
    fields = [item.takes != "link" and file, item.takes != "file" and link]
    return controls.form("handins.send", say("membership.hand-in"), fields, item=item.name)
