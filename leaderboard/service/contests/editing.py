"""Changing a contest's settings or its key. Each change makes a new version."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest, Task
from evaluators.contest.fixing import Fix, with_fixes
from evaluators.contest.folder import ATTACHED, contest_from, key_files
from evaluators.contest.importers.key_files import data_file_for
from evaluators.contest.importers.task_files import with_tasks
from evaluators.contest.phases import require_opening, require_own_settings
from evaluators.contest.renumbering import with_ids_of
from evaluators.contest.settings import (
    changes_between,
    settings_in_full,
    settings_yaml,
    with_changes,
)
from evaluators.contest.source_names import reads_file, same_sources
from evaluators.contest.spec import ContestSpec
from evaluators.contest.split import with_split, with_split_of
from evaluators.contest.warnings import excess_shares
from evaluators.errors import ContestError
from evaluators.messages import say
from leaderboard.jobs import rescoring
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.awards.advancing import require_earlier_round, why_nobody_advances
from leaderboard.service.contests.proposals import (
    ProposalStatus,
    changed_attachments,
    item_changes,
    proposal_status,
    require_same_tasks,
)
from leaderboard.service.contests.scorers import require_code_allowed
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.files.key_check import offers_giving_away
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.views import View
from leaderboard.store.contests import LiveContest, answered_keys, has_uploads
from leaderboard.store.tables import VersionRow
from leaderboard.store.versions import basis_of, content_digest, keep_basis, new_version

Edit = Callable[[Contest], Contest]

_MOST_ITEMS_LOGGED = 200
# They move no score, but choose the submissions that count, which a published board has settled.
_RANKING = ("deadline", "selection", "profile")


@dataclass(frozen=True)
class _State:
    """All that an edit is planned on."""

    version_id: int
    proposed_id: int | None
    has_uploads: bool
    published: bool

    @classmethod
    def of(cls, session: Session, live: LiveContest) -> Self:
        row, uploads = live.row, has_uploads(session, live.id)
        return cls(row.version_id, row.proposed_version_id, uploads, row.published_at is not None)


@dataclass(frozen=True)
class _Edited:
    contest: Contest
    version: VersionRow
    moves_scores: bool
    # For the audit log.
    details: dict[str, Any]

    @property
    def changes_anything(self) -> bool:
        return any(self.details.values())


class Settings(View):
    version: int
    # Every setting, and the shortest contest.yaml that gives them.
    settings: dict[str, Any]
    yaml: str


def current_settings(site: Site, viewer: Viewer, contest_id: str) -> Settings:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        spec, version = live.contest.spec, live.row.version_id
    return Settings(version=version, settings=settings_in_full(spec), yaml=settings_yaml(spec))


def change_settings(
    site: Site, viewer: Viewer, contest_id: str, changes: Mapping[str, Any], reason: str = ""
) -> ProposalStatus:
    """`changes` is laid over the settings as contest.yaml is over a preset.

    It is in force at once, unless it would move scores or a published rank: then it joins the
    proposal.
    """

    def edit(contest: Contest) -> Contest:
        spec = with_changes(contest.spec, changes)
        if spec.preset != contest.spec.preset:
            raise Invalid(say("organising.preset-is-fixed"))
        if (excess := excess_shares(spec, "error")) and excess != excess_shares(
            contest.spec, "error"
        ):
            raise ContestError(excess)
        if spec.follows != contest.spec.follows:
            require_earlier_round(site, viewer, contest.id, spec.follows)
        for task in spec.tasks.keys() & contest.spec.tasks.keys():
            if not same_sources(contest.spec, spec, task):
                raise Invalid(say("key.sources-are-fixed", task=spec.named(task)))
        return _rebuilt(contest, spec, {})

    return _edit(site, viewer, contest_id, edit, "change-settings", reason)


def fix_items(
    site: Site, viewer: Viewer, contest_id: str, fixes: Sequence[Fix], reason: str = ""
) -> ProposalStatus:
    """Correct or withdraw items. Fixes gather in one proposal until it is applied."""

    def edit(contest: Contest) -> Contest:
        return _rebuilt(with_fixes(contest, fixes), contest.spec, {})

    return _edit(site, viewer, contest_id, edit, "fix-key", reason, of_the_key=True)


def replace_key_files(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    files: Mapping[str, bytes],
    reason: str = "",
    *,
    tasks: Mapping[str, Task] | None = None,
) -> ProposalStatus:
    """Items that the files give no split keep the one they have.

    `tasks` were read from files of their own, and leave the rest of their data file as it is.
    """

    def edit(contest: Contest) -> Contest:
        spec = contest.spec
        named = {stored: data for name, data in files.items() for stored in _stored_as(spec, name)}
        if tasks:
            merged = key_files(with_tasks(contest, tasks))
            named |= {stored: merged[stored] for stored in map(spec.file_of, tasks)}
        rebuilt = _rebuilt(contest, spec, named, answered_keys(site.store, contest.id))
        for name, task in rebuilt.tasks.items():
            # Nothing says how many files a pattern stands for, so a lost item may be a lost file.
            patterns = [file.name for file in spec.key_of(name).files or () if "*" in file.name]
            lost = patterns and len(contest.tasks[name].positions.keys() - task.positions.keys())
            if lost and spec.file_of(name) not in named:
                raise Invalid(say("key.files-lacking", count=lost, patterns=patterns))
        return rebuilt

    return _edit(site, viewer, contest_id, edit, "replace-key", reason, of_the_key=True)


def attach(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    files: Callable[[Contest], Mapping[str, bytes]],
    reason: str,
    *,
    name: str,
    details: Mapping[str, Any],
) -> ProposalStatus:
    """Add or replace files that the contest's metrics name, by their path in its folder.

    `files` gets the version that is edited, so that it can add to a file without losing any.
    """

    def edit(contest: Contest) -> Contest:
        given = {ATTACHED + path: content for path, content in files(contest).items()}
        return _rebuilt(contest, contest.spec, given)

    return _edit(site, viewer, contest_id, edit, name, reason, of_the_key=True, details=details)


def _stored_as(spec: ContestSpec, name: str) -> list[str]:
    """What a file that the organiser sent stands for. A scorer may read a key's file too."""
    names = [ATTACHED + path for path in spec.attachments if name == path.rpartition("/")[2]]
    readers = [t for t in spec.tasks if name == spec.file_of(t) or reads_file(spec, t, name)]
    if names or any(map(spec.is_mapped, readers)):
        return names + [name if spec.is_mapped(task) else spec.file_of(task) for task in readers]
    if spec.is_mapped(owner := _owner(spec, data_file_for(spec, name))):
        raise Invalid(say("key.not-a-source", name=name[:80], task=spec.named(owner)))
    return [data_file_for(spec, name)]


