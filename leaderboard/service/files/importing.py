"""The `files/` of a served folder. Only a change in the folder changes what is offered."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.rules.offered_files import folder_entries
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.files.key_check import HiddenKeys, hidden_keys
from leaderboard.service.files.listing import standing_rows
from leaderboard.service.files.offering import describe, fill, require_fit, require_room
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.streams import sha256_of, store_stream
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables_files import OfferedFileRow


@dataclass(frozen=True)
class _Seen:
    """A file as its folder held it."""

    # The phase whose folder it is.
    folder: str
    name: str
    public: bool
    # Its size and time, which spare reading it at every start.
    stamp: str
    sha256: str = ""


def watched_paths(folder: Path) -> list[Path]:
    """Of one phase's folder."""
    return [path for path, _ in folder_entries(folder) if path.exists()]


def import_files(site: Site, viewer: Viewer, contest_id: str, folder: Path) -> list[Message]:
    """For one phase, once every phase's key is in. Returns why any file is not offered."""
    require_owner(viewer)
    with site.read_transaction(contest_id, hidden_too=True) as (session, live):
        if live.is_hidden:
            return []
        known = {seen.name: seen for seen in _imported(session, live, live.id)}
    keys, entries = cache(partial(hidden_keys, site, live.id)), folder_entries(folder)
    names, problems = [path.name for path, _ in entries], []
    for name in known.keys() - set(names):
        _forget(site, viewer, known[name])
    for path, public in entries:
        try:
            if path.is_dir():
                raise Invalid(say("offers.a-folder"))
            if names.count(path.name) > 1:
                raise Invalid(say("offers.in-both"))
            stat = path.stat()
            now = _Seen(live.id, path.name, public, f"{stat.st_size} {stat.st_mtime_ns}")
            before = known.get(path.name)
            if not before or replace(before, sha256="") != now:
                with path.open("rb") as opened:
                    _take(site, viewer, SentFile(path.name, opened), now, before, keys)
        except (JinbangError, OSError) as wrong:
            problem = wrong.text if isinstance(wrong, JinbangError) else str(wrong.strerror)
            problems.append(say("offers.not-imported", path=str(path), problem=problem))
    return problems


def _take(
    site: Site,
    viewer: Viewer,
    file: SentFile,
    now: _Seen,
    before: _Seen | None,
    keys: Callable[[], HiddenKeys],
) -> None:
    require_fit(file)
    now = replace(now, sha256=sha256_of(file))
    if before and replace(before, stamp=now.stamp) == now:
        with site.write_transaction(site.home_of(now.folder)) as (session, live):
            if row := _imported(session, live, now.folder).get(before):
                row.in_folder = asdict(now)
        return
    if leak := keys().given_away(file):
        raise Conflict(say("offers.not-from-a-folder", finding=leak))
    stored = store_stream(site, file.rewound())
    with organising(site, viewer, now.folder, "import-file", "", whole=True) as action:
        row, was = _row_for(action.session, action.live, now)
        # Another process, starting at the same time, may have been first.
        action.happened = was != now
        if not was or was.sha256 != now.sha256:
            row.name, row.removed = now.name, False
            fill(site, row, stored)
        if not was or was.public != now.public:
            # What was closed in the browser is opened by a move, and never by a mere namesake.
            row.is_public = now.public and (bool(was) or row.is_public is not False)
        row.in_folder = asdict(now)
        if not row.removed:
            require_room(action.session, action.live, row)
        action.session.add(row)
        describe(action, row)


def _row_for(
    session: Session, home: LiveContest, now: _Seen
) -> tuple[OfferedFileRow, _Seen | None]:
    for seen, row in _imported(session, home, now.folder).items():
        if seen.name == now.name:
            return row, seen
    for row in standing_rows(session, home):
        if ((row.phase_id or home.id), row.name, row.in_folder) == (now.folder, now.name, None):
            return row, None
    phase = None if now.folder == home.id else now.folder
    return OfferedFileRow(contest_id=home.id, phase_id=phase), None


def _forget(site: Site, viewer: Viewer, seen: _Seen) -> None:
    """A file that was replaced in the browser is no longer the folder's to remove."""
    with organising(site, viewer, seen.folder, "remove-file", "", whole=True) as action:
        action.happened = False
        if row := _imported(action.session, action.live, seen.folder).get(seen):
            row.in_folder = None
            if not row.removed and row.sha256 == seen.sha256:
                row.removed = action.happened = True
                describe(action, row)


def _imported(session: Session, live: LiveContest, folder: str) -> dict[_Seen, OfferedFileRow]:
    rows = session.scalars(select(OfferedFileRow).filter_by(contest_id=live.home_id))
    found = {_Seen(**row.in_folder): row for row in rows if row.in_folder}
    return {seen: row for seen, row in found.items() if seen.folder == folder}
