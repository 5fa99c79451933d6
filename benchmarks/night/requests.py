"""Requests as bytes, and a client light enough to be a thousand tabs beside the server."""

import asyncio
import gzip
import time
from contextlib import suppress
from dataclasses import dataclass, replace

_TIMEOUT_SECONDS = 60
_CHUNK = 2**18


@dataclass(frozen=True)
class Request:
    # The first line and the headers, but for the body's length.
    head: bytes
    body: bytes = b""

    @classmethod
    def of(cls, method: str, path: str, body: bytes = b"", **headers: str) -> "Request":
        lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        return cls("\r\n".join(lines).encode(), body)

    @classmethod
    def upload(cls, path: str, content: bytes, token: str = "") -> "Request":
        part = b'--night\r\nContent-Disposition: form-data; name="file"; filename="result"\r\n\r\n'
        form = "multipart/form-data; boundary=night"
        body = part + content + b"\r\n--night--\r\n"
        return cls.of("POST", path, body, content_type=form, authorization=f"Bearer {token}")

    def replaced(self, old: bytes, new: bytes) -> "Request":
        return replace(self, head=self.head.replace(old, new), body=self.body.replace(old, new))

    def opening(self) -> bytes:
        return self.head + b"\r\nContent-Length: %d\r\n\r\n" % len(self.body)


@dataclass(frozen=True)
class Reply:
    # 0 if none came.
    status: int
    headers: dict[str, str]
    raw: bytes
    # When the request's last byte was handed to the system, by the wall clock.
    sent_at: float

    @property
    def body(self) -> bytes:
        is_packed = self.headers.get("content-encoding") == "gzip"
        return gzip.decompress(self.raw) if is_packed else self.raw


def headers_in(head: bytes) -> dict[str, str]:
    pairs = (line.partition(":") for line in head.decode("latin-1").split("\r\n")[1:])
    return {name.lower(): value.strip() for name, _, value in pairs}


class Connection:
    """Kept between requests. As in a browser, one that the server has closed is opened anew."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, request: Request) -> Reply:
        for _ in range(2 if self._streams else 1):
            with suppress(OSError, EOFError):
                return await asyncio.wait_for(self._exchange(request), _TIMEOUT_SECONDS)
            self.close()
        return Reply(0, {}, b"", time.time())

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, request: Request) -> Reply:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        body = memoryview(request.body)
        writer.write(request.opening() + body[:_CHUNK])
        for start in range(_CHUNK, len(body), _CHUNK):
            await writer.drain()
            writer.write(body[start : start + _CHUNK])
        sent_at, head = time.time(), await reader.readuntil(b"\r\n\r\n")
        headers = headers_in(head)
        raw = await reader.readexactly(int(headers.get("content-length", 0)))
        return Reply(int(head[9:12]), headers, raw, sent_at)
