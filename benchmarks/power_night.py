"""A full-size Power QA contest of random text, and teams' answers to it."""

import json
import random
from pathlib import Path

CONTEST = "night"
ITEMS = 320

_CHARACTERS = [chr(0x4E00 + n) for n in range(800)]
_TYPES = ("单选", "多选", "问答")


def _answer(number: int, dice: random.Random) -> str:
    if number % 3 == 2:
        return "".join(dice.choices(_CHARACTERS, k=dice.randint(60, 200)))
    return "、".join(sorted(dice.sample("ABCD", dice.randint(2, 4) if number % 3 else 1)))


_KEY = [_answer(number, random.Random(number)) for number in range(ITEMS)]


def write_contest(parent: Path) -> Path:
    records = [
        {"id": n, "question": f"第 {n} 题", "type": _TYPES[n % 3], "answer": answer}
        | {"split": "AB"[n % 2]}
        | ({} if n % 3 == 2 else dict(zip("ABCD", "甲乙丙丁", strict=True)))
        for n, answer in enumerate(_KEY)
    ]
    folder = parent / CONTEST
    (folder / "data").mkdir(parents=True, exist_ok=True)
    (folder / "contest.yaml").write_text("preset: power-qa\n", encoding="utf-8")
    (folder / "data" / "questions.json").write_text(json.dumps(records), encoding="utf-8")
    return folder


def answers(seed: int) -> bytes:
    """No two seeds give the same file."""
    dice = random.Random(f"answers {seed}")
    skill = dice.uniform(0.2, 0.9)
    rows = (
        {"ID": n, "answer": right if dice.random() < skill else _answer(n, dice)}
        for n, right in enumerate(_KEY)
    )
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode()
