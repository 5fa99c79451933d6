"""Every kind and metric, from an upload to the board, the explorer, the rules and the playground.

One of each exists only in the tests, which shows that nothing else has to know of a new one.
"""

import json

import pytest

from evaluators.contest.fixing import Fix, with_fixes
from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.fields import fields_of
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from evaluators.metrics.rouge import RougeL
from evaluators.uploads.upload import read_upload
from leaderboard.service.awards.placings import placed_teams
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.boards.charts import timeline
from leaderboard.service.contests import editing, proposals
from leaderboard.service.playground.settings import PlaygroundSettings
from leaderboard.service.playground.state import Playground
from tests.support.every_kind import COVERING_PAIRS, NEED_FILES, POOLS, task_of
from tests.support.playground import saying
from tests.support.scripted_server import ScriptedServer
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN
from tests.support.tiny_contests import as_json, scores_of
from tests.support.years import Year, YearsOff

YEARS = [({"answer": year}, year) for year in (1919, 1949, 1978)]
NUMBERS = POOLS["number"]
MAE = task_of("number", "mae")
ITEMS = 30
# How many items each team answers rightly.
TEAMS = {"Half": ITEMS // 2, "None": 0, "All": ITEMS}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(KINDS, "year", Year)
    monkeypatch.setitem(METRICS, "years_off", YearsOff)


@pytest.fixture
def page(stage, built_pages):
    built_pages.stage = stage
    return lambda name, **more: built_pages.call(name, contest="c", token=ORGANISER_TOKEN, **more)


@pytest.fixture
def model(stage):
    with ScriptedServer() as server:
        settings = PlaygroundSettings(models=[server.spec(retries=0)], model_metrics=True)
        stage.rebuild(playground=Playground(settings, ()))
        yield server
        stage.site.playground.close()


def contest_of(tasks, pools, **settings):
    files = {
        f"{name}.json": as_json([{"id": n, "text": "题"} | pool[n % 3][0] for n in range(ITEMS)])
        for name, pool in pools.items()
    }
    return contest_from("c", spec_from({"tasks": tasks, "answers": "public"} | settings), files)


def upload(pool, right):
    rows = ({"id": n, "answer": pool[(n + (n >= right)) % 3][1]} for n in range(ITEMS))
    return "\n".join(map(json.dumps, rows)).encode()


def entered(stage, contest, pool):
    stage.open(contest)
    for name, right in TEAMS.items():
        team = stage.team("c", name)
        # A worse one follows, which must not count.
        for count in dict.fromkeys((right, 0)):
            stage.submit("c", team, upload(pool, count), "T.json")
    stage.score()
    return eventually(lambda: (shown := board(stage)).intervals_ready and shown)


def board(stage, **query):
    return board_page(stage.site, stage.organiser, "c", "A", BoardQuery(**query))


def test_every_kind_and_metric_is_taken_down_the_path():
    kinds, metrics = zip(*(pair.values for pair in COVERING_PAIRS), strict=True)
    assert ({*kinds, "year"}, {*metrics, *NEED_FILES, "years_off"}) == (set(KINDS), set(METRICS))


@pytest.mark.parametrize(("kind", "metric"), [*COVERING_PAIRS, ("year", "years_off")])
def test_the_whole_path(stage, page, model, kind, metric):
    pool = POOLS.get(kind, YEARS)
    contest = contest_of({"T": task_of(kind, metric)}, {"T": pool})
    task = contest.tasks["T"]
    shown = entered(stage, contest, pool)

    best, _, worst = shown.rows
    in_order = ["All", "Half", "None"]
    assert [row.team for row in shown.rows] == in_order
    assert all(row.interval[0] <= row.score <= row.interval[1] for row in shown.rows)
    assert best.rank_range == (1, 1) and worst.rank_range[1] == 3
    for column in ("T", f"T.{metric}"):
        assert [row.team for row in board(stage, sort=column).rows] == in_order
    assert [r.team for r in timeline(stage.site, stage.organiser, "c").best] == ["Half", "All"]
    with stage.site.read_transaction("c") as (session, live):
        placed = placed_teams(stage.site, session, live)
    assert [(p.standing.team.name, p.score) for p in placed] == [
        (row.team, row.score) for row in shown.rows
    ]

    pair = {"a": worst.submission, "b": best.submission}
    assert "All is ahead of None" in page("compare.show", params=pair).text
    assert page("charts.show").ok

    def explained(row):
        query = {"submission": row.submission, "limit": 1}
        found = stage.http.get("/api/v1/contests/c/items", params=query, headers=stage.bearer())
        return found.json()["items"][0]["answers"][0]["readings"]["corrected"]

    right, wrong = explained(best), explained(worst)
    assert right["outcome"] == "right" and wrong["outcome"] in ("wrong", "partial")
    assert right["mark"] > wrong["mark"] and right["reason"] != wrong["reason"]
    items = page("items.show", params={"submission": worst.submission}).text
    assert all(line in items for line in wrong["reason"].splitlines())

    for language in ("en", "zh"):
        rules = page("rules.show", lang=language).text
        for words in (task.kind.label, task.metrics[0].label, task.metrics[0].described()):
            assert words.render(language) in rules

    model.script = saying(f"答案：{task.kind.written(task.items[0])}")
    assert right["reason"] in page("playground.run").text
    assert page("playground.show", params={"own": "1"}).ok


def test_an_error_keeps_its_unit_and_is_explained_as_a_number(stage, page):
    shown = entered(stage, contest_of({"T": MAE}, {"T": NUMBERS}), NUMBERS)
    assert [row.score for row in shown.rows] == pytest.approx([0, 5.5, 11])
    items = page("items.show", params={"submission": shown.rows[-1].submission}).text
    assert "Mean absolute error is 7 on this item; lower is better." in items
    assert "lower is better" in page("boards.show").text
    assert "the lowest total ranks first" in page("rules.show").text


def test_json_answers_are_stored_as_they_are_and_survive_a_change_of_kind(stage):
    stage.open(contest_of({"T": MAE}, {"T": NUMBERS}))
    given = [10, {"n": [1, None]}, [], 0, False, "十"]
    rows = [{"id": n, "answer": answer} for n, answer in enumerate(given)]
    stage.submit("c", stage.team("c", "甲"), as_json(rows), "T.json")
    stage.score()
    with stage.site.read_transaction("c") as (session, live):
        [(_, standing)] = stage.site.standings.current(session, live).ranking("A", "corrected")
    stored = stage.site.store.answers(standing.answers_digest).of("T")
    assert json.dumps(list(stored.values())) == json.dumps(given)

    asking = stage.site, stage.organiser, "c"
    editing.change_settings(*asking, {"tasks": {"T": {"kind": "text", "metrics": ["rouge_l"]}}})
    proposals.apply(*asking)
    stage.score()
    assert 0 < board(stage).rows[0].tasks["T"].metrics["rouge_l"] < 1


def test_skipping_a_task_is_no_way_to_a_low_error():
    contest = contest_of({"T": MAE, "U": MAE}, {"T": NUMBERS, "U": NUMBERS})
    right = {str(n): NUMBERS[n % 3][1] for n in range(ITEMS)}
    assert scores_of(contest, {"T": right})["corrected"].total == pytest.approx(20 / 2)


def test_an_error_subtracts_where_other_metrics_are_better_higher():
    tasks = {"T": MAE, "U": {"kind": "text", "metrics": ["em"]}}
    contest = contest_of(tasks, {"T": NUMBERS, "U": POOLS["text"]})
    answers = {name: {i.id: i.answer for i in task.items} for name, task in contest.tasks.items()}
    answers["T"]["0"] += 15
    scores = scores_of(contest, answers)["corrected"]
    assert (scores.tasks["T"].metrics, scores.total) == (
        {"mae": 0.5},
        pytest.approx((100 - 0.5) / 2),
    )


def test_numbers_are_numbers_however_they_are_written():
    contest = contest_of({"T": MAE}, {"T": NUMBERS})
    rows = b'[{"id": 0, "answer": 2.50}, {"id": 1, "answer": {"a": [1e3, "2.50"]}}]'
    answers = read_upload(contest, rows, "T.json").answers["T"]
    assert json.dumps(answers) == '{"0": 2.5, "1": {"a": [1000.0, "2.50"]}}'
    fixed = with_fixes(contest, [Fix(id=0, answer=5), Fix(id=1, answer="6.50")])
    assert [item.answer for item in fixed.tasks["T"].items[:2]] == [5, 6.5]


def test_the_playground_shows_an_error_as_it_is_and_needs_no_reference(stage, page, model):
    stage.open(contest_of({"T": MAE}, {"T": NUMBERS}))
    model.script = saying("I think 15.")
    shown = page("playground.run").text
    assert "Score 5.00" in shown and "/ 100" not in shown and "Wrong" in shown
    assert page("playground.run", params={"own": "1"}, args={"text:c:T": "How many?"}).ok


def test_an_option_cannot_be_declared_in_two_ways():
    class Other(YearsOff):
        rouge: str = "recall"

    assert list(fields_of(RougeL, RougeL).model_fields) == ["rouge", "tokens"]
    with pytest.raises(TypeError, match="rouge"):
        fields_of(RougeL, Other)
