"""The model metrics of the demo's answers, shipped so that the demo downloads no model.

`make demo-cache` computes them with the real models.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from evaluators.metrics.neural.scorer import ModelScorer, Pair
from evaluators.metrics.neural.settings import ModelSettings
from examples.cast import demo_contests, samples_of, teams_of

CACHE_FILE = Path(__file__).with_name("item-cache.json")


def shipped_entries() -> dict[str, float]:
    entries: dict[str, float] = json.loads(CACHE_FILE.read_text(encoding="utf-8"))
    return entries


def demo_pairs() -> Iterator[tuple[ModelSettings, list[Pair]]]:
    """Each model metric with every (reference, answer) that the demo gives it."""
    for contest in demo_contests():
        uploads = [answers for team in teams_of(contest) for answers in team.uploads]
        uploads += [sample.answers for sample in samples_of(contest)]
        for name, task in contest.tasks.items():
            given = [upload[name] for upload in uploads if name in upload]
            pairs = {(item.reference, answers[item.id]) for answers in given for item in task.items}
            for metric in task.model_metrics:
                yield metric.settings, sorted(pairs)


def main() -> None:
    entries: dict[str, float] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        scorer = ModelScorer(Path(empty))
        for settings, pairs in demo_pairs():
            print(f"{settings.model}: {len(pairs)} pairs", flush=True)
            scorer.score(settings, pairs)
            entries |= scorer.export_cached(settings, pairs)
    CACHE_FILE.write_text(json.dumps(entries, indent=0, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
