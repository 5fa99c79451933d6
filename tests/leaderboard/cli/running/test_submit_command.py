"""Against the real API and database, through a link that can be made to fail."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from evaluators.solving.record import public_name
from leaderboard.cli import board_client, submit
from tests.support.records import record_of
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload


class Relay(BaseHTTPRequestHandler):
    """Passes a request on, then loses or replaces the reply if a fault is waiting."""

    def relay(self):
        link = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = link.stage.http.request(
            self.command, self.path, content=body, headers=dict(self.headers)
        )
        if self.command == "GET" and link.is_scoring:
            link.stage.score()
        passed_on = (reply.status_code, reply.content)
        if answer := link.faults.pop(0) if link.faults else passed_on:
            self.send_response(answer[0])
            self.send_header("Location", "/elsewhere")
            if disposition := reply.headers.get("Content-Disposition"):
                self.send_header("Content-Disposition", disposition)
            self.end_headers()
            self.wfile.write(answer[1])

    do_GET = do_POST = relay

    def log_message(self, *_):
        pass


@pytest.fixture
def link(stage, monkeypatch):
    stage.team(stage.open(quiz()), "青云队")
    monkeypatch.setenv("JINBANG_TOKEN", stage.tokens["青云队"])
    monkeypatch.setattr(board_client, "PAUSES", (0, 0))
    monkeypatch.setattr(submit, "_FIRST_PAUSE", 0.01)
    Path("青云队_result").write_bytes(quiz_upload(7))
    with HTTPServer(("127.0.0.1", 0), Relay) as link:
        link.stage, link.faults, link.is_scoring = stage, [], True
        url = f"http://127.0.0.1:{link.server_port}/"
        link.command = ["submit", "quiz", "青云队_result", "--server", url]
        Thread(target=link.serve_forever, args=(0.01,), daemon=True).start()
        yield link
        link.shutdown()


def tries_left(stage):
    path = "/api/v1/contests/quiz/submissions"
    return stage.http.get(path, headers=stage.bearer("青云队")).json()["tries_left"]


def test_an_upload_whose_replies_are_lost_is_charged_once(link, stage, jinbang):
    link.faults = [None, (502, b"Bad gateway")]
    result = jinbang(*link.command)
    assert "scored 70.0000" in result.stdout and result.stderr.count("Trying again") == 2
    assert tries_left(stage) == 2

    link.faults = [None] * 3
    key = re.search(r"--idempotency-key (\w+)", jinbang(*link.command, code=3).stderr)[1]
    result = jinbang(*link.command, "--idempotency-key", key, "--note", "再试", "--json")
    assert json.loads(result.stdout)["score"] == pytest.approx(70)
    assert tries_left(stage) == 1


def test_refusals_come_in_the_users_language(link, stage, jinbang, monkeypatch):
    monkeypatch.setenv("JINBANG_LANG", "zh")
    link.is_scoring = False
    assert "服务器拒绝" in jinbang(*link.command, "--token", "wrong", code=2).stderr
    Path("青云队_result").write_text('{"ID": 999, "answer": "A"}', encoding="utf-8")
    refusal = json.loads(jinbang(*link.command, "--json", code=1).stdout)
    assert re.search("[一-龥].*999|999.*[一-龥]", refusal["findings"][0]["message"])

    Path("青云队_result").write_bytes(quiz_upload(7))
    assert "尚未评完" in jinbang(*link.command, "--wait", 0.05, code=3).stdout
    jinbang(*link.command, "--wait", 0)
    assert "还可提交 0 次" in jinbang(*link.command, "--wait", 0).stderr
    assert "重试" not in jinbang(*link.command, code=1).stderr


def test_odd_replies_and_wrong_calls_are_explained(link, jinbang):
    failed = json.dumps({"id": "1", "state": "failed", "reason": "\x1b[2J[red]full"}).encode()
    for faults, code, said in [
        ([(200, b"<html>Sign in</html>")], 2, "does not answer as a Jinbang server"),
        ([(307, b"")], 2, "/elsewhere"),
        ([(413, b"<html>")], 1, "too large"),
        ([(202, failed), (200, failed)], 1, r"not scored: \u001b[2J[red]full"),
    ]:
        link.faults = faults
        assert said in jinbang(*link.command, code=code).output
    for options, said in [
        (["--server", "127.0.0.1:7860"], "plain address"),
        (["--token", " "], "JINBANG_TOKEN"),
        (["--token", "令牌"], "Copy it again"),
    ]:
        assert said in jinbang(*link.command, *options, code=2).stderr


@pytest.mark.parametrize(
    ("feedback", "shown"),
    [({"feedback": "rounded", "feedback_step": 25}, "75"), ({"feedback": "none"}, "no score")],
)
def test_a_score_says_what_the_contest_lets_it(link, stage, jinbang, feedback, shown):
    changes = {"changes": feedback | {"total_limit": 2}}
    stage.http.post("/api/v1/contests/quiz/settings", json=changes, headers=stage.bearer())
    result = jinbang(*link.command)
    scored, hidden = result.stdout.splitlines()
    assert shown in scored.split(maxsplit=2)[2] and "70" not in scored.split(maxsplit=2)[2] + hidden
    assert "today" not in result.stderr and result.stderr.count(": 1.") == 1


def test_the_record_beside_the_file_goes_with_it_and_never_costs_it(link, stage, jinbang):
    contest = "/api/v1/contests/quiz"
    changes = {"changes": {"daily_limit": None}}
    stage.http.post(f"{contest}/settings", json=changes, headers=stage.bearer()).raise_for_status()

    def sent(*options):
        result = jinbang(*link.command, "--json", *options)
        submission = json.loads(result.stdout)
        path = f"{contest}/submissions/{submission['id']}/record"
        kept = stage.http.get(path, headers=stage.bearer("青云队"))
        return submission["model"], kept.content if kept.is_success else None, result.stderr

    beside, record = Path("青云队_result.run.json"), record_of(quiz_upload(7))
    beside.write_bytes(record)
    assert sent()[:2] == ("THUDM/chatglm2-6b", record)
    assert sent("--no-record")[:2] == ("THUDM/chatglm2-6b", None)
    assert "but the run's record names" in jinbang(*link.command, "--model", "Qwen3-8B").stdout
    link.faults = [(202, b'{"id": "lost", "state": "queued"}'), (413, b"<html>")]
    link.faults.append((200, b'{"id": "lost", "state": "scored"}'))
    assert "record could not be added" in jinbang(*link.command).stderr

    Path("named.json").write_bytes(record)
    for content, said in ((record_of(b"older"), "another file"), (record[:-9], "cut short")):
        beside.write_bytes(content)
        model, kept, told = sent()
        assert (model, kept) == (None, None) and said in told
    assert sent("--record", "named.json")[1] == record
    assert "not both" in jinbang(*link.command, "--record", beside, "--no-record", code=2).stderr

    changes = {"changes": {"allowed_models": ["ChatGLM2-6B"]}}
    stage.http.post(f"{contest}/settings", json=changes, headers=stage.bearer()).raise_for_status()
    assert sent("--record", "named.json")[:2] == ("ChatGLM2-6B", record)


def test_the_organiser_enters_saves_and_reproduces_with_records(link, stage, jinbang):
    def admin(command, *arguments, token=ORGANISER_TOKEN):
        site = ("--server", link.command[-1], "--token", token)
        return jinbang("admin", *site, command, "quiz", *arguments)

    Path("青云队_result.run.json").write_bytes(record := record_of(quiz_upload(7)))
    entered = admin("enter", "青云队", "青云队_result", "--model", "Qwen3-8B")
    assert "but the run's record names" in entered.stderr
    submission = re.search(r"id: (\w+)", entered.stdout)[1]
    admin("save-record", submission, "--out", "saved", token=stage.tokens["青云队"])
    assert Path("saved").read_bytes() == record

    Path("part").write_bytes(b"\n".join(quiz_upload(7).splitlines()[:4]))
    admin("reproduce", "青云队", "part")
    stage.score()
    shown = admin("reproduce", "青云队").stdout
    assert "covered: 2\nitems: 10" in shown and "within_tolerance: True" in shown
    assert "contradicts" in admin("shortlist").stdout


@pytest.mark.parametrize(
    ("model", "revision", "declared"),
    [
        ("THUDM/chatglm2-6b", "0a1b", "THUDM/chatglm2-6b"),
        ("models/chatglm2-6b/", "files:0a1b", "chatglm2-6b"),
        ("/home/li/chatglm2-6b", None, "chatglm2-6b"),
        (r"C:\Users\li\chatglm2-6b", None, "chatglm2-6b"),
    ],
)
def test_a_models_folder_is_not_shown_on_the_board(model, revision, declared):
    assert public_name({"model": model, "revision": revision}) == declared


def test_a_served_model_is_declared_by_the_weights_behind_it():
    served = {"model": "gpt-3.5-turbo", "revision": None, "served_from": "Qwen/Qwen2.5-7B"}
    assert public_name(served) == "Qwen/Qwen2.5-7B"
