"""A mapped contest of model-written items, with groups, weights, decoys and withheld fields."""

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from tests.support.tiny_contests import as_json

SPLITS = ["B", "A", "B", "A", "B", "A", "practice"]
TASKS = {
    "pick": {
        "kind": "single_choice",
        "title": {"en": "Picking", "zh": "选择"},
        "weight": 3,
        "metrics": ["credit"],
        "prompt": "Read: {story}\nAsked: {question}\n{options}",
        "key": {"answer": "gold"},
    },
    "word": {
        "kind": "text",
        "title": "Wording",
        "metrics": {
            "same": {"metric": "em", "title": {"en": "Same word", "zh": "用词相同"}},
            "near": {"metric": "rouge_l", "title": "Nearness", "weight": 0},
        },
        "key": {"inputs": ["sentences"], "answer": ["ref_a", "ref_b"]},
    },
    "more": {"kind": "text", "title": "More", "metrics": ["em"], "key": {"inputs": ["source"]}},
    "trial": {"kind": "text", "title": "Trial", "metrics": ["em"], "weight": 0},
}
SETTINGS = {
    "tasks": TASKS,
    "groups": {
        "reading": {"title": {"en": "Reading", "zh": "阅读"}, "of": ["pick", "word"]},
        "core": {"title": "Core", "weight": 4, "of": ["reading"]},
    },
    "key": {"id": "qid"},
    "upload": {"format": "json", "layout": "by_task", "repeats": "last"},
}


def weighted_contest(contest_id="weighted", decoys=(0,), note="withheld-note", **settings):
    """Items are numbered as in `SPLITS`. Those in `decoys` have no split and no answer."""

    def record(task, n):
        asked, answers = {
            "pick": (
                {"story": f"story {n}", "question": "which?", "options": ["cat", "dog"]},
                {"gold": "A"},
            ),
            "word": (
                {"sentences": [f"first {n}", "second"]},
                {"ref_a": f"甲{n}", "ref_b": f"乙{n}"},
            ),
            "more": ({"source": {"turns": [[n, "hello"]]}}, {"answer": "yes"}),
            "trial": ({"text": f"trial {n}"}, {"answer": "yes"}),
        }[task]
        rest = {"decoy": True} if n in decoys else answers | {"split": SPLITS[n]}
        return {"qid": n, "note": note} | asked | rest

    files = {f"{t}.json": as_json([record(t, n) for n in range(len(SPLITS))]) for t in TASKS}
    return contest_from(contest_id, spec_from(SETTINGS | settings), files)


def weighted_upload(*right):
    """Right on every item of the named tasks, and wrong on all others."""

    def answer(task, n):
        good, bad = {"pick": "AB", "word": (f"甲{n}", "甲")}.get(task, ("yes", "no"))
        return good if task in right else bad

    return as_json({task: {n: answer(task, n) for n in range(len(SPLITS))} for task in TASKS})
