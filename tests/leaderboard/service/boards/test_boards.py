import csv
import io

import pytest
from openpyxl import load_workbook

from leaderboard.jobs import statistics_work
from leaderboard.service.access import VISITOR
from leaderboard.service.boards import charts
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.boards.exports import export_board
from leaderboard.service.contests import closing
from leaderboard.service.errors import Forbidden, Invalid
from tests.support.server import eventually
from tests.support.site import quiz, quiz_upload

FORMULA = '=HYPERLINK("x","y")'


@pytest.fixture
def page(stage):
    stage.open(quiz())
    field = [
        ("Alpha", "云南", (4, 9)),
        ("Beta", "湖北", (10, 5)),
        (FORMULA, "云南", (4, 1)),
        ("Delta", None, (0, 7)),
    ]
    for name, province, right in field:
        team = stage.team("quiz", name, province=province)
        stage.submit("quiz", team, quiz_upload(*right), model=f"{name}-7B")
    stage.submit("quiz", stage.team("quiz", "Majority", "baseline"), quiz_upload(5))
    stage.score()
    return lambda board="A", **query: board_page(
        stage.site, VISITOR, "quiz", board, BoardQuery(**query)
    )


def places(page):
    return [(row.rank, row.team) for row in page.rows]


def test_baselines_stand_apart_and_ties_share_a_rank(page):
    assert places(page()) == [(1, "Beta"), (2, "Alpha"), (2, FORMULA), (4, "Delta")]
    assert [(row.rank, row.team, row.score) for row in page().baselines] == [(None, "Majority", 50)]


def test_searching_filtering_and_sorting_keep_each_rank(page):
    assert places(page(search="ＤＥＬ")) == [(4, "Delta")]
    assert places(page(search="beta-7b")) == [(1, "Beta")]
    assert places(page(province=page().rows[1].province)) == [(2, "Alpha"), (2, FORMULA)]
    assert places(page(sort="team"))[1:] == [(2, "Alpha"), (1, "Beta"), (4, "Delta")]
    assert places(page(sort="single.credit", order="asc"))[0] == (4, "Delta")
    with pytest.raises(Invalid, match="single"):
        page(sort="single.mcc")


def test_a_board_whose_intervals_fail_rests_and_holds_up_no_other(stage, page, monkeypatch):
    monkeypatch.setattr("leaderboard.jobs.intervals._AFTER_FAILURE_SECONDS", 3600)
    bootstrap, failures = statistics_work.Bootstrap, []

    def failing_on_a(contest, board, *rest, **options):
        if board == "A":
            failures.append(board)
            raise ValueError
        return bootstrap(contest, board, *rest, **options)

    monkeypatch.setattr(statistics_work, "Bootstrap", failing_on_a)
    closing.publish(stage.site, stage.organiser, "quiz")
    page("A")
    eventually(lambda: page("B").intervals_ready)
    assert not page("A").intervals_ready
    assert len(failures) == 1


@pytest.mark.parametrize("ranked_at_once", [50, 0], ids=["small", "large"])
def test_intervals_arrive_in_the_background_and_follow_the_board(
    stage, page, monkeypatch, ranked_at_once
):
    monkeypatch.setattr("leaderboard.jobs.intervals._RANKED_AT_ONCE", ranked_at_once)

    def ready():
        return eventually(lambda: (shown := page()).intervals_ready and shown)

    first = ready()
    assert all(row.interval[0] <= row.score <= row.interval[1] for row in first.rows)
    assert (first.rows[0].interval, first.rows[0].rank_range) == ((100, 100), (1, 1))
    assert first.baselines[0].interval[0] < 50 < first.baselines[0].interval[1]

    stage.submit("quiz", stage.team("quiz", "Epsilon"), quiz_upload(10))
    stage.score()
    assert ready().rows[0].rank_range == (1, 2)


def test_downloads_hold_names_as_text(stage, page):
    saved = export_board(stage.site, VISITOR, "quiz", "A", "csv", "zh").content
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [row[1] for row in rows] == ["队伍", "Beta", "Alpha", f"'{FORMULA}", "Delta", "Majority"]
    saved = export_board(stage.site, VISITOR, "quiz", "A", "xlsx", "en").content
    sheet = load_workbook(io.BytesIO(saved)).active
    assert (sheet["B4"].value, sheet["B4"].data_type, sheet["G4"].value) == (FORMULA, "s", 40)
    with pytest.raises(Forbidden):
        export_board(stage.site, VISITOR, "quiz", "B", "csv", "en")


def test_the_timeline_holds_each_new_best(stage, page):
    shown = charts.timeline(stage.site, VISITOR, "quiz", ["delta"])
    assert [(record.team, record.score) for record in shown.best] == [("Alpha", 40), ("Beta", 100)]
    assert [record.score for record in shown.teams["Delta"]] == [0]


def test_rank_moves_open_with_board_b(stage, page):
    with pytest.raises(Forbidden):
        charts.rank_moves(stage.site, VISITOR, "quiz")
    closing.publish(stage.site, stage.organiser, "quiz")
    moves = charts.rank_moves(stage.site, VISITOR, "quiz").rows
    assert [(m.team, m.rank_a, m.rank_b) for m in moves[:2]] == [("Alpha", 2, 1), ("Delta", 4, 2)]
    assert page("B").final
