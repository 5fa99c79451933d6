"""Which files a viewer may know of, and may download."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.errors import JinbangError
from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Forbidden, NotFound, NotSignedIn
from leaderboard.service.explorer.disclosure import require_admitted
from leaderboard.service.hand_ins.requirements import required_for
from leaderboard.service.phases.outline import phase_title
from leaderboard.service.site import Site
from leaderboard.service.streams import StoredStream, StreamedFile, stored_file
from leaderboard.service.views import Said, View, Worded
from leaderboard.store.contests import LiveContest, StoredPhase, phases_of
from leaderboard.store.tables_files import OfferedFileRow


class OfferedFile(View):
    id: int
    name: str
    description: Worded | None
    size: int
    # None for a viewer who may not download it.
    sha256: str | None
    changed_at: datetime
    # Otherwise it is for admitted teams that have accepted any agreement.
    public: bool
    # None for a file of the whole contest.
    phase: str | None
    phase_title: Worded | None
    # Only the organiser ever sees a file that is.
    sealed: bool


class OfferedFiles(View):
    # The first phase's id.
    contest: str
    files: list[OfferedFile]
    # What a team must have done, beyond being admitted, for those that are not public.
    has_agreement: bool
    needs_hand_ins: bool
    # Why the viewer may not download those that are not public.
    locked: Said | None


def offered_files(site: Site, viewer: Viewer, contest_id: str) -> OfferedFiles:
    with site.read_transaction(contest_id) as (session, live):
        phases = phases_by_id(site, session, live)
        rows = _known(site, session, live, viewer)
        refusal = None if all(row.is_public for row in rows) else _refusal(session, live, viewer)
        places = [None, *phases]
        rows.sort(key=lambda row: (places.index(row.phase_id), row.name.casefold()))
        return OfferedFiles(
            contest=live.home_id,
            files=[file_view(site, row, phases, is_locked=bool(refusal)) for row in rows],
            has_agreement=bool(live.spec.registration.agreement),
            needs_hand_ins=bool(required_for(live.spec, "data")),
            locked=refusal.text if refusal else None,
        )


def has_files(site: Site, viewer: Viewer, contest_id: str) -> bool:
    with site.read_transaction(contest_id) as (session, live):
        return bool(_known(site, session, live, viewer))


def offered_file(site: Site, viewer: Viewer, contest_id: str, file_id: int | str) -> StreamedFile:
    with site.read_transaction(contest_id) as (session, live):
        row = row_among(_known(site, session, live, viewer), file_id)
        if not row.is_public and (refusal := _refusal(session, live, viewer)):
            raise refusal
        return stored_file(site, row.name, StoredStream(row.parts, row.size, row.sha256))


def standing_rows(session: Session, live: LiveContest) -> list[OfferedFileRow]:
    ours = select(OfferedFileRow).filter_by(contest_id=live.home_id, removed=False)
    return list(session.scalars(ours.order_by(OfferedFileRow.id)))


def row_among(rows: list[OfferedFileRow], file_id: int | str) -> OfferedFileRow:
    for row in rows:
        if str(row.id) == str(file_id):
            return row
    raise NotFound(say("offers.no-file"))


def phases_by_id(site: Site, session: Session, live: LiveContest) -> dict[str, StoredPhase]:
    return {phase.row.id: phase for phase in phases_of(site.store, session, live.row)}


def is_sealed(site: Site, phase_id: str | None, phases: Mapping[str, StoredPhase]) -> bool:
    if phase_id is None:
        return False
    phase = phases[phase_id]
    return bool(phase.row.hidden_at) or phase.schedule.seals_questions(site.clock())


def file_view(
    site: Site, row: OfferedFileRow, phases: Mapping[str, StoredPhase], *, is_locked: bool = False
) -> OfferedFile:
    return OfferedFile.of(
        row,
        description=Text(**row.description) if row.description else None,
        sha256=None if is_locked and not row.is_public else row.sha256,
        public=row.is_public,
        phase=row.phase_id,
        phase_title=phase_title(phases[row.phase_id]) if row.phase_id and len(phases) > 1 else None,
        sealed=is_sealed(site, row.phase_id, phases),
    )


def _known(site: Site, session: Session, live: LiveContest, viewer: Viewer) -> list[OfferedFileRow]:
    rows = standing_rows(session, live)
    if viewer.organises(live) or not any(row.phase_id for row in rows):
        return rows
    phases = phases_by_id(site, session, live)
    return [row for row in rows if not is_sealed(site, row.phase_id, phases)]


def _refusal(session: Session, live: LiveContest, viewer: Viewer) -> JinbangError | None:
    if viewer.is_staff:
        return None if viewer.organises(live) else Forbidden(say("offers.teams-only"))
    try:
        require_admitted(session, live, viewer)
    except (Forbidden, NotSignedIn) as refusal:
        return refusal
    return None
