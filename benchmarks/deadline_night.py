"""500 teams upload within a minute while 100 clients read the board, beside a bare FastAPI app.

python -m benchmarks.deadline_night [--database sqlite|postgresql] [--teams N] [--seconds S]

Requests go at set times whether or not the server keeps up, and are timed from those.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.live_site import (
    CUT_OFF,
    DATABASES,
    Client,
    LiveSite,
    eventually,
    fresh_databases,
    print_table,
)
from benchmarks.power_night import CONTEST, answers, write_contest

_BOARD = "boards/A"
_IDLE_UPLOADS = 10
_PEER_SECONDS = 15


@dataclass(frozen=True)
class Load:
    teams: int
    seconds: float
    readers: int
    # Seconds between one reader's requests.
    pace: float


@dataclass
class Timings:
    receipts: list[float] = field(default_factory=list)
    reads: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    last_upload: float = 0.0

    def time(self, seconds: list[float], at: float, expected: int, call: Callable[[], int]) -> None:
        time.sleep(max(0.0, at - time.monotonic()))
        try:
            if (status := call()) != expected:
                self.errors.append(f"HTTP {status}")
        except CUT_OFF as failure:
            self.errors.append(repr(failure))
        seconds.append(time.monotonic() - at)


def rush(port: int, load: Load, tokens: Sequence[str]) -> Timings:
    dice, timings = random.Random(0), Timings()
    files = [answers(team) for team in range(load.teams)]
    start = time.monotonic() + 0.5
    moments = sorted(start + dice.uniform(0, load.seconds) for _ in files)
    timings.last_upload = moments[-1]

    def upload(team: int) -> None:
        with closing(Client(port, CONTEST)) as client:
            token, file = tokens[team], files[team]
            timings.time(
                timings.receipts, moments[team], 202, lambda: client.upload(token, file, "1")[0]
            )

    def read(at: float, token: str) -> None:
        with closing(Client(port, CONTEST)) as client:
            while at < start + load.seconds and time.monotonic() < start + 2 * load.seconds:
                timings.time(timings.reads, at, 200, lambda: client.call(_BOARD, token)[0])
                at += load.pace

    with ThreadPoolExecutor(load.readers) as readers, ThreadPoolExecutor(50) as teams:
        # Every other reader is signed in.
        visitors = [tokens[n % len(tokens)] if n % 2 else "" for n in range(load.readers)]
        reading = readers.map(
            read, [start + dice.uniform(0, load.pace) for _ in visitors], visitors
        )
        list(teams.map(upload, range(load.teams)))
        list(reading)
    return timings


def upload_to_board(client: Client, number: int) -> float:
    name, file = f"early {number}", answers(-1 - number)
    token = client.register(name)
    time.sleep(0.3 + number / 37)
    started = time.monotonic()
    client.upload(token, file)
    eventually(lambda: name in [row["team"] for row in client.get(_BOARD)["rows"]], every=0.01)
    return time.monotonic() - started


def night(folder: Path, url: str | None, load: Load) -> tuple[dict[str, str], bytes]:
    with LiveSite(folder, url) as site:
        site.env["JINBANG_REGISTRATIONS_PER_MINUTE"] = "100000"
        web = site.serve(write_contest(folder)).ready()
        client = Client(web.port, CONTEST)
        tokens = [client.register(f"team {number}") for number in range(load.teams)]
        idle_cpu = psutil.Process(web.pid).cpu_percent(5)
        idle = [upload_to_board(client, number) for number in range(_IDLE_UPLOADS)]
        timings = rush(web.port, load, tokens)
        everyone = load.teams + _IDLE_UPLOADS
        eventually(lambda: client.get(f"{_BOARD}?limit=1")["teams"] == everyone, 180, every=0.1)
        figures = _figures(timings) | {
            "All on the board, after the last upload (60 s)": (
                f"{time.monotonic() - timings.last_upload:.1f} s"
            ),
            "Upload to board on an idle site, median / slowest (1 s)": (
                f"{statistics.median(idle):.2f} / {max(idle):.2f} s"
            ),
            "CPU when idle": f"{idle_cpu:.1f}%",
        }
        return figures, client.call(_BOARD)[1]


def bare_app(_command: str, page_file: str, *arguments: str) -> None:
    """Takes in the same uploads and returns the same page, and does nothing else."""
    import uvicorn
    from fastapi import FastAPI, Response, UploadFile

    app, page = FastAPI(), Path(page_file).read_bytes()

    @app.get("/api/v1/contests/{contest}/boards/A")
    def board(contest: str) -> Response:
        return Response(page, media_type="application/json")

    @app.post("/api/v1/contests/{contest}/submissions", status_code=202)
    def submit(contest: str, file: UploadFile) -> dict[str, int]:
        return {"size": len(file.file.read())}

    uvicorn.run(app, host="127.0.0.1", port=int(arguments[-1]), access_log=False)


def peer(folder: Path, page: bytes, load: Load) -> dict[str, str]:
    """At the same rates, for a shorter time."""
    seconds = min(load.seconds, _PEER_SECONDS)
    shorter = Load(round(load.teams * seconds / load.seconds), seconds, load.readers, load.pace)
    with LiveSite(folder) as site:
        (folder / "page.json").write_bytes(page)
        web = site.serve(folder / "page.json", program=bare_app).ready()
        return _figures(rush(web.port, shorter, ["token"] * shorter.teams))


def _figures(timings: Timings) -> dict[str, str]:
    def spread(seconds: Sequence[float]) -> str:
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        return " / ".join(f"{cuts[at - 1] * 1000:.0f}" for at in (50, 95, 99)) + " ms"

    return {
        "Uploads + board reads": f"{len(timings.receipts)} + {len(timings.reads)}",
        "Errors (0)": " ".join([str(len(timings.errors)), *sorted(set(timings.errors))]),
        "Receipt, p50 / p95 / p99 (500 ms at p95)": spread(timings.receipts),
        "Board read, p50 / p95 / p99 (100 ms at p95)": spread(timings.reads),
        "Load average at the end": f"{os.getloadavg()[0]:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append")
    parser.add_argument("--teams", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--readers", type=int, default=100)
    parser.add_argument("--pace", type=float, default=1, help="seconds between a reader's requests")
    asked = parser.parse_args()
    load, columns = Load(asked.teams, asked.seconds, asked.readers, asked.pace), {}
    with tempfile.TemporaryDirectory() as folder:
        for kind in asked.database or DATABASES:
            with fresh_databases(kind) as new_database:
                columns[kind], page = night(Path(folder, kind), new_database(), load)
        columns["bare FastAPI"] = peer(Path(folder, "peer"), page, load)
    print_table("Measure (target)", columns)


if __name__ == "__main__":
    main()
