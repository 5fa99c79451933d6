"""Model metrics for pairs of (reference, answer), with each pair computed only once."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evaluators.mapped import Mapped
from evaluators.messages import Message, say
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.identity import Checkpoint, resolved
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


class Job:
    """The distinct pairs of one list, and how far their scoring has come."""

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
        self.all_work = sum(self.work.values())
        self.work_left = self.all_work - sum(self.work[key] for key in self.scores)

    @property
    def fraction(self) -> float:
        return 1 - self.work_left / self.all_work if self.work_left else 1.0

    def unscored(self, places: Iterable[int]) -> list[bytes]:
        """Of the pairs at these places, the shortest first."""
        keys = dict.fromkeys(self.keys[place] for place in places)
        return sorted((key for key in keys if key not in self.scores), key=self.work.__getitem__)

    def values(self) -> NDArray[np.float64]:
        """A score for each pair, and 0 for one that has none yet."""
        return np.array([self.scores.get(key, 0.0) for key in self.keys], dtype=np.float64)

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

    def score(
        self,
        settings: ModelSettings,
        pairs: Sequence[Pair],
        on_progress: Callable[[Progress], None] | None = None,
    ) -> NDArray[np.float64]:
        """A score for each (reference, answer)."""
        job = self.job(settings, pairs)
        if not job.work_left and on_progress:
            on_progress(self.progress(job))
        self.work_on(job, range(len(pairs)), on_progress)
        return job.values()

    def job(self, settings: ModelSettings, pairs: Sequence[Pair]) -> Job:
        """It starts with all that the cache holds."""
        return Job(resolved(settings), pairs, self._items)

    def progress(self, job: Job) -> Progress:
        """The time for the rest leaves loading aside."""
        return Progress(job.fraction, self._pace(job.checkpoint).seconds_for(job.work_left))

    def work_on(
        self,
        job: Job,
        places: Iterable[int],
        on_progress: Callable[[Progress], None] | None = None,
        until: float = math.inf,
    ) -> None:
        """Scores the pairs at these places, or stops after the first batch that ends too late.

        `until` is a time of `time.monotonic`.
        """
        if not (keys := job.unscored(places)):
            return
        with self._turn:
            for progress in self._run(job, keys, on_progress):
                if on_progress:
                    on_progress(progress)
                if time.monotonic() >= until:
                    return

    def export_cached(self, settings: ModelSettings, pairs: Sequence[Pair]) -> dict[str, float]:
        """The cache entries that exist for these pairs, for `import_cached` on another machine."""
        job = self.job(settings, pairs)
        return {key.hex(): score for key, score in sorted(job.scores.items())}

    def import_cached(self, entries: Mapping[str, float]) -> None:
        self._items.write_exported(entries)

    def _run(
        self, job: Job, keys: Sequence[bytes], on_progress: Callable[[Progress], None] | None
    ) -> Iterator[Progress]:
        """Yields after each batch, once its scores are in the cache."""
        metric = self._metric(job, on_progress)
        from evaluators.metrics.neural.batches import score_batches

        pace = self._pace(job.checkpoint)
        if on_progress:
            on_progress(Progress(job.fraction, pace.seconds_for(job.work_left)))
        waiting, started = iter(keys), time.monotonic()
        for batch in score_batches(metric, job.checkpoint.name, Mapped(job.pair, keys)):
            scores = dict(zip(islice(waiting, len(batch)), batch, strict=True))
            self._items.write(scores)
            pace.record(job.record(scores), time.monotonic() - started)
            started = time.monotonic()
            yield Progress(job.fraction, pace.seconds_for(job.work_left))

    def _metric(self, job: Job, on_progress: Callable[[Progress], None] | None) -> "LoadedModel":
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
