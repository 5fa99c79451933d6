"""Each team's counted submissions, kept in memory and reloaded only for teams that changed."""

import json
import threading
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from evaluators.items import Profile
from evaluators.scoring.report import ProfileScore
from leaderboard.rules.feedback import FULL, Precision
from leaderboard.rules.ranks import ranked
from leaderboard.rules.selection import BoardEntry, BoardName, counted
from leaderboard.store.arrivals import NOTED, follows
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ResultRow, SubmissionRow, TeamKind, TeamRow, Verdict

_IDS_A_QUERY = 500

# A contest's address, and which of its standings.
_Key = tuple[str, Literal["current", "proposed", "limited"]]


@dataclass(frozen=True, slots=True)
class TeamFacts:
    id: int
    name: str
    kind: TeamKind
    institution: str | None
    province: str | None
    verdict: Verdict | None
    defence: float | None
    # When it stopped being active.
    left_at: datetime | None
    # False while it awaits approval, once disqualified, and after a failed reproduction.
    listed: bool
    # False once it is removed as never having been a real team.
    is_real: bool = True


@dataclass(frozen=True, slots=True)
class Standing:
    """A team on one board, with the submission that counts there."""

    team: TeamFacts
    entry: BoardEntry
    submission_id: str
    model: str | None
    scores: Mapping[Profile, ProfileScore]
    measures: Mapping[str, str]
    answers_digest: str

    def merit(self, profile: Profile) -> float:
        """The total, with the sign that makes higher better."""
        return self.entry.direction * self.scores[profile].total


@dataclass(frozen=True, slots=True)
class TeamRecord:
    team: TeamFacts
    entries: Sequence[BoardEntry]
    standings: Mapping[BoardName, Standing]
    # When the organiser last voided a submission of its that could have counted.
    voided_at: datetime | None = None


@dataclass(frozen=True)
class Standings:
    """All of a contest's teams at one revision. It holds sealed scores: the service guards it."""

    revision: int
    teams: Mapping[int, TeamRecord]
    # Short of full, they hold only the totals that it shows. One that it hides stands as 0.
    precision: Precision = FULL
    _rankings: dict[tuple[BoardName, Profile], list[tuple[int, Standing]]] = field(
        default_factory=dict
    )

    def ranking(self, board: BoardName, profile: Profile) -> list[tuple[int, Standing]]:
        if (board, profile) not in self._rankings:
            self._rankings[board, profile] = ranked(
                (standing for standing in self._on(board) if standing.team.kind != "baseline"),
                total=lambda standing: standing.merit(profile),
                arrival=lambda standing: standing.entry.arrival,
            )
        return self._rankings[board, profile]

    def baselines(self, board: BoardName, profile: Profile) -> list[Standing]:
        baselines = (standing for standing in self._on(board) if standing.team.kind == "baseline")
        return sorted(baselines, key=lambda s: (-s.merit(profile), s.entry.arrival))

    def _on(self, board: BoardName) -> list[Standing]:
        records = self.teams.values()
        return [r.standings[board] for r in records if r.team.listed and board in r.standings]


@dataclass(frozen=True)
class _Held:
    # All that the standings depend on, but for the teams themselves and the deadline.
    terms: Hashable
    deadline: datetime | None
    standings: Standings


