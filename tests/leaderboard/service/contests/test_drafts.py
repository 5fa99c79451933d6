"""Proposing, previewing and creating a contest, and which of the sent files make its key."""

import json

import pytest

from evaluators import ContestError
from evaluators.contest.folder import key_files
from evaluators.solving.flat_zip import flat_zip
from leaderboard.service.contests import key_files as replacing
from leaderboard.service.contests.key_items import KeyQuery, key_items
from leaderboard.service.contests.setting_up import Draft, create_from_draft, preview_draft
from tests.support.own_keys import (
    SCORER,
    as_lines,
    couplet_upload,
    couplets,
    review_upload,
    reviews,
    with_scorer,
)
from tests.support.site import quiz

YAML = b"upload: {format: jsonl}\ntasks: {quiz: {kind: text, metrics: [em]}}\n"
TEST = as_lines({"id": n, "text": f"q{n}", "answer": "a"} for n in range(2))
TRAIN = as_lines({"id": n, "text": f"q{n}", "answer": "b"} for n in range(2, 10))


@pytest.fixture
def post(stage):
    def send(path, files, trial=None, status=200, **fields):
        parts = [("file", named) for named in files.items()]
        parts += [("trial", ("trial.jsonl", trial))] if trial else []
        reply = stage.http.post(f"/api/v1{path}", headers=stage.bearer(), files=parts, data=fields)
        assert reply.status_code == status, reply.text
        return reply.json()

    return send


def items(stage, contest="c"):
    return key_items(stage.site, stage.organiser, contest, KeyQuery()).rows


def create(stage, files, **settings):
    made = create_from_draft(stage.site, stage.organiser, Draft("c", settings, files))
    return "\n".join(found.located() for found in made.findings)


def test_a_key_is_proposed_tried_and_created_over_the_api(stage, post):
    key = {"test.jsonl": as_lines(reviews())}
    proposed = post("/drafts/settings", key)
    assert proposed["is_guess"] and "kind" in [found["code"] for found in proposed["findings"]]
    draft = {"id": "c", "settings": proposed["yaml"], "practice": "3"}
    preview = post("/drafts", key, review_upload(), **draft)
    (task,) = preview["tasks"]
    assert task["record"] == {"doc_id": "r0", "text": "第0桌说汤很烫。"}
    assert task["withheld"] == ["triplets", "targets"] and "汤" not in task["upload_example"]
    assert preview["trial"]["total"] == 75
    refused = post("/drafts", key, b'{"doc_id": "x", "triplets": []}', **draft)["trial"]
    assert refused["total"] is None and refused["findings"][-1]["code"] == "trial-form"
    post("/contests", key, review_upload(), 422, **draft)
    assert stage.http.get("/api/v1/contests").json() == {"contests": []}
    assert post("/contests", key, status=201, **draft)["id"] == "c"


def test_a_scorer_runs_for_a_trial_only_where_the_site_allows_it(stage, post, tmp_path):
    marker = tmp_path / "ran"
    files = {"test.jsonl": as_lines(couplets())}
    draft = {"id": "c", "settings": with_scorer(post("/drafts/settings", files)["yaml"])}
    files["scorer.py"] = f"open({str(marker)!r}, 'w').close()\n".encode() + SCORER
    post("/drafts", files, couplet_upload(), 403, **draft)
    post("/contests", files, status=403, **draft)
    assert not marker.exists()
    stage.rebuild(allows_scorers=True)
    assert post("/drafts", files, couplet_upload(), **draft)["trial"]["total"] == 87.5
    failed = post("/drafts", files, couplet_upload("crash"), **draft)["trial"]
    assert failed["total"] is None and "月照第0楼" in failed["scorer_output"]


def test_a_trial_loads_no_model(stage):
    settings = {"tasks": {"quiz": {"kind": "text", "metrics": ["bertscore_f1"]}}}
    draft = Draft("c", settings, {"quiz.json": TEST}, trial=("quiz.json", TEST))
    trial = preview_draft(stage.site, stage.organiser, draft).trial
    assert trial.total is None and trial.findings[0].code == "trial-needs-model"


