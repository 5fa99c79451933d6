"""Offering files, and saying who gets each and from when."""

from evaluators.fields import Text
from evaluators.formats.limits import Limits
from evaluators.messages import say
from leaderboard.rules.offered_files import MOST_MEGABYTES
from leaderboard.service.access import require_organiser
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.fields import LONGEST_PARAGRAPH
from leaderboard.service.files import offering
from leaderboard.service.files.listing import OfferedFile, OfferedFiles, offered_files
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.shell.handlers import receives
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.files import audience, download_button, file_row
from leaderboard.ui.widgets import card, heading

_CHANGES = ("edit-file", "replace-file", "remove-file")


def build(tab: Tab) -> None:
    takes_a_file = receives(lambda visit: offering.file_limit(*visit.asking))

    @steps.step(tab)
    @takes_a_file
    def add_file(visit: Visit, reason: str) -> None:
        offering.add_file(*visit.asking, _sent(visit), _terms(visit), reason)

    @steps.step(tab)
    @takes_a_file
    def replace_file(visit: Visit, reason: str) -> None:
        offering.replace_file(*visit.asking, visit.args.get("id", ""), _sent(visit), reason)

    @steps.step(tab)
    def edit_file(visit: Visit, reason: str) -> None:
        offering.edit_file(*visit.asking, visit.args.get("id", ""), _terms(visit), reason)

    @steps.step(tab)
    def remove_file(visit: Visit, reason: str) -> None:
        offering.remove_file(*visit.asking, visit.args.get("id", ""), reason)

    @tab.action("view")
    def ask_about_file(visit: Visit) -> None:
        require_organiser(*visit.asking)
        found, step = offered_files(*visit.asking), visit.args.get("step", "")
        file = next((one for one in found.files if str(one.id) == visit.args.get("id")), None)
        if file is None or step not in _CHANGES:
            raise NotFound(say("offers.no-file"))
        fields = {"edit-file": _term_fields(visit, found, file), "replace-file": _file_field()}
        title = heading(say(f"offers.{step}-ask", file=file.name), say(f"steps.{step}-hint"))
        visit.dialog([title, steps.form(step, fields.get(step), id=str(file.id))])


def draw(visit: Visit) -> Content:
    found = offered_files(*visit.asking)
    rows = [file_row(visit, found, f, download_button(f), _buttons(f)) for f in found.files]
    adding = steps.form("add-file", _file_field(), _term_fields(visit, found, None))
    return [
        rows and card(say("desk.section-files"), h("ul.jb-files", rows)),
        h(
            "div",
            card(say("offers.offer-a-file"), adding, hint=say("steps.add-file-hint")),
            data_key="add-file",
        ),
    ]


def _buttons(file: OfferedFile) -> list[Element]:
    return [
        controls.button(say(f"offers.{step}"), "organiser.ask_about_file", step=step, id=file.id)
        for step in _CHANGES
    ]


def _file_field() -> Element:
    hint = say("offers.file-hint", megabytes=MOST_MEGABYTES)
    limits = Limits(upload_mb=MOST_MEGABYTES)
    return forms.file("file", say("offers.file"), hint, limits, required=True)


def _term_fields(visit: Visit, found: OfferedFiles, file: OfferedFile | None) -> Content:
    who = [("teams", audience(found)), ("public", say("offers.anyone"))]
    chosen = "public" if file and file.public else "teams"
    has_terms = found.has_agreement or found.needs_hand_ins
    hint = say("offers.who-hint" if has_terms else "offers.who-hint-no-agreement")
    phases = _phase_choices(visit, file)
    texts = file.description if file and file.description else Text(en="", zh="")
    sizes = {"rows": 2, "maxlength": LONGEST_PARAGRAPH}
    phase = file.phase if file else None
    menus = [
        forms.choice("access", say("offers.who"), who, chosen, hint),
        forms.choice("phase", say("offers.when"), phases, phase, say("offers.when-hint")),
    ]
    descriptions = [
        forms.paragraph("en", say("offers.description-en"), texts.en, None, lang="en", **sizes),
        forms.paragraph("zh", say("offers.description-zh"), texts.zh, None, lang="zh-CN", **sizes),
    ]
    return [h("div.jb-halves", menus), h("div.jb-halves", descriptions)]


def _phase_choices(visit: Visit, file: OfferedFile | None) -> list[tuple[str, Words]]:
    contest, zone = visit.contest, visit.contest.timezone
    choices: dict[str, Words] = {"": say("offers.at-once")}
    for phase in contest.phases:
        if phase.opens:
            title, opens = visit.text(phase.title), when(phase.opens, zone)
            choices[phase.id] = say("offers.with-phase", phase=title, opens=opens)
    if contest.opens and not contest.phases:
        choices[contest.home] = say("offers.with-contest", opens=when(contest.opens, zone))
    # A hidden phase is not listed, and saving the form must not unseal its file.
    if file and file.phase:
        choices.setdefault(file.phase, file.phase)
    return list(choices.items())


def _sent(visit: Visit) -> SentFile:
    for file in visit.files.get("file", ()):
        return file
    raise Invalid(say("ui.choose-file"))


def _terms(visit: Visit) -> offering.Terms:
    args = visit.args
    description = Text(en=args.get("en", ""), zh=args.get("zh", ""))
    return offering.Terms(args.get("access") == "public", args.get("phase"), description)
