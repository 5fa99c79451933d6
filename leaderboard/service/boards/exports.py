"""A board as a file."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

from evaluators.items import Profile
from evaluators.messages import Language, Message, say
from leaderboard.service.access import Viewer
from leaderboard.service.boards.boards import BoardFilter, BoardPage, BoardRow, whole_board
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.errors import Forbidden, Invalid
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import CSV_TYPE, XLSX_TYPE, Cell, Table, as_csv
from leaderboard.service.teams.provinces import province_cell
from leaderboard.service.views import StoredFile


def export_board(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    board: str,
    form: str,
    language: Language,
    wanted: BoardFilter | None = None,
) -> StoredFile:
    """`form` is csv or xlsx. Every row that passes the filter, and then the baselines."""
    if form not in ("csv", "xlsx"):
        raise Invalid(say("export.bad-form", form=form[:20]))
    page = whole_board(site, viewer, contest_id, board, wanted)
    if page.hidden and page.feedback == "none":
        raise Forbidden(page.hidden)
    table = board_table(describe_contest(site, viewer, contest_id), page, language)
    name = f"{contest_id}-{page.board}-{page.profile}.{form}"
    if form == "csv":
        return StoredFile(name=name, content=as_csv(table), media_type=CSV_TYPE)
    return workbook(site, contest_id, name, {page.board: table})


def workbook(site: Site, contest_id: str, name: str, sheets: Mapping[str, Table]) -> StoredFile:
    with site.read_transaction(contest_id) as (_, live):
        keyless = site.store.outline(live.row.version_id).contest
    content = site.files.write_workbook(keyless, sheets)
    return StoredFile(name=name, content=content, media_type=XLSX_TYPE)


def board_table(contest: ContestView, page: BoardPage, language: Language) -> list[list[Cell]]:
    if page.feedback != "full":
        return _rounded_table(contest, page, language)
    headings = [
        *_who_headings(),
        *(say("export.total", profile=say(f"terms.profile-{p}")) for p in _profiles(contest, page)),
        say("export.low"),
        say("export.high"),
        say("export.best-rank"),
        say("export.worst-rank"),
        say("export.submitted", zone=contest.timezone),
    ]
    header: list[Cell] = [heading.render(language) for heading in headings]
    header += [_heading(g.title.render(language), g.ranks, language) for g in contest.groups]
    for task in contest.tasks:
        header.append(_heading(task.title.render(language), task.ranks, language))
        for key, figure in task.figures.items():
            header.append(_heading(f"{task.name}.{key}", figure.weight > 0, language))
    rows = [*page.rows, *page.baselines]
    table = [header, *(_cells(contest, page, row, language) for row in rows)]
    waiting = [_unmarked(contest, row, language) for row in rows]
    if any(waiting):
        column = [say("export.unmarked").render(language), *waiting]
        return [[*cells, last] for cells, last in zip(table, column, strict=True)]
    return table


def _rounded_table(contest: ContestView, page: BoardPage, language: Language) -> list[list[Cell]]:
    total = say("export.rounded", step=f"{contest.feedback_step:g}")
    headings = [*_who_headings(), total, say("export.submitted", zone=contest.timezone)]
    rows = (*page.rows, *page.baselines)
    return [
        [heading.render(language) for heading in headings],
        *([*_who(row, language), row.score, _submitted(contest, row)] for row in rows),
    ]


def _who_headings() -> list[Message]:
    return [
        say("export.rank"),
        say("export.team"),
        say("export.kind"),
        say("export.model"),
        say("export.institution"),
        say("export.province"),
    ]


def _who(row: BoardRow, language: Language) -> list[Cell]:
    kinds = {
        "entrant": say("export.entrant"),
        "simulated": say("export.simulated"),
        "baseline": say("export.baseline"),
    }
    kind, province = kinds[row.kind].render(language), province_cell(row.province, language)
    return [row.rank, row.team, kind, row.model, row.institution, province]


def _submitted(contest: ContestView, row: BoardRow) -> str:
    return f"{row.submitted_at.astimezone(ZoneInfo(contest.timezone)):%Y-%m-%d %H:%M:%S}"


def _heading(title: str, ranks: bool, language: Language) -> str:
    return title if ranks else say("export.unranked", title=title).render(language)


def _unmarked(contest: ContestView, row: BoardRow, language: Language) -> Cell:
    """The tasks that still wait for marks."""
    waiting = {name for name, scores in row.tasks.items() if scores.unmarked}
    titles = [task.title.render(language) for task in contest.tasks if task.name in waiting]
    return say("common.verbatim", text=titles).render(language) or None


def _cells(contest: ContestView, page: BoardPage, row: BoardRow, language: Language) -> list[Cell]:
    cells = _who(row, language)
    cells += [row.totals[p] for p in _profiles(contest, page)]
    cells += [*(row.interval or (None, None)), *(row.rank_range or (None, None))]
    cells.append(_submitted(contest, row))
    cells += [row.groups.get(group.name) for group in contest.groups]
    for task in contest.tasks:
        scores = row.tasks.get(task.name)
        cells.append(scores.score if scores else 0.0)
        cells += [scores.metrics[metric] if scores else None for metric in task.metrics]
    return cells


def _profiles(contest: ContestView, page: BoardPage) -> list[Profile]:
    return sorted(contest.profiles, key=lambda profile: profile != page.profile)
