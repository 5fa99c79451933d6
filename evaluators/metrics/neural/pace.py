"""How much work a pair is, and how fast such work has gone on this machine."""

from collections.abc import Iterable

from evaluators.metrics.neural.item_cache import ItemCache, cache_key
from evaluators.metrics.neural.settings import BertScoreSettings, ModelSettings

# The default models on two CPU cores; they stand until a batch has been timed.
_BERT_TOKENS_PER_SECOND = 2_000
_BART_TOKENS_PER_SECOND = 750
# A measurement fades over about this much further work.
_MEMORY_SECONDS = 20


def work_of(settings: ModelSettings, pair: tuple[str, str]) -> int:
    """Roughly the tokens in a pair, found without a tokenizer."""
    return sum(min(_tokens_in(settings, text) + 2, settings.max_tokens) for text in pair)


def usual_seconds(settings: ModelSettings, pairs: Iterable[tuple[str, str]]) -> float:
    """With nothing cached, on two cores. It never changes, so it can weigh a progress bar."""
    return sum(work_of(settings, pair) for pair in pairs) / _usual_pace(settings)


def _usual_pace(settings: ModelSettings) -> int:
    is_bert = isinstance(settings, BertScoreSettings)
    return _BERT_TOKENS_PER_SECOND if is_bert else _BART_TOKENS_PER_SECOND


def _tokens_in(settings: ModelSettings, text: str) -> int:
    start = text[: settings.max_tokens]
    if isinstance(settings, BertScoreSettings):
        return len(start)
    # An English byte-level vocabulary spends about 2.2 tokens on a Chinese character.
    return len(start.encode("utf-8", "replace")) * 3 // 4


class Pace:
    """Kept beside the scores, so a new process starts from what the last one measured."""

    def __init__(self, cache: ItemCache, settings: ModelSettings, identity: str, device: str):
        self._cache = cache
        self._key = cache_key("pace", identity, device)
        self._work_per_second = cache.read([self._key]).get(self._key, _usual_pace(settings))
        self._seconds_timed = 0.0

    def seconds_for(self, work: int) -> float:
        return work / self._work_per_second

    def record(self, work: int, seconds: float) -> None:
        earlier = min(self._seconds_timed, _MEMORY_SECONDS)
        self._seconds_timed = earlier + max(seconds, 1e-6)
        self._work_per_second = (self._work_per_second * earlier + work) / self._seconds_timed
        self._cache.write({self._key: self._work_per_second})