class StandingsCache:
    def __init__(self) -> None:
        self._held: dict[_Key, _Held] = {}
        self._locks: defaultdict[_Key, threading.Lock] = defaultdict(threading.Lock)

    def current(
        self, session: Session, live: LiveContest, precision: Precision = FULL
    ) -> Standings:
        """For read transactions; a writer, which may yet roll back, uses `uncommitted`."""
        if not precision.is_full:
            return self._kept(session, live, (live.address, "limited"), precision)
        standings = self._kept(session, live, (live.address, "current"))
        if live.row.proposed_version_id is None:
            self._held.pop((live.address, "proposed"), None)
        return standings

    def proposed(self, session: Session, proposed: LiveContest) -> Standings:
        """Once the proposal is in force, the boards start from these."""
        return self._kept(session, proposed, (proposed.address, "proposed"))

    def uncommitted(self, session: Session, live: LiveContest) -> Standings:
        """As a write transaction has them so far. Nothing of them is kept."""
        return self._updated(session, live, (live.address, "current"), FULL).standings

    def _kept(
        self, session: Session, live: LiveContest, key: _Key, precision: Precision = FULL
    ) -> Standings:
        with self._locks[key]:
            held, own = self._updated(session, live, key, precision), self._held.get(key)
            if own is None or held.standings.revision >= own.standings.revision:
                self._held[key] = held
            return held.standings

    def _updated(
        self, session: Session, live: LiveContest, key: _Key, precision: Precision
    ) -> _Held:
        spec = live.spec
        ranking = (spec.selection, spec.profile, next(iter(spec.tracks), None))
        terms = (live.row.basis_id, live.boards, ranking, precision)
        other: _Key = (live.address, "proposed" if key[1] == "current" else "current")
        deadline, revision = live.spec.deadline, live.row.revision
        usable = (
            held
            for held in map(self._held.get, (key, other))
            if held and held.terms == terms
            if held.deadline == deadline or held.standings.revision < revision
        )
        known = next(usable, _Held(terms, deadline, Standings(-1, {})))
        if known.standings.revision >= revision:
            return known
        changed = TeamRow.revision > known.standings.revision
        if known.deadline != deadline:
            late = SubmissionRow.received_at > min(filter(None, (known.deadline, deadline)))
            senders = select(SubmissionRow.team_id).filter_by(contest_id=live.id).where(late)
            changed |= TeamRow.id.in_(senders.correlate(None))
        teams = {**known.standings.teams, **load_teams(session, live, changed, precision=precision)}
        return _Held(terms, deadline, Standings(revision, teams, precision))


def load_teams(
    session: Session, live: LiveContest, *which: ColumnElement[bool], precision: Precision = FULL
) -> dict[int, TeamRecord]:
    """The records of the contest's teams that meet the conditions, by id."""
    which = (TeamRow.contest_id == live.id, *which)
    teams = [_facts(team) for team in session.scalars(select(TeamRow).where(*which))]
    entries, boards = _entries(session, live, which), live.boards
    if not precision.is_full:
        boards = ("A",)
        for own in entries.values():
            own[:] = (_limited(entry, precision) for entry in own)
    picks = {
        entry.number: (team, entry, [b for b, pick in chosen.items() if pick is entry])
        for team in teams
        for chosen in [{b: counted(entries[team.id], live.spec.selection, b) for b in boards}]
        for entry in chosen.values()
        if entry
    }
    standings = _standings(session, live, picks, precision)
    voids = _last_voids(session, live, which)
    return {t.id: TeamRecord(t, entries[t.id], standings[t.id], voids.get(t.id)) for t in teams}


def shown_scores(
    stored: Mapping[Profile, Any], ranking: Profile, precision: Precision
) -> dict[Profile, ProfileScore]:
    """Of one board. A signature holds a digest of the answers, to check guesses against."""
    if precision.is_full:
        return {name: ProfileScore.load(scores) for name, scores in stored.items()}
    return {ranking: ProfileScore(precision.shown(stored[ranking]["total"]) or 0.0, "", {})}


def result_of(version_id: int) -> ColumnElement[bool]:
    """The condition that joins a submission to its result for a basis version."""
    same_submission = ResultRow.submission_number == SubmissionRow.number
    return same_submission & (ResultRow.version_id == version_id)


def _facts(team: TeamRow) -> TeamFacts:
    active = team.status == "active"
    return TeamFacts(
        id=team.id,
        name=team.name,
        kind=team.kind,
        institution=team.institution,
        province=team.province,
        verdict=team.verdict,
        defence=team.defence,
        left_at=None if active else team.status_changed_at or team.created_at,
        listed=active and team.verdict != "failed",
        is_real=team.status != "removed",
    )