def _owner(spec: ContestSpec, file: str) -> str:
    return next(task for task in spec.tasks if spec.file_of(task) == file)


def _rebuilt(
    contest: Contest,
    spec: ContestSpec,
    files: Mapping[str, bytes],
    answered: Iterable[Contest] = (),
) -> Contest:
    # A dropped task's records go with it, unless a task of another name takes them over.
    taken = {(spec.file_of(name), task.type) for name, task in spec.tasks.items()}
    kept = {
        name: task
        for name, task in contest.tasks.items()
        if name in spec.tasks or (contest.spec.file_of(name), task.spec.type) in taken
    }
    # A mapped task whose own files have come is read from those.
    kept = {
        name: task
        for name, task in kept.items()
        if not (task.mapping and any(reads_file(contest.spec, name, file) for file in files))
    }
    files = key_files(replace(contest, tasks=kept)) | dict(files)
    read = with_ids_of(contest_from(contest.id, spec, files), contest, answered)
    rebuilt = with_split_of(read, contest)
    rebuilt.require_key()
    return with_split(rebuilt, random.SystemRandom())


def _edit(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    edit: Edit,
    name: str,
    reason: str,
    *,
    of_the_key: bool = False,
    details: Mapping[str, Any] | None = None,
) -> ProposalStatus:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        seen = _State.of(session, live)

    def checked(before: Contest) -> Contest:
        after = edit(before)
        require_code_allowed(site, viewer, after, before)
        if live.first:
            require_own_settings(changes_between(before.spec, after.spec))
            require_opening(after.spec)
        return after

    # Made before the lock is taken, since storing a key can be slow.
    at_once, proposed = _planned(site, seen, checked, of_the_key=of_the_key)
    logged = at_once or proposed
    if not (logged and logged.changes_anything):
        raise Invalid(say("organising.no-change"))
    is_undone = proposed is not None and _is_in_force(site, proposed, at_once, seen)
    leaks = offers_giving_away(site, contest_id, logged.contest) if name == "replace-key" else []
    with organising(site, viewer, contest_id, name, reason) as action:
        action.warnings += leaks
        session, row = action.session, action.live.row
        if seen != _State.of(session, action.live):
            raise Conflict(say("organising.changed-meanwhile"))
        session.add_all(edited.version for edited in (at_once, proposed) if edited)
        session.flush()
        action.made = {e.version.id: e.contest for e in (at_once, proposed) if e}
        if "follows" in logged.details["settings"]:
            action.warnings += why_nobody_advances(site, session, logged.contest.spec.follows)
        if at_once:
            row.version_id, row.basis_id = at_once.version.id, basis_of(session, at_once.version)
        if is_undone:
            rescoring.propose(session, row, None)
        elif proposed:
            # A deadline moved in the middle of a rescoring does not call the rescoring off.
            approved = row.proposal_approved and at_once is not None
            rescore = at_once is None or row.proposed_basis_id is not None
            rescoring.propose(session, row, proposed.version, rescore=rescore)
            row.proposal_approved = approved
            if at_once is None and viewer.consent and viewer.consent.dry_run:
                action.warnings.append(say("consequences.joins-proposal"))
        action.details = {**logged.details, **(details or {}), "in_force": at_once is not None}
    return proposal_status(site, viewer, contest_id)


