"""A line that says how a score was computed, so that two scores can be known to be comparable."""

import hashlib
import json
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest, Task
from evaluators.contest.task_spec import MODEL_METRICS
from evaluators.items import Board, Profile
from evaluators.metrics.neural.scorer import declared_identity

# Raised whenever the same files would get another score.
SCORER_VERSION = 1

_record_hashes: WeakKeyDictionary[Contest, dict[Board, str]] = WeakKeyDictionary()


def signature(contest: Contest, profile: Profile, board: Board, models: Mapping[str, str]) -> str:
    """`models` names the models that were run; the contest's settings stand in for the rest."""
    spec = contest.spec
    used = {metric for task in contest.tasks.values() for metric in task.spec.metrics}
    identities = (
        models.get(metric) or declared_identity(spec.model_of(metric))
        for metric in MODEL_METRICS
        if metric in used
    )
    parts = (
        f"preset:{spec.preset or 'none'}",
        f"profile:{profile}",
        f"board:{board}",
        f"total:{spec.total}",
        f"metrics:{_digest({name: _settings(task) for name, task in contest.tasks.items()})}",
        f"scorer:{SCORER_VERSION}",
        *identities,
        f"records:{_records_hash(contest, board)}",
    )
    return "|".join(parts)


def _settings(task: Task) -> object:
    spec = task.spec
    return [spec.kind, spec.metrics, float(spec.points), spec.entity_types, spec.rouge]


def _records_hash(contest: Contest, board: Board) -> str:
    """Of this board's records alone, so that A's signature says nothing about B."""
    hashes = _record_hashes.setdefault(contest, {})
    if board not in hashes:
        digest = hashlib.sha256()
        for name, task in sorted(contest.tasks.items()):
            for item in sorted(task.items, key=lambda item: item.id):
                if item.counts_on(board):
                    fields = (name, item.id, item.question(), item.answer or "")
                    text = "\x1f".join((*fields, *item.choices, *item.tags)) + "\x1e"
                    digest.update(text.encode("utf-8", "surrogatepass"))
        hashes[board] = digest.hexdigest()[:12]
    return hashes[board]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]
