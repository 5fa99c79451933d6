from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboard.rules.ranks import ranked
from leaderboard.rules.selection import BoardEntry, counted, finalists, undecided

START = datetime(2027, 1, 1, tzinfo=UTC)


def entries(*totals):
    """In order of arrival: (A, B), or None for an unscored one."""
    return [
        BoardEntry(
            number, START + timedelta(hours=number), pair and dict(zip("AB", pair, strict=True))
        )
        for number, pair in enumerate(totals)
    ]


@pytest.mark.parametrize(
    ("totals", "rule", "on_a", "on_b"),
    [
        ([(50, 10), (70, 20), (60, 30)], "best", 1, 2),
        ([(50, 99), (70, 40), (60, 30)], "best", 1, 1),
        ([(70, 10), (70, 90), (60, 5)], "best", 0, 0),
        ([(70, 10), (70.00001, 90), (60, 5)], "best", 0, 0),
        ([(70, 30), (60, 30)], "best", 0, 0),
        ([(50, 10), (70, 90), (60, 30)], "last", 2, 2),
        ([(50, 10), None], "last", 0, 0),
    ],
)
def test_which_submission_counts(totals, rule, on_a, on_b):
    made = entries(*totals)
    for order in (made, made[::-1]):
        assert [counted(order, rule, board).number for board in "AB"] == [on_a, on_b]


def test_nothing_counts_until_it_is_scored():
    assert counted(entries(None), "best", "B") is None


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=6))
def test_the_finalists_say_nothing_about_b(totals):
    blind = entries(*((a, 0) for a, _ in totals))
    chosen = [entry.number for entry in finalists(entries(*totals), "best")]
    assert chosen == [entry.number for entry in finalists(blind, "best")]


def test_an_unscored_submission_is_decided_only_by_a_later_last_one():
    made = entries(None, (50, 50), None)
    assert [entry.number for entry in undecided(made, "last")] == [2]
    assert [entry.number for entry in undecided(made, "best")] == [0, 2]


def test_equal_totals_share_a_rank_and_the_earlier_is_first():
    rows = [("late", 80.00001, 9), ("top", 90, 5), ("early", 80, 1), ("last", 79.9999, 0)]
    ranking = ranked(rows, total=lambda row: row[1], arrival=lambda row: row[2])
    assert [(rank, row[0]) for rank, row in ranking] == [
        (1, "top"),
        (2, "early"),
        (2, "late"),
        (4, "last"),
    ]
