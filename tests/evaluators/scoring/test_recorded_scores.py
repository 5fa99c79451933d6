import json
from pathlib import Path

from tests.support.recorded_scores import recorded_scores

RECORDED = Path(__file__).parents[2] / "fixtures" / "scores-0.1.0.json"


def test_item_scores_and_signatures_are_those_that_the_release_gave():
    """A change that moves one must raise its kind's or its metric's version."""
    assert recorded_scores() == json.loads(RECORDED.read_text(encoding="utf-8"))
