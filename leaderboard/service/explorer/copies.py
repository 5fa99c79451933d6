"""For the organiser: who sent the submissions that look alike, and the evidence in words."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from evaluators.messages import Message, joined, say
from evaluators.statistics.copies import Caveat, Kind, Likeness
from leaderboard.jobs.analyses import Analysis
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standings
from leaderboard.store.tables import SubmissionRow, TeamRow, TeamStatus

_IDS_A_QUERY = 500


class Sender(View):
    team: str
    status: TeamStatus
    track: str | None
    # The team's on that track's final board, whichever submission earned it.
    rank: int | None
    submission: str
    submitted_at: datetime
    model: str | None
    # `counts`: it is the team's submission on a board.
    use: Literal["counts", "other", "voided", "baseline"]


class AlikeGroup(View):
    kind: Kind
    # One submission of each team, the earliest first.
    members: list[Sender]
    same_file: bool
    # Whether the counts leave out the tasks that have no single right answer.
    exact_only: bool
    # Items that any of them answers, that all answer alike, and that all get wrong alike.
    answered: int
    same: int
    wrong: int
    # For a ring: its errors in common, and the mean share that a member and another team make.
    # For a block: the share of the other items that a member misses, and of its right answers that
    # another team does.
    errors: int | None
    inside: float | None
    outside: float | None
    reason: Said
    # Why honest teams could look like this. `caution` says it, or else what the evidence shows.
    caveat: Caveat | Literal["baseline"] | None
    caution: Said


def alike_groups(
    session: Session,
    live: LiveContest,
    tracks: Mapping[str | None, Standings],
    known: Analysis,
    found: Iterable[Likeness],
    limit: int,
) -> tuple[list[AlikeGroup], int]:
    """The first few, and how many there are. The nearer a group is to a prize, the earlier."""
    standings, board, profile = tracks[live.track], live.final_board, live.spec.profile
    ranks = {
        track: {s.team.id: rank for rank, s in own.ranking(board, profile)}
        for track, own in tracks.items()
    }
    submissions, teams = list(known.teams), list(known.teams.values())

    def baselines(one: Likeness) -> int:
        records = (standings.teams.get(teams[row]) for row in one.rows)
        return sum(record is not None and record.team.kind == "baseline" for record in records)

    def order(one: Likeness) -> tuple[bool, float, bool]:
        is_trivial = one.caveat in ("few", "filler") or baselines(one) > 0
        return (
            is_trivial,
            min(own.get(teams[row], math.inf) for row in one.rows for own in ranks.values()),
            bool(one.caveat),
        )

    ordered = sorted((one for one in found if baselines(one) < len(one.rows)), key=order)
    listed = ordered[:limit]
    sent = _submissions(session, [submissions[row] for one in listed for row in one.rows])
    inactive = select(TeamRow.id, TeamRow.status).where(
        TeamRow.contest_id == live.id, TeamRow.status != "active"
    )
    statuses = dict(session.execute(inactive).all())

    def sender(row: SubmissionRow) -> Sender:
        track = live.track_of(row)
        if track in tracks:
            return _sender(tracks[track], row, track, ranks[track], statuses)
        return _sender(standings, row, track, {}, statuses)

    groups = []
    for one in listed:
        rows = [sent[submissions[row]] for row in one.rows]
        caveat: Caveat | Literal["baseline"] | None = "baseline" if baselines(one) else one.caveat
        group = AlikeGroup.of(
            one,
            members=list(map(sender, rows)),
            same_file=len({row.file_digest for row in rows}) == 1,
            reason=_reason(one),
            caveat=caveat,
            caution=say(f"insights.caveat-{caveat or 'none'}"),
        )
        groups.append(group)
    return groups, len(ordered)


def _submissions(session: Session, ids: Sequence[str]) -> dict[str, SubmissionRow]:
    query = select(SubmissionRow).options(defer(SubmissionRow.findings))
    batches = (ids[start : start + _IDS_A_QUERY] for start in range(0, len(ids), _IDS_A_QUERY))
    queries = (query.where(SubmissionRow.id.in_(batch)) for batch in batches)
    return {row.id: row for one in queries for row in session.scalars(one)}


def _sender(
    standings: Standings,
    sent: SubmissionRow,
    track: str | None,
    ranks: Mapping[int, int],
    statuses: Mapping[int, TeamStatus],
) -> Sender:
    record = standings.teams[sent.team_id]
    stands = any(standing.submission_id == sent.id for standing in record.standings.values())
    use: Literal["counts", "other", "voided", "baseline"] = "other"
    if record.team.kind == "baseline":
        use = "baseline"
    elif sent.voided:
        use = "voided"
    elif stands and record.team.listed:
        use = "counts"
    return Sender(
        team=record.team.name,
        status=statuses.get(sent.team_id, "active"),
        track=track,
        rank=ranks.get(sent.team_id),
        submission=sent.id,
        submitted_at=sent.received_at,
        model=sent.model,
        use=use,
    )


def _reason(one: Likeness) -> Message:
    said = [say("insights.agreement", same=one.same, answered=one.answered, wrong=one.wrong)]
    if one.exact_only:
        said.insert(0, say("insights.exact-only"))
    if one.kind == "block":
        said.append(say("insights.block-errors", inside=one.inside))
    elif one.kind == "ring":
        said.append(say("insights.ring-errors", errors=one.errors, inside=one.inside))
    if one.outside is not None:
        said.append(say(f"insights.{one.kind}-outside", outside=one.outside))
    return joined(*said)
