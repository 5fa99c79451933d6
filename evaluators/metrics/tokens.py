"""The ways to cut a text into what ROUGE counts."""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

from evaluators.metrics.overlap import compared_characters

Tokens = Literal["characters", "words", "spaces", "jieba"]

_WORD = re.compile("[a-z0-9]+")
# jieba takes quadratic time over a run without punctuation, and no sentence has one so long.
_LONGEST_RUN = 500
_RUN = re.compile(rf"[\u4e00-\u9fd5a-zA-Z0-9+#&._%-]{{1,{_LONGEST_RUN}}}")


def words(text: str) -> list[str]:
    """As rouge-score cuts them."""
    return _WORD.findall(text.lower())


def jieba_words(text: str) -> list[str]:
    if len(text) > _LONGEST_RUN:
        text = _RUN.sub(lambda run: run[0] + " " * (len(run[0]) == _LONGEST_RUN), text)
    return " ".join(_jieba().cut(text)).split()


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(action="ignore"):  # Its source has old escapes and imports.
        import jieba

        tokenizer = jieba.Tokenizer()
        # `initialize` would print, and trust a cache file in the machine's temporary folder.
        tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


TOKENIZERS: dict[Tokens, Callable[[str], Sequence[str]]] = {
    "characters": compared_characters,
    "words": words,
    "spaces": str.split,
    "jieba": jieba_words,
}
