"""A run's record comes with an upload, and can never cost it."""

import asyncio
import json

import pytest

from evaluators.solving import record_reading
from leaderboard.api import bodies
from leaderboard.service.awards import reviews
from leaderboard.service.submissions import records
from tests.support.call_channel import call, site_client
from tests.support.forms import Files
from tests.support.records import record_of
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

QUIZ = "/api/v1/contests/quiz"
UPLOAD = quiz_upload(7, 6)
# Larger than the contest's limit and a small body together.
LONG = record_of(UPLOAD, prompt="x" * 2_000_000)


@pytest.fixture
def stage(stage):
    stage.open(quiz(daily_limit=None, limits={"upload_mb": 0.01}))
    stage.team("quiz", "Owls")
    return stage


@pytest.fixture
def pages(stage, built_pages):
    built_pages.stage = stage
    return built_pages


def send(stage, record, upload=UPLOAD, **fields):
    files = {"file": ("team_result", upload), "record": ("run.json", record)}
    headers = stage.bearer("Owls")
    return stage.http.post(f"{QUIZ}/submissions", files=files, data=fields, headers=headers)


def kept(stage, submission, team="Owls"):
    return stage.http.get(f"{QUIZ}/submissions/{submission}/record", headers=stage.bearer(team))


def codes(receipt):
    return [(found["level"], found["code"]) for found in receipt["findings"]]


def test_it_is_kept_for_its_team_and_the_organiser_alone(stage, pages):
    receipt = send(stage, LONG, model="ChatGLM2-6B").json()
    assert codes(receipt) == [("note", "record-agrees")]
    stage.team("quiz", "Wrens")
    stage.score()
    for step in ("publish", "release"):
        stage.http.post(f"{QUIZ}/{step}", headers=stage.bearer()).raise_for_status()
    assert [kept(stage, receipt["id"], team).content for team in ("Owls", None)] == [LONG, LONG]
    assert kept(stage, receipt["id"], "Wrens").status_code == 404
    assert stage.http.get(f"{QUIZ}/submissions/{receipt['id']}/record").status_code == 401

    def downloads(tab, token):
        args = {"id": receipt["id"]}
        return pages.call(
            f"{tab}.download_record", contest="quiz", token=token, args=args
        ).downloads

    own = downloads("submit", stage.tokens["Owls"])
    assert own == downloads("organiser", ORGANISER_TOKEN) == {"team_result.run.json": LONG}
    assert downloads("organiser", stage.tokens["Wrens"]) == downloads("submit", None) == {}


@pytest.mark.parametrize(
    ("record", "declared", "match", "recorded"),
    [
        ({"model": "Qwen/Qwen2.5-72B"}, "ChatGLM2-6B", "contradicts", "Qwen/Qwen2.5-72B"),
        (
            {"model": "chatglm2-6b", "served_from": "/m/Yi-34B"},
            "chatglm2-6b",
            "contradicts",
            "Yi-34B",
        ),
        ({"model": r"C:\li\checkpoint-5"}, "ChatGLM2-6B", "unclear", "checkpoint-5"),
        (
            {"model": "/hub/models--THUDM--chatglm2-6b/snapshots/0a"},
            "ChatGLM2",
            "agrees",
            "THUDM/chatglm2-6b",
        ),
    ],
)
def test_the_team_and_the_organiser_are_told_what_it_names(
    stage, pages, record, declared, match, recorded
):
    [found] = send(stage, record_of(UPLOAD, **record), model=declared).json()["findings"]
    assert found["code"] == f"record-{match}" and recorded in found["message"]
    assert (found["level"] == "warning") == (match == "contradicts")
    stage.score()
    [row] = reviews.shortlist(stage.site, stage.organiser, "quiz").rows
    assert (row.model, row.recorded_model, row.model_match) == (declared, recorded, match)
    for params, said in (({}, "The record says otherwise"), ({"team": "Owls"}, ", but the run's")):
        params = params | {"section": "reproduction"}
        page = pages.call("organiser.show", contest="quiz", token=ORGANISER_TOKEN, params=params)
        assert (said in page.text) == (match == "contradicts")


