"""Model metrics for pairs of (reference, answer), with each pair computed only once."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evaluators.errors import ModelUnavailable
from evaluators.mapped import Mapped
from evaluators.messages import Message, say
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.identity import Checkpoint, declared, resolved
from evaluators.metrics.neural.item_cache import ItemCache, cache_key, default_cache_dir, size_limit
from evaluators.metrics.neural.pace import Pace
from evaluators.metrics.neural.runtime import set_native_defaults
from evaluators.metrics.neural.settings import ModelSettings

if TYPE_CHECKING:
    from evaluators.metrics.neural.batches import LoadedModel

Pair = tuple[str, str]


@dataclass(frozen=True)
class Progress:
    """`fraction` includes cached pairs. While there is a `status`, the time left is unknown."""

    fraction: float
    seconds_left: float | None
    status: Message | None = None


class _Job:
    """The distinct pairs of one call, and how far their scoring has come."""

    def __init__(self, checkpoint: Checkpoint, pairs: Sequence[Pair], items: ItemCache) -> None:
        self.checkpoint = checkpoint
        identity = checkpoint.identity
        self.keys: list[bytes] = []
        self.work: dict[bytes, int] = {}
        for pair in pairs:
            self.keys.append(key := cache_key(identity, *pair))
            self.work[key] = checkpoint.settings.work_of(pair)
        self._pairs, self._places = pairs, {key: place for place, key in enumerate(self.keys)}
        self.scores = items.read(self.work)
        self._all_work = sum(self.work.values())
        self.work_left = self._all_work - sum(self.work[key] for key in self.scores)

    @property
    def fraction(self) -> float:
        return 1 - self.work_left / self._all_work if self.work_left else 1.0

    def unscored(self) -> list[bytes]:
        keys = (key for key in self.work if key not in self.scores)
        return sorted(keys, key=self.work.__getitem__)

    def pair(self, key: bytes) -> Pair:
        return self._pairs[self._places[key]]

    def record(self, scores: Mapping[bytes, float]) -> int:
        """Returns the work that these scores took."""
        work = sum(self.work[key] for key in scores)
        self.scores.update(scores)
        self.work_left -= work
        return work


class ModelScorer:
    """Keeps the latest model of each metric loaded. Threads may share one; they take turns."""

    def __init__(self, cache_dir: Path | None = None, device: str | None = None) -> None:
        folder = cache_dir or default_cache_dir()
        scores_limit = size_limit("JINBANG_CACHE_MB", 256)
        embeddings_limit = size_limit("JINBANG_EMBEDDING_CACHE_MB", 1024)
        self._items = ItemCache(DiskCache(folder / "item-scores.sqlite", scores_limit))
        self._embeddings = DiskCache(folder / "reference-embeddings.sqlite", embeddings_limit)
        self._device = device or os.environ.get("JINBANG_DEVICE") or "auto"
        self._loaded: dict[type[ModelSettings], tuple[str, LoadedModel]] = {}
        self._turn = threading.Lock()

    def identity(self, settings: ModelSettings) -> str:
        """The model, its exact revision and its settings."""
        return resolved(settings).identity

    def score(
        self,
        settings: ModelSettings,
        pairs: Sequence[Pair],
        on_progress: Callable[[Progress], None] | None = None,
        budget_seconds: float | None = None,
    ) -> NDArray[np.float64] | None:
        """A score for each (reference, answer), or None if the budget ran out first.

        Every call finishes at least one batch, and the next call resumes from the cache.
        """
        started = time.monotonic()
        job = _Job(resolved(settings), pairs, self._items)
        if job.work_left:
            with self._turn:
                for progress in self._run(job, on_progress):
                    if on_progress:
                        on_progress(progress)
                    spent = time.monotonic() - started
                    if job.work_left and budget_seconds is not None and spent >= budget_seconds:
                        return None
        elif on_progress:
            on_progress(Progress(1.0, 0.0))
        return np.array([job.scores[key] for key in job.keys], dtype=np.float64)

    def outlook(self, settings: ModelSettings, pairs: Sequence[Pair]) -> Progress:
        """How much is cached, and the time for the rest, loading aside. Uses no network."""
        try:
            checkpoint = resolved(settings, ask_hub=False)
        except ModelUnavailable:
            checkpoint = declared(settings)
        job = _Job(checkpoint, pairs, self._items)
        return Progress(job.fraction, self._pace(checkpoint).seconds_for(job.work_left))

    def export_cached(self, settings: ModelSettings, pairs: Sequence[Pair]) -> dict[str, float]:
        """The cache entries that exist for these pairs, for `import_cached` on another machine."""
        job = _Job(resolved(settings), pairs, self._items)
        return {key.hex(): score for key, score in sorted(job.scores.items())}

    def import_cached(self, entries: Mapping[str, float]) -> None:
        self._items.write_exported(entries)

    def _run(self, job: _Job, on_progress: Callable[[Progress], None] | None) -> Iterator[Progress]:
        """Yields after each batch, once its scores are in the cache."""
        metric = self._metric(job, on_progress)
        from evaluators.metrics.neural.batches import score_batches

        pace, keys = self._pace(job.checkpoint), job.unscored()
        if on_progress:
            on_progress(Progress(job.fraction, pace.seconds_for(job.work_left)))
        waiting, started = iter(keys), time.monotonic()
        for batch in score_batches(metric, job.checkpoint.name, Mapped(job.pair, keys)):
            scores = dict(zip(islice(waiting, len(batch)), batch, strict=True))
            self._items.write(scores)
            pace.record(job.record(scores), time.monotonic() - started)
            started = time.monotonic()
            yield Progress(job.fraction, pace.seconds_for(job.work_left))

    def _metric(self, job: _Job, on_progress: Callable[[Progress], None] | None) -> "LoadedModel":
        checkpoint, kind = job.checkpoint, type(job.checkpoint.settings)
        if kind in self._loaded and self._loaded[kind][0] == checkpoint.identity:
            return self._loaded[kind][1]
        self._loaded.pop(kind, None)  # First, so that two large models are never held at once.

        def report(status: Message) -> None:
            if on_progress:
                on_progress(Progress(job.fraction, None, status))

        report(say("neural.loading", model=checkpoint.name))
        set_native_defaults()
        from evaluators.metrics.neural.loading import load

        metric = load(checkpoint, self._device, self._embeddings, report if on_progress else None)
        self._loaded[kind] = checkpoint.identity, metric
        return metric

    def _pace(self, checkpoint: Checkpoint) -> Pace:
        return Pace(self._items, checkpoint.settings, checkpoint.identity, self._device)


def shared_scorer() -> ModelScorer:
    """One scorer for each process and cache folder, so that models stay loaded between calls."""
    return _scorer_for(default_cache_dir().absolute(), os.environ.get("JINBANG_DEVICE"))


@cache
def _scorer_for(cache_dir: Path, device: str | None) -> ModelScorer:
    return ModelScorer(cache_dir, device)
