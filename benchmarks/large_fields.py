"""Intervals, rank ranges and Insights of large fields, through a server's jobs. Linux only.

python -m benchmarks.large_fields [--preset zhengming] [--teams 1000 3000 10000] [--peer-up-to 3000]

Every team's answers are its own. Half of the teams build on one of three models, and one in 200
copies another. With `--uploads`, a team's earlier files differ from its last in up to a fifth of
the answers. Each job starts from stored bytes, in a new child.
"""

import argparse
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, replace
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import psutil
from sqlalchemy import insert
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.live_site import children_named
from benchmarks.plain_statistics import plain_rank_ranges, plain_shared_errors
from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest
from evaluators.statistics.bootstrap import Bootstrap
from evaluators.statistics.responses import Entry, tabulate
from evaluators.statistics.secrecy import secret_seed
from leaderboard.jobs.analyses import most_teams
from leaderboard.jobs.intervals import Intervals, Subject
from leaderboard.rules import selection
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.site import Site
from leaderboard.store.answers import pack_answers
from leaderboard.store.blobs import FolderBlobs, digest_of
from leaderboard.store.standings import Standing, TeamFacts
from leaderboard.store.store import Store
from leaderboard.store.tables import ResultRow, SubmissionRow, TeamRow

Found = TypeVar("Found")

_PRESETS = {"power-qa": POWER_QA, "zhengming": ZHENGMING}
_NIGHT_TEAMS, _NIGHT_SECONDS, _CHANGES_A_SECOND = 1_000, 20, 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=_PRESETS, default="power-qa")
    parser.add_argument("--teams", type=int, nargs="+", default=[1_000, 3_000, 10_000])
    parser.add_argument("--peer-up-to", type=int, default=3_000, help="its memory is quadratic")
    parser.add_argument("--uploads", type=int, default=1, help="how many each team has sent")
    options = parser.parse_args()
    # As in the child, so that the peer's CPU seconds are comparable.
    threadpool_limits(1)
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        contest = _Contest(store, options.preset)
        field, coming = list[Standing](), contest.teams(options.uploads)
        for teams in sorted(options.teams):
            field += islice(coming, teams - len(field))
            contest.record()
            print(f"{teams:,} teams; load average {psutil.getloadavg()[0]:.1f}", flush=True)
            contest.intervals(field, with_peer=teams <= options.peer_up_to)
            contest.insights(field, with_peer=teams <= options.peer_up_to)
        contest.night(field[:_NIGHT_TEAMS])


