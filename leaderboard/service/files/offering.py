"""Adding, replacing, editing and removing the files that a contest offers."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from evaluators.fields import Text
from evaluators.messages import Message, say
from leaderboard.rules import offered_files as rules
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.fields import LONGEST_PARAGRAPH, lines_of_text, reason_given
from leaderboard.service.files.key_check import hidden_keys
from leaderboard.service.files.listing import (
    OfferedFile,
    OfferedFiles,
    file_view,
    is_sealed,
    offered_files,
    phases_by_id,
    row_among,
    standing_rows,
)
from leaderboard.service.organising import Action, organising
from leaderboard.service.site import Site
from leaderboard.service.streams import StoredStream, sha256_of, store_stream
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables_files import OfferedFileRow


@dataclass(frozen=True)
class Terms:
    """What is None stays as it is. A new file is for admitted teams and the whole contest."""

    public: bool | None = None
    # The phase that it is sealed until, by its id or its name. Empty for the whole contest.
    phase: str | None = None
    # Either language may be blank; the other then serves for both.
    description: Text | None = None


def file_limit(site: Site, viewer: Viewer, contest_id: str) -> int:
    require_organiser(site, viewer, contest_id)
    return rules.MOST_BYTES


def add_file(
    site: Site, viewer: Viewer, contest_id: str, file: SentFile, terms: Terms, reason: str = ""
) -> OfferedFile:
    require_organiser(site, viewer, contest_id)
    require_fit(file)
    reason, sha256 = reason_given(reason), sha256_of(file)

    def drafted(session: Session, live: LiveContest) -> OfferedFileRow:
        row = OfferedFileRow(contest_id=live.home_id, name=file.name, is_public=False)
        _apply(site, session, live, row, terms)
        require_room(session, live, row)
        return row

    # Before the slow part too, so that a mistake is refused at once.
    with site.read_transaction(contest_id) as (session, live):
        drafted(session, live)
    stored, warnings = _taken_in(site, viewer, contest_id, file, sha256)
    with organising(site, viewer, contest_id, "add-file", reason, whole=True) as action:
        row = drafted(action.session, action.live)
        fill(site, row, stored)
        action.session.add(row)
        view = _noted(site, action, row, warnings)
    return view


def replace_file(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    file_id: int | str,
    file: SentFile,
    reason: str = "",
) -> OfferedFile:
    """It keeps its id, its description and who gets it, and takes the new file's name."""
    require_organiser(site, viewer, contest_id)
    require_fit(file)
    reason = reason_given(reason)
    with site.read_transaction(contest_id) as (session, live):
        row_among(standing_rows(session, live), file_id)
    stored, warnings = _taken_in(site, viewer, contest_id, file, sha256_of(file))
    with organising(site, viewer, contest_id, "replace-file", reason, whole=True) as action:
        row = row_among(standing_rows(action.session, action.live), file_id)
        action.details, row.name = {"replaced": row.name}, file.name
        require_room(action.session, action.live, row)
        fill(site, row, stored)
        view = _noted(site, action, row, warnings)
    return view


def edit_file(
    site: Site, viewer: Viewer, contest_id: str, file_id: int | str, terms: Terms, reason: str = ""
) -> OfferedFile:
    with organising(site, viewer, contest_id, "edit-file", reason, whole=True) as action:
        session, live = action.session, action.live
        row, phases = (
            row_among(standing_rows(session, live), file_id),
            phases_by_id(site, session, live),
        )
        before = file_view(site, row, phases)
        _apply(site, session, live, row, terms)
        require_room(session, live, row)
        warnings = []
        if row.is_public and not before.public:
            warnings.append(say("offers.becomes-public", file=row.name))
        if before.sealed and not is_sealed(site, row.phase_id, phases):
            warnings.append(say("offers.becomes-unsealed", file=row.name))
        view = _noted(site, action, row, warnings)
        action.happened = view != before
    return view


