"""What each team has left on the site, for telling made-up teams from real ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic_core import from_json
from sqlalchemy import Text, cast
from sqlalchemy.orm import Session

from leaderboard.rules.leads import Trace
from leaderboard.store.contests import LiveContest
from leaderboard.store.gathering import gathered
from leaderboard.store.tables import SubmissionRow, TeamRow, TeamStatus


@dataclass(frozen=True, slots=True)
class SentAnswers:
    number: int
    digest: str
    characters: int


@dataclass(frozen=True, slots=True)
class TracedTeam:
    name: str
    status: TeamStatus
    created_at: datetime
    trace: Trace
    # The latest first, voided ones too.
    uploads: Sequence[SentAnswers]


def load_traces(session: Session, live: LiveContest, since: int) -> dict[int, TracedTeam]:
    """By id, the teams that have changed since that revision. A baseline is no team."""
    team, sent = TeamRow, SubmissionRow
    which = (team.contest_id == live.id, team.revision > since, team.kind != "baseline")
    uploads: defaultdict[int, list[SentAnswers]] = defaultdict(list)
    addresses: defaultdict[int, set[str | None]] = defaultdict(set)
    of_upload = [sent.number, sent.answers_digest, sent.answer_characters, team.id]
    own = (*which, sent.team_id == team.id, ~sent.reproduction)
    for *upload, key, address in sorted(gathered(session, [*of_upload, sent.address_hash], *own)):
        uploads[key].append(SentAnswers(*upload))
        addresses[key].add(address)
    facts = (team.id, team.name, team.status, team.created_at, team.kind, team.advanced_from)
    details = (team.address_hash, cast(team.contact, Text), team.province, team.institution)
    traced = {}
    for key, name, status, stamp, kind, earlier, address, contact, province, institution in sorted(
        gathered(session, (*facts, *details), *which)
    ):
        created_at = datetime.fromisoformat(f"{stamp}Z")
        trace = Trace(
            key,
            province,
            institution,
            registered_at=created_at if kind == "entrant" and earlier is None else None,
            registered_from=address,
            addresses=frozenset(filter(None, {address, *addresses[key]})),
            **from_json(contact),
        )
        traced[key] = TracedTeam(name, status, created_at, trace, uploads[key][::-1])
    return traced
