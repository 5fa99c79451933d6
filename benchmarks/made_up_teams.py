"""How many planted teams are found, how many honest ones are suspected, and how long it takes.

python -m benchmarks.made_up_teams honest|planted|speed [--preset zhengming] [--teams 300]
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from sqlalchemy import select

from benchmarks.full_boards import Size, add_scored, fill
from benchmarks.made_up_fields import PLANTS, Entrants, enter
from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest
from evaluators.contest.split import with_split
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.site import Site
from leaderboard.service.teams.leads import Leads, TeamQuery, lead_teams, leads
from leaderboard.service.teams.removal import remove_teams
from leaderboard.service.views import Paging
from leaderboard.store.store import Store
from leaderboard.store.tables import TeamRow

_ITEMS = {"power-qa": POWER_QA, "zhengming": ZHENGMING}
_HONEST: dict[str, dict[str, float]] = {
    "usual": {},
    "a quarter leave after a trial file": {"quitters": 0.25},
    "nearly all answers are right": {"skill": 4},
    "behind a proxy": {},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["honest", "planted", "speed"])
    parser.add_argument("--preset", choices=list(_ITEMS), default="power-qa")
    parser.add_argument("--fields", type=int, default=20)
    parser.add_argument("--teams", type=int, default=300, help="in each honest field")
    parser.add_argument("--only", default="", help="the rows whose names begin so")
    options = parser.parse_args()
    if options.part == "speed":
        _speed(options.preset, options.teams)
    else:
        measure = _false_alarms if options.part == "honest" else _found
        measure(options.preset, options.teams, options.fields, options.only)


def all_leads(site: Site, contest_id: str) -> Leads:
    while (found := leads(site, ORGANISER, contest_id, Paging(limit=1_000))).waiting:
        pass
    return found


def suspected(found: Leads) -> set[str]:
    return {team for lead in found.rows if lead.likely for team in lead.teams}


def _false_alarms(preset: str, size: int, fields: int, only: str) -> None:
    for name in (name for name in _HONEST if name.startswith(only)):
        alarms, weak = [], []
        for seed in range(fields):
            with _contest(preset, seed) as (site, field):
                teams = Entrants(field, **_HONEST[name]).honest(size)
                if name == "behind a proxy":
                    teams = [replace(team, address="192.0.2.1") for team in teams]
                enter(site, preset, teams)
                alarms.append(len(suspected(found := all_leads(site, preset))))
                weak.append(sum(not lead.likely for lead in found.rows))
        print(
            f"{name}: {np.count_nonzero(alarms)} of {fields} fields and {sum(alarms)} of"
            f" {fields * size} teams suspected; {np.mean(weak):.0f} other leads a field",
            flush=True,
        )


def _found(preset: str, size: int, fields: int, only: str) -> None:
    tallies = {name: Counter[str]() for name in PLANTS if name.startswith(only)}
    for seed in range(fields):
        with _contest(preset, 1_000 + seed) as (site, field):
            entrants = Entrants(field)
            enter(site, preset, entrants.honest(size))
            for name, tally in tallies.items():
                enter(site, preset, teams := PLANTS[name](entrants))
                found, planted = all_leads(site, preset), {team.name for team in teams}
                in_lead = max(len(planted.intersection(lead.teams)) for lead in found.rows)
                tally.update(planted=len(planted), suspected=len(suspected(found) & planted))
                tally.update(in_lead=in_lead, honest=len(suspected(found) - planted))
                remove_teams(site, ORGANISER, preset, planted, "planted")
    for name, t in tallies.items():
        print(
            f"{name}: {t['suspected'] / t['planted']:.0%} suspected, and"
            f" {t['in_lead'] / t['planted']:.0%} in one lead;"
            f" {t['honest'] / fields:.1f} honest teams a field suspected with them"
        )


def _speed(preset: str, size: int) -> None:
    with _site() as site:
        pool = fill(site, Size(preset, _ITEMS[preset], 1, 1, 20))
        with site.read_transaction(preset) as (_, live):
            entrants = Entrants(Field(live.contest, np.random.default_rng(0)))
        teams = [*entrants.honest(size), *next(iter(PLANTS.values()))(entrants)]
        enter(site, preset, teams)
        with site.write_transaction(preset) as (session, live):
            keys = session.scalars(select(TeamRow.id)).all()
            add_scored(site, session, live, [(key, pool[key % len(pool)]) for key in keys])
        with site.read_transaction(preset) as (session, live):
            site.standings.current(session, live)

        def draw() -> int:
            lead_teams(site, ORGANISER, preset, TeamQuery(limit=1))
            return leads(site, ORGANISER, preset, Paging(limit=20)).waiting

        def change() -> None:
            enter(site, preset, entrants.made_up(1, entrants.guesses()))

        waiting, calls = 1, []
        while waiting:
            started = time.perf_counter()
            waiting = leads(site, ORGANISER, preset, Paging(limit=20)).waiting
            calls.append(time.perf_counter() - started)
        print(f"{len(teams)} teams, {sum(len(team.uploads) + 1 for team in teams)} uploads")
        print(f"  first reading: {len(calls)} calls, {sum(calls):.1f} s, longest {max(calls):.1f}")
        print(f"  a redraw: {_seconds(draw, lambda: None):.2f} s")
        print(f"  a redraw after a new team and upload: {_seconds(draw, change):.2f} s")


def _seconds(work: Callable[[], object], before: Callable[[], object]) -> float:
    took = []
    for _ in range(5):
        before()
        started = time.perf_counter()
        work()
        took.append(time.perf_counter() - started)
    return median(took)


@contextmanager
def _site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        yield Site(store)


@contextmanager
def _contest(preset: str, seed: int) -> Iterator[tuple[Site, Field]]:
    contest = with_split(simulated_contest(preset, _ITEMS[preset]), random.Random(0))
    with _site() as site:
        import_folder(site, ORGANISER, contest)
        yield site, Field(contest, np.random.default_rng(seed))


if __name__ == "__main__":
    main()
