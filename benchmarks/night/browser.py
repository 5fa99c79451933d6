"""Real Chromium: its requests are recorded for the crowd to replay, and it visits in the rush."""

import json
import re
import shutil
import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from playwright.sync_api import Browser, Error, expect, sync_playwright

from benchmarks.night.requests import Request, headers_in

_ROW = "#tab-boards tr[data-team]"
_TIMEOUT_MS = 60_000


@dataclass(frozen=True)
class Recording:
    # The last call of each handler, byte for byte.
    calls: dict[str, Request]
    # Seconds between each view's refreshes, as the page has them.
    paces: dict[str, float]
    # What stands in those calls, for a replay to put its own in their place.
    token: str
    file: bytes


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def record(port: int, token: str, file: bytes, large_file: bytes) -> Recording:
    """A team signs in, looks at the board and the charts, and checks and submits a file."""
    with _tap(port) as (tapped, calls), chromium() as browser:
        page = browser.new_page(locale="en-GB")
        page.set_default_timeout(_TIMEOUT_MS)
        page.goto(f"http://127.0.0.1:{tapped}/")
        page.locator(".jb-bar [data-action='shell.ask_token']").click()
        page.locator(".jb-dialog [name=token]").fill(token)
        page.keyboard.press("Enter")
        page.wait_for_selector("tr[data-team]")
        page.wait_for_selector(".jb-who")
        page.locator("[data-tab=charts]").click()
        page.wait_for_selector("#chart-bars h2")
        page.locator("[data-tab=submit]").click()
        for content in (large_file, file):
            page.locator("#submit-file").set_input_files(
                {"name": "result", "mimeType": "application/octet-stream", "buffer": content}
            )
            expect(page.locator("#submit-outcome")).to_contain_text("valid", timeout=_TIMEOUT_MS)
            page.locator("#submit-send").click()
            expect(page.locator("#submit-outcome")).to_contain_text("Receipt", timeout=_TIMEOUT_MS)
            if content is large_file:
                calls["held"] = calls["submit.submit_file"]
        paces = {name: h["every"] for name, h in page.evaluate("jinbang.handlers").items()}
        calls["hold"] = calls["hold"].replaced(large_file, file)
        return Recording(dict(calls), paces, token, file)


def time_a_visit(port: int, at: float) -> float:
    """Seconds from a first visit, with an empty cache, to the board drawn and a click answered."""
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(_TIMEOUT_MS / 2)
        time.sleep(max(0.0, at - time.time()))
        started = time.monotonic()
        try:
            page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
            page.wait_for_selector(_ROW)
            page.locator(".jb-nav [data-tab=submit]").click()
            page.wait_for_selector("#submit-send")
        except Error:
            return float("inf")
        return time.monotonic() - started


def with_state(request: Request, **changes: object) -> Request:
    """The same call, with other values in its state, be that the body or a form's first field."""
    written = re.search(rb'\{"contest".*', request.body)
    assert written
    state = written[0].rstrip(b"\r")
    changed = json.dumps(json.loads(state) | changes, separators=(",", ":")).encode()
    return Request(request.head, request.body.replace(state, changed, 1))


@contextmanager
def _tap(port: int) -> Iterator[tuple[int, dict[str, Request]]]:
    """Playwright does not show a body that holds a file, so the requests pass through here."""
    calls: dict[str, Request] = {}

    class Passing(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                threading.Thread(target=_copy, args=(server, self.request), daemon=True).start()
                while lines := list(iter(lambda: self.rfile.readline().rstrip(), b"")):
                    size = int(headers_in(b"\r\n".join(lines)).get("content-length", 0))
                    kept = [line for line in lines if not line.startswith(b"Content-Length")]
                    request = Request(b"\r\n".join(kept), self.rfile.read(size))
                    if called := re.match(rb"POST /pages/([\w.]+)", request.head):
                        calls[called[1].decode()] = request
                    server.sendall(request.opening() + request.body)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Passing) as tap:
        tap.daemon_threads = True
        threading.Thread(target=tap.serve_forever, daemon=True).start()
        yield tap.server_address[1], calls
        tap.shutdown()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)
