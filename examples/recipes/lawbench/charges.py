"""F1 of the charges that an answer names anywhere, against those of the key."""

from pathlib import Path

CHARGES = Path("data/charges.txt").read_text(encoding="utf-8-sig").split()


def score_item(record: dict[str, str], answer: str) -> dict[str, float]:
    wanted = set(record["answer"].replace("罪名:", "").split(";"))
    named = {charge for charge in CHARGES if charge in answer}
    return {
        "f1": 2 * len(named & wanted) / (len(named) + len(wanted)),
        "abstention_rate": not named,
    }
