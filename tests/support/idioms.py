"""The example contest that is made of YAML and data alone, and answers to it."""

import json

from evaluators import load_contest
from tests.support.server import ROOT

FOLDER = ROOT / "examples" / "contests" / "idiom-quiz"


def idiom_upload(wrong=(), **answers):
    """Right but for the tasks in `wrong`, and for `answers`, by id with _ for -."""
    rows = []
    for task, item in load_contest(FOLDER).items():
        other = next((c for c in (*item.options, *item.choices) if c != item.answer), "不对")
        answer = other if task.name in wrong else item.answer
        rows.append({"id": item.id, "answer": answers.get(item.id.replace("-", "_"), answer)})
    return "\n".join(map(json.dumps, rows)).encode()
