"""Clients that stall or come in thousands, against a real server with few open files."""

import json
import socket
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from http.client import HTTPResponse
from types import SimpleNamespace

import httpx
import psutil
import pytest

from benchmarks.live_site import Client, LiveSite, jinbang
from benchmarks.night.requests import Request
from benchmarks.power_night import CONTEST, answers, write_contest
from leaderboard.server import connections, serving

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on open files")

OPEN_FILES = 500


def with_few_files(*arguments):
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (128, OPEN_FILES))
    connections.STALLED_SECONDS = 3
    jinbang(*arguments)


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with LiveSite(folder := tmp_path_factory.mktemp("few-files")) as site:
        yield site.serve(write_contest(folder), "--lanes", "none", program=with_few_files).ready()


def connect(web, stack, sent=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", web.port), 60))
    connection.sendall(sent)
    return connection


def test_more_stalled_uploads_than_open_files_cost_nobody_an_upload(web):
    client = Client(web.port, CONTEST)
    staller, honest = client.register("Stallers"), client.register("Honest")
    request = Request.upload(f"/api/v1/contests/{CONTEST}/submissions", answers(0), staller)
    with ExitStack() as stack:
        stalled = [connect(web, stack, request.opening() + b"--night") for _ in range(700)]
        assert Client(web.port, CONTEST).upload(honest, answers(1))[0] == 202
        head, _, body = stalled[-1].recv(1000).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 408") and b"Retry-After: 5" in head
    assert "stopped arriving" in json.loads(body)["detail"]
    assert "Too many open files" not in web.output() and "Traceback" not in web.output()
    assert "500 open files leaves room for only 100 connections" in web.output()
    if sys.platform == "linux":
        assert psutil.Process(web.pid).rlimit(psutil.RLIMIT_NOFILE) == (OPEN_FILES, OPEN_FILES)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a byte came")
def test_an_upload_is_in_time_though_the_server_was_frozen_until_after_it_came(web):
    token, server = Client(web.port, CONTEST).register("Frozen out"), psutil.Process(web.pid)
    first_row = answers(0).splitlines()[0]
    request = Request.upload(f"/api/v1/contests/{CONTEST}/submissions", first_row, token)
    with ExitStack() as stack:
        server.suspend()
        try:
            connection = connect(web, stack, request.opening() + request.body)
            time.sleep(0.3)
            thawed = datetime.now(UTC)
        finally:
            server.resume()
        (reply := HTTPResponse(connection)).begin()
        assert datetime.fromisoformat(json.load(reply)["received_at"]) < thawed


def test_a_silent_or_endless_head_is_dropped(web):
    with ExitStack() as stack:
        silent, unfinished = connect(web, stack), connect(web, stack, b"GET / HTTP/1.1\r\nHo")
        endless = connect(web, stack, b"GET / HTTP/1.1\r\nCookie: " + b"a" * 2**16)
        replies = [each.recv(12) for each in (endless, unfinished, silent)]
    assert replies == [b"HTTP/1.1 431", b"HTTP/1.1 408", b"HTTP/1.1 408"]


def test_endless_trailers_and_pipelines_are_cut_short(web):
    chunked = b"POST /pages/shell.header HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
    with ExitStack() as stack:
        trailing = connect(web, stack, chunked + b"0\r\n" + b"a: b\r\n" * 11_000)
        piled = connect(web, stack, b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 100)
        assert (trailing.recv(12), piled.recv(12)) == (b"HTTP/1.1 431", b"HTTP/1.1 400")
    assert "Invalid HTTP" not in web.output()


def test_readers_that_fill_every_connection_make_way_for_an_upload_under_way(web):
    token = Client(web.port, CONTEST).register("Slow")
    request = Request.upload(f"/api/v1/contests/{CONTEST}/submissions", answers(2), token)
    export = Request.of("GET", f"/api/v1/contests/{CONTEST}/boards/A/export.csv").opening()
    pieces = [request.body[at : at + 200] for at in range(0, len(request.body), 200)]
    with ExitStack() as stack:
        upload = connect(web, stack, request.opening())
        for piece in pieces:
            connect(web, stack, export)
            upload.sendall(piece)
        assert upload.recv(12) == b"HTTP/1.1 202"


@pytest.mark.parametrize("link", ["page=2", "tab=items&page=2", "deep_link=x", "page=%00&lang=zh"])
def test_a_link_opens_whatever_its_parameters(web, link):
    reply = httpx.get(f"http://127.0.0.1:{web.port}/?{link}", trust_env=False)
    assert reply.status_code == 200 and reply.headers["Content-Encoding"] == "gzip"
    assert ("jb-pre-render" in reply.text) == ("tab=" not in link)


@pytest.fixture
def reading(monkeypatch):
    """A connection whose reply has a megabyte left to be read, by a clock that the test moves."""
    left = SimpleNamespace(size=2**20)
    connection = object.__new__(connections._Connection)
    connection.peers, connection.cycle, connection.unread = connections.Connections(9), None, 0
    connection.transport = SimpleNamespace(get_write_buffer_size=lambda: left.size)

    def lasts(bytes_a_second):
        for second in range(200):
            if connection.has_stalled(second):
                return second
            left.size -= bytes_a_second
        return None

    return lasts


@pytest.mark.parametrize(("speed", "ends_at"), [(0, 31), (100, 38), (1_000, None)])
def test_a_reply_that_is_read_at_a_trickle_is_given_up(reading, speed, ends_at):
    assert reading(speed) == ends_at


def test_a_chore_cannot_end_the_server_even_if_its_failure_cannot_be_logged(monkeypatch):
    tried = []

    def fail(*_, **__):
        tried.append("out of files")
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(serving.log, "warning", fail)
    serving.attempt("A chore", fail)
    assert len(tried) == 2
