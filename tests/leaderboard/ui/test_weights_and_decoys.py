"""A mapped contest with groups, weights and decoys, on every page and in the API."""

import csv
import io

import pytest

from evaluators.contest.folder import write_contest
from leaderboard.service.boards.charts import references
from leaderboard.service.contests import editing
from leaderboard.service.contests.key_items import KeyQuery, key_items
from leaderboard.service.contests.rulebook import rulebook
from leaderboard.service.submissions.checking import check
from tests.support.commands import jinbang  # noqa: F401
from tests.support.forms import drawn_fields
from tests.support.site import ORGANISER_TOKEN
from tests.support.weighted_contest import weighted_contest, weighted_upload

RIGHT = {"Owls": ("pick",), "Ants": ("word", "more", "trial")}


@pytest.fixture
def ids(stage):
    stage.open(weighted_contest(answers="public"))
    sent = {
        team: stage.submit("weighted", stage.team("weighted", team), weighted_upload(*right)).id
        for team, right in RIGHT.items()
    }
    stage.score()
    return sent


@pytest.fixture
def show(pages):
    def shown(tab, token=None, lang="en", **params):
        state = {"contest": "weighted", "token": token, "lang": lang, "params": params}
        return pages.call(f"{tab}.show", **state)

    return shown


def get(stage, path, headers=None, **query):
    reply = stage.http.get(f"/api/v1/contests/weighted{path}", params=query, headers=headers)
    assert reply.status_code == 200, reply.text
    return reply


def test_groups_are_columns_that_sort_and_what_does_not_rank_says_so(stage, ids, show):
    rows = get(stage, "/boards/A").json()["rows"]
    assert [(row["team"], row["score"], row["groups"]) for row in rows] == [
        ("Owls", pytest.approx(60), {"reading": 75, "core": 75}),
        ("Ants", pytest.approx(40), {"reading": 25, "core": 25}),
    ]
    for query, first in [({"sort": "reading", "order": "asc"}, "Ants"), ({"sort": "core"}, "Owls")]:
        assert get(stage, "/boards/A", **query).json()["rows"][0]["team"] == first
    assert get(stage, "/boards/A", sort="word.near").json()["rows"][0]["team"] == "Ants"

    page = show("boards", open="word").text
    assert "Reading group" in page and "Same word Nearness does not rank" in page
    assert "Trial Exact match does not rank" in page
    assert "阅读 分组" in show("boards", lang="zh").text

    sheet = get(stage, "/boards/A/export.csv").content.decode("utf-8-sig")
    owls = next(csv.DictReader(io.StringIO(sheet)))
    assert float(owls["Reading"]) == 75 and float(owls["Trial (does not rank)"]) == 0
    assert {"word.same", "word.near (does not rank)"} <= set(owls)

    assert "Reading group 75.0000" in show("submit", stage.tokens["Owls"]).text
    compared = show("compare", ORGANISER_TOKEN, a=ids["Owls"], b=ids["Ants"]).text
    assert "Reading group 75.0000 25.0000 +50.00 [+50.00, +50.00] 0.031 3 : 3 3 : 3" in compared
    dots = show("compare", a=ids["Owls"], b=ids["Ants"]).outputs[2].to_dict()
    assert "Reading: <b>+50.00</b> [+50.00, +50.00]" in str(dots)
    by_task, by_group = (show("charts").outputs[place].to_dict() for place in (2, 4))
    assert "Trial (does not<br>rank)" in str(by_task)
    bars = {bar["name"]: list(bar["y"]) for bar in by_group["data"]}
    assert bars == {"Owls": [75, 75], "Ants": [25, 25]}


def test_the_terminal_lists_groups_and_what_does_not_rank(tmp_path, jinbang):  # noqa: F811
    write_contest(weighted_contest(), tmp_path / "weighted")
    (tmp_path / "team.json").write_bytes(weighted_upload("pick"))
    table = jinbang("score", tmp_path / "weighted", tmp_path / "team.json")
    for row in ("reading (Reading) 75.0000 group", "trial (Trial) 0.0000 does not rank"):
        assert row in table


