"""A 10,000-item upload in each metric, beside the library that defines the metric.

python -m benchmarks.metrics [CASE ...]
"""

import argparse
import csv
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from benchmarks.metric_cases import CASES, Case
from evaluators import score
from evaluators.contest.folder import contest_from, write_contest
from evaluators.contest.settings import spec_from
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from evaluators.uploads.upload import read_upload_file

ITEMS = 10_000
RUNS = 5
SECONDS_A_CASE = 15
HEADS = ("Case", "Library", "Its time", "Ours", "Read and scored", "Scored only", "As a command")
MODULES = {
    "scikit-learn": "sklearn.metrics",
    "SciPy": "scipy.stats",
    "NumPy": "numpy",
    "sacreBLEU": "sacrebleu",
    "rouge-score": "rouge_score.rouge_scorer",
    "difflib": "difflib",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    names = parser.parse_args().cases or CASES
    print(_row(HEADS), _row(["---"] * len(HEADS)), sep="\n")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            print(compared(name, CASES[name], Path(scratch, name)), flush=True)


def compared(name: str, case: Case, folder: Path) -> str:
    path = folder.with_name("team.jsonl")
    chance = random.Random(1)
    pairs = {f"q{number}": case.pair(chance) for number in range(ITEMS)}
    key = {id: gold for id, (gold, _) in pairs.items()}
    answered = [(id, answer) for id, (_, answer) in pairs.items()]
    path.write_text(written(case, chance.sample(answered, ITEMS)), encoding="utf-8")
    records = [{"id": id, "text": "题", "answer": gold} for id, gold in key.items()]
    spec = spec_from({"upload": {"format": "jsonl"}, "tasks": {"T": case.task}})
    contest = contest_from("timed", spec, {"T.json": json.dumps(records).encode()})
    write_contest(contest, folder)

    def joined() -> tuple[list[Any], list[Any]]:
        with path.open(encoding="utf-8") as lines:
            if case.form == "csv":
                given = {row["id"]: float(row["answer"]) for row in csv.DictReader(lines)}
            else:
                given = {row["id"]: row["answer"] for row in map(json.loads, lines)}
        return list(key.values()), [given[id] for id in key]

    answers, sides = read_upload_file(contest, path).answers, joined()
    (figure,) = score(contest, path).profiles["corrected"].tasks["T"].metrics.values()
    assert abs(figure - case.figure(*sides)) < 1e-9, name
    theirs, ours, their_scoring, our_scoring, their_start, command = timed(
        lambda: case.figure(*joined()),
        lambda: score(contest, path),
        lambda: case.figure(*sides),
        lambda: board_scores(contest, measure_answers(contest, answers), "all"),
        lambda: run("-c", f"import {MODULES[case.library]}"),
        lambda: run("-m", "leaderboard", "score", str(folder), str(path)),
    )
    times = (f"{seconds * 1000:,.0f} ms" for seconds in (theirs, ours))
    ratios = ours / theirs, our_scoring / their_scoring, command / (their_start + theirs)
    return _row([f"`{name}`", case.library, *times, *(f"{ratio:.1f}" for ratio in ratios)])


def written(case: Case, answered: list[tuple[str, Any]]) -> str:
    if case.form == "csv":
        return "".join(f"{id},{answer}\n" for id, answer in [("id", "answer"), *answered])
    more = {"text": "题"} if case.form == "questions" else {}
    rows = ({"id": id, **more, "answer": answer} for id, answer in answered)
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)


def run(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def timed(*works: Callable[[], object]) -> list[float]:
    """Medians of CPU time. The works take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    while len(times[0]) < RUNS and sum(map(sum, times)) < SECONDS_A_CASE:
        for work, own in zip(works, times, strict=True):
            gc.collect()  # Or one work pays for the garbage of another.
            start = _cpu_seconds()
            work()
            own.append(_cpu_seconds() - start)
    return list(map(statistics.median, times))


def _cpu_seconds() -> float:
    times = os.times()
    return time.thread_time() + times.children_user + times.children_system


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
