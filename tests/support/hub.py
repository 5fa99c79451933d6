"""The Hub's bucket routes on loopback, for the real client. Its uploader stores into a folder."""

import json
import math
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from hf_xet import XetFileInfo, XetSession

BUCKET_ID = "owner/site-data"


class Hub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Routes)
        self.url, self.folder = f"http://127.0.0.1:{self.server_port}", folder
        self.files, self.requests, self.held = {}, [], []
        # Requests whose address or body has this text get no answer, or a 503.
        self.stalls = self.refuses = None
        # As on a free account: so many calls in each fixed window, and then 429.
        self.calls_allowed, self.window_seconds, self.over_limit = 1000, 300, 0
        self._lock, self._released = threading.Lock(), threading.Event()
        self.begin_window()

    def begin_window(self):
        self._calls, self._began = Counter(), time.monotonic()

    def seconds_to_wait(self):
        """Counts a call. 0 if it is within the limit."""
        window, spent = divmod(time.monotonic() - self._began, self.window_seconds)
        with self._lock:
            self._calls[window] += 1
            is_over = self._calls[window] > self.calls_allowed
            self.over_limit += is_over
        return math.ceil(self.window_seconds - spent) if is_over else 0

    def land(self):
        """Carry out the requests that were never answered."""
        while self.held:
            self.answer(*self.held.pop(0))

    def names(self, folder):
        return sorted(name for name in list(self.files) if name.startswith(folder))

    def answer(self, path, body):
        route = path.partition(f"{BUCKET_ID}/")[2]
        if route.startswith("tree/"):
            return [self._entry(name) for name in self.names(route.removeprefix("tree/"))]
        if route == "paths-info":
            return [self._entry(name) for name in json.loads(body)["paths"] if name in self.files]
        if route == "batch":
            for change in map(json.loads, body.splitlines()):
                if change["type"] == "deleteFile":
                    self.files.pop(change["path"], None)
                else:
                    name, digest = change["path"], change["xetHash"]
                    self.files[name] = {"type": "file", "path": name, "xetHash": digest}
            return {}
        if route.startswith("xet-"):
            return {"casUrl": f"local://{self.folder}", "exp": 2**33, "accessToken": "token"}
        made = "2026-01-01T00:00:00.000Z"
        return {"id": BUCKET_ID, "private": True, "createdAt": made, "size": 0, "totalFiles": 0}

    def _entry(self, name):
        if "size" not in (entry := self.files[name]):
            entry["size"] = self.size_of(entry["xetHash"])
        return entry

    def size_of(self, digest):
        with tempfile.TemporaryDirectory() as scratch:
            session, file = XetSession(), Path(scratch, "file")
            with session.new_file_download_group(endpoint=f"local://{self.folder}") as group:
                group.start_download_file(XetFileInfo(digest), str(file))
            return file.stat().st_size


class Routes(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        hub.requests.append(path)
        if seconds := hub.seconds_to_wait():
            self.send_response(429)
            self.send_header("RateLimit", f'"api";r=0;t={seconds}')
            self.send_header("Content-Length", "0")
            self.end_headers()
            return
        if hub.stalls and hub.stalls in path + body:
            hub.held.append((path, body))
            hub._released.wait()
            return
        refused = hub.refuses and hub.refuses in path + body
        found = {} if refused else hub.answer(path, body)
        reply = json.dumps(found).encode()
        self.send_response(503 if refused else 200)
        self.send_header("Content-Length", str(len(reply)))
        if file := hub.files.get(path.partition("/resolve/")[2]):
            self.send_header("X-Xet-Hash", file["xetHash"])
            route = f"{hub.url}/api/buckets/{BUCKET_ID}/xet-read-token"
            self.send_header("X-Xet-Refresh-Route", route)
        if "casUrl" in found:
            self.send_header("X-Xet-Cas-Url", found["casUrl"])
            self.send_header("X-Xet-Access-Token", found["accessToken"])
            self.send_header("X-Xet-Token-Expiration", str(found["exp"]))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(b"" if self.command == "HEAD" else reply)

    do_POST = do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def local_hub(folder):
    with Hub(folder) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield hub
        finally:
            hub._released.set()
            hub.shutdown()
