import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.simulated_teams import Field
from evaluators.contest.split import with_split
from evaluators.scoring.totals import board_scores
from evaluators.statistics.bootstrap import Bootstrap, Resampled
from evaluators.statistics.comparison import compare
from evaluators.statistics.resamples import DRAWN, item_counts
from evaluators.statistics.standing import Uncertainty, uncertainty, uncertainty_of


def teams(field, *skills):
    return [field.measures(field.answers(skill)) for skill in skills]


def ranks(found):
    return [(one.best_rank, one.worst_rank) for one in found]


@pytest.mark.parametrize("profile", ["official", "corrected"])
def test_the_resampled_total_is_the_boards(zhengming, profile):
    (whole,) = teams(zhengming, 0)
    for submission in (whole, {"ACLUE": whole["ACLUE"]}):
        (total,) = Bootstrap(zhengming.contest, "all", profile).totals([submission])
        expected = board_scores(zhengming.contest, submission, "all")[profile].total
        assert total.value == pytest.approx(expected, abs=1e-7)
        assert total.interval()[0] < expected < total.interval()[1]


def test_the_interval_of_a_share_is_the_textbook_one(power_qa):
    items = power_qa.contest.tasks["single"].items
    half = power_qa.measures({"single": {item.id: item.answer for item in items[:100]}})
    (found,) = uncertainty(power_qa.contest, [half], "all", "official")
    margin = 1.96 * np.sqrt(0.25 / 200) * 40
    assert (found.low, found.high) == pytest.approx((20 - margin, 20 + margin), abs=0.3)


def test_rank_ranges_join_close_teams_and_part_distant_ones(power_qa):
    weak, close, closer, strong = teams(power_qa, -2, 0.5, 0.5, 4)
    found = uncertainty(power_qa.contest, iter([weak, close, strong, closer]), "all", "official")
    assert ranks(found) == [(4, 4), (2, 3), (1, 1), (2, 3)]


def test_boards_with_no_team_one_team_or_twins(power_qa):
    (team,) = teams(power_qa, 0)
    assert uncertainty(power_qa.contest, [], "all", "official") == []
    assert ranks(uncertainty(power_qa.contest, [team], "all", "official")) == [(1, 1)]
    first, twin, absent = uncertainty(power_qa.contest, [team, team, {}], "all", "official")
    assert first == twin
    assert ranks([first]) == [(1, 2)]
    assert absent == Uncertainty(0, 0, 3, 3)


def test_cached_totals_give_the_same_result_whatever_their_batch(zhengming):
    submissions = teams(zhengming, -1, 0, 1) * 7
    bootstrap = Bootstrap(zhengming.contest, "all", "corrected")
    stored = [next(bootstrap.totals([submission])).to_bytes() for submission in submissions]
    DRAWN.clear()
    at_once = uncertainty(zhengming.contest, submissions, "all", "corrected")
    assert uncertainty_of([Resampled.from_bytes(one) for one in stored]) == at_once


def test_tasks_of_one_size_are_resampled_independently():
    assert (item_counts("one", 50, 10, 0) != item_counts("other", 50, 10, 0)).any()


def test_a_task_with_one_item_or_none_on_the_board(power_qa):
    tasks = dict(power_qa.contest.tasks)
    for name, on_a in {"single": 1, "multi": 0, "free": 0}.items():
        items = (replace(i, split="A" if i.row < on_a else "B") for i in tasks[name].items)
        tasks[name] = replace(tasks[name], items=tuple(items))
    contest = replace(power_qa.contest, tasks=tasks)
    assert uncertainty(contest, teams(power_qa, 30), "A", "official") == [
        Uncertainty(100, 100, 1, 1)
    ]


def test_board_a_depends_on_nothing_of_b(zhengming):
    two_boards = zhengming.contest.spec.model_copy(update={"boards": 2})
    contest = with_split(replace(zhengming.contest, spec=two_boards), random.Random(0))
    answers = [zhengming.answers(skill) for skill in (0, 0.3)]

    def on_a(contest):
        field = Field(contest, zhengming.chance)
        a, b = (
            field.measures(
                {n: {i.id: given[n][i.id] for i in t.items} for n, t in contest.tasks.items()}
            )
            for given in answers
        )
        found = uncertainty(contest, [a, b], "A", "corrected")
        return found, compare(contest, a, b, "A", "corrected")

    def with_another_b(task):
        kept = (i for i in task.items if i.split == "A" or i.row % 2)
        other = {"answer": "新", "choices": ("新", "0") if task.spec.kind == "label" else ()}
        return replace(
            task, items=tuple(i if i.split == "A" else replace(i, **other) for i in kept)
        )

    changed = replace(contest, tasks={n: with_another_b(t) for n, t in contest.tasks.items()})
    assert on_a(changed) == on_a(contest)
