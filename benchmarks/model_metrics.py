"""Times the model metrics beside their reference tools, in one process.

    python -m benchmarks.model_metrics CLASSICAL_MODERN_FOLDER [--only bertscore|bartscore|both]

Both sides run on the same device, and loading is left out.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.model_pairs import read_pairs, reworded
from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural.runtime import set_native_defaults
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.metrics.neural.settings import ModelSettings

Pairs = list[tuple[str, str]]
Scorer = Callable[[Pairs], NDArray[np.float64]]

WARM_UP = [("今天天气很好。", "天朗气清。")]
SAMPLE = 32


@dataclass(frozen=True)
class Timed:
    scores: NDArray[np.float64]
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f} s CPU)"


def timed(scorers: Sequence[Scorer], pairs: Pairs) -> Timed:
    wall, cpu = time.perf_counter(), time.process_time()
    scores = np.stack([score(pairs) for score in scorers])
    return Timed(scores, time.perf_counter() - wall, time.process_time() - cpu)


def jinbang(scorer: ModelScorer, settings: ModelSettings) -> Scorer:
    return lambda pairs: np.asarray(scorer.score(settings, pairs))


def report(work: str, reference: Timed, ours: Timed, expected: NDArray[np.float64]) -> None:
    """`expected` may cover only the first pairs."""
    checked = expected.shape[1]
    difference = np.abs(ours.scores[:, :checked] - expected).max()
    ratio = f"{reference.wall / ours.wall:.1f}x ({reference.cpu / ours.cpu:.1f}x CPU)"
    print(
        f"| {work} | {reference} | {ours} | {ratio} | {difference:.0e} on {checked} |", flush=True
    )


def compare(
    name: str, scorers: Sequence[tuple[Scorer, Scorer]], pairs: Pairs, again: tuple[str, int] | None
) -> None:
    """`again` names a second upload, in which every nth answer has changed.

    The references keep nothing, so their first time stands for the second upload too.
    """
    references, ours = zip(*scorers, strict=True)
    timed([*references, *ours], WARM_UP)
    reference = timed(references, pairs)
    report(f"{name}, {len(pairs)} new pairs", reference, timed(ours, pairs), reference.scores)
    if again:
        label, every = again
        second = reworded(pairs, every)
        expected = timed(references, second[:SAMPLE]).scores
        report(f"{name}, {label}", reference, timed(ours, second), expected)


def run(part: str, cache: Path, pairs: Pairs, options: argparse.Namespace) -> None:
    set_native_defaults()  # Both sides share PyTorch's threads, so both get the same settings.
    from benchmarks.model_references import ReferenceBartScore, ReferenceBertScore

    device, count = options.device, options.pairs
    scorer = ModelScorer(cache, device)

    def bert() -> tuple[Scorer, Scorer]:
        settings = BertScoreSettings(model=options.bert, layer=options.layer)
        return ReferenceBertScore(settings, device), jinbang(scorer, settings)

    def bart() -> tuple[Scorer, Scorer]:
        settings = BartScoreSettings(model=options.bart)
        return ReferenceBartScore(settings, device), jinbang(scorer, settings)

    if part == "bertscore":
        compare("BERTScore", [bert()], pairs[: count or 2000], ("references cached", 1))
    elif part == "bartscore":
        compare("BARTScore", [bart()], pairs[: count or 160], None)
    else:
        compare("Both", [bert(), bart()], pairs[-(count or 128) :], ("5% of answers changed", 20))


def main() -> None:
    parts = ["bertscore", "bartscore", "both"]
    parser = argparse.ArgumentParser(description="Time the model metrics beside their references.")
    parser.add_argument("folder", type=Path, help="a download of Classical-Modern")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--pairs", type=int, help="instead of 2,000, 160 and 128")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--bert", default=BertScoreSettings().model, help="a name or a folder")
    parser.add_argument("--layer", type=int, help="instead of that model's default")
    parser.add_argument("--bart", default=BartScoreSettings().model, help="a name or a folder")
    options = parser.parse_args()
    pairs = read_pairs(options.folder)
    print("| Work | Reference | Jinbang | Faster by | Largest difference |")
    print("| --- | --- | --- | --- | --- |")
    for part in options.only or parts:
        with tempfile.TemporaryDirectory() as cache:
            run(part, Path(cache), pairs, options)


if __name__ == "__main__":
    main()
