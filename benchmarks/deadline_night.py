"""The last minute before a deadline, in the pages: 1,000 open tabs, and 500 teams that upload.

python -m benchmarks.deadline_night [NIGHT ...] [--database sqlite|postgresql] [--tabs N] ...

A night is `calm`, or one of the misuses in night/misuses.py beside the same crowd; `stalled-hard`
is `stalled` on a server that cannot raise its limit of 1,024 open files. The peer is a bare
FastAPI app. Requests go at set times whether or not the server keeps up, and are timed from those.
"""

import argparse
import asyncio
import gzip
import json
import multiprocessing
import resource
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks.live_site import (
    DATABASES,
    ORGANISER_TOKEN,
    Client,
    LiveSite,
    eventually,
    fresh_databases,
    jinbang,
    print_table,
)
from benchmarks.night.browser import Recording, record, time_a_visit
from benchmarks.night.crowd import OPENING_SECONDS, Crowd, Load, Timings
from benchmarks.night.misuses import MISUSES, Scene, misuse, padded
from benchmarks.night.requests import Connection
from benchmarks.power_night import CONTEST, answers, write_contest

NIGHTS = ("calm", *MISUSES, "stalled-hard")

_OPEN_FILES = 1_024
_BOARD_TEAMS = 1_000
_PEER_SECONDS = 15


@dataclass(frozen=True)
class Eve:
    """The site before the rush."""

    contest: Path
    backup: Path
    tokens: list[str]
    recording: Recording
    # A page of the board, as the site sends it.
    board: bytes


def with_usual_limit(*arguments: str) -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))
    jinbang(*arguments)


def with_hard_limit(*arguments: str) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, _OPEN_FILES))
    jinbang(*arguments)


def prepare(folder: Path, teams: int) -> Eve:
    with LiveSite(folder) as site:
        site.env["JINBANG_REGISTRATIONS_PER_MINUTE"] = "100000"
        web = site.serve(contest := write_contest(folder)).ready()
        client = Client(web.port, CONTEST)
        tokens = [client.register(f"team {number}") for number in range(teams)]
        for number, token in enumerate(tokens):
            client.upload(token, answers(number))
        file, large = answers(teams), padded(answers(teams + 1), 1)
        recording = record(web.port, client.register("recorded"), file, large)
        eventually(lambda: not client.unscored(), 600, every=0.5)
        eventually(lambda: client.get("boards/A")["intervals_ready"], 600, every=0.5)
        board = asyncio.run(Connection(web.port).send(recording.calls["boards.show"])).body
        site.run("backup", folder / "eve.zip")
    return Eve(contest, folder / "eve.zip", tokens, recording, board)


def night(name: str, folder: Path, url: str | None, eve: Eve, load: Load) -> dict[str, str]:
    with (
        LiveSite(folder, url) as site,
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as beside,
    ):
        # As in an installed release, the children that start in the rush find compiled code.
        site.env["PYTHONDONTWRITEBYTECODE"] = ""
        site.run("restore", eve.backup)
        program = with_hard_limit if name.endswith("-hard") else with_usual_limit
        web = site.serve(eve.contest, program=program).ready()
        client = Client(web.port, CONTEST)
        eventually(lambda: client.get("boards/A")["intervals_ready"], 600, every=0.5)
        # As the open tabs would have, this visit makes the server compress its scripts.
        idle_visit = beside.submit(time_a_visit, web.port, 0).result()
        deadline = _set_deadline(client, time.time() + OPENING_SECONDS + load.seconds + 2)
        crowd = Crowd(web.port, eve.recording, load, deadline)
        visit = beside.submit(time_a_visit, web.port, deadline - load.seconds / 2)
        scene = Scene(
            web.port, eve.recording, eve.tokens[load.teams :], crowd.start - 5, deadline + 2
        )
        misused = name != "calm" and beside.submit(misuse, name.removesuffix("-hard"), scene)
        with _peak_memory(web.pid) as peak:
            timings = asyncio.run(crowd.rush(eve.tokens))
        unscored = client.unscored()
        outcomes = sorted(misused.result().items()) if misused else []
        return _figures(timings, deadline) | {
            "Stamp after the last byte, most (0.5 s)": _ms(max(_stamp_delays(client, timings))),
            "Chromium usable (5 s)": f"{visit.result():.1f} s".replace("inf s", "never"),
            "The same before the tabs open": f"{idle_visit:.1f} s",
            "Unscored 12 s after the deadline": str(unscored),
            "Web process, peak memory": f"{peak[0] / 2**20:.0f} MB",
            "Errors in the log": str(web.output().count(" ERROR ")),
            "Replies to the misuse": ", ".join(f"{kind}: {count}" for kind, count in outcomes),
        }


