from datetime import UTC, datetime

import pytest

from evaluators.fields import Text
from evaluators.scoring.report import TaskScore
from leaderboard.service.boards.charts import Move, Record, Reference, Timeline
from leaderboard.service.contests import closing
from leaderboard.service.contests.task_views import TaskView
from leaderboard.ui.plots import Look
from leaderboard.ui.tabs import chart_figures as figures
from leaderboard.ui.tabs.trend_figures import best_over_time, rank_movement
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

MARKUP = "<a href=x>Owls</a>"
TASKS = [
    TaskView(
        name=name,
        title=Text(en=name, zh=f"任务{name}"),
        kind="text",
        metrics=("em",),
        figures={},
        points=1,
        weight=1,
        ranks=True,
        out_of_100=True,
        by_item=True,
        items=5,
        practice_items=0,
    )
    for name in "abc"
]
PUBLISHED = Reference(
    name="Old", note=None, measured_in="official", total=12.5, tasks={"a": TaskScore(-250, {})}
)
SERIES = [
    figures.Series("Owls", {"a": TaskScore(-50, {}), "b": TaskScore(80, {})}),
    *figures.series_of([], [PUBLISHED]),
]


def test_a_skipped_task_is_zero_and_the_reference_is_labelled():
    team, reference = figures.task_bars(TASKS, SERIES, Look("zh")).data
    assert (team.y, reference.y) == ((-50, 80, 0), (-250, None, None))
    assert reference.name == "Old（公开基线）"
    assert figures.task_bars(TASKS, SERIES, Look(narrow=True)).data[0].x == (-50, 80, 0)


def test_where_lower_is_better_the_lowest_score_has_the_best_colour():
    (cells,) = figures.heat_map(TASKS, SERIES, Look(), direction=-1).data
    worst, _, best = Look().palette.heat
    assert (cells.zmin, cells.zmax) == (-250, 80) and dict(cells.colorscale) == {0: best, 1: worst}


def test_negative_scores_fit_the_radar_and_the_heat_map():
    radar = figures.radar(TASKS, SERIES, Look())
    assert radar.layout.polar.radialaxis.range == (-250, 100)
    assert radar.data[0].r == (-50, 80, 0, -50)
    (cells,) = figures.heat_map(TASKS, SERIES, Look()).data
    assert (cells.zmin, cells.zmax) == (-250, 100)
    assert dict(cells.colorscale)[250 / 350] == Look().palette.heat[0]


def test_the_best_score_is_carried_to_the_last_upload_in_the_contests_zone():
    first, last = (datetime(2027, 3, day, 16, tzinfo=UTC) for day in (1, 4))
    records = [Record(at=first, team="Owls", score=40)]
    timeline = Timeline(profile="official", best=records, teams={}, last_upload_at=last)
    best, reference = best_over_time(timeline, [], [PUBLISHED], "Asia/Shanghai", Look()).data
    assert (best.x, best.y) == (("2027-03-02 00:00:00", "2027-03-05 00:00:00"), (40, 40))
    assert (reference.name, reference.y) == ("Old (published baseline)", (12.5, 12.5))


def test_arrows_run_from_a_to_b():
    ranks = [(3, 1), (2, 2), (1, 3)]
    moves = [Move(team=str(a), rank_a=a, rank_b=b, score_a=0, score_b=0) for a, b in ranks]
    drawn = {trace.name: trace.x[:2] for trace in rank_movement(moves, Look()).data}
    assert drawn == {"Rose": (3, 1), "Held": (2, 2), "Fell": (1, 3)}


@pytest.fixture
def charts(stage, pages):
    stage.open(quiz())
    for right, name in enumerate(["Ants", "Bees", "Cats", MARKUP], 1):
        stage.submit("quiz", stage.team("quiz", name), quiz_upload(right, 9 - right))
    stage.score()

    def draw(**state):
        outputs = pages.call("charts.show", contest="quiz", **state).outputs
        return [output for output in outputs if hasattr(output, "to_plotly_json")]

    return draw


def test_movement_appears_once_published_and_names_stay_text(stage, charts):
    assert len(charts()) == 3 and charts(params={"board": "B"}) == []
    closing.publish(stage.site, stage.organiser, "quiz")
    drawn = [str(figure.to_plotly_json()) for figure in charts(params={"board": "A"})]
    assert len(drawn) == 4
    assert all("&lt;a href=x&gt;Owls" in text and "<a " not in text for text in drawn)


def test_the_organiser_sees_the_movement_early_only_under_board_bs_warning(charts):
    assert len(charts(token=ORGANISER_TOKEN)) == 3
    assert len(charts(token=ORGANISER_TOKEN, params={"board": "B"})) == 4


def test_the_heat_map_gives_ranks_and_the_timeline_its_zone(charts, pages):
    assert charts()[-1].layout.yaxis.ticktext[1:] == ("2. Cats", "3. Bees", "4. Ants")
    assert "最高总分。时区为 UTC+8。" in pages.call("charts.show", lang="zh").text


def test_the_chosen_teams_come_from_the_link_or_are_the_leaders_and_ones_own(stage, charts):
    def names(**state):
        return [bar.name for bar in charts(**state)[0].data]

    assert names(params={"teams": "Ants\ngone", "add": "Cats"}) == ["Ants", "Cats"]
    assert names()[1:] == ["Cats", "Bees"]
    assert names(token=stage.tokens["Ants"])[1:] == ["Cats", "Bees", "Ants"]
