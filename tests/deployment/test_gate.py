"""What Gradio leaves open by default is closed on a real server."""

import base64
import json
import os
import time
from pathlib import Path

import httpx
import psutil
import pytest

from evaluators.contest.folder import key_files
from leaderboard.server import incoming
from tests.support.operated import ORGANISERS
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def choose(http, content, name="team_result"):
    return http.post("/gradio_api/upload", files={"files": (name, content)})


def call(http, handler, *values, token=None, route=None, **args):
    """As the page does."""
    place = {"contest": "quiz", "tokens": {"*": token} if token else {}, "args": args}
    handlers = http.get("/config").json()["dependencies"]
    index = next(found["id"] for found in handlers if found["api_name"] == handler)
    body = {"data": [json.dumps(place), *values], "fn_index": index, "session_hash": "s"}
    return http.post(f"/gradio_api/{route or 'run/predict'}", json=body)


def as_file(path):
    return {"path": str(path), "meta": {"_type": "gradio.FileData"}}


def test_a_chosen_file_reaches_its_handler_and_no_one_else(http):
    [path] = choose(http, quiz_upload(3)).json()
    assert "valid, and not submitted yet" in call(http, "submit_check_file", as_file(path)).text
    [page] = choose(http, b"<h1>mine</h1>", "page.html").json()
    for route in (f"file={path}", f"file={page}", f"file/{page}"):
        assert http.get(f"/gradio_api/{route}").status_code == 404
        assert http.head(f"/contest/gradio_api/{route}").status_code == 404


def test_no_outside_address_is_relayed_or_fetched(http, elsewhere):
    url = f"{elsewhere.url}/answers.json"
    for route in ("file=", "proxy=", "file/"):
        reply = http.get(f"/gradio_api/{route}{url}")
        assert reply.json()["detail"] == "There is nothing at this address."
    for reply in (
        call(http, "submit_check_file", as_file(url)),
        call(http, "submit_check_file", as_file(url), route="queue/join"),
        # Gradio would fetch it for a text box too.
        call(http, "submit_submit_file", None, as_file(url), ""),
    ):
        assert reply.status_code == 400
        assert "Choose it again" in reply.json()["error"]
    assert elsewhere.requests == []


def test_keys_and_data_under_the_working_directory_are_out_of_reach(http, server):
    home = server.data_dir.parent
    for name in ("quiz/data/questions.json", "data/jinbang.sqlite"):
        assert (home / name).is_file()
        for path in (name, home / name, server.data_dir / "incoming" / ".." / ".." / name):
            assert http.get(f"/gradio_api/file={path}").status_code == 404
            assert call(http, "submit_check_file", as_file(path)).status_code == 400


@pytest.mark.parametrize(
    "route",
    [
        "monitoring",
        "monitoring/summary",
        "gradio_api/runs",
        "gradio_api/run-history/records",
        "gradio_api/deep_link?session_hash=s",
        "gradio_api/mcp/schema",
        "gradio_api/vibe-code",
        "gradio_api/process_recording",
        "gradio_api/component_server",
    ],
)
def test_gradios_other_routes_are_closed(http, route):
    for method in ("GET", "POST"):
        assert http.request(method, f"/{route}").json()["detail"].startswith("There is nothing")


def test_a_failing_call_tells_nothing_of_the_code(http):
    reply = call(http, "submit_check_file", 7)
    assert (reply.status_code, reply.json()) == (500, {"error": None})
    assert http.post("/gradio_api/run/predict", content=b"[" * 10**5).status_code == 400
    # The server hangs up after an error of this kind.
    unknown, once = {"data": [], "fn_index": 10**6}, {"Connection": "close"}
    reply = http.post("/gradio_api/run/predict", json=unknown, headers=once)
    assert reply.text == "Internal Server Error"


def test_it_listens_on_one_loopback_port_and_asks_nothing_of_the_internet(http, server, elsewhere):
    assert http.get("/config").json()["analytics_enabled"] is False
    process = psutil.Process(server.process.pid)
    sockets = [s for p in (process, *process.children(True)) for s in p.net_connections()]
    assert [tuple(s.laddr) for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", server.port)]
    assert elsewhere.requests == []


def test_the_limit_on_a_chosen_file_follows_the_contests(http, server):
    def set_limit(megabytes):
        body = {"changes": {"limits": {"upload_mb": megabytes}}}
        server.http.post("/contests/big/settings", json=body, headers=ORGANISERS).raise_for_status()

    content = bytes(3 * MEGABYTE)
    assert "over the limit of 0.5 MB" in choose(http, content).json()["error"]
    fields = {"id": "big", "settings": "{preset: power-qa, limits: {upload_mb: 4}}"}
    files = {"file": ("questions.json", key_files(quiz())["questions.json"])}
    server.http.post("/contests", data=fields, files=files, headers=ORGANISERS).raise_for_status()
    assert choose(http, content).status_code == 200
    set_limit(0.5)
    assert choose(http, content).status_code == 413


def test_only_the_organiser_may_send_a_large_key_inside_a_call(http, server):
    def send(megabytes, token):
        key = key_files(quiz())["questions.json"] + b" " * int(megabytes * MEGABYTE)
        files = json.dumps([["questions.json", base64.b64encode(key).decode()]])
        return call(http, "shell_ask_token", token=token, keys=files).status_code

    team = server.register("quiz", "Senders")["Authorization"].removeprefix("Bearer ")
    assert [send(1, token) for token in (None, "wrong", team)] == [413, 413, 200]
    assert [send(3, token) for token in (team, ORGANISER_TOKEN)] == [413, 200]


def test_chosen_files_are_swept_away_once_they_are_old(http, server):
    [path] = choose(http, b"old").json()
    call(http, "submit_check_file", as_file(path))
    folder, long_ago = server.data_dir / "incoming", time.time() - incoming.KEPT_SECONDS - 1
    for entry in folder.rglob("*"):
        os.utime(entry, (long_ago, long_ago))
    [fresh] = choose(http, b"fresh").json()
    assert list(folder.iterdir()) == [Path(fresh).parent]
    assert "Choose it again" in call(http, "submit_check_file", as_file(path)).text


def test_the_oldest_chosen_files_make_room_for_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(incoming, "MOST_BYTES", 250_000)
    for age in range(5):
        (tmp_path / str(age)).write_bytes(bytes(100_000))
        os.utime(tmp_path / str(age), (time.time() - age,) * 2)
    incoming.Incoming(tmp_path).sweep()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "1", "2"]


def test_a_space_with_no_bucket_says_so_in_its_log_page_and_health(http, server):
    assert "THIS SPACE KEEPS NOTHING" in server.log.read_text(encoding="utf-8")
    assert "THIS SPACE KEEPS NOTHING" in call(http, "shell_header").text
    assert http.get("/healthz").json()["keeps_data"] is False


def test_a_root_path_is_a_path(jinbang):
    assert "like /contest" in jinbang("serve", "--root-path", "https://example.org/a", status=2)
