"""What Gradio leaves open by default is closed on a real server."""

from urllib.parse import quote

import httpx
import psutil
import pytest

from evaluators.contest.folder import key_files
from tests.support.call_channel import call
from tests.support.operated import ORGANISERS
from tests.support.pages import Document
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def check(http, content, contest="quiz"):
    return call(
        http, "submit.check_file", contest=contest, files={"file": ("team_result", content)}
    )


def test_no_file_is_served_or_fetched_by_its_path_or_address(http, server, elsewhere):
    home = server.data_dir.parent
    for name in ("quiz/data/questions.json", "data/jinbang.sqlite"):
        assert (home / name).is_file()
        for path in (name, home / name, f"{elsewhere.url}/answers.json"):
            for route in ("file=", "proxy=", "file/"):
                reply = http.get(f"/gradio_api/{route}{path}")
                assert reply.json()["detail"] == "There is nothing at this address."
                assert http.head(f"/contest/gradio_api/{route}{path}").status_code == 404
        for folder in ("assets", "static"):
            assert http.get(f"/{folder}/{quote(str(home / name), safe='')}").status_code != 200
    assert elsewhere.requests == []


@pytest.mark.parametrize(
    "route",
    [
        "gradio_api/upload",
        "gradio_api/run/predict",
        "gradio_api/queue/join",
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


def test_a_malformed_call_gets_a_plain_answer(http):
    assert "Sign in" in http.post("/pages/shell.header", content=b"[" * 10**5).text
    assert "reload the page" in call(http, "no.such_handler").json()["detail"]
    form = {"Content-Type": "multipart/form-data; boundary=x", "X-Jinbang-Sender": "%"}
    assert http.post("/pages/submit.check_file", content=b"no", headers=form).status_code == 422
    plain = form | {"Content-Type": "text/plain"}
    assert http.post("/pages/submit.check_file", content=b"no", headers=plain).status_code == 422
    assert call(http, "boards.show", params={"q": "a" * 2**18}).status_code == 413
    assert "valid, and not submitted yet" in check(http, quiz_upload(3)).text


def test_the_board_that_comes_with_the_page_is_a_visitors_and_stays_text(http, server):
    name = "<img src=x onerror=alert(1)>"
    server.scored(
        "quiz", team := server.register("quiz", name), server.submit("quiz", team, quiz_upload(3))
    )
    call(http, "boards.show", params={"q": "onerror"})

    def framed(link):
        page = http.get(f"/?{link}", headers=ORGANISERS).text.partition("</html>")[2]
        assert Document(page).tags <= {"iframe", "script"}
        return Document(dict(Document(page).elements).get("iframe", {}).get("srcdoc", ""))

    found = framed("contest=quiz&q=onerror")
    assert name in found.text and "img" not in found.tags
    assert "Board B is sealed" in framed("board=B").text
    assert framed("tab=rules").text == ""


def test_it_listens_on_one_loopback_port_and_asks_nothing_of_the_internet(http, server, elsewhere):
    assert http.get("/config").json()["analytics_enabled"] is False
    process = psutil.Process(server.process.pid)
    sockets = [s for p in (process, *process.children(True)) for s in p.net_connections()]
    assert [tuple(s.laddr) for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", server.port)]
    assert elsewhere.requests == []


def test_the_limit_on_a_chosen_file_follows_its_contest(http, server):
    def set_limit(megabytes):
        body = {"changes": {"limits": {"upload_mb": megabytes}}}
        server.http.post("/contests/big/settings", json=body, headers=ORGANISERS).raise_for_status()

    content = bytes(3 * MEGABYTE)
    assert "over the limit of 0.5 MB" in check(http, content).json()["detail"]
    fields = {"id": "big", "settings": "{preset: power-qa, limits: {upload_mb: 4}}"}
    files = {"file": ("questions.json", key_files(quiz())["questions.json"])}
    server.http.post("/contests", data=fields, files=files, headers=ORGANISERS).raise_for_status()
    assert check(http, content, "big").status_code == 200
    assert check(http, content).status_code == 413
    set_limit(0.5)
    assert check(http, content, "big").status_code == 413


def test_only_the_organiser_may_send_a_large_key_with_a_call(http, server):
    def send(megabytes, token):
        files = {"keys": ("questions.json", bytes(int(megabytes * MEGABYTE)))}
        return call(http, "shell.ask_token", token=token, files=files).status_code

    team = server.register("quiz", "Senders")["Authorization"].removeprefix("Bearer ")
    assert [send(1.2, token) for token in (None, "wrong", team)] == [401, 401, 200]
    assert [send(3, token) for token in (team, ORGANISER_TOKEN)] == [413, 200]
    assert (
        call(http, "shell.ask_token", token=ORGANISER_TOKEN, actor="a" * MEGABYTE).status_code
        == 413
    )


def test_a_space_with_no_bucket_says_so_in_its_log_page_and_health(http, server):
    assert "THIS SPACE KEEPS NOTHING" in server.log.read_text(encoding="utf-8")
    assert "THIS SPACE KEEPS NOTHING" in call(http, "shell.header").text
    assert http.get("/healthz").json()["keeps_data"] is False


def test_a_root_path_is_a_path(jinbang):
    assert "like /contest" in jinbang("serve", "--root-path", "https://example.org/a", status=2)
