"""Filling a store in bulk, as a large contest would have filled it.

Scoring every upload would take an hour, so the submissions are drawn from a pool of answer sets.
Each set is measured by the real scorers, but for the two model metrics, which are simulated.
"""

import random
import secrets
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest
from evaluators.contest.split import with_split
from leaderboard.jobs.results import finish, stored_scores
from leaderboard.rules.names import name_key
from leaderboard.server.web import listening
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.site import Site
from leaderboard.store.answers import pack_answers
from leaderboard.store.contests import LiveContest
from leaderboard.store.store import Store
from leaderboard.store.tables import ResultRow, SubmissionRow, TeamRow

TOKEN = "organiser-token-for-the-benchmark"

_PROVINCES = ("云南", "湖北", "四川", "山东", "广东", "北京")


@dataclass(frozen=True)
class Size:
    preset: str
    items: dict[str, int]
    teams: int
    submissions_a_team: int
    pool: int


SIZES = (Size("power-qa", POWER_QA, 1_000, 30, 100), Size("zhengming", ZHENGMING, 300, 10, 20))


@dataclass(frozen=True)
class Scored:
    answers_digest: str
    result: ResultRow


def sizes_named(presets: Sequence[str]) -> list[Size]:
    return [size for size in SIZES if size.preset in presets or not presets]


@contextmanager
def served(size: Size) -> Iterator[tuple[Site, str, list[Scored]]]:
    """A server just started on a full store, its address, and the pool."""
    print(f"{size.preset}: {size.teams} teams, {size.teams * size.submissions_a_team} submissions")
    print(f"  load average at the start: {psutil.getloadavg()[0]:.1f}", flush=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store.open(Path(folder))) as store:
            pool = fill(Site(store), size)
        with closing(Store.open(Path(folder))) as store:
            site = Site(store, organiser_token=TOKEN)
            with listening(site, "127.0.0.1", port) as url:
                yield site, url, pool


def fill(site: Site, size: Size) -> list[Scored]:
    """Returns the pool, from the weakest answers to the strongest."""
    chance = random.Random(0)
    import_folder(site, ORGANISER, with_split(simulated_contest(size.preset, size.items), chance))
    with site.read_transaction(size.preset) as (_, live):
        field = Field(live.contest, np.random.default_rng(0))
    pool = [_scored(site, field, skill) for skill in np.linspace(-1, 2, size.pool)]
    with site.write_transaction(size.preset) as (session, live):
        teams = [_team(site, live, number) for number in range(size.teams)]
        session.add_all(teams)
        session.flush()
        best = {team.id: chance.randint(1, size.pool - 1) for team in teams}
        uploads = [
            (team, pool[chance.randrange(max(0, most - size.pool // 10), most)])
            for _ in range(size.submissions_a_team)
            for team, most in best.items()
        ]
        add_scored(site, session, live, uploads)
    return pool


def add_scored(
    site: Site, session: Session, live: LiveContest, uploads: list[tuple[int, Scored]]
) -> None:
    """By team id. The last arrives now, and each other a second before the next."""
    first = (session.scalar(select(func.max(SubmissionRow.number))) or 0) + 1
    now = site.clock()
    submissions: list[dict[str, Any]] = []
    results: list[dict[str, Any]] = []
    for place, (team, scored) in enumerate(uploads):
        number, digest, result = first + place, scored.answers_digest, scored.result
        submissions.append(
            {"number": number, "id": secrets.token_hex(8), "contest_id": live.id, "team_id": team}
            | {"received_at": now - timedelta(seconds=len(uploads) - place - 1), "findings": []}
            | {"file_name": "result", "file_digest": digest, "file_size": 0, "model": "simulated"}
            | {"answers_digest": digest, "answered_tasks": [*result.measures]}
            | {"answer_characters": 0}
        )
        results.append(
            {"submission_number": number, "version_id": live.row.basis_id, "lane": "quick"}
            | {name: getattr(result, name) for name in ("state", "measures", "scores", "totals")}
        )
    session.execute(insert(SubmissionRow), submissions)
    session.execute(insert(ResultRow), results)


def _scored(site: Site, field: Field, skill: float) -> Scored:
    answers, put = field.answers(skill), site.store.blobs.put
    measures = field.measures(answers)
    result = ResultRow(
        measures={task: put(rows.to_bytes()) for task, rows in measures.items()},
        scores=stored_scores(field.contest, measures),
    )
    finish(result, site.clock())
    return Scored(put(pack_answers(answers, {})), result)


def _team(site: Site, live: LiveContest, number: int) -> TeamRow:
    name = f"模拟队伍 {number}"
    return TeamRow(
        contest_id=live.id,
        created_at=site.clock(),
        name=name,
        name_key=name_key(name),
        token_hash=secrets.token_hex(32),
        kind="simulated",
        institution=f"模拟大学 {number % 200}",
        province=_PROVINCES[number % len(_PROVINCES)],
        revision=live.row.revision,
    )
