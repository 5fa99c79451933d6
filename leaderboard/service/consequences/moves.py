"""What differs between two states of a contest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.messages import Message, say
from leaderboard.rules.selection import BoardName, undecided
from leaderboard.service.access import VISITOR
from leaderboard.service.awards.placings import defence_weight, placed_in, pool_name
from leaderboard.service.consequences.views import (
    AwardChange,
    Dropped,
    EntryChange,
    LostUploads,
    Moves,
    Prize,
    RankChange,
)
from leaderboard.service.feedback import precision_for
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standings, TeamRecord
from leaderboard.store.tables import copy_of


@dataclass(frozen=True)
class Snapshot:
    live: LiveContest
    standings: Standings

    @classmethod
    def of(cls, site: Site, session: Session, live: LiveContest) -> Self:
        """In a write transaction, whose later writes leave it as it is."""
        standings = site.standings.uncommitted(session, live)
        return cls(replace(live, row=copy_of(live.row)), standings)

    def emptied(self) -> Self:
        """With the same teams and no submissions."""
        teams = {key: TeamRecord(r.team, [], {}) for key, r in self.standings.teams.items()}
        return replace(self, standings=Standings(self.standings.revision, teams))

    @cached_property
    def listed(self) -> Mapping[int, TeamRecord]:
        return {key: record for key, record in self.standings.teams.items() if record.team.listed}

    def places(self, board: BoardName) -> dict[int, tuple[int, float]]:
        profile = self.live.spec.profile
        ranking = self.standings.ranking(board, profile) if board in self.live.boards else ()
        return {s.team.id: (rank, s.scores[profile].total) for rank, s in ranking}

    def prizes(self) -> dict[int, Prize]:
        placings = (placed.placing for placed in placed_in(self.live, self.standings))
        return {p.id: Prize.of(p, pool=pool_name(self.live.spec, p.pool)) for p in placings}


def moves_between(before: Snapshot, after: Snapshot) -> Moves:
    old, new = before.live, after.live
    is_same = old.contest is new.contest and old.schedule == new.schedule
    if is_same and before.standings.teams == after.standings.teams:
        return Moves(contest=new.id)
    moved = {
        board: [row for row in rank_changes(before, after, board) if row.rank != row.new_rank]
        for board in dict.fromkeys((*new.boards, *old.boards))
    }
    changes = _award_changes(before, after)
    # Elsewhere the awards' order is the final board's, which is listed already.
    has_own_order = any(s.awards.by_province or defence_weight(s) for s in (old.spec, new.spec))
    # What all tracks share is told once.
    is_first, is_round = (
        new.track == new.each_track()[0].track,
        old.spec.follows or new.spec.follows,
    )
    return Moves(
        contest=new.id,
        track=new.track,
        items=[]
        if old.contest is new.contest or not is_first
        else _dropped(old.contest, new.contest),
        uploads=_lost_uploads(before, after),
        ranks={board: rows for board, rows in moved.items() if rows},
        awards=[change for change in changes if change.moves_prize],
        places=[change for change in changes if has_own_order and not change.moves_prize],
        entries=_entry_changes(before, after) if is_round and is_first else [],
    )


def warnings_between(site: Site, tracks: Sequence[tuple[Snapshot, Snapshot]]) -> Iterator[Message]:
    """Each track before and after."""
    old, new, now = tracks[0][0].live, tracks[0][1].live, site.clock()
    deadline = new.spec.deadline
    if deadline and deadline < now and old.schedule.phase(now) in ("upcoming", "open"):
        yield say("consequences.closes-at-once", deadline=new.local_time(deadline))
    if precision_for(site, new, VISITOR).adds_to(precision_for(site, old, VISITOR)):
        yield say("feedback.would-reveal")
    if (old.spec.answers, new.spec.answers) == ("hidden", "public") and not old.row.released_at:
        yield say("consequences.opens-answers")
    if old.first and old.schedule.seals_questions(now) and not new.schedule.seals_questions(now):
        yield say("parts.unseals")
    if unscored := sum(len(_unscored(after) - _unscored(before)) for before, after in tracks):
        yield say("consequences.unscored", count=unscored)


def rank_changes(before: Snapshot, after: Snapshot, board: BoardName) -> list[RankChange]:
    """Of every team that is on the board in either state, in its new order."""
    old, new = before.places(board), after.places(board)
    return [
        RankChange(team=name, rank=was[0], score=was[1], new_rank=to[0], new_score=to[1])
        for key in {**new, **old}
        for was, to in [(old.get(key, (None, None)), new.get(key, (None, None)))]
        for name in [after.standings.teams[key].team.name]
    ]


def _award_changes(before: Snapshot, after: Snapshot) -> list[AwardChange]:
    old, new = before.prizes(), after.prizes()
    return [
        AwardChange(team=after.standings.teams[key].team.name, before=was, after=to)
        for key in {**new, **old}
        if (was := old.get(key)) != (to := new.get(key))
    ]


def _dropped(before: Contest, after: Contest) -> list[Dropped]:
    kept = {(task.name, item.id) for task, item in after.items() if not item.withdrawn}
    lost = {
        name: [item.id for item in task.items if not (item.withdrawn or (name, item.id) in kept)]
        for name, task in before.tasks.items()
    }
    return [Dropped(task=name, ids=ids) for name, ids in lost.items() if ids]


def _lost_uploads(before: Snapshot, after: Snapshot) -> list[LostUploads]:
    lost = []
    for key, was in before.listed.items():
        if (record := after.listed.get(key)) is not was:
            kept = {entry.number for entry in record.entries} if record else ()
            if count := sum(entry.number not in kept for entry in was.entries):
                lost.append(LostUploads(team=was.team.name, count=count))
    return lost


def _entry_changes(before: Snapshot, after: Snapshot) -> list[EntryChange]:
    old, new = (
        {key: r.team.name for key, r in state.standings.teams.items() if r.team.left_at is None}
        for state in (before, after)
    )
    ejected = [EntryChange(team=old[key], change="ejected") for key in old if key not in new]
    return ejected + [
        EntryChange(team=new[key], change="admitted") for key in new if key not in old
    ]


def _unscored(state: Snapshot) -> set[int]:
    """The submissions that can still move a rank, in ways that nobody can tell yet."""
    waiting = (r for r in state.listed.values() if any(e.totals is None for e in r.entries))
    return {e.number for r in waiting for e in undecided(r.entries, state.live.spec.selection)}
