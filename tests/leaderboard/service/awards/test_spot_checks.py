"""A reproduction is compared on the items that it covers."""

import json

import pytest
from sklearn.metrics import f1_score, matthews_corrcoef

from evaluators.solving.packing import pack_answers
from leaderboard.service.awards import reviews
from leaderboard.service.submissions.submitting import Sent
from tests.support import own_scorer
from tests.support.marked_contest import OWLS, json_lines, stories, story_upload
from tests.support.pages import Pages
from tests.support.records import record_of
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.tiny_contests import as_json, contest_of
from tests.support.weighted_contest import weighted_contest, weighted_upload


@pytest.fixture
def entered(stage):
    """Opens a contest with one entry, and returns a function that reproduces it."""

    def enter(contest, upload, name="team_result", **fields):
        stage.submit(stage.open(contest), stage.team(contest.id, "Owls"), upload, name, **fields)
        stage.score()
        asking = (stage.site, stage.organiser, contest.id, "Owls")

        def reproduce(content, **sent):
            queued = reviews.upload_reproduction(*asking, Sent(name, content, **sent))
            assert queued.review.reproduction.within_tolerance is None
            stage.score()
            detail = reviews.review_detail(*asking)
            return detail.review.reproduction, detail

        return reproduce

    return enter


def rows(answers):
    return json_lines(*({"id": key, "answer": answer} for key, answer in answers.items()))


def page(stage, contest):
    params = {"section": "reproduction", "team": "Owls"}
    return (
        Pages(stage)
        .call("organiser.show", contest=contest, token=ORGANISER_TOKEN, params=params)
        .text
    )


def test_an_identical_fifth_differs_by_nothing_and_the_tolerance_is_a_setting(stage, entered):
    upload = quiz_upload(45, 45, questions=100)
    reproduce = entered(quiz(questions=100), upload)
    fifth = upload.splitlines()[80:]
    rerun, detail = reproduce(b"\n".join(fifth))
    assert (rerun.difference, detail.agreement, rerun.within_tolerance) == (0, 1, True)
    assert (rerun.covered, rerun.items, rerun.entered_score, detail.review.score) == (
        10,
        50,
        50,
        90,
    )

    # An empty answer that nothing forced the organiser to write is the model's own.
    rerun, detail = reproduce(b"\n".join([*fifth[2:], b'{"ID": 81, "answer": ""}']))
    assert (rerun.difference, detail.agreement) == pytest.approx((-10, 0.9))
    assert "record-blanks-compared" in [found.code for found in rerun.findings]
    assert rerun.within_tolerance is False and "Beyond tolerance" in page(stage, "quiz")
    changes = {"changes": {"reproduction": {"tolerance": 10}}}
    stage.http.post("/api/v1/contests/quiz/settings", json=changes, headers=stage.bearer())
    [row] = reviews.shortlist(stage.site, stage.organiser, "quiz").rows
    assert (row.reproduction.within_tolerance, row.handover.verdict) == (True, None)

    rerun, detail = reproduce(b"\n".join(fifth[::2]))  # All are on A.
    assert (rerun.covered, rerun.difference, rerun.within_tolerance) == (0, None, None)
    assert detail.agreement is None and "covers none of the final board's 50" in page(stage, "quiz")


def test_f1_and_mcc_are_those_of_the_covered_items(entered):
    key, entry, again = "abcabcabcabc", "abcbbcaacabb", "accbbaab"
    records = [
        {"id": n, "text": f"t{n}", "choices": list("abc"), "answer": a} for n, a in enumerate(key)
    ]
    task = {"kind": "label", "metrics": ["macro_f1", "mcc"]}
    settings = {"tasks": {"t": task}, "upload": {"format": "jsonl"}, "profile": "corrected"}
    reproduce = entered(contest_of(settings, {"t.json": records}), rows(dict(enumerate(entry))))
    rerun, _ = reproduce(rows(dict(enumerate(again))))

    def expected(said):
        pair = list(key[:8]), list(said[:8])
        return 50 * (f1_score(*pair, average="macro") + matthews_corrcoef(*pair))

    assert (rerun.entered_score, rerun.score) == pytest.approx((expected(entry), expected(again)))


def test_a_total_of_points_is_out_of_the_covered_points(entered):
    task = {"kind": "text", "metrics": ["em"]}
    settings = {"tasks": {"small": task, "big": task | {"points": 5}}, "total": "points"}
    files = {
        f"{name}.json": [{"id": f"{name}{n}", "text": f"t{n}", "answer": "yes"} for n in range(4)]
        for name in ("small", "big")
    }
    contest = contest_of(settings | {"upload": {"format": "jsonl"}}, files)
    reproduce = entered(contest, rows({r["id"]: "yes" for f in files.values() for r in f}))
    rerun, _ = reproduce(rows({"small0": "yes", "small1": "yes", "small2": "yes", "big0": "no"}))
    assert (rerun.entered_score, rerun.score) == pytest.approx((100, 100 * 3 / 8))