def bare_app(_command: str, board_file: str, *arguments: str) -> None:
    """Takes in the same requests, sends the same board for every view, and does nothing else."""
    import uvicorn
    from fastapi import FastAPI, Request, Response

    app, board = FastAPI(), gzip.compress(Path(board_file).read_bytes())
    headers = {"Content-Encoding": "gzip", "X-Jinbang-Tag": "", "X-Jinbang-Load": "crowded"}

    @app.post("/{path:path}")
    async def call(path: str, request: Request) -> Response:
        async with request.form() as form:
            if "file" in form:
                return Response('{"id": "", "state": "scored"}', 202)
        return Response(board, 200, headers, "application/json")

    uvicorn.run(app, host="127.0.0.1", port=int(arguments[-1]), access_log=False)


def peer(folder: Path, eve: Eve, load: Load) -> dict[str, str]:
    """At the same rates, for a shorter time."""
    seconds = min(load.seconds, _PEER_SECONDS)
    shorter = replace(load, teams=round(load.teams * seconds / load.seconds), seconds=seconds)
    with LiveSite(folder) as site:
        (folder / "board.json").write_bytes(eve.board)
        web = site.serve(folder / "board.json", program=bare_app).ready()
        deadline = time.time() + OPENING_SECONDS + seconds
        crowd = Crowd(web.port, eve.recording, shorter, deadline)
        return _figures(asyncio.run(crowd.rush(eve.tokens)), deadline)


def _set_deadline(client: Client, about: float) -> float:
    deadline = datetime.fromtimestamp(round(about), UTC)
    body = json.dumps({"changes": {"deadline": deadline.isoformat()}}).encode()
    client.call("settings", ORGANISER_TOKEN, body, content_type="application/json")
    return datetime.fromisoformat(client.get(f"/api/v1/contests/{CONTEST}")["deadline"]).timestamp()


@contextmanager
def _peak_memory(pid: int) -> Iterator[list[int]]:
    peak, process, stop = [0], psutil.Process(pid), threading.Event()

    def watch() -> None:
        while not stop.wait(0.1):
            peak[0] = max(peak[0], process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    yield peak
    stop.set()


def _stamp_delays(client: Client, timings: Timings) -> Iterator[float]:
    for upload in (upload for upload in timings.uploads if upload.is_accepted):
        latest = client.get("submissions", upload.token)["submissions"][0]
        yield abs(datetime.fromisoformat(latest["received_at"]).timestamp() - upload.sent_at)


def _ms(seconds: float) -> str:
    return "turned away" if seconds == float("inf") else f"{seconds * 1000:.0f} ms"


def _spread(seconds: Sequence[float]) -> str:
    return " / ".join(_ms(sorted(seconds)[int(len(seconds) * share)]) for share in (0.5, 0.95))


def _figures(timings: Timings, deadline: float) -> dict[str, str]:
    in_time = [upload for upload in timings.uploads if upload.sent_at <= deadline]
    refreshes, checks = timings.refreshes, timings.checks
    return {
        "Uploads sent in time": str(len(in_time)),
        "Of those, refused (0)": str(sum(not upload.is_accepted for upload in in_time)),
        "Receipt by page, p50 / p95 (1 s)": _spread([u.seconds for u in in_time if u.by_page]),
        "Receipt by API, p50 / p95 (1 s)": _spread([u.seconds for u in in_time if not u.by_page]),
        "Refresh, p50 / p95 (1 s)": _spread(refreshes),
        "Refreshes, and those turned away": f"{len(refreshes)}, {refreshes.count(float('inf'))}",
        "Bytes a refresh": f"{timings.refresh_bytes / len(refreshes):.0f}",
        "Free checks turned away": f"{checks[503]} of {checks.total()}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nights", nargs="*", metavar="NIGHT", help=", ".join(NIGHTS))
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--tabs", type=int, default=1_000)
    parser.add_argument("--teams", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    asked = parser.parse_args()
    if unknown := set(asked.nights) - set(NIGHTS):
        parser.error(f"no such night: {', '.join(unknown)}")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000), hard))
    load, columns = Load(asked.tabs, asked.teams, asked.seconds), {}
    with tempfile.TemporaryDirectory() as folder, fresh_databases(asked.database) as new_database:
        eve = prepare(Path(folder, "eve"), max(_BOARD_TEAMS, load.teams + 24))
        for name in asked.nights or NIGHTS:
            columns[name] = night(name, Path(folder, name), new_database(), eve, load)
            print(name, *columns[name].values(), sep=" | ", file=sys.stderr)
        columns["bare FastAPI"] = peer(Path(folder, "peer"), eve, load)
    print_table("Measure (target)", columns)


if __name__ == "__main__":
    main()
