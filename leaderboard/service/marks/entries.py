"""Which submissions need marks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.items import Answer
from evaluators.marking.answers import Entry, marked_tasks
from evaluators.messages import Message, Named, say
from evaluators.scoring.report import ProfileScore
from leaderboard.rules.selection import BoardEntry, Selection, finalists, undecided
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import TeamRecord, load_teams
from leaderboard.store.store import Store
from leaderboard.store.tables import ResultRow, SubmissionRow, TeamRow

# The teams' records on one track.
TeamsOf = Callable[[LiveContest], Mapping[int, TeamRecord]]


@dataclass(frozen=True)
class StoredEntry(Entry):
    answers_digest: str


@dataclass(frozen=True)
class Unmarked:
    submissions: int
    tasks: list[Named]

    @property
    def said(self) -> Message:
        return say("marking.unmarked-submissions", count=self.submissions, tasks=self.tasks)


def stored_entries(
    store: Store, session: Session, live: LiveContest, teams: TeamsOf
) -> list[StoredEntry]:
    """All of the contest's submissions, oldest first."""
    counted, row = _counted(session, live, teams), SubmissionRow
    query = (
        select(row.number, row.id, row.answers_digest, row.reproduction, TeamRow.name)
        .join(TeamRow, TeamRow.id == row.team_id)
        .where(row.contest_id == live.id)
        .order_by(row.number)
    )
    return [
        StoredEntry(
            submission=one.id,
            team=f"{one.name} (reproduction)" if one.reproduction else one.name,
            counts=one.number in counted,
            answers=partial(_answers, store, one.answers_digest),
            answers_digest=one.answers_digest,
        )
        for one in session.execute(query)
    ]


def unmarked_that_count(
    session: Session, live: LiveContest, teams: TeamsOf | None = None
) -> Unmarked:
    """From the scores in force, so it reads no answers. A writer gives no cached `teams`."""
    if not marked_tasks(live.contest):
        return Unmarked(0, [])
    counted = _counted(session, live, teams or partial(load_teams, session))
    scored = select(ResultRow.submission_number, ResultRow.scores).filter_by(
        version_id=live.row.basis_id, state="scored"
    )
    waiting = [
        {
            name
            for board in scores.values()
            for name, task in ProfileScore.load(board[live.spec.profile]).tasks.items()
            if task.unmarked
        }
        for number, scores in session.execute(scored)
        if number in counted
    ]
    tasks = [name for name in live.contest.tasks if any(name in names for names in waiting)]
    return Unmarked(sum(map(bool, waiting)), [live.spec.named(name) for name in tasks])


def _counted(session: Session, live: LiveContest, teams: TeamsOf) -> set[int]:
    """With the reproductions, whose scores the organiser compares with the teams' own."""
    records = (record for one in live.each_track() for record in teams(one).values())
    listed = (record.entries for record in records if record.team.listed)
    numbers = {e.number for entries in listed for e in _could_count(entries, live.spec.selection)}
    reproductions = (
        select(func.max(SubmissionRow.number))
        .filter_by(contest_id=live.id, reproduction=True)
        .group_by(SubmissionRow.team_id, SubmissionRow.track)
    )
    return numbers.union(filter(None, session.scalars(reproductions)))


def _could_count(entries: Sequence[BoardEntry], rule: Selection) -> Sequence[BoardEntry]:
    """Which submission is a team's best is not known until all of them are marked."""
    return entries if rule == "best" else [*finalists(entries, rule), *undecided(entries, rule)]


def _answers(store: Store, digest: str, task: str) -> Mapping[str, Answer]:
    return store.answers(digest).of(task)
