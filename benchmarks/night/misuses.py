"""What a few clients may do to a site on its busiest night. None of them heeds Retry-After."""

import asyncio
import io
import json
import secrets
import time
import zipfile
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.night.browser import Recording, with_state
from benchmarks.night.crowd import API, until
from benchmarks.night.requests import Connection, Request
from benchmarks.power_night import answers

_MEGABYTE = 2**20

Outcomes = Counter[str]


@dataclass(frozen=True)
class Scene:
    port: int
    recording: Recording
    # Of teams that do not upload in the rush.
    tokens: Sequence[str]
    start: float
    end: float


def padded(content: bytes, megabytes: float) -> bytes:
    """The same answers, in a large file."""
    return content + b"\n" * int(megabytes * _MEGABYTE)


async def _looping(scene: Scene, request: Request, connections: int) -> Outcomes:
    outcomes: Outcomes = Counter()

    async def loop() -> None:
        connection = Connection(scene.port)
        while True:
            outcomes[str((await connection.send(request)).status or "cut off")] += 1

    with suppress(TimeoutError):
        async with asyncio.timeout(scene.end - time.time()):
            await asyncio.gather(*(loop() for _ in range(connections)))
    return outcomes


async def _exports(scene: Scene) -> Outcomes:
    return await _looping(scene, Request.of("GET", f"{API}/boards/A/export.xlsx"), 100)


async def _checks(scene: Scene) -> Outcomes:
    return await _looping(scene, Request.upload(f"{API}/check", padded(answers(0), 95)), 30)


async def _rejected_zips(scene: Scene) -> Outcomes:
    """It unpacks to 490 MB, of which only the last row is wrong."""
    with (
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("result", "w") as member,
    ):
        for _ in range(490):
            member.write(b" " * (_MEGABYTE - 1) + b"\n")
        member.write(b'{"ID": -1, "answer": "A"}')
    request = Request.upload(f"{API}/submissions", packed.getvalue(), scene.tokens[0])
    return await _looping(scene, request, 16)


async def _chosen_files(scene: Scene) -> Outcomes:
    """One team chooses its file, 23 others then choose 95 MB each, and the first submits."""
    recording, (first, *others) = scene.recording, scene.tokens[:24]

    def as_team(request: Request, token: str) -> Request:
        return request.replaced(recording.token.encode(), token.encode())

    async def hold(token: str, content: bytes) -> str | None:
        request = as_team(recording.calls["hold"], token).replaced(recording.file, content)
        reply = await Connection(scene.port).send(request)
        return json.loads(reply.body)["id"] if reply.status == 200 else None

    held, large = await hold(first, padded(answers(-5000), 1)), padded(answers(0), 95)
    outcomes: Outcomes = Counter()
    for token in others:
        outcomes["held" if await hold(token, large) else "not held"] += 1
    named = {"held": {"field": "file", "name": "result", "id": held}}
    request = with_state(recording.calls["held"], **named, request_key=secrets.token_hex(20))
    reply = await Connection(scene.port).send(as_team(request, first))
    outcomes["first team's submitted" if b"SHA-256" in reply.body else "FIRST TEAM'S LOST"] += 1
    return outcomes


async def _stalled_uploads(scene: Scene) -> Outcomes:
    """Each sends half of its file and falls silent. A second after it is dropped, it is back."""
    outcomes: Outcomes = Counter()

    async def stall(token: str) -> None:
        request = Request.upload(f"{API}/submissions", answers(0), token)
        half = request.opening() + request.body[: len(request.body) // 2]
        while True:
            said = b""
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", scene.port)
                try:
                    writer.write(half)
                    said = await reader.read(12)
                finally:
                    writer.close()
            outcomes[said[9:].decode() or "cut off"] += 1
            await asyncio.sleep(1)

    with suppress(TimeoutError):
        async with asyncio.timeout(scene.end - time.time()):
            await asyncio.gather(*(stall(scene.tokens[n % 10]) for n in range(1_100)))
    return outcomes


MISUSES: dict[str, Callable[[Scene], Awaitable[Outcomes]]] = {
    "exports": _exports,
    "checks": _checks,
    "chosen-files": _chosen_files,
    "rejected-zips": _rejected_zips,
    "stalled": _stalled_uploads,
}


def misuse(name: str, scene: Scene) -> Outcomes:
    """For a process of its own, so that it does not slow the crowd's clients."""

    async def when_due() -> Outcomes:
        await until(scene.start)
        return await MISUSES[name](scene)

    return asyncio.run(when_due())
