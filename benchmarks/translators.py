"""A ClaTrans task and made-up answers to it, for the benchmarks of estimates."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.scoring_inputs import at_official_size
from evaluators import load_contest
from evaluators.contest.contest import Contest
from evaluators.contest.settings import with_changes
from evaluators.items import Item

Pair = tuple[str, str]

DEMO = Path(__file__).resolve().parent.parent / "examples" / "contests" / "zhengming"


def translation(pair: Pair) -> str:
    """As long as a real one: the reference, with a third of its characters from the source."""
    reference, source = pair
    chance = random.Random(reference)
    return "".join(chance.choice(source) if chance.random() < 1 / 3 else c for c in reference)


def answers_by_kind(pairs: list[Pair]) -> dict[str, list[Pair]]:
    """Each reference with a translation, its untranslated source, a refusal and no answer."""
    return {
        "translated": [(pair[0], translation(pair)) for pair in pairs],
        "copied": pairs,
        "refused": [(reference, "抱歉，我无法翻译这句话。") for reference, _ in pairs],
        "blank": [(reference, "") for reference, _ in pairs],
    }


def zhengming_with(references: Sequence[str]) -> Contest:
    """The demo's six quick tasks at official size, and a ClaTrans of these references."""
    demo = load_contest(DEMO)
    items = (
        Item(f"ClaTrans{n}", f"ClaTrans{n}", n, f"第{n}句", answer=reference)
        for n, reference in enumerate(references)
    )
    prose = replace(demo.tasks["ClaTrans"], items=tuple(items))
    spec = with_changes(demo.spec, {"boards": 1, "daily_limit": None})
    return Contest(demo.id, spec, {**at_official_size(demo).tasks, "ClaTrans": prose})
