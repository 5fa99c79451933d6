"""Downloads, against a small hub on this machine."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from evaluators.errors import ModelUnavailable
from evaluators.metrics.neural.failures import unavailable_as

MODEL, COMMIT = "owner/tiny", "c0ffee" + "0" * 34
FETCH = f"""
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.errors import ModelUnavailable
from evaluators.metrics.neural import hub
from evaluators.metrics.neural.identity import resolved
try:
    checkpoint = resolved(BertScoreSettings(model="{MODEL}"))
    folder = hub.fetch(checkpoint.name, checkpoint.revision, with_weights=True, on_status=print)
    print(checkpoint.identity, *sorted(file.name for file in folder.iterdir()))
except ModelUnavailable as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        files, name = self.server.files, self.path.split("?")[0].rsplit("/", 1)[-1]
        self.server.requests.append(name)
        if self.server.silent:
            return self.rfile.read()
        if name in self.server.refused:
            return self.reply(403, b"")
        if "/tree/" in self.path:
            listing = [{"type": "file", "path": n, "size": 1, "oid": "0"} for n in files]
            return self.reply(200, json.dumps(listing).encode())
        return self.reply(200, files[name]) if name in files else self.reply(404, b"")

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.refused, server.silent = [], set(), False
        server.files = {"config.json": b"{}", "vocab.txt": b"a", "modeling.py": b"pass"}
        server.files |= {"model.safetensors": bytes(3_000_000), "pytorch_model.bin": b"old"}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(hub, tmp_path):
    def run(**variables):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        environment |= {"HF_HOME": str(tmp_path), "NO_PROXY": "127.0.0.1", **variables}
        environment["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        command, root = [sys.executable, "-c", FETCH], Path(__file__).parents[4]
        return subprocess.check_output(command, env=environment, cwd=root, text=True).splitlines()

    return run


def test_a_model_is_downloaded_once_with_its_size_shown(hub, fetch):
    *statuses, result = fetch(HF_HUB_DISABLE_PROGRESS_BARS="1")
    assert statuses[0] == "Downloading owner/tiny (3.0 MB): 0%"
    assert statuses[-1] == "Downloading owner/tiny (3.0 MB): 100%"
    identity, *files = result.split()
    assert f"{MODEL}@{COMMIT}" in identity
    assert files == ["config.json", "model.safetensors", "vocab.txt"]
    hub.requests.clear()
    assert fetch() == fetch(HF_HUB_OFFLINE="1") == [result]
    assert hub.requests == []


def test_a_failed_download_names_the_fix_and_can_be_retried(hub, fetch):
    assert "could not be downloaded" in fetch(HF_HUB_OFFLINE="1")[-1]
    hub.refused.add("model.safetensors")
    message = fetch()[-1]
    assert MODEL in message and "403" in message and "HF_ENDPOINT" in message
    hub.refused.clear()
    assert "model.safetensors" in fetch()[-1]


@pytest.mark.parametrize("commit_is_known", [False, True])
def test_a_hub_that_never_answers_is_given_up_at_the_first_timeout(hub, fetch, commit_is_known):
    if commit_is_known:
        hub.refused.add(COMMIT)
        fetch()
    hub.silent, hub.requests = True, []
    assert "could not be downloaded (ReadTimeout" in fetch(HF_HUB_ETAG_TIMEOUT="1")[-1]
    assert hub.requests.count("config.json") == 1 and COMMIT not in hub.requests


def test_a_cause_shows_no_password_or_signed_query():
    with (
        pytest.raises(ModelUnavailable) as caught,
        unavailable_as("neural.download-failed", model=MODEL),
    ):
        raise OSError("no reply from https://user:secret@mirror.example/a?signature=secret\nmore")
    assert "(OSError: no reply from https://mirror.example/a)" in str(caught.value)
