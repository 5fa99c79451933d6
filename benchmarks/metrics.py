"""A 10,000-item upload in each metric, beside the library that defines the metric.

python -m benchmarks.metrics [CASE ...]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.metric_cases import CASES, Case
from evaluators import score
from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from evaluators.uploads.upload import read_upload_file

ITEMS = 10_000
RUNS = 5
SECONDS_A_CASE = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    names = parser.parse_args().cases or CASES
    print(
        "| Case | Library | Its time | Ours | Ratio | Scoring alone |", "| --- " * 6 + "|", sep="\n"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            print(compared(name, CASES[name], Path(scratch, "team.jsonl")), flush=True)


def compared(name: str, case: Case, path: Path) -> str:
    chance = random.Random(1)
    pairs = {f"q{number}": case.pair(chance) for number in range(ITEMS)}
    key = {id: gold for id, (gold, _) in pairs.items()}
    rows = [json.dumps({"id": id, "answer": a}, ensure_ascii=False) for id, (_, a) in pairs.items()]
    path.write_text("\n".join(chance.sample(rows, ITEMS)), encoding="utf-8")
    records = [{"id": id, "text": "题", "answer": gold} for id, gold in key.items()]
    spec = spec_from({"upload": {"format": "jsonl"}, "tasks": {"T": case.task}})
    contest = contest_from("timed", spec, {"T.json": json.dumps(records).encode()})

    def joined() -> tuple[list[Any], list[Any]]:
        with path.open(encoding="utf-8") as lines:
            given = {row["id"]: row["answer"] for row in map(json.loads, lines)}
        return list(key.values()), [given[id] for id in key]

    answers, sides = read_upload_file(contest, path).answers, joined()
    (figure,) = score(contest, path).profiles["corrected"].tasks["T"].metrics.values()
    assert abs(figure - case.figure(*sides)) < 1e-9, name
    theirs, ours, their_scoring, our_scoring = timed(
        lambda: case.figure(*joined()),
        lambda: score(contest, path),
        lambda: case.figure(*sides),
        lambda: board_scores(contest, measure_answers(contest, answers), "all"),
    )
    times = f"{theirs * 1000:,.0f} ms | {ours * 1000:,.0f} ms"
    ratios = f"{ours / theirs:.1f} | {our_scoring / their_scoring:.1f}"
    return f"| `{name}` | {case.library} | {times} | {ratios} |"


def timed(*works: Callable[[], object]) -> list[float]:
    """Medians of CPU time. The works take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    while len(times[0]) < RUNS and sum(map(sum, times)) < SECONDS_A_CASE:
        for work, own in zip(works, times, strict=True):
            start = time.thread_time()
            work()
            own.append(time.thread_time() - start)
    return list(map(statistics.median, times))


if __name__ == "__main__":
    main()
