"""A change that would move scores: what it is, how the ranks would move, and the decision."""

from collections.abc import Sequence

from evaluators.messages import say
from leaderboard.service.consequences.views import RankChange
from leaderboard.service.contests import proposals
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.proposals import Proposal, ProposalStatus
from leaderboard.ui import controls, forms
from leaderboard.ui.consequences import prize_moves, rank_table
from leaderboard.ui.formats import score
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.changes import item_changes, setting_changes
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.terms import board_name, track_name
from leaderboard.ui.widgets import card, heading, muted, notice


def build(tab: Tab) -> None:
    @steps.step(tab)
    def preview_change(visit: Visit, reason: str) -> None:
        proposals.preview(*visit.asking, reason)

    @steps.step(tab)
    def apply_change(visit: Visit, reason: str) -> None:
        version = forms.number(visit.args.get("version"), "version") or 0
        proposals.apply(*visit.asking, int(version), reason)

    @steps.step(tab)
    def discard_change(visit: Visit, reason: str) -> None:
        proposals.discard(*visit.asking, reason)


def tell_outcome(visit: Visit, status: ProposalStatus, version_before: int) -> None:
    """After an edit, which is in force, has joined the proposal, or has undone all of that."""
    in_force = status.version_in_force != version_before
    visit.dialog(None)
    visit.toast(
        say("desk.in-force" if in_force else "desk.proposed" if status.proposal else "desk.undone")
    )
    if not in_force and visit.params.get("section") != "key":
        visit.go("organiser", section="key")
    visit.refresh()
    if not in_force:
        visit.scroll_up()


def proposal_card(contest: ContestView, proposal: Proposal) -> Element:
    unlisted = proposal.items_changed - len(proposal.items)
    body = card(
        say(f"desk.proposal-{proposal.source}"),
        [
            muted(say("desk.scorer-change", name=name, before=before, after=after))
            for name, (before, after) in proposal.scorer.items()
        ],
        bool(proposal.scorer) and notice(say("desk.chore-scorer"), tone="warn"),
        setting_changes(proposal.settings, proposal.before, contest),
        bool(proposal.files) and h("p", say("deeds.files", files=proposal.files)),
        h("div.jb-capped", item_changes(proposal.items, contest)) if proposal.items else None,
        unlisted > 0 and muted(say("desk.more-items", count=unlisted)),
        _progress(proposal),
        bool(contest.track and proposal.preview)
        and muted(say("parts.shown-track", track=track_name(contest, contest.track))),
        proposal.moves and prize_moves(proposal.moves),
        h("div.jb-columns", [_moves(contest, b, rows) for b, rows in proposal.preview.items()]),
        contest.phase in ("published", "released")
        and notice(say("desk.change-after-publishing"), tone="bad"),
        controls.toolbar(
            proposal.state == "waiting" and steps.button("preview-change", True),
            proposal.state == "ready"
            and not proposal.approved
            and steps.button("apply-change", True, version=proposal.version),
            steps.button("discard-change"),
        ),
        hint=say("desk.proposal-hint"),
    )
    pace = 1 if proposal.state == "rescoring" else None
    return h("div.jb-honour", body, data_key="proposal", data_every=pace)


def _progress(proposal: Proposal) -> Content:
    if proposal.state != "rescoring":
        return None
    return notice(
        say("desk.rescoring", count=proposal.submissions_left),
        proposal.approved and [" ", say("desk.chore-applying")],
        " ",
        controls.link(say("desk.section-queue"), "organiser", section="queue"),
        tone="warn",
    )


def _moves(contest: ContestView, board: str, rows: Sequence[RankChange]) -> Element:
    moved = sum(row.rank != row.new_rank for row in rows)
    changed = [r for r in rows if (r.rank, score(r.score)) != (r.new_rank, score(r.new_score))]
    changed.sort(key=lambda row: row.rank == row.new_rank)
    summary = say("desk.moves", scores=len(changed), ranks=moved, total=len(rows))
    return h(
        "div.jb-stack",
        heading(board_name(contest, board), summary),
        rank_table(changed),
    )
