"""Real `jinbang` processes on loopback, and a light client, for the load and kill runs.

Processes are forked from one that has imported the libraries, which saves seconds a start.
"""

import http.client
import json
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

ORGANISER_TOKEN = "organiser-token-for-the-benchmarks"
DATABASES = ("sqlite", "postgresql")
# What a client sees of a process that is dead or dying.
CUT_OFF = (OSError, http.client.HTTPException)

_PRELOADED = [
    "leaderboard.api.app",
    "leaderboard.cli.main",
    "leaderboard.jobs.worker",
    "leaderboard.server.serving",
    "leaderboard.ui.app",
    "psycopg",
]
_BOUNDARY = "jinbang-benchmark-boundary"

T = TypeVar("T")


def eventually(look: Callable[[], T | None], seconds: float = 120, every: float = 0.05) -> T:
    ends = time.monotonic() + seconds
    while not (value := look()):
        if time.monotonic() > ends:
            raise TimeoutError(f"nothing after {seconds} s")
        time.sleep(every)
    return value


def print_table(corner: str, columns: Mapping[str, Mapping[str, str]]) -> None:
    """In Markdown, with the first column's rows."""
    rows = [[corner, *columns], ["---"] * (len(columns) + 1)]
    for name in next(iter(columns.values())):
        rows.append([name, *(column.get(name, "") for column in columns.values())])
    for row in rows:
        print(f"| {' | '.join(row)} |")


def jinbang(*arguments: str) -> None:
    from leaderboard.cli.main import main

    sys.argv = ["jinbang", *arguments]
    main()


class Process:
    """In a process group of its own, as if started from a terminal."""

    def __init__(
        self,
        log: Path,
        env: Mapping[str, str],
        arguments: Sequence[str],
        program: Callable[..., None] = jinbang,
    ) -> None:
        self._log = log
        self._call = (program, tuple(arguments), {**os.environ, **env}, log)
        self.port = int(arguments[-1]) if "--port" in arguments else 0

    def start(self) -> "Process":
        os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        self._log.touch()
        self._starts = self._times_ready()
        self._process = context.Process(target=_run, args=self._call)
        self._process.start()
        self.pid = self._process.pid or 0
        return self

    def ready(self) -> "Process":
        def look() -> bool:
            if not self._process.is_alive():
                raise RuntimeError(f"it ended:\n{self.output()}")
            return self._times_ready() > self._starts

        eventually(look)
        return self

    def _times_ready(self) -> int:
        return self.output().lower().count("ctrl+c")

    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def workers(self) -> list[psutil.Process]:
        """A web process keeps its worker in a child."""
        return children_named("worker", self.pid) if self.port else [psutil.Process(self.pid)]

    def readers(self) -> list[psutil.Process]:
        return children_named("reader", self.pid)

    def scoring_children(self) -> list[psutil.Process]:
        return [child for w in self.workers() for child in children_named("scoring", w.pid)]

    def signal(self, number: int) -> None:
        """As a terminal sends Ctrl-C, to the whole group, and as `kill` sends the rest."""
        (os.killpg if number == signal.SIGINT else os.kill)(self.pid, number)

    def exit_code(self, seconds: float = 60) -> int | None:
        self._process.join(seconds)
        return self._process.exitcode

    def kill(self) -> None:
        """This process alone: its children must end by themselves."""
        self._process.kill()
        self._process.join()


def children_named(name: str, pid: int | None = None) -> list[psutil.Process]:
    """Those of this process by default. A `ChildProcess` has its name in its command line."""
    children = []
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children():
            with suppress(psutil.NoSuchProcess):
                children += [child] if name in child.cmdline() else []
    return children


def _run(
    program: Callable[..., None], arguments: Sequence[str], env: Mapping[str, str], log: Path
) -> None:
    os.setsid()
    os.environ.clear()
    os.environ.update(env)
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8")  # noqa: SIM115

    def end_with_the_run() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_the_run, daemon=True).start()
    program(*arguments)