FILES = {"contest.yaml": YAML, "quiz.json": TEST, "train.json": TRAIN, "quiz.csv": TRAIN}
FOLDER = {f"cup/{n if n.endswith('yaml') else f'data/{n}'}": data for n, data in FILES.items()}


@pytest.mark.parametrize(
    "files",
    [
        FILES,
        {"cup.zip": flat_zip(FOLDER | {"cup/quiz.json": TRAIN, "__MACOSX/cup/contest.yaml": b""})},
        {
            "contest.yaml": YAML,
            "data.zip": flat_zip({"test/quiz.json": TEST, "test/train.json": TRAIN}),
        },
    ],
)
def test_only_the_files_that_the_contest_names_join_its_key(stage, files):
    assert "train.json" in create(stage, files)
    assert len(items(stage)) == 2


def test_a_preset_leaves_out_what_is_not_named_after_a_task(stage):
    key = key_files(quiz())["questions.json"]
    more = json.dumps([r | {"id": r["id"] + 100} for r in json.loads(key)]).encode()
    with pytest.raises(ContestError, match="not clear which is the key"):
        create(stage, {"test.json": key, "train.json": more}, preset="power-qa")
    assert "train.json" in create(
        stage, {"questions.json": key, "train.json": more}, preset="power-qa"
    )
    assert len(items(stage)) == 20


def test_a_lone_file_stands_in_for_the_key_unless_it_comes_in_a_folder(stage):
    with pytest.raises(ContestError, match=r"data/quiz\.json: This file is missing"):
        create(stage, {"c.zip": flat_zip({"contest.yaml": YAML, "data/train.json": TRAIN})})
    assert "答案.txt: It was read as quiz.json" in create(
        stage, {"contest.yaml": YAML, "答案.txt": TEST}
    )


def test_a_key_without_types_is_read_under_its_tasks_name(stage):
    key = "id,question,A,B,answer\n0,导体是,铜,木,A\n1,绝缘体是,铜,木,B\n".encode()
    with pytest.raises(ContestError, match=r"no column `type`.* name it single\.csv"):
        create(stage, {"key.csv": key}, preset="power-qa")
    create(stage, {"single.csv": key}, preset="power-qa")
    assert [item.task for item in items(stage)] == ["single"] * 2


def test_replacing_takes_the_same_files_and_names_the_rest(stage):
    create(stage, FILES)
    asking = stage.site, stage.organiser, "c"
    files = {"quiz.json": TEST.replace(b'"a"', b'"z"'), "train.json": TRAIN}
    (left,) = replacing.replace_key(*asking, files).findings
    assert "train.json" in left.message and [item.answer for item in items(stage)] == ["z", "z"]
    with pytest.raises(ContestError, match="None of these files"):
        replacing.replace_key(*asking, {"dev.json": TRAIN, "train.json": TRAIN})
    told = replacing.replace_key(*asking, {"cup.zip": flat_zip(FOLDER)}).findings
    assert [found.code for found in told] == ["settings-stay", "left-out"]
    assert [item.answer for item in items(stage)] == ["a", "a"]


def test_a_mapped_key_and_its_scorer_are_replaced_under_their_own_names(stage, post):
    stage.rebuild(allows_scorers=True)
    key = {"test.jsonl": as_lines(couplets())}
    settings = with_scorer(post("/drafts/settings", key)["yaml"])
    post("/contests", key | {"scorer.py": SCORER}, status=201, id="c", settings=settings)
    files = {
        "test.jsonl": as_lines(couplets()[:5]),
        "scorer.py": SCORER + b"\n",
        "train.jsonl": TRAIN,
    }
    reply = post("/contests/c/key", files)
    assert [found["code"] for found in reply["findings"]] == ["left-out"]
    assert len(items(stage)) == 5
    assert stage.site.store.contest(reply["version_in_force"]).attachments["scorer.py"] != SCORER
