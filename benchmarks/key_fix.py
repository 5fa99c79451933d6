"""One contest's uploads while another, of 100,000 submissions, has its key fixed.

Rescoring them all takes most of an hour. So the run watches its beginning, fills in the results of
all but the last few submissions in bulk, and watches its end.
"""

import argparse
import itertools
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil
from sqlalchemy import exists, func, insert, literal, select, text

from benchmarks.full_boards import Size, fill
from benchmarks.live_site import (
    DATABASES,
    ORGANISER_TOKEN,
    Client,
    LiveSite,
    eventually,
    fresh_databases,
    print_table,
)
from benchmarks.power_night import CONTEST, answers, write_contest
from benchmarks.simulated_teams import POWER_QA
from leaderboard.service.site import Site
from leaderboard.store.standings import result_of
from leaderboard.store.store import Store
from leaderboard.store.tables import ContestRow, ResultRow, SubmissionRow

LARGE = "power-qa"
_TEAMS = 1_000
_SECONDS_BETWEEN_UPLOADS = 0.25
_FIX = {"fixes": [{"id": "single0", "answer": "D"}]}


class Run:
    def __init__(self, store: Store, port: int, web: psutil.Process, seconds: float) -> None:
        self._store, self._port, self._web, self._seconds = store, port, web, seconds
        self._organiser = Client(port, LARGE)
        self._numbers = itertools.count()
        self._slowest_call = 0.0

    def measured(self, work: Callable[[], None]) -> dict[str, str]:
        """Uploads are sent on a schedule, and timed from when they were due."""
        self._slowest_call, cpu, before = 0.0, self._web.cpu_times(), self._results()
        with ThreadPoolExecutor(64) as threads:
            began, working = time.monotonic(), threads.submit(work)
            waits = threads.submit(lambda: max(self._lock_waits(working), default=0))
            uploads: list[Future[tuple[float, float]]] = []
            while not working.done():
                due = began + len(uploads) * _SECONDS_BETWEEN_UPLOADS
                time.sleep(max(0, due - time.monotonic()))
                uploads.append(threads.submit(self._upload, due))
            working.result()
        receipts, scores = zip(*(upload.result() for upload in uploads), strict=True)
        seconds, used = time.monotonic() - began, self._web.cpu_times()
        return {
            "Uploads": str(len(uploads)),
            "Receipt, median / slowest": _spread(receipts),
            "Scored, median / slowest": _spread(scores),
            "Longest wait for the large contest's write lock": f"{waits.result():.2f} s",
            "The organiser's slowest call": f"{self._slowest_call:.2f} s",
            "The web process's share of a core": f"{(sum(used[:2]) - sum(cpu[:2])) / seconds:.0%}",
            "Rescored a second": f"{(self._results() - before - len(uploads)) / seconds:.0f}",
        }

    def watch(self) -> None:
        """As the organiser's page does."""
        ends = time.monotonic() + self._seconds
        while time.monotonic() < ends:
            self.ask("proposal")
            time.sleep(1)

    def propose(self) -> None:
        self.ask("key/fixes", _FIX)
        self.watch()
        self.ask("proposal/discard", {})
        self.ask("key/fixes", _FIX)

    def preview_and_apply(self) -> None:
        eventually(lambda: self.ask("proposal")["proposal"]["state"] == "ready", every=1)
        self.watch()
        if self.ask("proposal/apply", {})["proposal"]:
            raise RuntimeError("the boards did not switch")
        self.ask("boards/A")

    def skip_ahead(self) -> None:
        with self._store.write_transaction() as session:
            contest = session.get_one(ContestRow, LARGE, with_for_update=True)
            proposed, old = contest.proposed_basis_id or 0, ResultRow.__table__.alias()
            copied = ["state", "lane", "turn", "setbacks", "measures", "scores", "totals"]
            lacking = (
                select(SubmissionRow.number, literal(proposed), *(old.c[name] for name in copied))
                .join(old, old.c.submission_number == SubmissionRow.number)
                .where(old.c.version_id == contest.basis_id, ~exists().where(result_of(proposed)))
            )
            names = ["submission_number", "version_id", *copied]
            session.execute(insert(ResultRow).from_select(names, lacking))

    def ask(self, path: str, body: object = None) -> Any:
        sent, began = None if body is None else json.dumps(body).encode(), time.monotonic()
        status, reply = self._organiser.call(
            path, ORGANISER_TOKEN, sent, content_type="application/json"
        )
        self._slowest_call = max(self._slowest_call, time.monotonic() - began)
        if status != 200:
            raise RuntimeError(f"{path}: HTTP {status} {reply[:300]!r}")
        return json.loads(reply)

    def _upload(self, due: float) -> tuple[float, float]:
        number = next(self._numbers)
        with closing(Client(self._port, CONTEST)) as client:
            token = client.register(f"第 {number} 队")
            status, receipt = client.upload(token, answers(number))
            if status != 202:
                raise RuntimeError(f"HTTP {status}: {receipt}")
            accepted, path = time.monotonic(), f"submissions/{receipt['id']}"
            eventually(lambda: client.get(path, token)["state"] == "scored")
        return accepted - due, time.monotonic() - due

    def _lock_waits(self, working: Future[None]) -> Iterator[float]:
        lock = select(ContestRow.id).where(ContestRow.id == LARGE).with_for_update()
        while not working.done():
            began = time.monotonic()
            with self._store.write_transaction() as session:
                session.execute(lock)
                waited = time.monotonic() - began
            yield waited
            time.sleep(0.05)

    def _results(self) -> int:
        with self._store.read_transaction() as session:
            return session.scalar(select(func.count()).where(ResultRow.state == "scored")) or 0


def _spread(seconds: tuple[float, ...]) -> str:
    return f"{statistics.median(seconds):.2f} / {max(seconds):.2f} s"


def key_fix(
    folder: Path, database_url: str | None, submissions: int, seconds: float
) -> dict[str, dict[str, str]]:
    with (
        LiveSite(folder, database_url) as site,
        closing(Store.open(site.data_dir, database_url)) as store,
    ):
        fill(Site(store), Size(LARGE, POWER_QA, _TEAMS, submissions // _TEAMS, pool=20))
        if database_url:
            with store.write_transaction() as session:
                # The rows were given their numbers, which the sequence does not know.
                session.execute(text(f"SELECT setval('submissions_number_seq', {submissions})"))
        web = site.serve(write_contest(folder)).ready()
        run = Run(store, web.port, psutil.Process(web.pid), seconds)
        run.ask("boards/A")
        run.measured(lambda: time.sleep(2))
        columns = {"Idle site": run.measured(run.watch)}
        columns["Propose, rescore, discard, propose"] = run.measured(run.propose)
        run.skip_ahead()
        columns["Finish, preview, apply"] = run.measured(run.preview_and_apply)
        return columns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append")
    parser.add_argument("--submissions", type=int, default=100_000, help="in whole thousands")
    parser.add_argument("--seconds", type=float, default=20, help="for each column")
    asked = parser.parse_args()
    for kind in asked.database or DATABASES:
        with tempfile.TemporaryDirectory() as folder, fresh_databases(kind) as new_database:
            columns = key_fix(Path(folder), new_database(), asked.submissions, asked.seconds)
        print_table(kind, columns)
        print(f"\nLoad average: {psutil.getloadavg()[0]:.1f}\n")


if __name__ == "__main__":
    main()
