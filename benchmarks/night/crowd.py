"""Open tabs and entrants, who send Chromium's recorded requests at the pages' own paces."""

import asyncio
import io
import json
import random
import re
import secrets
import time
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.night.browser import Recording, with_state
from benchmarks.night.requests import Connection, Reply, Request
from benchmarks.power_night import CONTEST, answers

API = f"/api/v1/contests/{CONTEST}"
# The tabs open over this long, before the first upload.
OPENING_SECONDS = 20
# The tabs are watched for this long after the deadline.
AFTERMATH_SECONDS = 12

_LAST_UPLOAD_SECONDS = 0.1
_CHECKED_SECONDS_BEFORE = 8
_QUICK_PACE = re.compile(rb'data-every=\\"([\d.]+)')


@dataclass(frozen=True)
class Load:
    tabs: int
    teams: int
    seconds: float


@dataclass(frozen=True)
class Upload:
    token: str
    by_page: bool
    sent_at: float
    seconds: float
    is_accepted: bool


@dataclass
class Timings:
    uploads: list[Upload] = field(default_factory=list)
    # A refresh that was turned away took for ever.
    refreshes: list[float] = field(default_factory=list)
    refresh_bytes: int = 0
    checks: Counter[int] = field(default_factory=Counter)


async def until(moment: float) -> None:
    await asyncio.sleep(max(0.0, moment - time.time()))


def file_of(team: int) -> bytes:
    """Every tenth is zipped, and so read by the processes that take the slow files."""
    content = answers(-1 - team)
    if team % 20 > 1:
        return content
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("result", content)
    return packed.getvalue()


