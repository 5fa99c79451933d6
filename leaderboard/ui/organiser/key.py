"""The answer key: finding an item, correcting or withdrawing it, and replacing files.

Parameters: q, task, page.
"""

from collections.abc import Callable

from evaluators.contest.fixing import Fix
from evaluators.kinds.registry import KINDS
from evaluators.messages import say
from leaderboard.service.contests import editing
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
from leaderboard.ui.widgets import badge, card, muted, table

_PAGE_SIZE = 10


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask_answer(visit: Visit) -> None:
        query = KeyQuery(task=visit.args.get("task", ""), id=visit.args.get("id", ""))
        if not (found := key_items(*visit.asking, query).rows):
            raise NotFound(say("desk.no-match"))
        item = found[0]
        text = h("div.jb-terms.jb-prose", item.question, tabindex=0)
        visit.dialog(steps.question("correct", text, _answer(item), task=item.task, id=item.id))

    @tab.action()
    def correct(visit: Visit) -> None:
        _fix(visit, answer=visit.args.get("answer", ""))

    @tab.action()
    def withdraw(visit: Visit) -> None:
        _fix(visit, withdrawn=True)

    @tab.action()
    def restore(visit: Visit) -> None:
        _fix(visit, withdrawn=False)

    @tab.action()
    def replace_key(visit: Visit) -> None:
        def replace(reason: str) -> ProposalStatus:
            if not (files := forms.files_sent(visit, "keys")):
                raise Invalid(say("ui.choose-file"))
            return editing.replace_key_files(*visit.asking, files, reason)

        _edit(visit, replace)


def draw(visit: Visit) -> Content:
    proposal = proposal_status(*visit.asking).proposal
    files = forms.file("keys", say("setup.keys"), multiple=True, required=True)
    hint = say("steps.replace-key-hint")
    replacing = card(say("steps.replace-key"), steps.form("replace-key", files), hint=hint)
    return [
        proposal and proposal_card(visit.contest, proposal),
        h("div", _items(visit, proposed=proposal is not None), data_key="items"),
        h("div", replacing, data_key="files"),
    ]


def _fix(visit: Visit, answer: str | None = None, withdrawn: bool | None = None) -> None:
    item, task = visit.args.get("id", ""), visit.args.get("task")
    fix = Fix(id=item, task=task, answer=answer, withdrawn=withdrawn)
    _edit(visit, lambda reason: editing.fix_items(*visit.asking, [fix], reason))


def _edit(visit: Visit, edit: Callable[[str], ProposalStatus]) -> None:
    before = editing.current_settings(*visit.asking).version
    after = edit(visit.args.get("reason", "")).version_in_force
    tell_outcome(visit, in_force=after != before)


def _items(visit: Visit, proposed: bool) -> Element:
    contest, sought = visit.contest, visit.params.get("q", "")
    tasks: dict[str, Words] = {"": say("desk.all-tasks")} | {t.name: t.title for t in contest.tasks}
    task = visit.choice("task", list(tasks), "")
    query = KeyQuery(task=task or None, search=sought)
    found, pager = paged(visit, _PAGE_SIZE, query, key_items)
    columns = [say("desk.item"), say("desk.question"), say("rules.answer")]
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
    return [
        [
            h("div.jb-nowrap", h("code", item.id)),
            badge(say("deeds.item-withdrawn"), "bad") if item.withdrawn else split,
        ],
        h("p.jb-sample", shortened(item.question)),
        h("b", shortened(item.answer or "–", 60)),
        steps.actions(
            controls.button(say("steps.correct"), "organiser.ask_answer", False, None, **subject),
            steps.button("restore" if item.withdrawn else "withdraw", False, **subject),
        ),
    ]


def _answer(item: KeyItem) -> Element:
    label, kind = say("fixing.right-answer"), KINDS[item.kind]
    if item.choices:
        return forms.choice("answer", label, [(c, c) for c in item.choices], item.answer)
    if not kind.offers:
        return forms.paragraph("answer", label, item.answer or "", kind.label)
    return controls.field("answer", label, kind.label, value=item.answer, required=True)
