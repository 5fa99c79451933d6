"""Boards and comparisons of full-size contests over HTTP, beside a plain SQL query.

python -m benchmarks.boards [power-qa] [zhengming] [--insights]
"""

import argparse
import sqlite3
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import httpx
from sqlalchemy import select

from benchmarks.full_boards import TOKEN, Scored, Size, add_scored, served, sizes_named
from evaluators.statistics.resamples import DRAWN
from leaderboard.service.site import Site
from leaderboard.store.store import DATABASE_FILE
from leaderboard.store.tables import TeamRow

# Each team's best on A, ranked: a page of the same board without its task scores or intervals.
_PLAIN_SQL = """
    SELECT name, max(json_extract(totals, '$.A.' || ?)) AS score FROM teams
    JOIN submissions ON team_id = teams.id JOIN results ON submission_number = number
    WHERE NOT voided GROUP BY teams.id ORDER BY score DESC LIMIT 100"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--insights", action="store_true", help="also the organiser's analysis")
    options = parser.parse_args()
    for size in sizes_named(options.presets):
        with served(size) as (site, url, pool):
            contest = f"{url}api/v1/contests/{size.preset}"
            with httpx.Client(base_url=contest, timeout=120, trust_env=False) as http:
                _boards(site, size, http, pool[-1])
                _explorer(http, insights=options.insights)


def _boards(site: Site, size: Size, http: httpx.Client, best: Scored) -> None:
    def page(**query: int) -> Any:
        return http.get("/boards/A", params=query).raise_for_status()

    def new_score() -> None:
        with site.write_transaction(size.preset) as (session, live):
            team = session.scalars(select(TeamRow).order_by(TeamRow.revision)).first()
            assert team
            add_scored(site, session, live, [(team.id, best)])
            live.touch(team)

    def forget() -> None:
        site.standings._held.clear()

    http.get("/announcements").raise_for_status()
    first = _times(page, 1)
    _wait(lambda: page().json()["intervals_ready"])
    profile = page().json()["profile"]
    with closing(sqlite3.connect(site.store.data_dir / DATABASE_FILE)) as plain:
        peer = _times(lambda: plain.execute(_PLAIN_SQL, [profile]).fetchall(), 10)
    _report("the peer: one plain SQL query", peer)
    _report("100 rows, the first request after a start", first, peer)
    _report("100 rows, warm", _times(page, 50), peer)
    _report("every row, warm", _times(lambda: page(limit=1_000), 10), peer)
    _report("100 rows, just after a new score", _times(page, 20, new_score), peer)
    _wait(lambda: page().json()["intervals_ready"])
    _report("100 rows, with the standings to be read afresh", _times(page, 3, forget), peer)


def _explorer(http: httpx.Client, *, insights: bool) -> None:
    def get(path: str, **query: str) -> Any:
        organiser = {"Authorization": f"Bearer {TOKEN}"}
        return http.get(path, params=query, headers=organiser).raise_for_status().json()

    rows = get("/boards/A", limit="1000")["rows"]
    a, b = rows[0]["submission"], rows[len(rows) // 2]["submission"]
    fresh = _times(lambda: get("/compare", a=a, b=b), 3, DRAWN.clear)
    _report("a comparison, drawing its resamples", fresh)
    _report("a comparison, warm", _times(lambda: get("/compare", a=a, b=b), 5))
    _report("20 items, searched", _times(lambda: get("/items", submission=a, search="1"), 5))
    if insights:
        ready = _times(lambda: _wait(lambda: get("/insights")["state"] == "ready"), 1)
        _report("insights, until ready", ready)


def _wait(done: Callable[[], bool]) -> None:
    while not done():
        time.sleep(0.2)


@dataclass(frozen=True)
class _Timing:
    """In milliseconds. CPU is this whole process's: client, server and background work."""

    median: float
    worst: float
    cpu: float


def _times(
    work: Callable[[], object], count: int, before: Callable[[], object] = lambda: None
) -> _Timing:
    elapsed, cpu = [], []
    for _ in range(count):
        before()
        started, used = time.perf_counter(), time.process_time()
        work()
        elapsed.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - used))
    return _Timing(statistics.median(elapsed), max(elapsed), statistics.median(cpu))


def _report(name: str, took: _Timing, peer: _Timing | None = None) -> None:
    ratio = f", {took.median / peer.median:.2f} times the peer" if peer else ""
    times = f"{took.median:.0f} ms (worst {took.worst:.0f}, CPU {took.cpu:.0f})"
    print(f"  {name}: {times}{ratio}", flush=True)


if __name__ == "__main__":
    main()
