"""Marks from people or a model: what is left, the sheet to fill in, and its import."""

from collections.abc import Sequence

from evaluators.messages import say
from leaderboard.service.contests.proposals import proposal_status
from leaderboard.service.marks import marks
from leaderboard.service.marks.marks import MarksRow, SheetQuery
from leaderboard.service.marks.sheets import FORMS
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.proposal import proposal_card
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import badge, card, findings, heading, notice, numeric, table


def build(tab: Tab) -> None:
    @tab.action("export")
    def download_sheet(visit: Visit) -> None:
        query = SheetQuery(
            task=visit.args.get("task"),
            submissions="all" if visit.args.get("submissions") == "all" else "counted",
            answers="all" if visit.args.get("answers") == "all" else "unmarked",
        )
        form = visit.args.get("form", "")
        visit.download(marks.marks_sheet(*visit.asking, form, visit.language, query))

    @tab.action()
    def import_marks(visit: Visit) -> None:
        files, reason = forms.files_sent(visit, "sheets"), visit.args.get("reason", "")
        done = marks.import_marks(*visit.asking, files, reason)
        counts = say("marking.imported", added=done.added, replaced=done.replaced)
        title = heading(say("steps.import-marks-done"), counts)
        visit.dialog([title, findings(done.findings), h("p", say("marking.apply-next"))])
        visit.refresh()
        visit.scroll_up()


def draw(visit: Visit) -> Content:
    status, proposal = marks.marks_status(*visit.asking), proposal_status(*visit.asking).proposal
    is_all_proposed = proposal and not any(row.unmarked for row in status.rows)
    warning = say("marking.apply-next") if is_all_proposed else status.warning
    progress = card(
        say("desk.section-marks"),
        status.warning and notice(warning, tone="warn"),
        _progress(status.rows),
        hint=say("marking.as-proposed" if proposal else "marking.hint"),
    )
    files = forms.file("sheets", say("marking.sheets"), multiple=True, required=True)
    importing = card(
        say("steps.import-marks"),
        steps.form("import-marks", files),
        hint=say("steps.import-marks-hint"),
    )
    return [
        proposal and proposal_card(visit.contest, proposal),
        h("div", progress, data_key="progress"),
        h("div", _sheet(visit, status.rows), data_key="sheet"),
        h("div", importing, data_key="import"),
    ]


def _progress(rows: Sequence[MarksRow]) -> Element:
    figures = numeric(say("marking.marked"), say("marking.unmarked"))
    cells = [
        [
            [h("b", row.task_title, " · ", row.title), h("small", _scale(row))],
            f"{row.marked:,}",
            badge(f"{row.unmarked:,}", "warn") if row.unmarked else "0",
        ]
        for row in rows
    ]
    return table([say("marking.metric"), *figures], cells)


def _scale(row: MarksRow) -> Words:
    return say(f"marking.by-{row.by}", top=row.out_of, better=say(f"marks.{row.better}"))


def _sheet(visit: Visit, rows: Sequence[MarksRow]) -> Element:
    tasks: dict[str, Words] = {"": say("desk.all-tasks")} | {r.task: r.task_title for r in rows}
    submissions = [(name, say(f"marking.submissions-{name}")) for name in ("counted", "all")]
    answers = [(name, say(f"marking.answers-{name}")) for name in ("unmarked", "all")]
    fields = h(
        "div.jb-fields",
        len(tasks) > 2 and forms.choice("task", say("rules.task"), tasks.items()),
        forms.choice("submissions", say("marking.submissions"), submissions),
        forms.choice("answers", say("marking.answers"), answers),
        forms.choice("form", say("marking.form"), [(f, say(f"marking.form-{f}")) for f in FORMS]),
    )
    form = controls.form("organiser.download_sheet", say("marking.download"), fields)
    hint = say(f"marking.sheet-hint-{visit.contest.selection}")
    return card(say("marking.download"), form, hint=hint)
