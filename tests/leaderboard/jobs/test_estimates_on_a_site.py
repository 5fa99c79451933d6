import json
import random

import pytest

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.metrics.neural import devices
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from evaluators.solving.flat_zip import flat_zip
from leaderboard.cli import submit as submit_command
from leaderboard.jobs import child, runner
from leaderboard.rules.feedback import Precision
from leaderboard.service.boards.boards import board_page
from leaderboard.service.submissions.history import describe_submission
from tests.support.pages import Pages
from tests.support.server import listening
from tests.support.translation import PAIRS, save_small_bert

pytestmark = pytest.mark.models

CHARACTERS = "".join(answer for _, answer in PAIRS)
ON_A, ON_B = 200, 60


def sentences(seed, count):
    chance = random.Random(seed)
    return ["".join(chance.choices(CHARACTERS, k=chance.randint(4, 12))) for _ in range(count)]


def answers_of(on_a=1, on_b=1):
    texts = sentences(f"A{on_a}", ON_A) + sentences(f"B{on_b}", ON_B)
    given = {str(n): text for n, text in enumerate(texts)}
    return {"words": given | {"0": sentences("A0", 1)[0]}, "prose": given}


def upload_of(answers):
    rows = {t: [{"id": n, "answer": a} for n, a in by_id.items()] for t, by_id in answers.items()}
    return flat_zip({f"{task}.json": json.dumps(own).encode() for task, own in rows.items()})


class InThisProcess:
    """The child's own work, without the seconds that a new process takes to import torch."""

    def carry_out(self, contest, order, on_report):
        return child._measure(contest, order, on_report)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    save_small_bert(folder := tmp_path_factory.mktemp("bert"))
    return folder