class _Contest:
    def __init__(self, store: Store, preset: str) -> None:
        site = Site(store)
        import_folder(site, ORGANISER, simulated_contest(preset, _PRESETS[preset]))
        with site.read_transaction(preset) as (_, live):
            self._contest, self._basis_id = live.contest, live.row.basis_id
        self._store, self._profile = store, self._contest.spec.profile
        self._subject = Subject(preset, "all", self._profile)
        self._unrecorded: list[Standing] = []
        self._scored = 0

    def teams(self, uploads: int) -> Iterator[Standing]:
        field = Field(self._contest, np.random.default_rng(0))
        models = [field.answers(0) for _ in range(3)]
        earlier, now = models[0], Site(self._store).clock()
        for number in count():
            answers = field.answers(field.chance.normal(0.3, 0.7))
            if number % 200 == 199:
                answers = field.blend(answers, earlier, 0.9)
            elif number % 2:
                answers = field.blend(answers, models[number % 3], field.chance.uniform(0.3, 0.8))
            earlier, weaker = answers, field.answers(-1)
            team = TeamFacts(number, str(number), "simulated", None, None, None, None, None, True)
            shares = np.linspace(0.8, 1, uploads)[:-1]
            for sent in [*(field.blend(weaker, answers, share) for share in shares), answers]:
                self._scored += 1
                measures = {t: self._put(m.to_bytes()) for t, m in field.measures(sent).items()}
                entry, name = selection.BoardEntry(self._scored, now, None), f"{self._scored:016x}"
                packed = self._put(pack_answers(sent, {}))
                self._unrecorded.append(Standing(team, entry, name, None, {}, measures, packed))
            yield self._unrecorded[-1]

    def record(self) -> None:
        """The rows from which Insights learns of every submission, written in bulk."""
        teams: dict[int, dict[str, Any]] = {}
        submissions, results = [], []
        for one in self._unrecorded:
            team, number, when = one.team.id, one.entry.number, one.entry.received_at
            names = dict.fromkeys(("name", "name_key", "token_hash"), one.team.name)
            teams[team] = {"id": team, "contest_id": self._contest.id, "created_at": when, **names}
            submissions.append(
                {"number": number, "id": one.submission_id, "contest_id": self._contest.id}
                | {"team_id": team, "received_at": when, "answers_digest": one.answers_digest}
                | {"file_name": "", "file_digest": "", "file_size": 0, "answer_characters": 0}
                | {"answered_tasks": [], "findings": []}
            )
            results.append(
                {"submission_number": number, "version_id": self._basis_id, "lane": "quick"}
                | {"state": "scored", "measures": one.measures}
            )
        with self._store.write_transaction() as session:
            session.execute(insert(TeamRow), list(teams.values()))
            session.execute(insert(SubmissionRow), submissions)
            session.execute(insert(ResultRow), results)
        self._unrecorded = []

    def intervals(self, field: Sequence[Standing], *, with_peer: bool) -> None:
        site = Site(self._store)
        with site.intervals.in_child(), _measured("intervals and rank ranges"):
            found = self._ready(site, field)
        if with_peer:
            seed = secret_seed(self._contest, "all")
            bootstrap = Bootstrap(self._contest, "all", self._profile, seed=seed)
            measures = (self._store.measures(standing.measures) for standing in field)
            totals = list(bootstrap.totals(measures))
            plain = _as_peer("rank ranges alone", lambda: plain_rank_ranges(totals))
            assert plain == [found.ranks[standing.submission_id] for standing in field]

    def insights(self, field: Sequence[Standing], *, with_peer: bool) -> None:
        site, field = Site(self._store), field[: most_teams(self._contest)]
        asked = self._contest.id, self._basis_id, field, self._scored
        name = f"Insights of {len(field):,} teams and {self._scored:,} submissions"
        with site.analyses.in_child(), _measured(name):
            found = _wait(lambda: site.analyses.current(*asked))
        assert found.results, "the job failed"
        copies, rings = found.results.copies or (), found.results.rings or ()
        print(
            f"    {len(field) // 200} pairs planted; {len(found.results.pairs)} found by the test,"
            f" {len(copies)} listed outright; rings of {[len(ring.rows) for ring in rings]}"
        )
        if with_peer:
            responses = tabulate(self._contest, map(self._entry, field), "all", self._profile)
            plain = _as_peer("shared errors alone", lambda: plain_shared_errors(responses))
            assert [astuple(p)[:4] for p in plain] == [
                astuple(p)[:4] for p in found.results.pairs[:100]
            ]

    def night(self, field: list[Standing]) -> None:
        print(f"{len(field):,} teams, {_CHANGES_A_SECOND} new scores a second, read after each")
        site = Site(self._store)
        with site.intervals.in_child():
            self._ready(site, field)
            with _measured(f"{_NIGHT_SECONDS} s of that"):
                for change in range(_NIGHT_SECONDS * _CHANGES_A_SECOND):
                    field = [*field[1:], replace(field[0], submission_id=f"new-{change}")]
                    site.intervals.current(self._subject, self._basis_id, field, [])
                    time.sleep(1 / _CHANGES_A_SECOND)
            with _measured("rank ranges after the last score"):
                self._ready(site, field)

    def _ready(self, site: Site, field: Sequence[Standing]) -> Intervals:
        def look() -> Intervals | None:
            found = site.intervals.current(self._subject, self._basis_id, field, [])
            assert not found.failed, "the job failed"
            return found if found.ready else None

        return _wait(look)

    def _entry(self, standing: Standing) -> Entry:
        stored = self._store.answers(standing.answers_digest)
        answers = {task: stored.of(task) for task in standing.measures}
        return answers, self._store.measures(standing.measures)

    def _put(self, content: bytes) -> str:
        """Without waiting for the disk, tens of thousands of times."""
        assert isinstance(self._store.blobs, FolderBlobs)
        path = self._store.blobs.path(digest_of(content))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path.name


def _wait(look: Callable[[], Found | None]) -> Found:
    while (found := look()) is None:
        time.sleep(0.2)
    return found


@contextmanager
def _measured(name: str) -> Iterator[None]:
    def of_child() -> float:
        children = children_named("statistics")
        return sum(sum(child.cpu_times()[:2]) for child in children)

    web = psutil.Process()
    started, own, theirs, held = (
        time.monotonic(),
        time.process_time(),
        of_child(),
        web.memory_info(),
    )
    yield
    (child,) = children_named("statistics")
    status = Path(f"/proc/{child.pid}/status").read_text()
    peak = int(status.split("VmHWM:")[1].split()[0]) / 2**10
    print(
        f"  {name}: {time.monotonic() - started:.1f} s;"
        f" child {of_child() - theirs:.1f} s of CPU, {peak:.0f} MiB at most;"
        f" web process {time.process_time() - own:.2f} s of CPU,"
        f" {(web.memory_info().rss - held.rss) / 2**20:+.0f} MiB",
        flush=True,
    )


def _as_peer(name: str, work: Callable[[], Found]) -> Found:
    tracemalloc.start()
    started, cpu = time.monotonic(), time.process_time()
    found = work()
    print(
        f"    the peer, {name}: {time.monotonic() - started:.1f} s;"
        f" {time.process_time() - cpu:.1f} s of CPU,"
        f" {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB of arrays at most",
        flush=True,
    )
    tracemalloc.stop()
    return found


if __name__ == "__main__":
    main()