class Crowd:
    def __init__(self, port: int, recording: Recording, load: Load, deadline: float) -> None:
        self.port, self.recording, self.load, self.deadline = port, recording, load, deadline
        self.start = deadline - load.seconds
        self.dice, self.timings = random.Random(0), Timings()

    async def rush(self, tokens: Sequence[str]) -> Timings:
        """Every other team uploads by page. Of the other tabs, every third is signed in."""
        dice, load, tasks = self.dice, self.load, []
        last = self.deadline - _LAST_UPLOAD_SECONDS
        moments = [last, last, *(dice.uniform(self.start, last) for _ in range(load.teams - 2))]
        for team, at in enumerate(moments):
            if team % 2:
                tasks.append(self._by_api(tokens[team], file_of(team), at))
            else:
                tab = _Tab(self, "submit.show", tokens[team])
                tasks += [tab.stay_open(), tab.submit(file_of(team), at)]
        for number in range(load.tabs - (load.teams + 1) // 2):
            view = "charts.show" if number % 50 == 0 else "boards.show"
            params = {"page": str(dice.randint(2, 20))} if number % 10 == 1 else {}
            token = "" if number % 3 else tokens[number % len(tokens)]
            tasks.append(_Tab(self, view, token, params).stay_open())
        await asyncio.gather(*tasks)
        return self.timings

    def note_upload(self, token: str, by_page: bool, due: float, reply: Reply) -> bool:
        accepted = reply.status == 202 or (reply.status == 200 and b"SHA-256" in reply.body)
        upload = Upload(token, by_page, reply.sent_at, time.time() - due, accepted)
        self.timings.uploads.append(upload)
        return accepted

    async def _by_api(self, token: str, content: bytes, at: float) -> None:
        """As `jinbang submit` does, it then asks for its score until it has it."""
        request, connection = (
            Request.upload(f"{API}/submissions", content, token),
            Connection(self.port),
        )
        await until(at)
        reply = await connection.send(request)
        if self.note_upload(token, False, at, reply):
            path = f"{API}/submissions/{json.loads(reply.body)['id']}"
            asking = Request.of("GET", path, authorization=f"Bearer {token}")
            while b'"scored"' not in reply.body and time.time() < self.deadline + AFTERMATH_SECONDS:
                await asyncio.sleep(2)
                reply = await connection.send(asking)
        connection.close()


@dataclass
class _View:
    name: str
    connection: Connection
    tag: str = ""
    load: str = "calm"
    quick_pace: float | None = None
    due: float = 0.0
    # The reader has done something, and waits to see it.
    awaited: bool = True
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class _Tab:
    """It keeps to the rules of static/views.js."""

    def __init__(
        self, crowd: Crowd, view: str, token: str, params: dict[str, str] | None = None
    ) -> None:
        self._crowd, self._token = crowd, token
        self._views = [_View(name, Connection(crowd.port)) for name in ("shell.header", view)]
        language = crowd.dice.choice(["en", "zh"])
        self._state = {"contest": CONTEST, "lang": language, "params": params or {}}
        self._state["tokens"] = {CONTEST: token} if token else {}

    async def stay_open(self) -> None:
        crowd = self._crowd
        await until(crowd.start - crowd.dice.uniform(1, OPENING_SECONDS))
        refreshing = [asyncio.create_task(self._refresh(view)) for view in self._views]
        await until(crowd.deadline)
        is_calm = all(view.load == "calm" for view in self._views)
        if (delay := crowd.dice.uniform(1, 5 if is_calm else 60)) < AFTERMATH_SECONDS:
            await until(crowd.deadline + delay)
            self._redraw(self._views[:1])
        await until(crowd.deadline + AFTERMATH_SECONDS)
        for task, view in zip(refreshing, self._views, strict=True):
            task.cancel()
            view.connection.close()

    async def submit(self, content: bytes, at: float) -> None:
        crowd, connection = self._crowd, Connection(self._crowd.port)
        await until(at - _CHECKED_SECONDS_BEFORE)
        checking = asyncio.create_task(self._check(content))
        request = self._call("submit.submit_file", content)
        await until(at)
        if crowd.note_upload(self._token, True, at, await connection.send(request)):
            self._redraw(self._views[1:])
        connection.close()
        await checking

    async def _check(self, content: bytes) -> None:
        connection = Connection(self._crowd.port)
        reply = await connection.send(self._call("submit.check_file", content))
        self._crowd.timings.checks[reply.status] += 1
        connection.close()

    def _call(self, name: str, content: bytes) -> Request:
        recording = self._crowd.recording
        request = with_state(
            recording.calls[name], **self._state, request_key=secrets.token_hex(20)
        )
        request = request.replaced(recording.token.encode(), self._token.encode())
        return request.replaced(recording.file, content)

    @staticmethod
    def _redraw(views: Sequence[_View]) -> None:
        for view in views:
            view.awaited, view.due = True, time.time()
            view.woken.set()

    async def _refresh(self, view: _View) -> None:
        crowd, view.due = self._crowd, time.time()
        while True:
            view.woken.clear()
            asked = {**self._state, "tick": not view.awaited, "seen": view.tag}
            due, view.awaited = view.due, False
            reply = await view.connection.send(
                with_state(crowd.recording.calls[view.name], **asked)
            )
            if due >= crowd.start:
                is_drawn = reply.status in (200, 204)
                crowd.timings.refreshes.append(time.time() - due if is_drawn else float("inf"))
                crowd.timings.refresh_bytes += len(reply.raw)
            pause = self._pause(view, reply) * crowd.dice.uniform(0.9, 1.1)
            if not view.woken.is_set():
                view.due = time.time() + pause
                timer = asyncio.get_running_loop().call_later(pause, view.woken.set)
                await view.woken.wait()
                timer.cancel()

    def _pause(self, view: _View, reply: Reply) -> float:
        every = self._crowd.recording.paces[view.name]
        load = view.load = reply.headers.get("x-jinbang-load", view.load)
        if reply.status not in (200, 204):
            return max(5.0, min(2 * every, 30))
        if reply.status == 200:
            quick = _QUICK_PACE.search(reply.body)
            view.tag, view.quick_pace = reply.headers["x-jinbang-tag"], quick and float(quick[1])
        usual = every * {"calm": 1, "crowded": 2, "busy": 3}[load]
        if not view.quick_pace:
            return usual
        return min(view.quick_pace * (1 if load == "calm" else 8), usual)