@pytest.fixture
def lit(stage, bert, tmp_path, monkeypatch):
    """Opens a contest whose model work takes a slice for every few dozen items."""
    monkeypatch.setenv("JINBANG_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(runner, "MODEL_SLICE_SECONDS", 0)
    monkeypatch.setattr(devices, "batch_tokens", lambda _: 800)
    stage.runner.children = stage.runner.children | {"model": InThisProcess()}

    def opened(contest_id="lit", on_b=0, slow=("prose",), **settings):
        tasks = {"words": {"kind": "text", "metrics": ["em"]}}
        tasks |= {name: {"kind": "text", "metrics": ["bertscore_f1"]} for name in slow}
        spec = spec_from({"tasks": tasks, "bertscore": {"model": str(bert), "layer": 1}} | settings)
        key = [
            {"id": n, "text": f"第{n}句", "answer": answer, "split": "AB"[n >= ON_A]}
            for n, answer in enumerate(answers_of(0, on_b)["prose"].values())
        ]
        contest = contest_from(
            contest_id, spec, {f"{t}.json": json.dumps(key).encode() for t in tasks}
        )
        stage.open(contest)
        return contest

    return opened


def views_by_slice(stage, contest_id, answers, viewer=None):
    team = stage.team(contest_id, f"第{len(stage.tokens)}队")
    receipt, views = stage.submit(contest_id, team, upload_of(answers)), []
    while due := stage.due():
        stage.runner.run(due[0].slice)
        views.append(describe_submission(stage.site, viewer or team, contest_id, receipt.id))
        if views[-1].state != "scored":
            assert views[-1].score is None and views[-1].counts_on == []
            ranked = board_page(stage.site, stage.organiser, contest_id, "A").rows
            assert views[-1].team not in [row.team for row in ranked]
    return views


def by_items(views):
    return {view.estimate.items: view.estimate for view in views if view.estimate}


def test_estimates_narrow_to_the_exact_score_which_alone_ranks(stage, lit, tmp_path, monkeypatch):
    contest = lit()
    quick, first, *_, scored = views = views_by_slice(stage, "lit", answers_of())
    assert (quick.estimate, first.estimate.items, scored.estimate) == (None, 48, None)
    steps = by_items(views)
    assert list(steps) == [48, 160, None]
    widths = [step.total.high - step.total.low for step in steps.values()]
    assert widths[0] > widths[1] > 0.011 > widths[2]
    exact = scored.boards["A"]["corrected"]
    assert exact.tasks["words"].score > 0
    assert steps[None].total.value == round(scored.score, 2)
    assert steps[None].tasks["prose"].value == round(exact.tasks["prose"].score, 2)

    monkeypatch.setenv("JINBANG_CACHE_DIR", str(tmp_path / "another"))
    in_one_go = board_scores(contest, measure_answers(contest, answers_of()), "A")
    assert scored.score == pytest.approx(in_one_go["corrected"].total, abs=1e-5)


def test_it_depends_on_neither_board_b_nor_the_cache(stage, lit):
    lit(), lit("twin", on_b=7)
    fresh = by_items(views_by_slice(stage, "lit", answers_of()))
    # All of A is cached by now, so the steps between the first and the last pass in one slice.
    cached = by_items(views_by_slice(stage, "twin", answers_of(on_b=2)))
    assert cached == {None: fresh[None]}
    lit("rounded", on_b=8, feedback="rounded", feedback_step=0.01)
    [first] = by_items(views_by_slice(stage, "rounded", answers_of(on_b=3))).values()
    assert (first.items, first.total.value) == (48, fresh[48].total.value)


def test_a_repeat_of_cached_answers_is_scored_in_its_first_slice(stage, lit):
    lit()
    views_by_slice(stage, "lit", answers_of())
    assert [view.state for view in views_by_slice(stage, "lit", answers_of())] == [
        "scoring",
        "scored",
    ]


def test_two_slow_tasks_are_both_in_the_first_estimate(stage, lit):
    lit(slow=("prose", "verse"))
    answers = answers_of() | {"verse": answers_of(2, 2)["prose"]}
    first = views_by_slice(stage, "lit", answers)[1].estimate
    assert (first.items, list(first.tasks)) == (48, ["prose", "verse"])


def test_rounded_feedback_gives_one_rounded_total_and_none_gives_nothing(stage, lit):
    lit(feedback="rounded", feedback_step=2), lit("silent", feedback="none")
    views = views_by_slice(stage, "lit", answers_of())
    [only] = by_items(views).values()
    total = only.total
    assert (only.items, only.tasks, total.value % 2) == (48, {}, 0)
    assert (total.low, total.high) == (total.value - 2, total.value + 2)
    assert total.low <= views[-1].score <= total.high
    assert not by_items(views_by_slice(stage, "silent", answers_of(2, 2)))
    assert len(by_items(views_by_slice(stage, "silent", answers_of(3, 3), stage.organiser))) == 3


def test_rounded_bounds_do_not_tell_where_in_its_step_a_total_lies():
    tenths = Precision("rounded", 0.1)
    bounds = {tenths.shown_between(t, t - 0.12, t + 0.11) for t in (70.26, 70.3, 70.34)}
    assert bounds == {(70.1, 70.5)}


@pytest.mark.parametrize("teams", [10, 1])
def test_ten_uploads_all_get_an_estimate_before_any_is_finished(stage, lit, teams):
    lit(selection="best")
    senders = [stage.team("lit", f"第{n}队") for n in range(teams)]
    receipts = []
    for n in range(10):
        receipts.append(
            stage.submit("lit", senders[n % teams], upload_of(answers_of(n + 1, n + 1)))
        )
        stage.clock.advance(minutes=1)
    stage.score(["quick"])
    for _ in range(10):
        stage.runner.run(stage.due()[0].slice)
    shown = [describe_submission(stage.site, stage.organiser, "lit", r.id) for r in receipts]
    assert [(view.state, view.estimate.items) for view in shown] == [("scoring", 48)] * 10


def test_the_page_the_api_and_the_terminal_call_it_an_estimate(
    stage, lit, jinbang, tmp_path, monkeypatch
):
    lit()
    stage.team("lit", "甲队")
    pages, seen = Pages(stage), []
    (file := tmp_path / "result.zip").write_bytes(upload_of(answers_of()))

    class Waiting:
        monotonic = staticmethod(submit_command.time.monotonic)

        def sleep(seconds):
            stage.runner.run(stage.due()[0].slice)
            api = stage.http.get("/api/v1/contests/lit/submissions", headers=stage.bearer("甲队"))
            page = pages.call("submit.show", contest="lit", token=stage.tokens["甲队"])
            seen.append((api.json()["submissions"][0]["estimate"], page.text))

    monkeypatch.setattr(submit_command, "time", Waiting)
    with listening(stage.http.app) as address:
        said = jinbang("submit", "lit", file, "--server", address, "--token", stage.tokens["甲队"])
    found, page = seen[1]
    for figure, name in ((found["total"], "Estimated total"), (found["tasks"]["prose"], "prose")):
        value, low, high = (f"{figure[part]:.2f}" for part in ("value", "low", "high"))
        assert f"{name}: about {value} (95% interval: {low} to {high})" in said
        assert f"≈ {value} 95% interval: {low} to {high}" in page
    assert "Only the exact score will rank" in found["note"] and found["note"] in page
    assert said.count("Estimated total") == 3
    assert seen[-1][0] is None and "≈" not in seen[-1][1]
