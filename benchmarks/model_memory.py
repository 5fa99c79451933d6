"""Peak memory of a worker and all its children, on the largest uploads that the limits allow.

    python -m benchmarks.model_memory CLASSICAL_MODERN_FOLDER [--seconds 120]

Needs Linux. Scoring such an upload whole takes hours, so the worker is watched for a while.
Memory depends on a batch, not on how many have gone before.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks.live_site import Client, LiveSite
from benchmarks.model_pairs import read_pairs
from evaluators.formats.limits import Limits
from evaluators.solving.flat_zip import flat_zip

CONTEST = "memory"
ITEMS = 2000
METRICS = ("bertscore_f1", "bartscore")
# Brings the zip close to the limit on an upload.
RANDOM_CHARACTERS = 19_000


def write_contest(folder: Path, references: Sequence[str]) -> Path:
    """A task for each metric, so that both get their turns."""
    tasks = {metric: {"kind": "text", "metrics": [metric]} for metric in METRICS}
    key = json.dumps([{"id": n, "text": "?", "answer": text} for n, text in enumerate(references)])
    (folder / "data").mkdir(parents=True)
    (folder / "contest.yaml").write_text(json.dumps({"tasks": tasks}), encoding="utf-8")
    for metric in METRICS:
        (folder / "data" / f"{metric}.json").write_text(key, encoding="utf-8")
    return folder


def longest_answers() -> list[str]:
    """One emoji makes Python keep four bytes for every character of an answer."""
    dice, han = random.Random(0), [chr(code) for code in range(0x4E00, 0x9FA5)]
    starts = ("".join(dice.choices(han, k=RANDOM_CHARACTERS)) for _ in range(ITEMS))
    return [f"{start}😀".ljust(Limits().answer_chars, ".") for start in starts]


def submit_for_each_metric(client: Client, label: str, answers: Sequence[str]) -> None:
    rows = [{"id": number, "answer": answer} for number, answer in enumerate(answers)]
    content = json.dumps(rows, ensure_ascii=False).encode()
    for metric in METRICS:
        upload = flat_zip({f"{metric}.json": content})
        status, reply = client.upload(client.register(f"{label} {metric}"), upload)
        assert status == 202, reply
    print(f"{label}: {len(upload) / 1e6:.0f} MB an upload, {len(content) / 1e6:.0f} MB unpacked")


def held_gb(worker: psutil.Process) -> float:
    held = 0
    for process in (worker, *worker.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            held += process.memory_info().rss
    return held / 1e9


def peak_gb(worker: psutil.Process, seconds: float) -> float:
    peak, ends = 0.0, time.monotonic() + seconds
    while time.monotonic() < ends:
        peak = max(peak, held_gb(worker))
        time.sleep(0.02)
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description="Peak memory on the largest allowed upload.")
    parser.add_argument("folder", type=Path, help="a download of Classical-Modern")
    parser.add_argument("--seconds", type=float, default=120, help="for each kind of upload")
    options = parser.parse_args()
    references, usual = zip(*read_pairs(options.folder)[:ITEMS], strict=True)
    for label, answers in (("Usual answers", usual), ("Longest answers", longest_answers())):
        with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder)) as site:
            site.env |= {"JINBANG_CACHE_DIR": f"{folder}/cache", "JINBANG_DEVICE": "cpu"}
            contest = write_contest(Path(folder, CONTEST), references)
            web = site.serve(contest, "--lanes", "none").ready()
            with closing(Client(web.port, CONTEST)) as client:
                submit_for_each_metric(client, label, answers)
            peak = peak_gb(psutil.Process(site.worker().pid), options.seconds)
            assert "crashed" not in site.output() and "waits" not in site.output(), site.output()
            print(f"  peak {peak:.2f} GB", flush=True)


if __name__ == "__main__":
    main()