def test_groups_and_weights_hold_among_the_covered_tasks(entered):
    reproduce = entered(weighted_contest(), weighted_upload("pick", "word"), "answers.json")
    # Item 0 is a decoy, and 1 is on A.
    sample = {"pick": {0: "B", 1: "B", 2: "A"}, "more": {2: "yes"}, "trial": {2: "no"}}
    rerun, detail = reproduce(as_json(sample))
    assert (rerun.entered_score, rerun.score) == pytest.approx((80, 100))
    assert detail.agreement_by_task == {"pick": 1, "more": 0, "trial": 1}
    assert (rerun.covered, rerun.items) == (3, 8)


@pytest.mark.parametrize("rules", [{"missing": "refuse"}, {"format": "text", "join": "line"}])
def test_rules_that_want_every_row_do_not_widen_the_check(entered, rules):
    records = [{"id": n, "text": f"t{n}", "answer": "yes"} for n in range(10)]
    settings = {"tasks": {"t": {"kind": "text", "metrics": ["em"]}}}
    contest = contest_of(settings | {"upload": {"format": "jsonl"} | rules}, {"t.json": records})
    whole = pack_answers(contest, {"t": dict.fromkeys(map(str, range(10)), "yes")}, "Owls")
    reproduce = entered(contest, whole.data, whole.name, model="Qwen3-8B")
    filled = pack_answers(contest, {"t": {"0": "yes", "3": ""}}, "Owls").data
    rerun, _ = reproduce(filled)
    assert (rerun.covered, rerun.difference, rerun.findings[0].code) == (1, 0, "record-blanks")

    record = json.loads(record_of(filled))
    [item] = (task := record["tasks"].pop("single"))["items"]
    record["tasks"]["t"] = task | {"items": [item, item | {"id": 3}]}
    rerun, _ = reproduce(filled, record=as_json(record))
    assert (rerun.covered, rerun.difference) == (2, -50)
    assert [found.code for found in rerun.findings] == ["record-rerun-contradicts"]
    if "missing" in rules:
        assert reproduce(rows({0: "yes", 3: ""}))[0].covered == 2


BY_BOARD = """
def score_board(records, answers):
    return {"hit": sum(r["Gold"] == a for r, a in zip(records, answers)) / len(records)}
"""
COMBINED = """
def score_item(record, answer):
    return [answer == record["Gold"]]

def combine(sums, count):
    return {"hit": (sums[0] / count) ** 2}
"""
HALF = rows({1: f"{own_scorer.SECRET}-1", 3: "wrong"})


def test_a_scorer_by_item_scores_a_part(entered):
    rerun, _ = entered(own_scorer.scored_by(COMBINED), own_scorer.upload({1, 3}))(HALF)
    assert (rerun.entered_score, rerun.score) == (100, 25)


def test_a_scorer_by_board_cannot_and_that_is_said(stage, entered):
    reproduce = entered(own_scorer.scored_by(BY_BOARD), own_scorer.upload({1, 3}))
    rerun, detail = reproduce(HALF)
    assert (rerun.difference, rerun.within_tolerance, rerun.unscored_tasks) == (
        None,
        None,
        ["words"],
    )
    assert detail.agreement == 0.5 and "cannot score a part" in page(stage, "own")
    rerun, _ = reproduce(own_scorer.upload({1}))
    assert (rerun.difference, rerun.unscored_tasks) == (-25, [])


def test_answers_that_wait_for_marks_are_not_within_the_tolerance(entered):
    rerun, _ = entered(stories(), story_upload(OWLS))(rows({3: "别的"}))
    assert (rerun.covered, rerun.unmarked, rerun.within_tolerance) == (1, True, None)


def test_the_empty_lists_that_fill_a_sample_are_not_compared(entered):
    records = [{"id": n, "text": f"t{n}", "answer": ["a"]} for n in range(10)]
    settings = {"tasks": {"t": {"kind": "set", "metrics": ["f1"]}}}
    upload = {"upload": {"format": "jsonl", "missing": "refuse"}}
    contest = contest_of(settings | upload, {"t.json": records})
    reproduce = entered(contest, rows({n: ["a"] for n in range(10)}))
    rerun, detail = reproduce(pack_answers(contest, {"t": {"0": ["a"], "3": ["a"]}}, "Owls").data)
    assert (rerun.covered, rerun.difference, detail.agreement) == (2, 0, 1)
