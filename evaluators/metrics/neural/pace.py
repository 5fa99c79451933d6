"""How fast a model's work has gone on this machine."""

from evaluators.metrics.neural.item_cache import ItemCache, cache_key
from evaluators.metrics.neural.settings import ModelSettings

# A measurement fades over about this much further work.
_MEMORY_SECONDS = 20


class Pace:
    """Kept beside the scores, so a new process starts from what the last one measured."""

    def __init__(self, cache: ItemCache, settings: ModelSettings, identity: str, device: str):
        self._cache = cache
        self._key = cache_key("pace", identity, device)
        self._work_per_second = cache.read([self._key]).get(self._key, settings.tokens_per_second)
        self._seconds_timed = 0.0

    def seconds_for(self, work: int) -> float:
        return work / self._work_per_second

    def record(self, work: int, seconds: float) -> None:
        earlier = min(self._seconds_timed, _MEMORY_SECONDS)
        self._seconds_timed = earlier + max(seconds, 1e-6)
        self._work_per_second = (self._work_per_second * earlier + work) / self._seconds_timed
        self._cache.write({self._key: self._work_per_second})
