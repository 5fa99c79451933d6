"""Answers to `quiz` in which item 0's key looks wrong, and the last team copies the one before."""

import json
import random

QUESTIONS = 120


def suspicious_uploads(teams=6):
    chance = random.Random(1)
    rows = [
        [
            "C",
            *(chance.choice("BCD") if chance.random() < 0.4 else "A" for _ in range(1, QUESTIONS)),
        ]
        for _ in range(teams - 1)
    ]
    return [
        "\n".join(json.dumps({"ID": n, "answer": answer}) for n, answer in enumerate(row)).encode()
        for row in [*rows, rows[-1]]
    ]
