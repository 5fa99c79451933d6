"""What the charts need beyond a board's rows."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime

import numpy as np
from pydantic import Field

from evaluators.items import Profile
from evaluators.scoring.report import TaskScore
from evaluators.scoring.shares import group_scores, shares_in, task_shares
from evaluators.scoring.totals import score_of
from leaderboard.rules.names import name_key
from leaderboard.service.access import Viewer, require_board
from leaderboard.service.boards.boards import profile_named
from leaderboard.service.feedback import require_totals, standings_for
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.standings import TeamRecord


class Record(View):
    at: datetime
    team: str
    score: float


class Timeline(View):
    """On board A, in the ranking profile. Each list holds the scores that beat all before them."""

    profile: Profile
    best: list[Record]
    teams: dict[str, list[Record]]
    last_upload_at: datetime | None


class Move(View):
    team: str
    rank_a: int
    rank_b: int
    score_a: float
    score_b: float


class Moves(View):
    # In the order of board B.
    rows: list[Move]


class Reference(View):
    """A baseline published elsewhere, which is never ranked."""

    name: str
    note: Worded | None
    # The profile whose readers produced its metrics.
    measured_in: Profile
    # None unless it has figures for every task that ranks.
    total: float | None
    tasks: dict[str, TaskScore]
    # Those for whose every task it has figures.
    groups: dict[str, float] = Field(default_factory=dict)


class References(View):
    rows: list[Reference]


def timeline(site: Site, viewer: Viewer, contest_id: str, teams: Sequence[str] = ()) -> Timeline:
    with site.read_transaction(contest_id) as (session, live):
        standings = standings_for(site, session, live, viewer)
    require_totals(live, standings.precision)
    ranked = [r for r in standings.teams.values() if r.team.listed and r.team.kind != "baseline"]
    chosen = {name_key(name) for name in teams}
    scored = (entry.received_at for r in ranked for entry in r.entries if entry.totals)
    return Timeline(
        profile=live.spec.profile,
        best=_records(ranked),
        teams={r.team.name: _records([r]) for r in ranked if name_key(r.team.name) in chosen},
        last_upload_at=max(scored, default=None),
    )


def rank_moves(site: Site, viewer: Viewer, contest_id: str, profile: str | None = None) -> Moves:
    """From board A to board B, for those who may see B."""
    with site.read_transaction(contest_id) as (session, live):
        require_board(live, viewer, "B")
        shown, standings = profile_named(live.spec, profile), site.standings.current(session, live)
    on_a = {s.team.id: (rank, s.scores[shown].total) for rank, s in standings.ranking("A", shown)}
    return Moves(
        rows=[
            Move(
                team=standing.team.name,
                rank_a=on_a[standing.team.id][0],
                rank_b=rank,
                score_a=on_a[standing.team.id][1],
                score_b=standing.scores[shown].total,
            )
            for rank, standing in standings.ranking("B", shown)
        ]
    )


def references(
    site: Site, viewer: Viewer, contest_id: str, profile: str | None = None
) -> References:
    """The published metrics, combined into task scores as the profile combines them."""
    with site.read_transaction(contest_id) as (_, live):
        shown, published = profile_named(live.spec, profile), live.spec.baseline
    if published is None:
        return References(rows=[])
    tasks = {}
    for name, figures in published.metrics.items():
        if name not in live.contest.tasks:
            continue
        values = [(live.spec.metric(name, m), np.array(v)) for m, v in figures.items()]
        if any(metric.weight for metric, _ in values):
            score = score_of(live.contest.tasks[name], values, shown)
            tasks[name] = TaskScore(float(score), dict(figures))
    scores = {name: task.score for name, task in tasks.items()}
    shares = task_shares(live.contest, "all")
    total = sum(shares[name] * task.score for name, task in tasks.items())
    reference = Reference(
        name=published.name,
        note=published.note,
        measured_in=published.profile,
        total=total if all(name in tasks for name in shares if shares[name]) else None,
        tasks=tasks,
        groups={
            name: value
            for name, value in group_scores(live.contest, "all", scores).items()
            if shares_in(live.contest, "all", name).keys() <= tasks.keys()
        },
    )
    return References(rows=[reference])


def _records(teams: Iterable[TeamRecord]) -> list[Record]:
    scored = [(e, r.team.name, e.totals["A"]) for r in teams for e in r.entries if e.totals]
    records, best = [], -math.inf
    for entry, team, score in sorted(scored, key=lambda row: row[0].arrival):
        if entry.merit("A") > best:
            records.append(Record(at=entry.received_at, team=team, score=score))
            best = entry.merit("A")
    return records
