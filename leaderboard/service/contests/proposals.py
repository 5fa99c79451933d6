"""A change that would move scores: see how the ranks would move, then apply or discard it."""

from dataclasses import replace
from typing import Any, Literal

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.contest.renumbering import first_moved, uploads_give_positions
from evaluators.contest.settings import changes_between
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.scoring.fingerprint import scorer_changes
from leaderboard.jobs import rescoring
from leaderboard.rules.selection import BoardName
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.consequences.moves import Snapshot, moves_between, rank_changes
from leaderboard.service.consequences.views import Moves, RankChange
from leaderboard.service.errors import Conflict
from leaderboard.service.organising import Action, organising
from leaderboard.service.site import Site
from leaderboard.service.views import View
from leaderboard.store.contests import LiveContest, as_proposed, has_uploads
from leaderboard.store.tables import VersionRow, VersionSource

_MOST_ITEMS_LISTED = 200


class ItemChange(View):
    task: str
    id: str
    change: Literal["added", "removed", "withdrawn", "restored", "answer", "split", "wording"]
    before: str | None
    after: str | None


class Proposal(View):
    # Apply names it, so that nobody applies a proposal other than the one they looked at.
    version: int
    source: VersionSource
    settings: dict[str, Any]
    # The same settings as they are in force.
    before: dict[str, Any]
    # The versions before and after, by kind or metric, or "scorer" for what all share.
    scorer: dict[str, tuple[int, int]]
    # Attachments that differ, such as the organiser's scorer or imported marks.
    files: list[str]
    items_changed: int
    items: list[ItemChange]
    # waiting: nothing is rescored yet. rescoring: under way. ready: the preview is complete.
    state: Literal["waiting", "rescoring", "ready"]
    submissions_left: int
    # The boards switch by themselves when the last submission is rescored.
    approved: bool
    preview: dict[BoardName, list[RankChange]]
    # Once it is ready. A dry run of applying it adds the rounds that follow.
    moves: Moves | None


class ProposalStatus(View):
    version_in_force: int
    proposal: Proposal | None


def proposal_status(site: Site, viewer: Viewer, contest_id: str) -> ProposalStatus:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        proposal = _proposal(site, session, live) if live.row.proposed_version_id else None
        return ProposalStatus(version_in_force=live.row.version_id, proposal=proposal)


