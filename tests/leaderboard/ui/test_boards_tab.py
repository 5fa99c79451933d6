import csv
import io
import json

import pytest

from examples.cast import as_upload, samples_of
from leaderboard.service.contests import closing
from leaderboard.ui.tabs import board_table, boards
from tests.support.pages import Document
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

MARKUP = "=1+1 <img src=x onerror=a()> **b**"


@pytest.fixture
def board(stage, pages):
    """Draws the tab of a quiz on which A and B rank the teams in opposite orders."""
    stage.open(quiz())
    entries = [("Owls", 9, 1, "云南"), (MARKUP, 6, 4, "湖北"), ("Ants", 3, 7, "云南")]
    for name, on_a, on_b, province in entries:
        viewer = stage.team("quiz", name, province=province, institution=f"{name} U")
        stage.submit("quiz", viewer, quiz_upload(on_a, on_b), model=f"{name}-7B")
    stage.submit("quiz", stage.team("quiz", "Oracle", "baseline"), quiz_upload(10, 10))
    stage.score()
    return lambda token=None, lang="en", **params: pages.call(
        "boards.show", contest="quiz", token=token, lang=lang, params=params
    )


def teams(reply):
    return [a["data-team"] for _, a in Document(reply.html).elements if "data-team" in a]


def test_rows_are_ranked_with_baselines_apart_and_names_as_text(board):
    reply = board()
    assert teams(reply) == ["Owls", MARKUP, "Ants", "Oracle"]
    assert "1 Owls Owls-7B · Owls U · Yunnan 90.0000" in reply.text
    assert "not ranked – Oracle 100.0000" in reply.text
    assert MARKUP in reply.text and "img" not in Document(reply.html).tags
    assert "board:A" in reply.text and "2027-03-01 10:00" in reply.text


def test_intervals_arrive_beside_the_rank(board):
    reply = eventually(lambda: (drawn := board()) and "data-every" not in drawn.html and drawn)
    assert "~ 100.0 rank 1" in reply.text


def test_a_baseline_far_below_does_not_set_the_scale_of_the_intervals(stage, board):
    stage.submit("quiz", stage.team("quiz", "Blank", "baseline"), quiz_upload(0, 0))
    stage.score()
    html = eventually(lambda: "data-every" not in (drawn := board(q="Owls").html) and drawn)
    owls, *_, blank = html.split("<tr data-team")[1:]
    assert "--from:0.0%" in owls and "jb-whisker" not in blank and "0.0 ~ 0.0" in blank


def test_a_name_leads_to_its_comparison_with_the_leader(board, pages):
    links = [json.loads(a["data-go"]) for _, a in Document(board().html).elements if "data-go" in a]
    lead, _, _, ants, _ = (pages.call("compare.show", params=link).text for link in links)
    assert f"Owls is ahead of {MARKUP} by 30.0" in lead
    assert "Owls is ahead of Ants by 60.0" in ants and "Difference −60.00" in ants


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"q": "ＯＷＬ"}, ["Owls"]),
        ({"province": "云南"}, ["Owls", "Ants"]),
        ({"institution": "Ants U"}, ["Ants"]),
        ({"sort": "single", "order": "asc"}, ["Ants", MARKUP, "Owls"]),
        ({"q": "nobody"}, []),
        (
            {"sort": "gone", "order": "up", "page": "99", "board": "C", "profile": "x"},
            ["Owls", MARKUP, "Ants"],
        ),
    ],
)
def test_search_filter_and_sort(board, params, expected):
    assert teams(board(**params)) == [*expected, "Oracle"]


def test_paging(board, monkeypatch):
    for module in (boards, board_table):
        monkeypatch.setattr(module, "PAGE_SIZE", 2)
    assert teams(board(page="2")) == teams(board(page="7")) == ["Ants", "Oracle"]
    assert "3–3 of 3" in board(page="2").text


def test_b_is_sealed_until_published(stage, pages, board):
    for token in (None, stage.tokens["Owls"]):
        sealed = board(token, board="B")
        assert teams(sealed) == [] and "Board B is sealed" in sealed.text
        asked = {"params": {"board": "B"}, "args": {"form": "csv"}}
        assert not pages.call("boards.download", contest="quiz", token=token, **asked).downloads
    assert "Only the organiser can see this" in board(ORGANISER_TOKEN, board="B").text
    closing.publish(stage.site, stage.organiser, "quiz")
    assert teams(board()) == ["Ants", MARKUP, "Owls", "Oracle"]


def test_a_download_follows_the_filter_and_holds_no_formula(pages, board):
    asked = {"params": {"province": "湖北"}, "args": {"form": "csv"}, "lang": "zh"}
    (content,) = pages.call("boards.download", contest="quiz", **asked).downloads.values()
    head, row, baseline = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert (row[0], row[1], baseline[1]) == ("2", f"'{MARKUP}", "Oracle")
    assert "总分（官方口径）" in head


def test_an_empty_board_says_what_to_do(stage, pages):
    stage.open(quiz())
    assert "Register and submit" in pages.call("boards.show").text
    closing.close(stage.site, stage.organiser, "quiz")
    assert "The contest is closed" in pages.call("boards.show").text


def test_both_totals_and_a_task_that_opens_into_metrics(stage, pages, demo_contest):
    contest = demo_contest("zhengming")
    answers = {"ACLUE": samples_of(contest)[1].answers["ACLUE"]}
    viewer = stage.team(stage.open(contest), "Owls", "simulated")
    stage.submit(contest.id, viewer, as_upload(contest, answers), "Owlsresult.zip")
    stage.score()
    (row,) = stage.http.get("/api/v1/contests/zhengming/boards/A").json()["rows"]
    shut = pages.call("boards.show").text
    assert all(f"{total:.4f}" in shut for total in row["totals"].values())
    assert "so a score can be negative" in shut
    assert "simulated" in shut and "Macro F1" not in shut
    opened = pages.call("boards.show", params={"open": "ACLUE"}).text
    assert "Macro F1" in opened and f"{row['tasks']['ACLUE']['metrics']['macro_f1']:.4f}" in opened
    other = pages.call("boards.show", params={"profile": "official"}).text
    assert "ranked by the Corrected profile" in other
