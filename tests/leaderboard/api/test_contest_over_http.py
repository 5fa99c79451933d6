import hashlib

import pytest

from tests.support.site import quiz, quiz_upload

QUIZ = "/api/v1/contests/quiz"


@pytest.fixture
def http(stage):
    stage.open(quiz(limits={"upload_mb": 0.01}))
    stage.team("quiz", "甲队")
    stage.team("quiz", "乙队")
    return stage.http


def upload(stage, content, team="甲队", name="x_result", headers=None, **fields):
    headers = stage.bearer(team) | (headers or {})
    files = {"file": (name, content)}
    return stage.http.post(f"{QUIZ}/submissions", headers=headers, files=files, data=fields)


def test_from_registration_to_the_published_board(stage, http):
    registered = http.post(f"{QUIZ}/teams", json={"name": "丙队"})
    assert registered.status_code == 201
    stage.tokens["丙队"] = registered.json()["token"]

    accepted = upload(stage, quiz_upload(7, 4), "丙队", model="ChatGLM2-6B", note="first")
    assert (accepted.status_code, accepted.json()["state"]) == (202, "queued")
    assert http.post(f"{QUIZ}/publish", json={}, headers=stage.bearer()).status_code == 409
    stage.score()

    path = f"{QUIZ}/submissions/{accepted.json()['id']}"
    own = http.get(path, headers=stage.bearer("丙队")).json()
    assert (own["state"], own["score"], list(own["boards"])) == ("scored", 70, ["A"])
    [row] = http.get(f"{QUIZ}/boards/A").json()["rows"]
    assert (row["rank"], row["team"], row["score"], row["model"]) == (1, "丙队", 70, "ChatGLM2-6B")
    assert http.get(f"{QUIZ}/boards/B").status_code == 403
    assert http.get(f"{QUIZ}/boards/B", headers=stage.bearer("丙队")).status_code == 403

    assert http.post(f"{QUIZ}/close", json={}, headers=stage.bearer()).status_code == 200
    assert upload(stage, quiz_upload(9)).status_code == 403
    assert http.get(f"{QUIZ}/boards/B").status_code == 403
    assert http.post(f"{QUIZ}/publish", headers=stage.bearer()).status_code == 200
    assert http.get(f"{QUIZ}/boards/B").json()["rows"][0]["score"] == 40
    own = http.get(path, headers=stage.bearer("丙队")).json()
    assert own["boards"]["B"]["official"]["total"] == 40


def test_refusals_have_their_status_and_use_no_try(stage, http):
    broken = upload(stage, b'{"ID": 0, "answer": ')
    assert broken.status_code == 422
    assert broken.json()["findings"][0]["level"] == "error"
    assert upload(stage, b"x" * 20_000).status_code == 413
    assert upload(stage, b"x" * 2_000_000).status_code == 413
    assert http.post(f"{QUIZ}/submissions", headers=stage.bearer("甲队")).status_code == 422

    assert [upload(stage, quiz_upload(n)).json()["tries_left"] for n in range(3)] == [2, 1, 0]
    over = upload(stage, quiz_upload(5))
    assert (over.status_code, over.headers["Retry-After"]) == (429, str(14 * 3600))


def test_a_body_of_undeclared_length_is_cut_off(stage, http):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="x"\r\n\r\n'
    headers = stage.bearer("甲队") | {"Content-Type": "multipart/form-data; boundary=b"}
    body = iter([head, *[b"x" * 100_000] * 30])
    assert http.post(f"{QUIZ}/submissions", headers=headers, content=body).status_code == 413
    assert http.post(f"{QUIZ}/teams", json={"name": "x" * 2_000_000}).status_code == 413


def test_checking_is_free_and_needs_no_token(stage, http):
    for _ in range(4):
        checked = http.post(f"{QUIZ}/check", files={"file": ("x_result", quiz_upload(3))}).json()
    assert (checked["valid"], checked["answered"]) == (True, {"single": 20})
    assert not http.post(f"{QUIZ}/check", files={"file": ("x", b"{")}).json()["valid"]
    assert http.get(f"{QUIZ}/submissions", headers=stage.bearer("甲队")).json()["tries_left"] == 3


def test_an_upload_is_kept_byte_for_byte_and_shown_to_its_team_alone(stage, http):
    content = b"\xef\xbb\xbf" + quiz_upload(3).replace(b"\n", b"\r\n")
    receipt = upload(stage, content, name="../甲;队_result").json()
    assert receipt["sha256"] == hashlib.sha256(content).hexdigest()
    path = f"{QUIZ}/submissions/{receipt['id']}"
    kept = http.get(f"{path}/file", headers=stage.bearer("甲队"))
    assert kept.content == content
    assert kept.headers["Content-Disposition"].endswith("''%E7%94%B2%3B%E9%98%9F_result")
    for private in (path, f"{path}/file"):
        assert http.get(private).status_code == 401
        assert http.get(private, headers=stage.bearer("乙队")).status_code == 404
        assert http.get(private, headers=stage.bearer()).status_code == 200


def test_a_repeated_request_makes_one_submission(stage, http):
    key = {"Idempotency-Key": "k1"}
    first, again = (upload(stage, quiz_upload(3), headers=key).json() for _ in range(2))
    assert (again["id"], again["tries_left"]) == (first["id"], 2)
    assert upload(stage, quiz_upload(4), headers=key).status_code == 409


@pytest.mark.parametrize("step", ["close", "publish", "release"])
def test_only_the_organiser_ends_a_contest(stage, http, step):
    assert http.post(f"{QUIZ}/{step}", json={}).status_code == 401
    assert http.post(f"{QUIZ}/{step}", json={}, headers=stage.bearer("甲队")).status_code == 403
    assert http.get(QUIZ).json()["phase"] == "open"


def test_boards_are_paged(stage, http):
    upload(stage, quiz_upload(3), "甲队")
    upload(stage, quiz_upload(5), "乙队")
    stage.score()
    page = http.get(f"{QUIZ}/boards/A", params={"offset": 1, "limit": 1}).json()
    assert (page["total"], [(r["rank"], r["team"]) for r in page["rows"]]) == (2, [(2, "甲队")])
    for wrong in ({"limit": 1001}, {"offset": -1}, {"limit": "x"}, {"profile": "corrected"}):
        assert http.get(f"{QUIZ}/boards/A", params=wrong).status_code == 422
    assert http.get(f"{QUIZ}/boards/C").status_code == 404
    assert http.get("/api/v1/contests/nowhere/boards/A").status_code == 404


def test_replies_are_in_the_language_asked_for(http):
    assert "sealed" in http.get(f"{QUIZ}/boards/B").json()["detail"]
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    assert "保密" in http.get(f"{QUIZ}/boards/B", headers=chinese).json()["detail"]
    assert http.get(QUIZ, headers=chinese).json()["title"] == "电力大模型问答挑战赛"


def test_the_schema_lists_the_routes(http):
    paths = http.get("/api/v1/openapi.json").json()["paths"]
    assert {"/contests/{contest}/submissions", "/contests/{contest}/boards/{board}"} <= set(paths)


def test_health_tells_that_no_worker_is_running(http):
    assert http.get("/healthz").json()["status"] == "degraded"
