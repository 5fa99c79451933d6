"""The benchmark's prober, on a contest small enough for the suite."""

from benchmarks.prober import PATIENCE
from benchmarks.probing import measure

SIZES = {"single": 8, "multi": 4, "free": 2}


def test_scores_give_the_key_away_rounded_ones_later_and_hidden_ones_never():
    full, rounded, none = (measure(setting, 0, SIZES) for setting in ("full", "10", "none"))
    assert (full.right, rounded.right, none.right) == (12, 12, 0)
    assert full.uploads < rounded.uploads and none.uploads == PATIENCE
