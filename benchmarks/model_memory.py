"""Peak memory of the worker's model process, on the largest upload that the limits allow.

    python -m benchmarks.model_memory CLASSICAL_MODERN_FOLDER [--turns 2]

Needs Linux. Scoring the whole upload takes hours, so each metric gets a few of the queue's turns.
Memory depends on a batch, not on how many have gone before.
"""

import argparse
import json
import os
import re
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.model_pairs import read_pairs
from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.reading.limits import Limits
from leaderboard.jobs.child import Order, ScoringChild
from leaderboard.jobs.turns import MODEL_TURN_SECONDS
from leaderboard.store.answers import pack_answers

ITEMS = 2000
METRICS = ("bertscore_f1", "bartscore")


def contest_of(references: list[str]) -> Contest:
    """A task for each metric, so that both get their turns."""
    tasks = {metric: {"kind": "text", "metrics": [metric]} for metric in METRICS}
    key = json.dumps([{"id": n, "text": "?", "answer": text} for n, text in enumerate(references)])
    files = {f"{metric}.json": key.encode() for metric in METRICS}
    return contest_from("memory", spec_from({"tasks": tasks}), files)


def longest_answers(references: list[str]) -> dict[str, str]:
    """One emoji makes Python keep four bytes for every character of an answer."""
    length = Limits().answer_chars
    return {str(n): (text * length)[: length - 1] + "😀" for n, text in enumerate(references)}


def child_peak_gb() -> float:
    statuses = (
        Path(f"/proc/{c.pid}/status").read_text("utf-8") for c in psutil.Process().children()
    )
    return max(int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) for status in statuses) * 1024 / 1e9


def take_turns(child: ScoringChild, contest: Contest, answers: dict[str, str], turns: int) -> str:
    longest = 0.0
    for metric in METRICS:
        order = Order(pack_answers({metric: answers}, {}), [metric], MODEL_TURN_SECONDS)
        for _ in range(turns):
            started = time.monotonic()
            child.carry_out(contest, order, lambda task, progress: None)
            longest = max(longest, time.monotonic() - started)
    return f"peak {child_peak_gb():.2f} GB, longest turn {longest:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description="Peak memory on the largest allowed upload.")
    parser.add_argument("folder", type=Path, help="a download of Classical-Modern")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    pairs = read_pairs(options.folder)[:ITEMS]
    references = [reference for reference, _ in pairs]
    contest, child = contest_of(references), ScoringChild(low_priority=False)
    usual = {str(number): answer for number, (_, answer) in enumerate(pairs)}
    with tempfile.TemporaryDirectory() as cache:
        os.environ |= {"JINBANG_CACHE_DIR": cache, "JINBANG_DEVICE": "cpu"}
        try:
            print("Usual answers:", take_turns(child, contest, usual, options.turns), flush=True)
            worst = longest_answers(references)
            print("Longest answers:", take_turns(child, contest, worst, options.turns))
        finally:
            child.stop()


if __name__ == "__main__":
    main()
