"""Model-written records for each task kind, and every pair of a kind and a metric that fits it."""

import pytest

from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from tests.support.tiny_contests import OPTIONS

# Three records with their right answers. Each of those is a wrong answer to the other two.
POOLS = {
    "label": [({"choices": list("ABC"), "answer": label}, label) for label in "ABC"],
    "single_choice": [(OPTIONS | {"answer": letter}, letter) for letter in "ABC"],
    "multiple_choice": [(OPTIONS | {"answer": letters}, letters) for letters in ("A", "BC", "ABD")],
    "entities": [
        ({"text": "我走了", "label": ["B_人物", "O", "O"]}, "我,人物"),
        ({"text": "清晨好", "label": ["B_时间", "I_时间", "O"]}, "清晨,时间"),
        ({"text": "在家里", "label": ["O", "B_地点", "O"]}, "家,地点"),
    ],
    "text": [({"answer": text}, text) for text in ("家里穷", "孔子说", "下雨了")],
}
PAIRS = [
    pytest.param(kind, name, marks=[pytest.mark.models] * metric.needs_model)
    for kind in KINDS
    for name, metric in METRICS.items()
    if issubclass(KINDS[kind], metric.kinds)
]