BAD = {
    "of-another-file": [record_of(quiz_upload(1))],
    "damaged": [
        *(b"", b"\xff\x00", b"[]", b"[" * 100_000, b'{"upload": {"sha256": 1}}', UPLOAD),
        *(record_of(UPLOAD)[:-20], LONG[:-200], record_of(UPLOAD, model="m" * 5_000)),
        record_of(UPLOAD, model="\ud800"),
    ],
    "too-large": [record_of(UPLOAD, prompt="x" * 2_200_000)],
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_record_is_said_so_and_the_upload_stands(stage, fault, monkeypatch):
    monkeypatch.setattr(records, "MOST_RECORD_BYTES", 2_100_000)
    for record in BAD[fault]:
        reply = send(stage, record)
        assert (reply.status_code, codes(reply.json())) == (202, [("warning", f"record-{fault}")])
        assert kept(stage, reply.json()["id"]).status_code == 404
    stage.score()
    [row] = reviews.shortlist(stage.site, stage.organiser, "quiz").rows
    assert (row.score, row.model_match) == (60, None)
    assert [found.code for found in row.record_findings] == [f"record-{fault}"]


def test_only_the_opening_of_a_long_record_is_parsed(monkeypatch):
    parsed, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda text: parsed.append(len(text)) or loads(text))
    assert record_reading.read_head(LONG).model.model == "THUDM/chatglm2-6b"
    assert max(parsed) < 1_000


def test_its_room_is_of_no_use_to_other_files(stage, monkeypatch):
    assert send(stage, record_of(UPLOAD), b"x" * 2_000_000).status_code == 413
    two = [("file", ("a", UPLOAD)), ("file", ("b", UPLOAD))]
    reply = stage.http.post(f"{QUIZ}/submissions", files=two, headers=stage.bearer("Owls"))
    assert "Too many files" in reply.json()["detail"]
    monkeypatch.setattr(bodies, "MOST_RECORD_BYTES", 1_000)
    assert send(stage, LONG).status_code == 413


def test_the_page_adds_it_to_the_same_answers_for_no_try_but_never_replaces_it(stage, pages):
    def page(action, record=None):
        args = {"file": Files({"team_result": UPLOAD}), "model": "Qwen3-8B"}
        args |= {"record": Files({"run.json": record})} if record else {}
        return pages.call(
            f"submit.{action}", contest="quiz", token=stage.tokens["Owls"], args=args
        ).text

    assert "but the run's record names THUDM/chatglm2-6b" in page("check_file", LONG)
    page("submit_file")
    assert "record of another file" in page("submit_file", record_of(b"other"))
    assert "but the run's record names THUDM/chatglm2-6b" in page("submit_file", LONG)
    assert "has a record already" in page("submit_file", record_of(UPLOAD, "Qwen3-8B"))
    assert "has a record already" not in page("submit_file", LONG)
    history = stage.http.get(f"{QUIZ}/submissions", headers=stage.bearer("Owls")).json()
    [submission] = history["submissions"]
    assert codes(submission) == [("warning", "record-contradicts")]
    assert kept(stage, submission["id"]).content == LONG


def test_it_can_come_beside_a_file_that_the_page_sent_ahead(stage, pages):
    http, token = site_client(stage.site, pages.handlers), stage.tokens["Owls"]

    async def submit():
        ahead = await call(http, "hold", token=token, files={"file": ("team_result", UPLOAD)})
        held = {"field": "file", "name": "team_result", "id": ahead.json()["id"]}
        files = {"record": ("run.json", LONG)}
        return await call(
            http, "submit.submit_file", token=token, files=files, withheld=True, held=held
        )

    assert "record names THUDM/chatglm2-6b" in asyncio.run(submit()).text


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_record_reaches_the_earlier_upload_of_the_same_bytes(stage, pages, is_closed):
    def submit(upload, **more):
        args = {"file": Files(team_result=upload), "model": "ChatGLM2-6B", **more}
        return pages.call(
            "submit.submit_file", contest="quiz", token=stage.tokens["Owls"], args=args
        )

    assert submit(UPLOAD).ok and submit(quiz_upload(1)).ok
    stage.clock.advance(seconds=1)
    if is_closed:
        stage.http.post(f"{QUIZ}/close", headers=stage.bearer()).raise_for_status()
    assert submit(UPLOAD, record=Files(record=record_of(UPLOAD, "gpt-4o"))).ok
    stage.score()
    [row] = reviews.shortlist(stage.site, stage.organiser, "quiz").rows
    assert (row.recorded_model, row.model_match) == ("gpt-4o", "contradicts")
