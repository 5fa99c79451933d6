"""The answer key: finding an item, correcting or withdrawing it, and replacing files.

Parameters: q, task, page.
"""

from collections.abc import Callable
from typing import TypeVar

from evaluators.contest.fixing import Fix
from evaluators.kinds.registry import KINDS
from evaluators.messages import say
from leaderboard.service.access import require_organiser
from leaderboard.service.contests import editing, key_files
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.key_items import KeyItem, KeyQuery, key_items
from leaderboard.service.contests.proposals import ProposalStatus, proposal_status
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.changes import shortened
from leaderboard.ui.organiser.proposal import proposal_card, tell_outcome
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import badge, card, findings, heading, muted, table

_PAGE_SIZE = 10
# Begins the name of each field for a further reference.
_ALSO = "also-"

Status = TypeVar("Status", bound=ProposalStatus)


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask_answer(visit: Visit) -> None:
        query = KeyQuery(task=visit.args.get("task", ""), id=visit.args.get("id", ""))
        if not (found := key_items(*visit.asking, query).rows):
            raise NotFound(say("desk.no-match"))
        item = found[0]
        text = h("div.jb-terms.jb-prose", item.question, tabindex=0)
        visit.dialog(steps.question("correct", text, _answers(item), task=item.task, id=item.id))

    @tab.action()
    def correct(visit: Visit) -> None:
        answer = visit.args.get("answer", "")
        others = [text for name, text in visit.args.items() if name.startswith(_ALSO)]
        references = [text for text in (answer, *others) if text.strip()]
        _fix(visit, answer=references if len(references) > 1 else next(iter(references), answer))

    @tab.action()
    def withdraw(visit: Visit) -> None:
        _fix(visit, withdrawn=True)

    @tab.action()
    def restore(visit: Visit) -> None:
        _fix(visit, withdrawn=False)

    @tab.action()
    def replace_key(visit: Visit) -> None:
        require_organiser(*visit.asking)
        if not (files := forms.files_sent(visit, "keys")):
            raise Invalid(say("ui.choose-file"))
        replaced = _edit(visit, lambda why: key_files.replace_key(*visit.asking, files, why))
        if replaced.findings:
            visit.dialog([heading(say("drafts.replaced")), findings(replaced.findings)])


def draw(visit: Visit) -> Content:
    proposal = proposal_status(*visit.asking).proposal
    files = forms.file(
        "keys", say("setup.keys"), say("drafts.replace-hint"), multiple=True, required=True
    )
    hint = say("steps.replace-key-hint")
    replacing = card(say("steps.replace-key"), steps.form("replace-key", files), hint=hint)
    return [
        proposal and proposal_card(visit.contest, proposal),
        h("div", _items(visit, proposed=proposal is not None), data_key="items"),
        h("div", replacing, data_key="files"),
    ]


def _fix(
    visit: Visit, answer: str | list[str] | None = None, withdrawn: bool | None = None
) -> None:
    item, task = visit.args.get("id", ""), visit.args.get("task")
    fix = Fix(id=item, task=task, answer=answer, withdrawn=withdrawn)
    _edit(visit, lambda reason: editing.fix_items(*visit.asking, [fix], reason))


def _edit(visit: Visit, edit: Callable[[str], Status]) -> Status:
    before = editing.current_settings(*visit.asking).version
    status = edit(visit.args.get("reason", ""))
    tell_outcome(visit, status, before)
    return status


def _items(visit: Visit, proposed: bool) -> Element:
    contest, sought = visit.contest, visit.params.get("q", "")
    tasks: dict[str, Words] = {"": say("desk.all-tasks")} | {t.name: t.title for t in contest.tasks}
    task = visit.choice("task", list(tasks), "")
    query = KeyQuery(task=task or None, search=sought)
    found, pager = paged(visit, _PAGE_SIZE, query, key_items)
    columns = [say("desk.item"), say("desk.question"), say("fixing.right-answer")]
    return card(
        say("desk.section-key"),
        controls.toolbar(
            controls.search("q", sought, say("desk.search-items")),
            controls.select("task", tasks.items(), task, say("rules.task")),
        ),
        table([*columns, ""], [_row(contest, item) for item in found.rows])
        if found.rows
        else muted(say("desk.no-match")),
        pager,
        hint=say("desk.key-as-proposed" if proposed else "desk.key-hint"),
    )


def _row(contest: ContestView, item: KeyItem) -> list[Content]:
    subject = {"task": item.task, "id": item.id}
    board = badge(say("terms.board", board=item.split)) if len(contest.boards) > 1 else None
    split = badge(say("rules.practice")) if item.split == "practice" else board
    role = badge(say("items.decoy"), "warn", say("items.decoy-hint")) if item.decoy else split
    return [
        [
            h("div.jb-nowrap", h("code", item.id)),
            badge(say("deeds.item-withdrawn"), "bad") if item.withdrawn else role,
        ],
        h("p.jb-sample", shortened(item.question)),
        [
            h("b", shortened(item.answer or "–", 60)),
            [h("small", shortened(other, 60)) for other in item.other_answers],
        ],
        steps.actions(
            controls.button(say("steps.correct"), "organiser.ask_answer", False, None, **subject),
            steps.button("restore" if item.withdrawn else "withdraw", False, **subject),
        ),
    ]


def _answers(item: KeyItem) -> Content:
    """A fix states every right answer, and only a free text can be given several."""
    kind, others = KINDS[item.kind], item.other_answers
    fields: list[Content] = [item.decoy and muted(say("drafts.decoy-stays")), _answer(item)]
    # Of a kind whose options decide it, `takes_json` is a property, and so counts as true.
    if any((kind.takes_json, kind.offers, kind.tags_text)):
        return [*fields, bool(others) and muted(say("drafts.one-answer", count=len(others) + 1))]
    label, hint = say("drafts.also-right"), say("drafts.also-right-hint")
    return fields + [
        forms.paragraph(f"{_ALSO}{number}", label, other, hint, rows=2)
        for number, other in enumerate([*others, ""])
    ]


def _answer(item: KeyItem) -> Element:
    label, kind = say("fixing.right-answer"), KINDS[item.kind]
    if item.choices:
        return forms.choice("answer", label, [(c, c) for c in item.choices], item.answer)
    if not kind.offers:
        return forms.paragraph("answer", label, item.answer or "", kind.label)
    return controls.field("answer", label, kind.label, value=item.answer, required=True)
