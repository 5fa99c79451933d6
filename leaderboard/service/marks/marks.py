"""The organiser's marking. It works on the proposed version, if any, where imports gather."""

from collections.abc import Mapping
from functools import partial
from typing import Literal
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from evaluators.contest.contest import Contest
from evaluators.marking.answers import marked_tasks, tasks_to_mark
from evaluators.marking.importing import read_sheets
from evaluators.marking.progress import progress_of
from evaluators.marking.sheet import sheet_of
from evaluators.messages import Language, say
from evaluators.metrics.marks import By
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.contests import editing
from leaderboard.service.contests.proposals import ProposalStatus
from leaderboard.service.errors import Invalid
from leaderboard.service.marks.entries import (
    StoredEntry,
    Unmarked,
    stored_entries,
    unmarked_that_count,
)
from leaderboard.service.marks.sheets import sheet_file
from leaderboard.service.site import Site
from leaderboard.service.views import Found, Said, StoredFile, View, Worded
from leaderboard.store.contests import as_proposed


class MarksRow(View):
    task: str
    task_title: Worded
    metric: str
    title: Said
    by: By
    out_of: float
    better: Literal["higher", "lower"]
    # Among the submissions that count. Identical answers are one.
    marked: int
    unmarked: int


class MarksStatus(View):
    # Those that count and lack a mark in the version in force. Any of them holds up publishing.
    submissions_unmarked: int
    warning: Said | None
    rows: list[MarksRow]


class SheetQuery(BaseModel):
    task: str | None = None
    submissions: Literal["counted", "all"] = "counted"
    answers: Literal["unmarked", "all"] = "unmarked"


class MarksImported(ProposalStatus):
    added: int
    replaced: int
    findings: list[Found]
    rows: list[MarksRow]


# A page asks every few seconds, and counting reads every answer. With the answers' digests.
_last_rows: WeakKeyDictionary[Contest, tuple[set[str], list[MarksRow]]] = WeakKeyDictionary()


def takes_marks(site: Site, viewer: Viewer, contest_id: str) -> bool:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        return bool(marked_tasks(as_proposed(site.store, live).contest))


def unmarked_submissions(site: Site, viewer: Viewer, contest_id: str) -> Unmarked:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        return unmarked_that_count(
            session, live, lambda one: site.standings.current(session, one).teams
        )


def marks_status(site: Site, viewer: Viewer, contest_id: str) -> MarksStatus:
    unmarked = unmarked_submissions(site, viewer, contest_id)
    return MarksStatus(
        submissions_unmarked=unmarked.submissions,
        warning=unmarked.said if unmarked.submissions else None,
        rows=_rows(*_latest(site, viewer, contest_id)),
    )


def marks_sheet(
    site: Site, viewer: Viewer, contest_id: str, form: str, language: Language, query: SheetQuery
) -> StoredFile:
    contest, entries = _latest(site, viewer, contest_id)
    tasks = tasks_to_mark(contest, query.task)
    wanted = [entry for entry in entries if entry.counts or query.submissions == "all"]
    table = sheet_of(tasks, wanted, language, marked_too=query.answers == "all")
    with site.read_transaction(contest_id) as (_, live):
        keyless = site.store.outline(live.row.version_id).contest
    stem = "-".join(filter(None, (contest_id, query.task, "to-mark")))
    return sheet_file(stem, form, table, partial(site.files.write_workbook, keyless))


def import_marks(
    site: Site, viewer: Viewer, contest_id: str, files: Mapping[str, bytes], reason: str = ""
) -> MarksImported:
    """All of the sheets, or none if a row is wrong. The marks join the proposal."""
    contest, entries = _latest(site, viewer, contest_id)
    if not files:
        raise Invalid(say("api.no-file"))
    new = read_sheets(contest, entries, files)
    counts = {"added": new.added, "replaced": new.replaced}
    status = editing.attach(
        site, viewer, contest_id, new.files, reason, name="import-marks", details=counts
    )
    rows = _rows(*_latest(site, viewer, contest_id))
    return MarksImported.of(status, **counts, findings=new.findings, rows=rows)


def _latest(site: Site, viewer: Viewer, contest_id: str) -> tuple[Contest, list[StoredEntry]]:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        entries = stored_entries(
            site.store, session, live, lambda one: site.standings.current(session, one).teams
        )
        return as_proposed(site.store, live).contest, entries


def _rows(contest: Contest, entries: list[StoredEntry]) -> list[MarksRow]:
    counted = {entry.answers_digest: entry for entry in entries if entry.counts}
    if (last := _last_rows.get(contest)) and last[0] == counted.keys():
        return last[1]
    rows = [
        MarksRow.of(
            row,
            task=row.task.name,
            task_title=contest.spec.title_of(row.task.name),
            metric=row.metric.key,
            title=row.metric.title,
            by=row.metric.by,
            out_of=row.metric.top,
            better=row.metric.better,
        )
        for row in progress_of(contest, list(counted.values()))
    ]
    _last_rows[contest] = set(counted), rows
    return rows