def _planned(
    site: Site, state: _State, edit: Edit, *, of_the_key: bool
) -> tuple[_Edited | None, _Edited | None]:
    """The version to put in force now, and the one to propose."""
    pending = _edited(site, state.proposed_id, edit) if state.proposed_id else None
    direct = None if pending and of_the_key else _edited(site, state.version_id, edit)
    if direct and direct.changes_anything and not _needs_preview(state, direct):
        return direct, pending
    proposed = pending or direct
    if proposed and state.has_uploads:
        require_same_tasks(site.store.contest(state.version_id), proposed.contest)
    return None, proposed


def _is_in_force(site: Site, proposed: _Edited, at_once: _Edited | None, state: _State) -> bool:
    """Whether the edit leaves nothing to propose, as when it undoes the only fix."""
    with site.store.read_transaction() as session:
        version = at_once.version if at_once else session.get_one(VersionRow, state.version_id)
    contest = at_once.contest if at_once else site.store.contest(state.version_id)
    is_same = content_digest(proposed.contest) == content_digest(contest)
    return is_same and proposed.version.scorer == version.scorer


def _needs_preview(state: _State, edited: _Edited) -> bool:
    reranks = state.published and any(name in edited.details["settings"] for name in _RANKING)
    return state.has_uploads and (edited.moves_scores or reranks)


def _edited(site: Site, source_id: int, edit: Edit) -> _Edited:
    with site.store.read_transaction() as session:
        source = session.get_one(VersionRow, source_id)
    before = site.store.contest(source_id)
    after = edit(before)
    version = new_version(site.store.blobs, after, "organiser", site.clock())
    version.folder_version_id = source.folder_copy_id
    keep_basis(version, source, before)
    details: dict[str, Any] = {
        "settings": changes_between(before.spec, after.spec),
        "before": changes_between(after.spec, before.spec),
        "items": [c.model_dump() for c in item_changes(before, after)[:_MOST_ITEMS_LOGGED]],
    }
    if files := changed_attachments(before, after):
        details["files"] = files
    return _Edited(after, version, version.scoring_digest != source.scoring_digest, details)