def preview(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ProposalStatus:
    """Rescore everyone against the proposal. No board changes."""
    with organising(site, viewer, contest_id, "preview-change", reason) as action:
        _require_proposal(action, None)
        rescoring.start(action.session, action.live.row)
    return proposal_status(site, viewer, contest_id)


def apply(
    site: Site, viewer: Viewer, contest_id: str, version: int | None = None, reason: str = ""
) -> ProposalStatus:
    """The boards switch all at once, as soon as everyone is rescored."""
    require_organiser(site, viewer, contest_id)
    # Before the lock is taken, since loading a key or its standings can be slow.
    with site.read_transaction(contest_id) as (session, live):
        proposed = as_proposed(site.store, live)
        if live.row.proposed_basis_id and not rescoring.submissions_left(session, live.row):
            for one in proposed.each_track():
                site.standings.proposed(session, one)
    moved = _moved_item(live.contest, proposed.contest)
    with organising(site, viewer, contest_id, "apply-change", reason) as action:
        _require_proposal(action, version)
        _require_proposal(action, proposed.row.version_id)
        if moved and has_uploads(action.session, action.live.id):
            raise Conflict(moved)
        rescoring.start(action.session, action.live.row)
        action.live.row.proposal_approved = True
        if (
            viewer.consent
            and viewer.consent.asks
            and not rescoring.is_ready(action.session, action.live.row)
        ):
            raise Conflict(say("consequences.preview-first"))
    return proposal_status(site, viewer, contest_id)


def discard(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ProposalStatus:
    with organising(site, viewer, contest_id, "discard-change", reason) as action:
        _require_proposal(action, None)
        rescoring.propose(action.session, action.live.row, None)
    return proposal_status(site, viewer, contest_id)


def item_changes(before: Contest, after: Contest) -> list[ItemChange]:
    old, new = ({(t.name, i.id): i for t, i in contest.items()} for contest in (before, after))
    changes = (_item_change(*key, old.get(key), new.get(key)) for key in {**old, **new})
    return [change for change in changes if change]


def changed_attachments(before: Contest, after: Contest) -> list[str]:
    old, new = before.attachments, after.attachments
    return [path for path in {**old, **new} if old.get(path) != new.get(path)]


def require_same_tasks(before: Contest, after: Contest) -> None:
    if moved := _moved_item(before, after):
        raise Conflict(moved)


def _moved_item(before: Contest, after: Contest) -> Message | None:
    """Uploads are kept by task, so an item that moved to another would lose everyone's answer."""
    old, new = ({(t.name, i.id, i.text) for t, i in c.items()} for c in (before, after))
    left = {(key, text): task for task, key, text in old - new}
    for task, key, text in sorted(new - old):
        if was := left.get((key, text)):
            left_task, new_task = before.spec.named(was).with_id(), after.spec.named(task).with_id()
            return say("organising.item-moved", id=key[:80], before=left_task, after=new_task)
    for name in before.tasks.keys() & after.tasks.keys():
        pair = before.tasks[name], after.tasks[name]
        if uploads_give_positions(after, name) and (moved := first_moved(*pair)):
            return say("key.moved", task=after.spec.named(name), id=moved)
    return None


def _require_proposal(action: Action, version: int | None) -> None:
    proposed = action.live.row.proposed_version_id
    if proposed is None:
        raise Conflict(say("organising.no-proposal"))
    if version not in (None, proposed):
        raise Conflict(say("organising.proposal-changed"))
    action.details = {"version": proposed}


def _proposal(site: Site, session: Session, live: LiveContest) -> Proposal:
    version = session.get_one(VersionRow, live.row.proposed_version_id)
    proposed, started = as_proposed(site.store, live), live.row.proposed_basis_id is not None
    left = rescoring.submissions_left(session, live.row)
    items = item_changes(live.contest, proposed.contest)
    # Of the contest in force, since a proposal that adds a metric does not change its code.
    basis = session.get_one(VersionRow, live.row.basis_id)
    scorer = scorer_changes(basis.scorer, site.store.outline(live.row.version_id).scorer)
    preview, moves = _preview(site, session, live, proposed) if started and not left else ({}, None)
    return Proposal(
        version=version.id,
        source=version.source,
        settings=changes_between(live.contest.spec, proposed.contest.spec),
        before=changes_between(proposed.contest.spec, live.contest.spec),
        scorer={name: pair for name, pair in scorer.items() if pair[0] < pair[1]},
        files=changed_attachments(live.contest, proposed.contest),
        items_changed=len(items),
        items=items[:_MOST_ITEMS_LISTED],
        state="rescoring" if left else "ready" if started else "waiting",
        submissions_left=left,
        approved=live.row.proposal_approved,
        preview=preview,
        moves=moves,
    )


def _preview(
    site: Site, session: Session, live: LiveContest, proposed: LiveContest
) -> tuple[dict[BoardName, list[RankChange]], Moves | None]:
    now = Snapshot(live, site.standings.current(session, live))
    then = Snapshot(proposed, site.standings.proposed(session, proposed))
    return {b: rank_changes(now, then, b) for b in proposed.boards}, moves_between(now, then)


def _item_change(task: str, key: str, old: Item | None, new: Item | None) -> ItemChange | None:
    if old == new:
        return None
    fields: dict[str, Any] = {"before": old and old.answer_text, "after": new and new.answer_text}
    if old is None or new is None:
        fields["change"] = "added" if new else "removed"
    elif old.withdrawn != new.withdrawn:
        fields["change"] = "withdrawn" if new.withdrawn else "restored"
    elif (old.answer, old.tags, old.other_answers) != (new.answer, new.tags, new.other_answers):
        fields["change"] = "answer"
    elif old.split != new.split:
        fields = {"change": "split", "before": old.split, "after": new.split}
    elif replace(old, row=new.row) != new:
        fields["change"] = "wording"
    else:
        return None
    return ItemChange(task=task, id=key, **fields)
