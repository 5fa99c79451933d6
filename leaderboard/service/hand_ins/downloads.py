"""One handed-in file, and all of them as a zip with an index sheet."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from sqlalchemy import select

from evaluators.messages import Language, say
from leaderboard.service.access import Viewer, require_reviewer, require_team
from leaderboard.service.errors import NotFound
from leaderboard.service.hand_ins.items import item_named, versions_of
from leaderboard.service.hand_ins.listing import Entry, entries
from leaderboard.service.hand_ins.owing import Owing
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import Cell, as_csv
from leaderboard.service.streams import StoredStream, StreamedFile, read_stream, stored_file
from leaderboard.service.teams.teams import team_named
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables_hand_ins import HandInRow

_COLUMNS = ("item", "team", "state", "late", "version", "time", "path", "file", "link", "reason")
# What Windows, or any system, would not take in a file's name.
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# In bytes. Two such parts, a number and a suffix fit the 255 that a name may have.
_LONGEST_PART, _LONGEST_SUFFIX = 72, 16
_PIECE = 2**20


@dataclass(frozen=True)
class _Member:
    path: str
    time: datetime
    size: int
    parts: str


def handed_file(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    team: str | None = None,
    version: int | None = None,
) -> StreamedFile:
    """Staff name a team, and a team gets its own. By default it is the latest version's."""
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        if viewer.reviews(live):
            owner = team_named(session, live, team or "")
        else:
            owner = require_team(session, live, viewer)
        item_named(live, name)
        versions = versions_of(session, owner, name)
    row = next((row for row in versions if version in (None, row.version)), None)
    if not (row and row.file_name and row.parts and row.file_size and row.sha256):
        raise NotFound(say("handing.no-file"))
    return stored_file(site, row.file_name, StoredStream(row.parts, row.file_size, row.sha256))


def all_files(
    site: Site, viewer: Viewer, contest_id: str, name: str | None, language: Language
) -> StreamedFile:
    """The latest versions of one item, or of all. The index also lists who is missing."""
    require_reviewer(site, viewer, contest_id)
    index: list[Sequence[Cell]] = [[say(f"handing.column-{c}").render(language) for c in _COLUMNS]]
    members: list[_Member] = []
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        item_named(live, name or next(iter(live.spec.hand_ins), ""))
        owing, zone = Owing(site, session, live), live.spec.zone
        for place, item in enumerate(live.spec.hand_ins, 1):
            if name and item != name:
                continue
            latest = select(HandInRow).filter_by(contest_id=live.id, item=item, replaced=False)
            rows = {row.team_id: row for row in session.scalars(latest)}
            for number, entry in enumerate(entries(site, session, live, owing, item), 1):
                row, path = rows.get(entry.team_id) or HandInRow(), None
                if row.file_name and row.parts and row.file_size and row.received_at:
                    path = f"{place}-{_safe(item)}/{_file_name(number, entry.team, row.file_name)}"
                    time = row.received_at.astimezone(zone)
                    members.append(_Member(path, time, row.file_size, row.parts))
                index.append(_line(live, item, entry, row, path, language))
    now = site.clock().astimezone(zone)
    file_name = f"{live.id}-{name or 'hand-ins'}-{now:%Y%m%d-%H%M%S}.zip"
    return StreamedFile(file_name, lambda _: _zipped(site, index, now, members), "application/zip")


def _line(
    live: LiveContest, item: str, entry: Entry, row: HandInRow, path: str | None, language: Language
) -> list[Cell]:
    state = say(f"handing.state-{entry.state}").render(language)
    late = say("handing.state-late").render(language) if entry.late else None
    time = live.local_time(row.received_at) if row.received_at else None
    handed = [path, row.file_name, row.link, row.reason]
    return [item, entry.team, state, late, row.version or 0, time, *handed]


def _file_name(number: int, team: str, sent: str) -> str:
    """The number keeps apart names that a file system would take for one."""
    name = PurePosixPath(sent)
    suffix = _safe(name.suffix, _LONGEST_SUFFIX)
    return f"{number:04}-{_safe(team)}-{_safe(name.stem)}{suffix}"


def _safe(text: str, longest: int = _LONGEST_PART) -> str:
    cut = _NOT_IN_A_NAME.sub("_", text).encode()[:longest].decode(errors="ignore")
    return cut.rstrip(". ")


class _Outlet:
    """A file that cannot seek, and gives up what has been written to it."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, piece: bytes) -> int:
        self.held += piece
        return len(piece)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def taken(self) -> bytes:
        piece, self.held = bytes(self.held), bytearray()
        return piece


def _zipped(
    site: Site, index: Sequence[Sequence[Cell]], now: datetime, members: Sequence[_Member]
) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        archive.writestr(_header("index.csv", now, 0), as_csv(index))
        for member in members:
            with archive.open(_header(member.path, member.time, member.size), "w") as file:
                for piece in read_stream(site, member.parts):
                    file.write(piece)
                    if len(outlet.held) >= _PIECE:
                        yield outlet.taken()
    yield outlet.taken()


def _header(path: str, time: datetime, size: int) -> zipfile.ZipInfo:
    header = zipfile.ZipInfo(path, time.timetuple()[:6])
    header.file_size, header.external_attr = size, 0o644 << 16
    # Some tools cannot find the end of an uncompressed member whose size comes after it.
    header.compress_type = zipfile.ZIP_DEFLATED
    return header
