"""Taking a contest into the store."""

import random
from collections.abc import Sequence
from itertools import chain
from typing import Literal

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from evaluators.contest.contest import Contest
from evaluators.contest.merging import with_edits
from evaluators.contest.renumbering import with_ids_of
from evaluators.contest.split import with_split, with_split_of
from evaluators.messages import Message, say
from leaderboard.jobs import rescoring
from leaderboard.jobs.scorer_upgrade import propose_upgrade
from leaderboard.service import audit
from leaderboard.service.access import Viewer, require_organiser, require_owner, save_for
from leaderboard.service.consequences.watch import Watch
from leaderboard.service.contests.contests import contest_ids
from leaderboard.service.contests.doubts import doubts_about_new
from leaderboard.service.errors import Conflict
from leaderboard.service.organising import organising
from leaderboard.service.phases.mirroring import begin_phase
from leaderboard.service.site import Site
from leaderboard.store.contests import (
    LiveContest,
    answered_keys,
    has_uploads,
    is_later_phase,
    lock_contest,
    phases_of,
)
from leaderboard.store.tables import ContestRow, VersionRow, VersionSource
from leaderboard.store.versions import basis_of, content_digest, keep_basis, new_version

Imported = Literal["created", "unchanged", "updated", "proposed", "hidden"]


def import_folder(
    site: Site, viewer: Viewer, contest: Contest, *, demo: bool = False, phase_of: str | None = None
) -> Imported:
    """Serve a contest that was loaded from a folder.

    Once there are uploads, a folder that has changed is a proposed version. Either way, the edits
    that the organiser made on the site are laid over it.
    """
    require_owner(viewer)
    contest.require_key()
    digest = content_digest(contest)
    with site.store.read_transaction() as session:
        row = session.get(ContestRow, contest.id)
        is_hidden = any(
            one and one.hidden_at for one in (row, session.get(ContestRow, phase_of or ""))
        )
    if row is None:
        try:
            create_contest(
                site, viewer, contest, demo=demo, folder_digest=digest, phase_of=phase_of
            )
        except Conflict:
            # Another process, starting at the same time, was first.
            return import_folder(site, viewer, contest, demo=demo, phase_of=phase_of)
        return "created"
    if row.demo != demo:
        raise Conflict(say("service.demo-clash", contest=contest.id))
    if (row.phase_of if is_later_phase(row) else None) != phase_of:
        raise Conflict(say("service.contest-exists", contest=contest.id))
    if is_hidden:
        return "hidden"
    if row.folder_digest == digest:
        return "unchanged"
    return _take_change(site, viewer, contest, digest) or import_folder(
        site, viewer, contest, demo=demo, phase_of=phase_of
    )


def create_contest(
    site: Site,
    viewer: Viewer,
    contest: Contest,
    *,
    demo: bool = False,
    folder_digest: str | None = None,
    phase_of: str | None = None,
    reason: str = "",
    doubts: Sequence[Message] = (),
) -> None:
    """One that came over HTTP has been through `require_code_allowed`."""
    require_organiser(site, viewer, phase_of) if phase_of else require_owner(viewer)
    contest.require_key()
    source: VersionSource = "folder" if folder_digest else "organiser"
    now, contest = site.clock(), _dealt(contest)
    version = new_version(site.store.blobs, contest, source, now)
    try:
        with site.store.write_transaction() as session:
            first = lock_contest(site.store, session, phase_of) if phase_of else None
            session.add(version)
            session.flush()
            row = ContestRow(id=contest.id, created_at=now, demo=demo, folder_digest=folder_digest)
            row.version_id, row.basis_id, row.revision = version.id, version.id, 0
            # Before the row is added, since its version cannot be read until it is committed.
            watch = Watch(
                site, session, new := LiveContest(row, contest, first.home if first else None)
            )
            session.add(row)
            if first:
                begin_phase(session, first, new)
            step = "add-phase" if first else "create"
            audit.record(site, session, viewer, contest.id, step, reason, source=source)
            warnings = [*doubts, *doubts_about_new(site, session, new)]
            watch.settle(viewer, [contest.id, "create"], warnings, {version.id: contest})
    except IntegrityError:
        raise Conflict(say("service.contest-exists", contest=contest.id)) from None
    save_for(site, viewer)


def phases_from_folders(site: Site, contest_id: str) -> list[str]:
    """The ids of the contest's later phases that a folder brought, and that are not hidden."""
    with site.read_transaction(contest_id) as (session, live):
        rows = [phase.row for phase in phases_of(site.store, session, live.row)[1:]]
    return [row.id for row in rows if row.folder_digest and not row.hidden_at]


def propose_scorer_upgrades(site: Site) -> list[str]:
    """At a start. Returns the contests that now have such a proposal."""
    return [name for name in contest_ids(site) if propose_upgrade(site.store, name, site.clock())]


def holds_only_real_contests(site: Site) -> bool:
    with site.store.read_transaction() as session:
        return set(session.scalars(select(ContestRow.demo))) == {False}


def _take_change(site: Site, viewer: Viewer, loaded: Contest, digest: str) -> Imported | None:
    """None if the contest changed meanwhile."""
    with site.read_transaction(loaded.id) as (session, live):
        seen = (live.row.version_id, live.row.proposed_version_id, live.row.folder_digest)
        latest = session.get_one(VersionRow, seen[1] or seen[0])
        served = session.get_one(VersionRow, latest.folder_version_id or latest.id)
    before, edited = site.store.contest(served.id), site.store.contest(latest.id)
    # Edits are laid over the folder by id, so a new question must take none of the site's.
    has_edits = served.files != latest.files
    in_use = chain([edited] if has_edits else [], answered_keys(site.store, loaded.id))
    folder = merged = _dealt(with_split_of(with_ids_of(loaded, before, in_use), edited))
    if latest.folder_version_id:
        merged = _dealt(with_edits(folder, before, edited))
    copy, version = (
        new_version(site.store.blobs, c, "folder", site.clock()) for c in (folder, merged)
    )
    keep_basis(version, latest, edited)
    with organising(site, viewer, loaded.id, "folder-changed", "") as action:
        session, row = action.session, action.live.row
        if seen != (row.version_id, row.proposed_version_id, row.folder_digest):
            action.happened = False
            return None
        session.add(copy)
        session.flush()
        version.folder_version_id, row.folder_digest = copy.id, digest
        current = session.get_one(VersionRow, row.version_id)
        same = (current.spec, current.files) == (version.spec, version.files)
        if same := same and latest.scorer == current.scorer:
            version.scoring_digest = current.scoring_digest
        session.add(version)
        session.flush()
        # A contest that was made on the site would be replaced whole, so the organiser is asked.
        made_on_site = current.folder_copy_id is None
        in_force = same or not (made_on_site or has_uploads(session, row.id))
        rescoring.propose(session, row, None if in_force else version)
        if in_force:
            row.version_id, row.basis_id = version.id, basis_of(session, version)
        action.made = {version.id: merged}
        action.details = {"version": version.id, "in_force": in_force}
    return "updated" if in_force else "proposed"


def _dealt(contest: Contest) -> Contest:
    return with_split(contest, random.SystemRandom())
