"""The final results as files that outlive the server."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from sqlalchemy import select

from evaluators.fields import Text
from evaluators.messages import Language, Message, say
from leaderboard.service.access import Viewer
from leaderboard.service.awards.awards import EVERYONE, MERGED, AwardRow, AwardsView, awards
from leaderboard.service.awards.certificates import members_of
from leaderboard.service.boards.boards import whole_board
from leaderboard.service.boards.exports import board_table, workbook
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import Cell, Table
from leaderboard.service.teams.provinces import province_cell, province_name
from leaderboard.service.views import StoredFile
from leaderboard.store.tables import TeamRow

_PAGE = Path(__file__).with_name("results.html")
# Excel's rules.
_NOT_IN_A_SHEET_NAME = re.compile(r"[][:*?/\\'\x00-\x1f\ud800-\udfff\ufffe-\U0010ffff]")
_LONGEST_SHEET_NAME = 31


def export_results(
    site: Site, viewer: Viewer, contest_id: str, form: str, language: Language
) -> StoredFile:
    """A phase's awards and boards, on every track, as `xlsx` or as one `html` page."""
    if form not in ("xlsx", "html"):
        raise Invalid(say("awards.bad-form", form=form[:20]))
    contest = describe_contest(site, viewer, contest_id)
    tracks = [describe_contest(site, viewer, one.address) for one in contest.tracks] or [contest]
    placed = [(track, awards(site, viewer, track.address)) for track in tracks]
    notes = [] if placed[0][1].published else [say("awards.unpublished").render(language)]
    tables: dict[str, Table] = {}
    heading = say("awards.title").render(language)
    if gives_awards(contest):
        # The page is made to be published, and so names no members.
        members = _members(site, viewer, contest_id) if form == "xlsx" else None
        tables[heading] = _table(placed, members, language)
    elif form == "xlsx":
        tables[heading] = [[where_prizes_are(contest).render(language)]]
    else:
        notes.append(where_prizes_are(contest).render(language))
    for number, track in enumerate(tracks, start=1):
        for board in reversed(contest.open_boards):
            page = whole_board(site, viewer, track.address, board)
            title = say("awards.board", board=board).render(language)
            if named := track_title(track):
                # Numbered, since two tracks' titles may be cut to the same sheet's name.
                title += f" · {number}. {named.render(language)}"
            tables[_sheet_name(title) if form == "xlsx" else title] = board_table(
                track, page, language
            )
            notes += [f"{title}: {page.signature}"] if page.signature else []
    name = f"{contest.id}-results.{form}"
    if form == "xlsx":
        return workbook(site, contest_id, name, tables)
    phase = [contest.own_phase.title] if contest.own_phase else []
    page_text = Template(_PAGE.read_text(encoding="utf-8")).substitute(
        language=language,
        title=escape(" · ".join(part.render(language) for part in (contest.title, *phase))),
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


def track_title(contest: ContestView) -> Text | None:
    return contest.own_track.title if contest.own_track else None


def which_track(contest: ContestView) -> Message | None:
    """For results that are of the shown track alone."""
    if (title := track_title(contest)) is None:
        return None
    return say("people.shown-track", track=title.named(contest.address))


def gives_awards(contest: ContestView) -> bool:
    return contest.own_phase is None or contest.own_phase.gives_awards


def where_prizes_are(contest: ContestView) -> Message:
    """For a phase that gives none."""
    giving = [p.title.named(p.id) for p in contest.phases if p.gives_awards]
    if not giving:
        return say("certificates.prizes-nowhere")
    return say("certificates.prizes-in", phases=giving)


def _members(site: Site, viewer: Viewer, contest_id: str) -> dict[str, list[str]] | None:
    """By team. None for all but the organiser."""
    with site.read_transaction(contest_id) as (session, live):
        if not viewer.organises(live):
            return None
        teams = session.scalars(select(TeamRow).filter_by(contest_id=live.id))
        return {team.name: members_of(team) for team in teams}


def _sheet_name(title: str) -> str:
    return _NOT_IN_A_SHEET_NAME.sub(" ", title)[:_LONGEST_SHEET_NAME].strip()


def _table(
    placed: Sequence[tuple[ContestView, AwardsView]],
    members: Mapping[str, list[str]] | None,
    language: Language,
) -> Table:
    """`placed` holds each track's awards."""
    has_tracks, is_final = placed[0][0].track is not None, placed[0][1].defence_weight > 0
    headings = [say("parts.track")] if has_tracks else []
    headings += [say("awards.pool"), say("export.rank"), say("export.team"), say("awards.award")]
    headings += [say("awards.standing"), say("awards.score")]
    headings += [say("awards.board-score"), say("awards.defence")] if is_final else []
    headings += [say("export.institution"), say("export.province")]
    headings += [] if members is None else [say("export.members")]
    table: list[list[Cell]] = [[heading.render(language) for heading in headings]]
    for track, found in placed:
        first = [named.render(language)] if (named := track_title(track)) else []
        for row in found.rows:
            last = [] if members is None else ["; ".join(members.get(row.team, ())) or None]
            table.append([*first, *_cells(row, language, final=is_final), *last])
    return table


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
