"""Model-written records for each task kind, and every pair of a kind and a metric that fits it."""

import pytest

from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from tests.support.tiny_contests import OPTIONS, TYPES


def _answered(*answers):
    return [({"answer": answer}, answer) for answer in answers]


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
    "text": _answered("家里很穷", "孔子说过", "外面下雨"),
    "number": _answered(10, 17, 0.5),
    "set": _answered(["雨"], ["风", "雪"], ["雷", "雾"]),
    "tuples": _answered([["猫", "鱼"]], [["狗", "骨"], ["牛", "草"]], [["鸟", "虫"]]),
    "json": _answered({"年": 1919}, [1, [2]], True),
}
# They give no figure without a file of the organiser's, and have tests of their own.
NEED_FILES = {"marks", "scorer"}
# None of their metrics asks for one right answer.
INEXACT_KINDS = {"entities"}
_KIND_OPTIONS = {"entities": {"entity_types": TYPES}, "tuples": {"parts": ["谁", "吃"]}}
_METRIC_OPTIONS = {"bleu": {"tokenizer": "zh"}, "mae": {"worst_error": 20}}


def task_of(kind, metric):
    """The task's settings, with the options that the pair cannot do without."""
    options = _KIND_OPTIONS.get(kind, {}) | _METRIC_OPTIONS.get(metric, {})
    if "average" in METRICS[metric].model_fields and KINDS[kind].picks_one:
        options["average"] = "macro"
    return {"kind": kind, "metrics": [metric]} | options


def quick_metric_of(kind):
    return next(m for k, m in _FITTING if k == kind and not METRICS[m].needs_model)


def _covering(pairs):
    """For slow tests: each metric once, with its least used kind, and then any kind left over."""
    chosen = {}
    for metric in dict.fromkeys(metric for _, metric in pairs):
        used = list(chosen.values())
        chosen[metric] = min((k for k, m in pairs if m == metric), key=used.count)
    left = {kind: metric for kind, metric in pairs if kind not in chosen.values()}
    return [*((kind, metric) for metric, kind in chosen.items()), *left.items()]


def _marked(pairs):
    return [
        pytest.param(k, m, marks=[pytest.mark.models] * METRICS[m].needs_model) for k, m in pairs
    ]


_FITTING = [
    (kind, name)
    for kind in KINDS
    for name, metric in METRICS.items()
    if issubclass(KINDS[kind], metric.kinds) and name not in NEED_FILES
]
PAIRS = _marked(_FITTING)
COVERING_PAIRS = _marked(
    dict.fromkeys(
        [*_covering(_FITTING), ("single_choice", "credit"), ("multiple_choice", "credit")]
    )
)
