"""Connections: how many there may be, and how long a client may keep one waiting.

uvicorn bounds neither, and gives no hook but its protocol class, whose attributes this relies on.
test_uvicorn_internals.py checks each by name.
"""

import asyncio
import json
import logging
import socket
import struct
import sys
import time
from collections import OrderedDict
from contextlib import suppress
from http import HTTPStatus
from itertools import chain
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from evaluators.messages import say
from leaderboard.api.bodies import LAST_BYTE_AT
from leaderboard.api.errors import RETRY_AFTER_SECONDS
from leaderboard.api.throttle import Throttle

STALLED_SECONDS = 30.0
MOST_CONNECTIONS = 10_000

# After the first `STALLED_SECONDS` of a request or a reply.
_LEAST_BYTES_A_SECOND = 500
# Longer than a tab waits between refreshes, unless the server is busy.
_KEPT_SECONDS = 25
_REFUSED_BYTES_A_SECOND = 50 * 2**20
_LONGEST_HEAD = 2**16
_MOST_PIPELINED = 16
_UPLOADS = ("/submissions", "/submit.submit_file", "/hold")
# An upload or a new connection that was heard from so lately is still on its way.
_ALIVE_SECONDS = 0.3
_MOST_BYTES_UNREAD = 2**29
_LOOK_EVERY_SECONDS = 1.0
# For the database, stored files and child processes, and for connections not yet counted.
_FILES_SET_ASIDE = 300
_FEW_CONNECTIONS = 1_500
# asyncio accepts as many connections at a time as its backlog holds, before any can be dropped.
_ACCEPTED_AT_ONCE, _BACKLOG = 32, 4096
# As far as `tcpi_last_data_recv`, in milliseconds.
_TCP_INFO = struct.Struct("52xI")

log = logging.getLogger(__name__)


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
    room = min(MOST_CONNECTIONS, max(_ACCEPTED_AT_ONCE, (soft - _FILES_SET_ASIDE) // 2))
    if room < _FEW_CONNECTIONS:
        log.warning(
            "The hard limit of %d open files leaves room for only %d connections. Before a large "
            "contest, raise it with `ulimit -n`, or with LimitNOFILE under systemd.",
            *(soft, room),
        )
    return room


class Connections:
    def __init__(self, most: int) -> None:
        self._most = most
        self.refused = Throttle(_REFUSED_BYTES_A_SECOND)
        # The one that has been silent for longest is first.
        self._open: OrderedDict[_Connection, None] = OrderedDict()
        self._watch: asyncio.TimerHandle | None = None

    def configure(self, config: uvicorn.Config) -> None:
        config.http = type("Connection", (_Connection,), {"peers": self})
        # Windows accepts one at a time anyway, and cannot lengthen its backlog afterwards.
        config.backlog = _BACKLOG if sys.platform == "win32" else _ACCEPTED_AT_ONCE
        config.ws, config.timeout_keep_alive = "none", _KEPT_SECONDS
        logging.getLogger("uvicorn.error").addFilter(_is_not_a_clients_mistake)

    def add(self, connection: "_Connection") -> None:
        """When there is no room, the one that has been silent longest and can be spared goes."""
        if self._watch is None:
            self._look_later()
        if len(self._open) >= self._most:
            now = time.monotonic()
            spared = chain(
                (each for each in self._open if each.can_be_spared(now)),
                (each for each in self._open if not each.is_being_served),
            )
            (dropped := next(spared, connection)).drop(
                HTTPStatus.SERVICE_UNAVAILABLE, "admission.busy"
            )
            if dropped is connection:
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


def _is_not_a_clients_mistake(record: logging.LogRecord) -> bool:
    """Anyone could fill the log with those."""
    return not str(record.msg).startswith(("Invalid HTTP", "Unsupported upgrade", "No supported"))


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
        self._is_in_head, self._is_receiving = True, False
        # Since the request began or its body last grew: a head, or a trailer.
        self._bytes_aside, self._has_body = 0, False
        self._heard_at = time.monotonic()
        self.unread = 0
        self._restart(time.monotonic())

    @property
    def is_being_served(self) -> bool:
        """The next move is the server's."""
        is_answered = self.cycle is None or self.cycle.response_complete
        return not is_answered and (not self.cycle.more_body or self.flow.read_paused)

    def can_be_spared(self, now: float) -> bool:
        """Whether its client loses no more than a reply that it can ask for again."""
        is_alive = now - self._heard_at < _ALIVE_SECONDS
        if self.cycle is None or self._is_in_head:
            return not is_alive
        method, path = self.cycle.scope["method"], self.cycle.scope["path"]
        if method == "GET" or self.cycle.response_complete:
            return True
        if self.is_being_served:
            return "/pages/" in path and not path.endswith(_UPLOADS)
        return not (is_alive and path.endswith(_UPLOADS))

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
        is_unanswered = self._is_in_head or not self.cycle.response_started
        if is_unanswered and not self.transport.is_closing():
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
        self._heard_at, self._has_body = time.monotonic(), False
        self._moved(len(data), self._heard_at)
        super().data_received(data)
        if not self._is_receiving:
            return
        self._bytes_aside = 0 if self._has_body else self._bytes_aside + len(data)
        if self._bytes_aside > _LONGEST_HEAD:
            self.drop(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "admission.long-head")
        elif not self._is_in_head and self.cycle.response_complete:
            # The rest of a refused body is read, since most clients look for no reply until then.
            self.flow.pause_reading()
            self.loop.call_later(self.peers.refused.pause_after(len(data)), self._read_on)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head, self._is_receiving, self._bytes_aside = True, True, 0
        self._restart(time.monotonic())

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _MOST_PIPELINED:
            # The parser stops there, and uvicorn answers 400 and hangs up.
            raise OverflowError
        super().on_headers_complete()
        self._is_in_head = False

    def on_body(self, body: bytes) -> None:
        self._has_body = True
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_receiving = False
        if self.scope.get("method") == "POST":
            self.scope["state"][LAST_BYTE_AT] = time.monotonic() - _seconds_unread(self.transport)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._restart(time.monotonic())
        self.peers.heard(self)
        super().on_response_complete()

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _restart(self, now: float) -> None:
        self._stalls_at = now + STALLED_SECONDS

    def _moved(self, size: int, now: float) -> None:
        """Each byte buys a little time, so a trickle ends as silence does."""
        earned = self._stalls_at + size / _LEAST_BYTES_A_SECOND
        self._stalls_at = min(earned, now + STALLED_SECONDS)
        self.peers.heard(self)