def _entries(
    session: Session, live: LiveContest, which: Sequence[ColumnElement[bool]]
) -> defaultdict[int, list[BoardEntry]]:
    """One row of JSON a team: SQLite's driver would wait for the interpreter after every row."""
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    array = func.json_array if is_sqlite else func.json_build_array
    gathered = func.json_group_array if is_sqlite else func.json_agg
    texts = cast(ResultRow.totals, Text), cast(NOTED, Text)
    each = array(SubmissionRow.number, SubmissionRow.received_at, *texts)
    query = (
        select(TeamRow.id, cast(gathered(each), Text))
        .join(SubmissionRow, SubmissionRow.team_id == TeamRow.id)
        .outerjoin(ResultRow, result_of(live.row.basis_id))
        .where(*which, ~SubmissionRow.voided, *_in_time(live))
        .group_by(TeamRow.id)
    )
    boards, profile, direction = live.boards, live.spec.profile, live.spec.direction
    entries: defaultdict[int, list[BoardEntry]] = defaultdict(list)
    for team_id, submissions in session.execute(query):
        for number, stamp, text, noted in from_json(submissions):
            totals = text and from_json(text)
            by_board = {board: totals[board][profile] for board in boards} if totals else None
            after = noted and follows(json.loads(noted))
            entries[team_id].append(
                BoardEntry(number, datetime.fromisoformat(f"{stamp}Z"), by_board, after, direction)
            )
    return entries


def _limited(entry: BoardEntry, precision: Precision) -> BoardEntry:
    totals = entry.totals and {"A": precision.shown(entry.totals["A"]) or 0.0}
    return replace(entry, totals=totals)


def _last_voids(
    session: Session, live: LiveContest, which: Sequence[ColumnElement[bool]]
) -> dict[int, datetime | None]:
    query = (
        select(TeamRow.id, func.max(SubmissionRow.voided_at))
        .join(SubmissionRow, SubmissionRow.team_id == TeamRow.id)
        # Against any version, since a switch of the boards does not wait for voided uploads.
        .join(ResultRow, ResultRow.submission_number == SubmissionRow.number)
        .where(*which, SubmissionRow.voided, ResultRow.state == "scored", *_in_time(live))
        .group_by(TeamRow.id)
    )
    return dict(session.execute(query).all())


def _in_time(live: LiveContest) -> list[ColumnElement[bool]]:
    # A close by hand is not asked: what was accepted came before it, whatever its stamp says.
    early = [SubmissionRow.received_at <= live.spec.deadline] if live.spec.deadline else []
    return [~SubmissionRow.reproduction, *early, *live.in_track()]


def _standings(
    session: Session,
    live: LiveContest,
    picks: Mapping[int, tuple[TeamFacts, BoardEntry, list[BoardName]]],
    precision: Precision,
) -> defaultdict[int, dict[BoardName, Standing]]:
    query = select(
        SubmissionRow.number,
        SubmissionRow.id,
        SubmissionRow.model,
        SubmissionRow.answers_digest,
        ResultRow.scores,
        ResultRow.measures,
    ).join(ResultRow, result_of(live.row.basis_id))
    standings: defaultdict[int, dict[BoardName, Standing]] = defaultdict(dict)
    numbers = iter(picks)
    while batch := list(islice(numbers, _IDS_A_QUERY)):
        for row in session.execute(query.where(SubmissionRow.number.in_(batch))):
            team, entry, boards = picks[row.number]
            for board in boards:
                scores = shown_scores(row.scores[board], live.spec.profile, precision)
                standings[team.id][board] = Standing(
                    team, entry, row.id, row.model, scores, row.measures, row.answers_digest
                )
    return standings
