import pytest

from benchmarks.kills import VICTIMS, calm_and_stormy


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_kills_lose_nothing_and_leave_the_boards_of_a_calm_run(kind, tmp_path, request):
    new = request.getfixturevalue("postgres").new_database if kind != "sqlite" else lambda: None
    outcome = calm_and_stormy(tmp_path, new, kills=4, seed=len(kind))
    assert +outcome.harm == {}
    assert sum(outcome.events[victim] for victim in VICTIMS) == 4
    assert outcome.events["accepted"] == 16
    assert [len(board) for board in outcome.boards] == [8, 8]
