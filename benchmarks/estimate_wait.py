"""How long a ZhengMing upload waits for its estimates and its score, on a real server.

python -m benchmarks.estimate_wait CLASSICAL_MODERN_FOLDER [--items 2000] [--uploads 10]

The peer scores the same ClaTrans answers in one go, the shortest first, with nothing else to do.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.live_site import Client, LiveSite, eventually
from benchmarks.model_pairs import read_pairs
from benchmarks.translators import Pair, translation, zhengming_with
from evaluators.contest.contest import Contest
from evaluators.contest.folder import write_contest
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.solving.flat_zip import flat_zip

_WARM_UP = [("学了又按时温习。", "学而时习之。")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--items", type=int, default=2000)
    parser.add_argument("--uploads", type=int, default=10)
    arguments = parser.parse_args()
    sources = read_pairs(arguments.folder)[: arguments.items]
    pairs = [(pair[0], translation(pair)) for pair in sources]
    contest = zhengming_with([reference for reference, _ in pairs])
    warm_up = replace(zhengming_with([_WARM_UP[0][0]]), id="warm-up")
    with tempfile.TemporaryDirectory() as scratch:
        with LiveSite(Path(scratch)) as site:
            site.env["JINBANG_CACHE_DIR"] = str(Path(scratch, "cache"))
            for one in (contest, warm_up):
                write_contest(one, Path(scratch, one.id))
            port = site.serve(Path(scratch, contest.id), Path(scratch, warm_up.id)).ready().port
            alone(Client(port, warm_up.id), upload(warm_up, _WARM_UP), quiet=True)
            client = Client(port, contest.id)
            seconds, metrics = alone(client, upload(contest, pairs))
            marked = (
                [(r, a + chr(0x4E00 + n)) for r, a in pairs] for n in range(arguments.uploads)
            )
            together(client, [upload(contest, answers) for answers in marked])
        peer(contest, pairs, Path(scratch, "peer"), seconds, metrics)


def upload(contest: Contest, pairs: Sequence[Pair]) -> bytes:
    chance, files = random.Random(0), {}
    for name, task in contest.tasks.items():
        answers = [answer for _, answer in pairs]
        if not task.model_metrics:
            answers = [chance.choice(task.items).answer_text or "" for _ in task.items]
        rows = [{"id": i.id, "answer": a} for i, a in zip(task.items, answers, strict=True)]
        files[f"{name}.json"] = json.dumps(rows).encode()
    return flat_zip(files)


def alone(client: Client, content: bytes, *, quiet: bool = False) -> tuple[float, dict[str, float]]:
    """Returns the seconds from the receipt to the score, and ClaTrans's metrics."""
    token = client.register("alone")
    path = f"submissions/{client.upload(token, content)[1]['id']}"
    started, last = time.monotonic(), None
    while (shown := client.get(path, token))["state"] != "scored":
        if shown["reason"]:
            raise SystemExit(shown["reason"])
        if (found := shown["estimate"]) != last and not quiet:
            print(f"{time.monotonic() - started:6.1f} s  {found['items']} items: {found['total']}")
            last = found
        time.sleep(0.25 if last is None else 1)
    seconds = time.monotonic() - started
    if not quiet:
        print(f"{seconds:6.1f} s  exact: {shown['score']:.4f}")
    return seconds, shown["boards"]["A"]["corrected"]["tasks"]["ClaTrans"]["metrics"]


def together(client: Client, contents: Sequence[bytes]) -> None:
    tokens = [client.register(f"team {n}") for n in range(len(contents))]
    started, times = time.monotonic(), dict[str, float]()
    ids = {
        token: client.upload(token, c)[1]["id"] for token, c in zip(tokens, contents, strict=True)
    }

    def look() -> list[Any] | None:
        shown = {token: client.get(f"submissions/{ids[token]}", token) for token in tokens}
        for token, one in shown.items():
            if one["estimate"] or one["state"] == "scored":
                times.setdefault(token, time.monotonic() - started)
        return list(shown.values()) if len(times) == len(tokens) else None

    finished = sum(one["state"] == "scored" for one in eventually(look, 3600, every=1))
    waits = ", ".join(f"{seconds:.0f}" for seconds in sorted(times.values()))
    print(f"{len(tokens)} at once: first estimates after {waits} s; {finished} finished by then")


def peer(
    contest: Contest, pairs: Sequence[Pair], cache: Path, ours: float, metrics: dict[str, float]
) -> None:
    scorer, used = ModelScorer(cache), contest.tasks["ClaTrans"].model_metrics
    for metric in used:
        scorer.score(metric.settings, _WARM_UP)
    started = time.monotonic()
    values = {metric.name: scorer.score(metric.settings, pairs).mean() for metric in used}
    seconds = time.monotonic() - started
    gap = max(abs(values[name] - metrics[name]) for name in values)
    print(f"In one go: {seconds:.1f} s. The site took {ours / seconds:.2f} times that.")
    print(f"Largest difference in a metric: {gap:.0e}")


if __name__ == "__main__":
    main()
