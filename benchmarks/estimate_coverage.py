"""How often an estimate's interval holds the exact total, on real item scores at official size.

python -m benchmarks.estimate_coverage CLASSICAL_MODERN_FOLDER [--sentences 400] [--trials 1000]
"""

import argparse
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from benchmarks.live_site import print_table
from benchmarks.model_pairs import read_pairs
from benchmarks.translators import answers_by_kind, zhengming_with
from evaluators.contest.contest import Contest
from evaluators.metrics.metric import Numbers
from evaluators.metrics.neural.scorer import shared_scorer
from evaluators.scoring.measures import Measures
from evaluators.scoring.totals import board_scores
from evaluators.statistics.estimates import estimate
from evaluators.statistics.samples import STEPS, samples

ITEMS = 2000
# Each has its own key, and so its own order and resamples.
_CONTESTS = 20
UPLOADS: dict[str, dict[str, float]] = {
    "Translations": {"translated": 1},
    "The source, copied": {"copied": 1},
    "Translations, 10% of them copied": {"translated": 0.9, "copied": 0.1},
    "Translations, 3% of them refusals": {"translated": 0.97, "refused": 0.03},
    "Translations, 3% of them blank": {"translated": 0.97, "blank": 0.03},
    "Translations, half of them blank": {"translated": 0.5, "blank": 0.5},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sentences", type=int, default=400)
    parser.add_argument("--trials", type=int, default=1000)
    arguments = parser.parse_args()
    contests = [zhengming_with([f"{c} {n}" for n in range(ITEMS)]) for c in range(_CONTESTS)]
    metrics = contests[0].tasks["ClaTrans"].model_metrics
    scores = {
        kind: np.stack([shared_scorer().score(m.settings, pairs) for m in metrics], axis=1)
        for kind, pairs in answers_by_kind(
            read_pairs(arguments.folder)[: arguments.sentences]
        ).items()
    }
    columns: dict[str, dict[str, str]] = {}
    chance = np.random.default_rng(0)
    for upload, mix in UPLOADS.items():
        trials = [
            trial(contests[n % _CONTESTS], scores, mix, chance) for n in range(arguments.trials)
        ]
        for size, (covered, margin) in zip(
            STEPS[:-1], np.transpose(trials, (1, 2, 0)), strict=True
        ):
            cell = f"{covered.mean():.1%}, ±{np.median(margin):.2f} (±{margin.max():.2f})"
            columns.setdefault(f"{size} items", {})[upload] = cell
    print("Coverage, and the median (and widest) half-width of the corrected total's interval.")
    print_table("Upload", columns)


def trial(
    contest: Contest,
    scores: Mapping[str, Numbers],
    mix: Mapping[str, float],
    chance: np.random.Generator,
) -> list[tuple[bool, float]]:
    """For each step but the last: whether the interval held the exact total, and its half-width."""
    task = contest.tasks["ClaTrans"]
    kinds = chance.choice(list(mix), ITEMS, p=list(mix.values()))
    drawn = chance.integers(len(scores["blank"]), size=ITEMS)
    rows = np.array([scores[kind][n] for kind, n in zip(kinds, drawn, strict=True)])
    measures = {task.name: Measures({m.name: rows[:, [n]] for n, m in enumerate(task.metrics)})}
    answers = {i.id: "" if k == "blank" else "译文" for i, k in zip(task.items, kinds, strict=True)}
    exact = board_scores(contest, measures, "all")["corrected"].total
    totals = (
        estimate(contest, "all", sample, measures).totals["corrected"]
        for sample in samples(contest, "all", {task.name: answers})
        if not sample.is_whole
    )
    return [(total.low <= exact <= total.high, (total.high - total.low) / 2) for total in totals]


if __name__ == "__main__":
    main()