def remove_file(
    site: Site, viewer: Viewer, contest_id: str, file_id: int | str, reason: str = ""
) -> OfferedFiles:
    with organising(site, viewer, contest_id, "remove-file", reason, whole=True) as action:
        row = row_among(standing_rows(action.session, action.live), file_id)
        row.removed = True
        describe(action, row)
    return offered_files(site, viewer, contest_id)


def require_fit(file: SentFile) -> None:
    if not rules.is_fit_name(file.name):
        raise Invalid(say("offers.bad-name", file=file.name[:80], longest=rules.LONGEST_NAME))
    if not file.size:
        raise Invalid(say("offers.empty", file=file.name))
    if file.size > rules.MOST_BYTES:
        raise Invalid(say("offers.too-large", file=file.name, megabytes=rules.MOST_MEGABYTES))


def require_room(session: Session, live: LiveContest, row: OfferedFileRow) -> None:
    """The first phase's files are saved into one folder with the whole contest's."""

    def place(one: OfferedFileRow) -> tuple[str, str]:
        return one.phase_id or one.contest_id, one.name.casefold()

    others = [other for other in standing_rows(session, live) if other is not row]
    if place(row) in map(place, others):
        raise Conflict(say("offers.same-name", file=row.name))
    if len(others) >= rules.MOST_FILES:
        raise Conflict(say("offers.too-many", most=rules.MOST_FILES))


def fill(site: Site, row: OfferedFileRow, stored: StoredStream) -> None:
    row.parts, row.size, row.sha256 = stored.parts, stored.size, stored.sha256
    row.changed_at = site.clock()


def describe(action: Action, row: OfferedFileRow) -> None:
    action.details |= {"file": row.name, "sha256": row.sha256}
    action.details |= {"public": row.is_public, "phase": row.phase_id}


def _taken_in(
    site: Site, viewer: Viewer, contest_id: str, file: SentFile, sha256: str
) -> tuple[StoredStream, list[Message]]:
    """A file that gives answers away needs the code of its warning. No caller can skip that."""
    leak, consent = hidden_keys(site, contest_id).given_away(file), viewer.consent
    if leak and not (consent and consent.asks):
        raise Conflict(say("offers.confirm-first", finding=leak))
    warnings = [say("offers.offer-anyway", finding=leak)] if leak else []
    if consent and (consent.dry_run or (leak and not consent.code)):
        # It is certain to be rolled back, and what is stored is never deleted.
        return StoredStream("", file.size, sha256), warnings
    return store_stream(site, file.rewound()), warnings


def _noted(site: Site, action: Action, row: OfferedFileRow, warnings: list[Message]) -> OfferedFile:
    describe(action, row)
    action.warnings += warnings
    action.session.flush()
    return file_view(site, row, phases_by_id(site, action.session, action.live))


def _apply(
    site: Site, session: Session, live: LiveContest, row: OfferedFileRow, terms: Terms
) -> None:
    if terms.public is not None:
        row.is_public = terms.public
    if terms.phase is not None:
        row.phase_id = _phase_named(site, session, live, terms.phase) if terms.phase else None
    if terms.description is not None:
        texts = terms.description.en, terms.description.zh
        if max(map(len, texts)) > LONGEST_PARAGRAPH:
            raise Invalid(say("offers.long-description", longest=LONGEST_PARAGRAPH))
        en, zh = (lines_of_text("description", text, LONGEST_PARAGRAPH) for text in texts)
        row.description = {"en": en or zh, "zh": zh or en} if en or zh else None


def _phase_named(site: Site, session: Session, live: LiveContest, name: str) -> str:
    phases = phases_by_id(site, session, live)
    for phase_id in (name, f"{live.home_id}.{name}"):
        if phase_id in phases:
            if not phases[phase_id].spec.opens:
                raise Invalid(say("offers.never-sealed", phase=phase_id))
            return phase_id
    raise Invalid(say("offers.no-phase", phase=name[:80], allowed=list(phases)))