class LiveSite:
    """Starts the processes of one site, and kills those that are left at the end."""

    def __init__(self, folder: Path, database_url: str | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = folder / "data"
        self.processes: list[Process] = []
        self.env = {"JINBANG_ADMIN_TOKEN": ORGANISER_TOKEN, "JINBANG_LANG": "en"}
        self.env |= {"JINBANG_DATABASE_URL": database_url or "", "JINBANG_BUCKET": ""}
        self._folder = folder

    def serve(self, *arguments: str | Path, program: Callable[..., None] = jinbang) -> Process:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        place = ["--data-dir", self.data_dir, "--host", "127.0.0.1", "--port", port]
        return self._start(["serve", *arguments, *place], program)

    def worker(self, *arguments: str, program: Callable[..., None] = jinbang) -> Process:
        return self._start(["worker", *arguments, "--data-dir", self.data_dir], program)

    def run(self, *arguments: str | Path) -> None:
        """A command that ends by itself, such as `backup`."""
        process = self._start([*arguments, "--data-dir", self.data_dir], jinbang)
        if process.exit_code(600) != 0:
            raise RuntimeError(process.output())

    def output(self) -> str:
        return "".join(process.output() for process in self.processes)

    def _start(self, arguments: Sequence[object], program: Callable[..., None]) -> Process:
        log = self._folder / f"{len(self.processes)}.log"
        self.processes.append(Process(log, self.env, list(map(str, arguments)), program).start())
        return self.processes[-1]

    def __enter__(self) -> "LiveSite":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()


@contextmanager
def fresh_databases(kind: str) -> Iterator[Callable[[], str | None]]:
    """Yields a maker of URLs of empty databases, which for SQLite are None."""
    from tests.support.postgres import find_programs, running_cluster

    with ExitStack() as stack:
        if kind == "sqlite":
            yield lambda: None
        elif programs := find_programs():
            yield stack.enter_context(running_cluster(programs, durable=True)).new_database
        else:
            raise SystemExit("PostgreSQL is not installed")


class Client:
    """One kept connection. httpx would take more of the machine than the server does."""

    def __init__(self, port: int, contest: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._base = f"/api/v1/contests/{contest}/"
        self._used_at = 0.0

    def call(
        self, path: str, token: str = "", body: bytes | None = None, **headers: str
    ) -> tuple[int, bytes]:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        url = path if path.startswith("/") else self._base + path
        if time.monotonic() - self._used_at > 3:
            # The server is about to drop it.
            self.close()
        try:
            self._connection.request("GET" if body is None else "POST", url, body, headers)
            reply = self._connection.getresponse()
            return reply.status, reply.read()
        except CUT_OFF:
            self.close()
            raise
        finally:
            self._used_at = time.monotonic()

    def get(self, path: str, token: str = "") -> Any:
        return _parsed(200, *self.call(path, token))

    def register(self, name: str) -> str:
        body = json.dumps({"name": name}).encode()
        reply = self.call("teams", body=body, content_type="application/json")
        return str(_parsed(201, *reply)["token"])

    def upload(self, token: str, content: bytes, key: str = "") -> tuple[int, Any]:
        part = 'Content-Disposition: form-data; name="file"; filename="team_result"'
        body = f"--{_BOUNDARY}\r\n{part}\r\n\r\n".encode() + content
        body += f"\r\n--{_BOUNDARY}--\r\n".encode()
        form = f"multipart/form-data; boundary={_BOUNDARY}"
        status, reply = self.call(
            "submissions", token, body, content_type=form, idempotency_key=key
        )
        return status, json.loads(reply) if reply.startswith(b"{") else reply

    def unscored(self) -> int:
        return int(self.get("queue?limit=1", ORGANISER_TOKEN)["total"])

    def close(self) -> None:
        self._connection.close()


def _parsed(expected: int, status: int, reply: bytes) -> Any:
    if status != expected:
        raise RuntimeError(f"HTTP {status}: {reply.decode(errors='replace')[:300]}")
    return json.loads(reply)
