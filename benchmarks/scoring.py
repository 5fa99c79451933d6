"""Scoring without models, at official size, beside bare parsing, scikit-learn and seqeval.

python -m benchmarks.scoring [--zhengming CONTEST] [--power-qa CONTEST]
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from seqeval.metrics import f1_score as seqeval_f1
from sklearn.metrics import accuracy_score, f1_score, matthews_corrcoef

from benchmarks.scoring_inputs import answer_lines, at_official_size, framework_zip
from evaluators import load_contest, score
from evaluators.contest.contest import Contest, Task
from evaluators.contest.folder import write_contest
from evaluators.extraction.entities import official_spans
from evaluators.extraction.labels import first_occurring
from evaluators.items import Item

DEMOS = Path(__file__).resolve().parent.parent / "examples" / "contests"
RUNS = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--zhengming", type=Path, default=DEMOS / "zhengming")
    parser.add_argument("--power-qa", type=Path, default=DEMOS / "power-qa")
    arguments = parser.parse_args()
    print(f"Medians of {RUNS} runs: wall time, with CPU time in brackets.")
    with tempfile.TemporaryDirectory() as scratch:
        six_tasks(at_official_size(load_contest(arguments.zhengming)), Path(scratch, "zhengming"))
        power_qa(at_official_size(load_contest(arguments.power_qa)), Path(scratch, "power-qa"))


def six_tasks(contest: Contest, folder: Path) -> None:
    upload = written(contest, folder, framework_zip(contest, random.Random(1)))
    ours, theirs = score(contest, upload).profiles["official"], reference_metrics(contest, upload)
    for name, values in theirs.items():
        for metric, value in values.items():
            assert abs(ours.tasks[name].metrics[metric] - value) < 1e-9, (name, metric)
    peer = timed("scikit-learn and seqeval, official", lambda: reference_metrics(contest, upload))
    both = timed("evaluators.score, both profiles", lambda: score(contest, upload))
    print(f"  ratio to the reference: {both / peer:.2f}")
    beside_bare_parsing(contest, upload.with_name("another.zip"))
    timed("load_contest", lambda: load_contest(folder))
    command = [sys.executable, "-m", "leaderboard", "score", str(folder), str(upload)]
    timed("jinbang score", lambda: subprocess.run(command, check=True, capture_output=True))


def beside_bare_parsing(contest: Contest, upload: Path) -> None:
    """In turn and in CPU time, for a busy machine. Each run has other answers, as uploads do."""
    pairs = []
    for seed in range(2, 2 + RUNS):
        upload.write_bytes(framework_zip(contest, random.Random(seed)))
        start = time.process_time()
        bare_rows(contest, upload)
        parsed = time.process_time()
        score(contest, upload)
        pairs.append((parsed - start, time.process_time() - parsed))
    bare, ours = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"  CPU time, bare parsing: {bare:.1f} ms; evaluators.score: {ours:.1f} ms")
    print(f"  ratio to bare parsing: {statistics.median(b / a for a, b in pairs):.1f}")


def bare_rows(contest: Contest, upload: Path) -> dict[str, list[dict[str, Any]]]:
    with zipfile.ZipFile(upload) as archive:
        return {name: json.loads(archive.read(f"{name}.json")) for name in contest.tasks}


def power_qa(contest: Contest, folder: Path) -> None:
    upload = written(contest, folder, answer_lines(contest, random.Random(1)))
    assert abs(score(contest, upload).total - reference_total(contest, upload)) < 1e-9
    peer = timed("plain Python", lambda: reference_total(contest, upload))
    ours = timed("evaluators.score", lambda: score(contest, upload))
    print(f"  ratio to the reference: {ours / peer:.2f}")


def written(contest: Contest, folder: Path, data: bytes) -> Path:
    write_contest(contest, folder)
    upload = folder / contest.spec.upload_name("team")
    upload.write_bytes(data)
    key_bytes = sum(file.stat().st_size for file in (folder / "data").iterdir())
    sizes = f"key {key_bytes / 1e6:.1f} MB, upload {len(data) / 1e6:.2f} MB"
    print(f"{folder.name}: {len(list(contest.items())):,} items, {sizes}")
    return upload


def timed(label: str, work: Callable[[], object]) -> float:
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), cpu_seconds()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
    wall, cpu = statistics.median(walls), statistics.median(cpus)
    print(f"  {label}: {1000 * wall:.1f} ms ({1000 * cpu:.1f} ms)")
    return wall


def cpu_seconds() -> float:
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def reference_metrics(contest: Contest, upload: Path) -> dict[str, dict[str, float]]:
    """The official profile, with no check of the file."""
    return {
        name: reference_task(contest.tasks[name], [row["logit_0"] for row in rows])
        for name, rows in bare_rows(contest, upload).items()
    }


def reference_task(task: Task, outputs: Sequence[str]) -> dict[str, float]:
    pairs = list(zip(task.framework_order, outputs, strict=True))
    if task.spec.kind == "entities":
        tags = [[tag.replace("_", "-", 1) for tag in item.tags] for item, _ in pairs]
        return {"entity_f1": seqeval_f1(tags, [predicted_tags(*pair) for pair in pairs])}
    gold = [item.reference.strip() for item, _ in pairs]
    if task.spec.kind == "text":
        return {"em": accuracy_score(gold, [output.strip() for output in outputs])}
    read = [first_occurring(output, item.choices) or "unread" for item, output in pairs]
    return {
        "acc": accuracy_score(gold, read),
        "weighted_f1": f1_score(gold, read, labels=sorted(set(gold)), average="weighted"),
        "macro_f1": f1_score(gold, read, labels=sorted(set(gold)), average="macro"),
        "mcc": matthews_corrcoef(gold, read),
    }


def predicted_tags(item: Item, output: str) -> list[str]:
    tags = ["O"] * len(item.text)
    for start, end, kind in official_spans(output, item.text):
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tags


def reference_total(contest: Contest, upload: Path) -> float:
    rows = map(json.loads, upload.read_text(encoding="utf-8").splitlines())
    answers, earned, available = {row["ID"]: row["answer"] for row in rows}, 0.0, 0.0
    for task, item in contest.items():
        answer, right = answers[item.written_id], set(item.reference)
        if item.options:
            chosen = set(answer.split("、"))
            earned += task.spec.points * (chosen <= right) * len(chosen) / len(right)
        else:
            earned += task.spec.points * textbook_rouge_l(item.reference, answer)
        available += task.spec.points
    return 100 * earned / available


def textbook_rouge_l(*texts: str) -> float:
    left, right = ("".join(unicodedata.normalize("NFKC", text).split()) for text in texts)
    row = [0] * (len(right) + 1)
    for character in left:
        above, row = row, [0]
        for column, other in enumerate(right):
            row.append(above[column] + 1 if character == other else max(row[-1], above[column + 1]))
    return 2 * row[-1] / (len(left) + len(right))


if __name__ == "__main__":
    main()
