"""The final results as files that outlive the server."""

from html import escape
from pathlib import Path
from string import Template

from evaluators.fields import Text
from evaluators.messages import Language, Message, say
from leaderboard.service.access import Viewer
from leaderboard.service.awards.awards import EVERYONE, MERGED, AwardRow, AwardsView, awards
from leaderboard.service.boards.boards import whole_board
from leaderboard.service.boards.exports import board_table, workbook
from leaderboard.service.contests.contests import describe_contest
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import Cell, Table
from leaderboard.service.teams.provinces import province_cell, province_name
from leaderboard.service.views import StoredFile

_PAGE = Path(__file__).with_name("results.html")


def export_results(
    site: Site, viewer: Viewer, contest_id: str, form: str, language: Language
) -> StoredFile:
    """The awards and each board, as `xlsx` or as one `html` page that needs nothing else."""
    if form not in ("xlsx", "html"):
        raise Invalid(say("awards.bad-form", form=form[:20]))
    placed, contest = awards(site, viewer, contest_id), describe_contest(site, viewer, contest_id)
    tables: dict[str, Table] = {say("awards.title").render(language): _table(placed, language)}
    notes = [] if placed.published else [say("awards.unpublished").render(language)]
    for board in reversed(contest.boards):
        page = whole_board(site, viewer, contest_id, board)
        title = say("awards.board", board=board).render(language)
        tables[title] = board_table(contest, page, language)
        notes += [f"{title}: {page.signature}"] if page.signature else []
    name = f"{contest_id}-results.{form}"
    if form == "xlsx":
        return workbook(site, contest_id, name, tables)
    page_text = Template(_PAGE.read_text(encoding="utf-8")).substitute(
        language=language,
        title=escape(contest.title.render(language)),
        sections="\n".join(_section(title, table) for title, table in tables.items()),
        notes="\n".join(f"<p>{escape(note)}</p>" for note in notes),
    )
    return StoredFile(
        name=name, content=page_text.encode("utf-8", "replace"), media_type="text/html"
    )


def pool_title(pool: str) -> Message | Text:
    named = {MERGED: say("awards.merged-pool"), EVERYONE: say("awards.one-pool")}
    return named.get(pool) or province_name(pool)


def award_title(award: int) -> Message:
    return (say("awards.first"), say("awards.second"), say("awards.third"))[award - 1]


def _table(placed: AwardsView, language: Language) -> Table:
    headings = [say("awards.pool"), say("export.rank"), say("export.team"), say("awards.award")]
    headings += [say("awards.standing"), say("awards.score")]
    headings += [say("awards.board-score"), say("awards.defence")] if placed.defence_weight else []
    headings += [say("export.institution"), say("export.province")]
    rows = (_cells(row, language, final=bool(placed.defence_weight)) for row in placed.rows)
    return [[heading.render(language) for heading in headings], *rows]


def _cells(row: AwardRow, language: Language, *, final: bool) -> list[Cell]:
    remarks = [say("awards.provisional") if row.provisional else say("awards.confirmed")]
    remarks += [say("awards.advances")] if row.advances else []
    award = award_title(row.award).render(language) if row.award else None
    standing = say("common.verbatim", text=remarks).render(language) if row.award else None
    cells: list[Cell] = [pool_title(row.pool).render(language), row.rank, row.team, award, standing]
    cells += [row.score, *((row.board_score, row.defence) if final else ())]
    return [*cells, row.institution, province_cell(row.province, language)]


def _section(title: str, table: Table) -> str:
    """A column with nothing in it is left out."""
    columns = [c for c in zip(*table, strict=True) if any(cell is not None for cell in c[1:])]
    head = "".join(map(_heading, columns))
    rows = list(zip(*columns, strict=True))[1:]
    body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    grid = f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>"
    return f'<h2>{escape(title)}</h2>\n<div class="scroll">{grid}</div>'


def _heading(column: tuple[Cell, ...]) -> str:
    style = ' class="number"' if any(isinstance(cell, float | int) for cell in column) else ""
    return f"<th{style}>{escape(str(column[0]))}</th>"


def _cell(value: Cell) -> str:
    if isinstance(value, float | int):
        return f'<td class="number">{value:{".4f" if isinstance(value, float) else "d"}}</td>'
    return f"<td>{escape(value or '')}</td>"
