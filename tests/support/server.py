"""`jinbang serve` in a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

from tests.support.site import ORGANISER_TOKEN

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(look, seconds=120):
    """The first truthy value that `look` returns."""
    ends = time.monotonic() + seconds
    while not (value := look()):
        assert time.monotonic() < ends, "it never happened"
        time.sleep(0.05)
    return value


class Server:
    def __init__(self, data_dir, contests=(), env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = Path(data_dir)
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=60, trust_env=False)
        self._contests = [str(contest) for contest in contests]
        self._env = {"JINBANG_ADMIN_TOKEN": ORGANISER_TOKEN, **(env or {})}

    def start(self):
        command = [sys.executable, str(ROOT / "app.py"), *self._contests]
        command += ["--data-dir", str(self.data_dir), "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, env=os.environ | self._env, stdout=log, stderr=log
            )
        eventually(self._is_up, 300)
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def register(self, contest, name, **fields):
        """Returns the team's headers."""
        reply = self.http.post(f"/contests/{contest}/teams", json={"name": name, **fields})
        assert reply.status_code == 201, reply.text
        return {"Authorization": f"Bearer {reply.json()['token']}"}

    def submit(self, contest, headers, content, name="team_result"):
        """Returns the submission's id."""
        path = f"/contests/{contest}/submissions"
        reply = self.http.post(path, headers=headers, files={"file": (name, content)})
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    def scored(self, contest, headers, submission):
        def look():
            path = f"/contests/{contest}/submissions/{submission}"
            found = self.http.get(path, headers=headers).json()
            assert found["state"] != "failed", found
            return found["state"] == "scored" and found

        return eventually(look)

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
        try:
            return self.http.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def serving(data_dir, contests=(), env=None):
    """With no contest folder it serves the demo."""
    server = Server(data_dir, contests, env)
    try:
        yield server.start()
    finally:
        server.stop()
        server.http.close()


@contextmanager
def listening(app):
    """An app of this process on a port, for the commands. Gives its address."""
    port = free_port()
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.should_exit = True
        thread.join()
