"""A small contest with a scorer of its own: even ids on A, odd ids on B."""

import json

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from

SECRET = "secret-gold"
ITEMS = 8

BY_ITEM = """
def score_item(record, answer):
    return {"hit": answer == record["Gold"]}
"""


def settings(**task):
    key = {"files": "dev.json", "inputs": ["Prompt"], "answer": "Gold"}
    usual = {"kind": "text", "key": key, "scorer": "scorer.py", "metrics": {"hit": {"out_of": 1}}}
    upload = {"format": "jsonl", "answer_field": "answer"}
    return {"daily_limit": 3, "upload": upload, "tasks": {"words": usual | task}}


def key_file(decoys=0):
    records = [
        {"id": n, "Prompt": f"word {n}", "Gold": f"{SECRET}-{n}", "split": "AB"[n % 2]}
        for n in range(ITEMS)
    ]
    records += [{"id": ITEMS + n, "Prompt": "word", "decoy": True} for n in range(decoys)]
    return json.dumps(records).encode()


def scored_by(script=BY_ITEM, files=None, decoys=0, **task):
    """The contest `own`. `files` are further attachments, by bare name."""
    given = {"dev.json": key_file(decoys), "scorer.py": script.encode(), **(files or {})}
    return contest_from("own", spec_from(settings(**task)), given)


def answers(right=(), other=None):
    """By id. `other` holds answers that are neither right nor the usual wrong one."""
    usual = {n: f"{SECRET}-{n}" if n in right else "wrong" for n in range(ITEMS)}
    return {str(n): answer for n, answer in (usual | (other or {})).items()}


def upload(right=(), other=None):
    rows = ({"id": int(n), "answer": answer} for n, answer in answers(right, other).items())
    return "\n".join(map(json.dumps, rows)).encode()
