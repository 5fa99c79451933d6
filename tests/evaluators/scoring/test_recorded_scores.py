import json
from pathlib import Path

from tests.support.recorded_scores import recorded_scores

RECORDED = Path(__file__).parents[2] / "fixtures" / "scores-0.1.0.json"
# The corrected profile reads more of what models write. No answer of the demo is affected.
CORRECTED = "1+entities.2+label.2+text.2"


def test_item_scores_and_signatures_are_those_that_the_release_gave():
    """A change that moves one must raise its kind's or its metric's version."""
    released = json.loads(RECORDED.read_text(encoding="utf-8"))
    signatures = released["zhengming"]["signatures"]
    for name in [name for name in signatures if name.endswith("corrected")]:
        signatures[name] = signatures[name].replace("|scorer:1|", f"|scorer:{CORRECTED}|")
    assert recorded_scores() == released
