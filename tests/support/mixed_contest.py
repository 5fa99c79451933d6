"""A contest of model-written items with a task of each kind, whose B answers can be swapped."""

import json

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from tests.support.tiny_contests import OPTIONS, TYPES, as_json, zipped

SPLITS = ["A", "B"] * 4 + ["practice"]
LABELS = ["消极", "中性", "积极"]
TASKS = {
    "Mood": {"kind": "label", "metrics": ["acc", "macro_f1", "mcc"]},
    "Pick": {"kind": "multiple_choice", "metrics": ["credit"]},
    "Word": {"kind": "text", "metrics": ["em"]},
    "Essay": {"kind": "text", "metrics": ["rouge_l"]},
    "Names": {"kind": "entities", "metrics": ["entity_f1"], "entity_types": TYPES},
}
_SENTENCE = "清晨母亲回到杭州"
_TAGS = (
    ["B_时间", "I_时间", "B_人物", "I_人物", "O", "O", "O", "O"],
    ["O", "O", "O", "O", "O", "O", "B_地点", "I_地点"],
)


def answer_of(task, number, key=0):
    """By one of two keys, which differ on every item. Texts name their item, to be searched for."""
    return {
        "Mood": LABELS[(number + key) % 3],
        "Pick": ("AB", "CD")[(number // 2 + key) % 2],
        "Word": f"{'甲乙'[key]}词{number}号",
        "Essay": f"{('先断电再验电', '挂牌并且接地')[key]}第{number}条",
        "Names": ("清晨,时间 母亲,人物", "杭州,地点")[key],
    }[task]


def mixed_contest(contest_id="mixed", b_key=0, **settings):
    """Even items are on A, odd ones on B, and item 8 is for practice."""
    files = {
        f"{task}.json": as_json([_record(task, n, b_key) for n in range(len(SPLITS))])
        for task in TASKS
    }
    usual = {"tasks": TASKS, "profiles": ["corrected", "official"]}
    return contest_from(contest_id, spec_from(usual | settings), files)


def mixed_upload(wrong=(), b_key=0, **given):
    """Right but for the item numbers in `wrong`. `given` holds answers by task, then number."""

    def answer(task, n):
        key = 1 if n in wrong else b_key if SPLITS[n] == "B" else 0
        return given.get(task, {}).get(n, answer_of(task, n, key))

    rows = {
        task: [{"id": f"{task}{n}", "answer": answer(task, n)} for n in range(len(SPLITS))]
        for task in TASKS
    }
    return zipped({f"{task}.json": json.dumps(found) for task, found in rows.items()})


def _record(task, number, b_key):
    key = b_key if SPLITS[number] == "B" else 0
    record = {"id": f"{task}{number}", "split": SPLITS[number]}
    if task == "Names":
        return record | {"text": _SENTENCE, "label": _TAGS[key]}
    record |= {
        "text": f"第{number}题：$R={number}\\,\\Omega$",
        "answer": answer_of(task, number, key),
    }
    return record | {"Mood": {"choices": LABELS}, "Pick": OPTIONS}.get(task, {})
