"""Connections: how many there may be, and how long a client may keep one waiting.

uvicorn bounds neither, and gives no hook but its protocol class, whose attributes this relies on.
"""

import asyncio
import json
import socket
import struct
import sys
import time
from collections import OrderedDict
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from evaluators.messages import say
from leaderboard.api.bodies import LAST_BYTE_AT
from leaderboard.api.errors import RETRY_AFTER_SECONDS

STALLED_SECONDS = 30.0
MOST_CONNECTIONS = 10_000

# After the first `STALLED_SECONDS` of a request or a reply.
_LEAST_BYTES_A_SECOND = 500
# Longer than a tab waits between refreshes.
_KEPT_SECONDS = 25
_LONGEST_HEAD = 2**16
_MOST_BYTES_UNREAD = 2**29
_LOOK_EVERY_SECONDS = 1.0
# For the database, stored files and child processes, and for connections not yet counted.
_FILES_SET_ASIDE = 300
# asyncio accepts as many connections at a time as its backlog holds, before any can be dropped.
_ACCEPTED_AT_ONCE, _BACKLOG = 32, 4096
# As far as `tcpi_last_data_recv`, in milliseconds.
_TCP_INFO = struct.Struct("52xI")


def raise_open_file_limit() -> int:
    """Returns how many connections the process then has room for. Each may have a file too."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS names no hard limit, and refuses more than 10,240 on some systems.
    for wanted in (2 * MOST_CONNECTIONS + _FILES_SET_ASIDE, 10_240):
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    if soft == resource.RLIM_INFINITY:
        return MOST_CONNECTIONS
    return min(MOST_CONNECTIONS, max(_ACCEPTED_AT_ONCE, (soft - _FILES_SET_ASIDE) // 2))


class Connections:
    def __init__(self, most: int) -> None:
        self._most = most
        # The one that has been silent for longest is first.
        self._open: OrderedDict[_Connection, None] = OrderedDict()
        self._watch: asyncio.TimerHandle | None = None

    def configure(self, config: uvicorn.Config) -> None:
        config.http = type("Connection", (_Connection,), {"peers": self})
        config.backlog, config.ws = _ACCEPTED_AT_ONCE, "none"
        config.timeout_keep_alive = _KEPT_SECONDS

    def add(self, connection: "_Connection") -> None:
        """When there is no room, the longest silent one goes, unless it awaits its reply."""
        if self._watch is None:
            self._look_later()
        if len(self._open) >= self._most:
            silent = next((each for each in self._open if not each.is_being_served), connection)
            silent.drop(HTTPStatus.SERVICE_UNAVAILABLE, "admission.busy")
            if silent is connection:
                return
        self._open[connection] = None

    def heard(self, connection: "_Connection") -> None:
        if connection in self._open:
            self._open.move_to_end(connection)

    def remove(self, connection: "_Connection") -> None:
        self._open.pop(connection, None)

    def _look_later(self) -> None:
        self._watch = asyncio.get_running_loop().call_later(_LOOK_EVERY_SECONDS, self._look)

    def _look(self) -> None:
        self._look_later()
        now = time.monotonic()
        for connection in [each for each in self._open if each.has_stalled(now)]:
            connection.drop(HTTPStatus.REQUEST_TIMEOUT, "admission.stalled")
        # Replies that are read slowly stay in memory. The largest may always be finished.
        unread = sorted((each for each in self._open if each.unread), key=lambda each: each.unread)
        total = sum(each.unread for each in unread[:-1])
        while total > _MOST_BYTES_UNREAD:
            total -= unread[-2].unread
            unread.pop(-2).drop(HTTPStatus.SERVICE_UNAVAILABLE, "admission.busy")


def lengthen_backlog(server: uvicorn.Server) -> None:
    """The system may still queue many more than are accepted at a time."""
    for listener in (each for serving in server.servers for each in serving.sockets):
        with socket.fromfd(listener.fileno(), listener.family, listener.type) as same:
            same.listen(_BACKLOG)


def _seconds_unread(transport: asyncio.Transport) -> float:
    """Linux knows when the last byte came, however long this process took to get round to it."""
    if sys.platform == "linux":
        with suppress(OSError, struct.error):
            connection = transport.get_extra_info("socket")
            info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            return float(_TCP_INFO.unpack(info)[0] / 1000)
    return 0.0


class _Connection(HttpToolsProtocol):
    peers: Connections

    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        # The bytes of a head that is still arriving, and whether a request is.
        self._head: int | None = 0
        self._is_receiving = False
        self.unread = 0
        self._restart(time.monotonic())

    @property
    def is_being_served(self) -> bool:
        """The next move is the server's."""
        is_answered = self.cycle is None or self.cycle.response_complete
        return not is_answered and (not self.cycle.more_body or self.flow.read_paused)

    def has_stalled(self, now: float) -> bool:
        before, self.unread = self.unread, self.transport.get_write_buffer_size()
        if self.unread < before:
            self._moved(before - self.unread, now)
        elif self.unread > before or (self.is_being_served and not self.unread):
            self._restart(now)
        return now > self._stalls_at

    def drop(self, status: HTTPStatus, key: str) -> None:
        """A client that is in the middle of a request is told why."""
        self.peers.remove(self)
        is_unanswered = self._head is not None or not self.cycle.response_started
        is_between_requests = self.cycle is not None and not self._is_receiving
        if is_unanswered and not is_between_requests and not self.transport.is_closing():
            body = json.dumps({"detail": say(key).render("en"), "findings": []}).encode()
            head = (
                f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\nRetry-After: {RETRY_AFTER_SECONDS}\r\n"
                "Connection: close\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        self.transport.abort()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.peers.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.peers.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._moved(len(data), time.monotonic())
        super().data_received(data)
        if self._head is not None and self._is_receiving:
            self._head += len(data)
            if self._head > _LONGEST_HEAD:
                self.drop(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "admission.long-head")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head, self._is_receiving = 0, True
        self._restart(time.monotonic())

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_receiving = False
        if self.scope.get("method") == "POST":
            self.scope["state"][LAST_BYTE_AT] = time.monotonic() - _seconds_unread(self.transport)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._restart(time.monotonic())
        self.peers.heard(self)
        super().on_response_complete()

    def _restart(self, now: float) -> None:
        self._stalls_at = now + STALLED_SECONDS

    def _moved(self, size: int, now: float) -> None:
        """Each byte buys a little time, so a trickle ends as silence does."""
        earned = self._stalls_at + size / _LEAST_BYTES_A_SECOND
        self._stalls_at = min(earned, now + STALLED_SECONDS)
        self.peers.heard(self)
