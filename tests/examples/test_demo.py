import random

import pytest

from evaluators.metrics.neural.scorer import ModelScorer
from examples.cast import FINISHED, IN_PHASES, OPEN, demo_contests
from examples.demo import demo_samples, start_demo
from examples.item_cache import demo_pairs, shipped_entries
from leaderboard.service.access import VISITOR, viewer_of
from leaderboard.service.boards import charts
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.contests.contests import list_contests
from leaderboard.service.submissions import samples
from leaderboard.service.submissions.history import describe_submission


def test_the_demo_has_enough_items_and_never_expires():
    zhengming, power, _ = demo_contests()
    assert [len(task.items) >= 30 for task in zhengming.tasks.values()] == [True] * 7
    assert len(power.tasks) == 3
    assert len(list(power.items())) >= 80
    for contest in (zhengming, power):
        assert contest.spec.deadline is None
        assert {item.split for _, item in contest.items()} == {"A", "B", "practice"}


def test_the_boards_fill_through_real_scoring_and_a_second_start_adds_nothing(stage, caplog):
    caplog.set_level("INFO", "leaderboard")
    finishing = start_demo(stage.site)
    stage.score()
    finishing.join(60)
    # The owner's token is printed at the same time.
    assert [r.message for r in caplog.records if r.name.startswith("leaderboard")] == []
    phases = {contest.id: contest.phase for contest in list_contests(stage.site, VISITOR).contests}
    assert phases == dict.fromkeys(OPEN, "open") | {FINISHED: "released", IN_PHASES: "closed"}
    for phase in (IN_PHASES, f"{IN_PHASES}.b"):
        boards = [board_page(stage.site, VISITOR, f"{phase}@{t}", "A") for t in ("closed", "open")]
        assert [len(page.rows) for page in boards] == [5, 4]
    offered = stage.http.get(f"/api/v1/contests/{IN_PHASES}/files").json()["files"]
    assert {file["name"]: file["public"] for file in offered} == {
        "sample-upload.jsonl": True,
        "train.jsonl": False,
    }
    for contest, board in (*((name, "A") for name in OPEN), (FINISHED, "B")):
        page = board_page(stage.site, VISITOR, contest, board)
        assert [row.kind for row in page.rows] == ["simulated"] * 9
        assert len(page.baselines) == 3
        assert page.rows[0].score > page.baselines[0].score

    corrected, official = (
        board_page(stage.site, VISITOR, "zhengming", "A", BoardQuery(profile=profile)).rows
        for profile in ("corrected", "official")
    )
    assert {row.submission for row in corrected} == {row.submission for row in official}
    assert [row.team for row in corrected] != [row.team for row in official]
    [published] = charts.references(stage.site, VISITOR, "zhengming", "official").rows
    assert published.total == pytest.approx(-1.5, abs=0.05)

    start_demo(stage.site).join(60)
    stage.rebuild(samples=demo_samples())
    assert stage.due() == []

    strong = samples.sample_upload(stage.site, VISITOR, "zhengming", "strong")
    tried = samples.try_sample(stage.site, VISITOR, "zhengming", strong)
    receipt = tried.submitted.receipt
    assert receipt.findings == []
    stage.score()
    guest = viewer_of(stage.site, tried.registered.token)
    assert describe_submission(stage.site, guest, "zhengming", receipt.id).score > 50


def test_the_shipped_cache_holds_exactly_the_demos_answers(tmp_path):
    scorer = ModelScorer(tmp_path)
    scorer.import_cached(shipped_entries())
    needed = {}
    for settings, pairs in demo_pairs():
        entries = scorer.export_cached(settings, pairs)
        assert len(entries) == len(pairs), "run `make demo-cache`"
        needed |= entries
    assert needed == shipped_entries()


@pytest.mark.models
def test_a_sample_of_the_shipped_cache_is_what_the_models_give(tmp_path):
    scorer, shipped = ModelScorer(tmp_path), shipped_entries()
    for settings, pairs in demo_pairs():
        sample = random.Random(0).sample(pairs, 3)
        scorer.score(settings, sample)
        computed = scorer.export_cached(settings, sample)
        assert len(computed) == 3
        assert computed == pytest.approx({key: shipped[key] for key in computed}, abs=1e-4)
