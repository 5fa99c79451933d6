"""Two keys as a contest might publish them, with uploads. All items are model-written."""

import json

DISHES = ("汤", "面", "茶", "粥")

SCORER = b"""
def score_item(record, answer):
    if answer == "crash":
        raise ValueError(record["answer"])
    return {"length": float(len(answer) == len(record["answer"]))}
"""


def as_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def reviews(count=8):
    """One tuple an item. `targets` gives a part of it away."""
    return [
        {
            "doc_id": f"r{n}",
            "text": f"第{n}桌说{DISHES[n % 4]}很烫。",
            "triplets": [[DISHES[n % 4], "很烫", "neg"]],
            "targets": [DISHES[n % 4]],
        }
        for n in range(count)
    ]


def review_upload(wrong=2):
    """Every tuple is found, and so many have the wrong polarity."""
    return as_lines(
        {
            "doc_id": r["doc_id"],
            "triplets": [[*r["triplets"][0][:2], "pos" if n < wrong else "neg"]],
        }
        for n, r in enumerate(reviews())
    )


def couplets():
    return [
        {
            "qid": n,
            "question": f"对出第{n}句的下联。",
            "answer": f"月照第{n}楼",
            "explanation": "对仗",
        }
        for n in range(8)
    ]


def couplet_upload(first="短"):
    """Seven answers are as long as the key's."""
    return as_lines({"qid": n, "answer": f"风过第{n}桥" if n else first} for n in range(8))


def with_scorer(guessed_yaml):
    return guessed_yaml.replace(
        "metrics: [em]", "scorer: scorer.py\n    metrics: {length: {out_of: 1}}"
    )