def test_the_rules_say_how_the_total_is_made_and_show_an_upload_that_is_accepted(stage, show):
    asking = stage.site, stage.organiser, stage.open(weighted_contest())
    text = show("rules").text
    assert "Total The weighted mean of Core × 4, More × 1." in text
    assert "Reading The weighted mean of Picking × 3, Wording × 1." in text
    assert "Same word Shown, and not ranked: Nearness" in text and "the last counts" in text
    (example,) = rulebook(*asking).upload_examples.values()
    assert check(*asking, "team.json", example.encode()).valid
    for tab in ("rules", "submit"):
        assert " ".join(example.split()) in show(tab).text and "<team>.json" in show(tab).text


def test_a_card_shows_inputs_by_name_and_every_reference(ids, show):
    assert "story story 1 question which? A cat B dog" in show("items", task="pick").text
    assert "first 1 second References 甲1 乙1" in show("items", task="word", q="乙1").text
    assert '{"turns": [[1, "hello"]]}' in show("items", task="more").text


def test_only_the_organiser_is_shown_a_decoy_and_it_has_no_score(stage, ids, show):
    assert {task["items"] for task in get(stage, "").json()["tasks"]} == {6}
    assert get(stage, "/items", item="0").json()["total"] == 0
    page = get(stage, "/items", stage.bearer(), task="pick", item="0", submission=ids["Owls"])
    (item,) = page.json()["items"]
    assert item["decoy"] and not item["answers"][0]["scored"]
    assert not any(page.json()["outcomes"].values())
    card = show("items", ORGANISER_TOKEN, task="pick", item="0").text
    assert "Picking #0 Decoy" in card and "Empty" not in card
    assert key_items(stage.site, stage.organiser, "weighted", KeyQuery(id="0")).rows[0].decoy


def test_the_settings_form_changes_what_was_touched_and_keeps_all_else(stage, pages, show):
    asking = stage.site, stage.organiser, stage.open(weighted_contest())

    def saved(**changed):
        form = show("organiser", ORGANISER_TOKEN, section="settings").html
        args = drawn_fields(form, "organiser.save_settings") | changed
        return pages.call(
            "organiser.save_settings", contest="weighted", token=ORGANISER_TOKEN, args=args
        )

    expected = editing.current_settings(*asking).settings
    changed = {"groups.core.weight": "2", "tasks.word.metrics.near.weight": "0.5"}
    changed |= {"tasks.trial.weight": "1", "upload.missing": "refuse", "daily_limit": "7"}
    assert saved(**changed).ok
    expected["groups"]["core"]["weight"] = 2
    expected["tasks"]["word"]["metrics"]["near"]["weight"] = 0.5
    expected["tasks"]["trial"]["weight"] = 1
    expected["upload"]["missing"], expected["daily_limit"] = "refuse", 7
    assert editing.current_settings(*asking).settings == expected

    log = show("organiser", ORGANISER_TOKEN, section="audit").text
    assert "Weight: Wording · Nearness · 0 → 0.5" in log and "Weight: Core · 4 → 2" in log
    refused = saved(**{"upload.format": "csv"})
    assert not refused.ok and refused.text.strip().startswith("Layout: ")
    assert editing.current_settings(*asking).settings == expected


def test_a_metric_of_a_plain_list_can_be_given_a_weight(stage, pages, show):
    tasks = {"trial": {"kind": "text", "metrics": ["em", "rouge_l"]}}
    asking = stage.site, stage.organiser, stage.open(weighted_contest(tasks=tasks, groups={}))
    form = show("organiser", ORGANISER_TOKEN, section="settings").html
    args = drawn_fields(form, "organiser.save_settings") | {"tasks.trial.metrics.em.weight": "0"}
    pages.call("organiser.save_settings", contest="weighted", token=ORGANISER_TOKEN, args=args)
    metrics = editing.current_settings(*asking).settings["tasks"]["trial"]["metrics"]
    assert {key: metric["weight"] for key, metric in metrics.items()} == {"em": 0, "rouge_l": 1}


def test_a_published_baseline_has_a_score_for_each_group_whose_tasks_it_covers(stage):
    groups = {"reading": {"of": ["pick", "word"]}, "rest": {"of": ["more"]}}
    baseline = {"name": "Old", "metrics": {"pick": {"credit": 0.8}, "word": {"same": 0.4}}}
    contest = stage.open(weighted_contest(groups=groups, baseline=baseline))
    (reference,) = references(stage.site, stage.organiser, contest).rows
    assert reference.groups == {"reading": pytest.approx(70)}
