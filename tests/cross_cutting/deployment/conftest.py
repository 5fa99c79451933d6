import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evaluators.contest.folder import write_contest
from leaderboard.store.bucket import FolderBucket
from tests.support.commands import jinbang  # noqa: F401
from tests.support.server import serving
from tests.support.site import quiz

COMMIT = "c0ffee" + "0" * 34


class Outside(BaseHTTPRequestHandler):
    """Stands for another site, a web proxy or a mirror of the Hub, and notes every request."""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        self.server.requests.append(self.path)
        files, name = self.server.files, self.path.split("?")[0].rpartition("/")[2]
        listing = [{"type": "file", "path": n, "size": 1, "oid": "0"} for n in files]
        body = json.dumps(listing).encode() if "/tree/" in self.path else files.get(name)
        self.send_response(404 if body is None else 200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha1(body or b"").hexdigest())
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        return body or b""

    do_POST = do_CONNECT = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def outside():
    with ThreadingHTTPServer(("127.0.0.1", 0), Outside) as server:
        server.requests, server.files = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="package")
def elsewhere():
    """The shared server's web proxy: whatever it asked of the internet would arrive here."""
    with outside() as server:
        yield server


@pytest.fixture(scope="package")
def mirror():
    with outside() as server:
        yield server


@pytest.fixture(scope="package")
def server(tmp_path_factory, elsewhere, mirror):
    """A Space with no bucket, under /contest, whose environment asks Gradio to open everything.

    Its working directory holds its key and its data.
    """
    home = tmp_path_factory.mktemp("home")
    write_contest(quiz(limits={"upload_mb": 0.5}), home / "quiz")
    env = {
        "SYSTEM": "spaces",
        "SPACE_ID": "owner/site",
        "JINBANG_ROOT_PATH": "contest/",
        "HF_ENDPOINT": f"http://localhost:{mirror.server_port}",
        "HF_HOME": str(home / "models"),
        "HF_HUB_OFFLINE": "0",
        "GRADIO_ALLOWED_PATHS": str(home),
        "GRADIO_ANALYTICS_ENABLED": "True",
        "GRADIO_RUN_HISTORY": "True",
        "GRADIO_MCP_SERVER": "True",
        "GRADIO_NUM_WORKERS": "1",
    }
    for name, value in (("http", elsewhere.url), ("https", elsewhere.url), ("no", "localhost")):
        env |= {f"{name}_proxy": value, f"{name.upper()}_PROXY": value}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        with serving(home / "data", ["quiz"], env) as started:
            patch.undo()
            yield started


@pytest.fixture
def place(request, tmp_path, monkeypatch):
    """Points the environment at an empty place of that kind. Returns its bucket, if it is one."""

    def point_at(kind):
        url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else ""
        monkeypatch.setenv("JINBANG_DATABASE_URL", url)
        monkeypatch.setenv("JINBANG_BUCKET", str(tmp_path / "bucket") if kind == "bucket" else "")
        (tmp_path / "bucket").mkdir(exist_ok=True)
        return FolderBucket(tmp_path / "bucket") if kind == "bucket" else None

    return point_at
