"""Text to token ids as the reference tools cut them, without reading all of a long answer."""

import re
from collections.abc import Sequence
from typing import Any

Tokens = tuple[int, ...]

_SURROGATE = re.compile("[\ud800-\udfff]")
_NEXT_WORD = re.compile(r"\s*.{0,32}", re.DOTALL)
# Cutting a text changes only the tokens of its last word, which WordPiece caps at 100.
_SPARE_TOKENS = 256


class Tokenizer:
    def __init__(self, tokenizer: Any, max_tokens: int, vocabulary_size: int) -> None:
        self._tokenizer = tokenizer
        self._vocabulary_size = vocabulary_size
        self.opening, self.closing = _special_tokens(tokenizer)
        self.added = len(self.opening) + len(self.closing)
        self._room = max_tokens - self.added
        self._unknown: int | None = tokenizer.unk_token_id
        self.padding: int = tokenizer.pad_token_id

    def __call__(self, texts: Sequence[str]) -> list[Tokens]:
        enough = self._room + _SPARE_TOKENS
        starts = [_start_of(text, enough) for text in texts]
        found = []
        for text, start, ids in zip(texts, starts, self._ids(starts), strict=True):
            while len(ids) < enough and len(start) < len(text):
                start = _start_of(text, 4 * len(start))
                (ids,) = self._ids([start])
            found.append((*self.opening, *self._known(ids[: self._room]), *self.closing))
        return found

    def _ids(self, texts: list[str]) -> list[list[int]]:
        valid = [_SURROGATE.sub("\ufffd", text) for text in texts]
        encoded = self._tokenizer(
            valid,
            add_special_tokens=False,
            return_attention_mask=False,
            return_token_type_ids=False,
            verbose=False,
        )
        ids: list[list[int]] = encoded["input_ids"]
        return ids

    def _known(self, ids: list[int]) -> list[int]:
        # bart-large-cnn's tokenizer has <mask>, for which its model has no embedding.
        known = (token if token < self._vocabulary_size else self._unknown for token in ids)
        return [token for token in known if token is not None]


def _special_tokens(tokenizer: Any) -> tuple[Tokens, Tokens]:
    """Those put before and after a text. BERT has one each, T5 only one after, and GPT-2 none."""
    encoded = tokenizer("a", return_special_tokens_mask=True)
    ids, is_special = encoded["input_ids"], encoded["special_tokens_mask"]
    if all(is_special):  # A byte-pair vocabulary drops what it does not have.
        return tuple(ids[: len(ids) // 2]), tuple(ids[len(ids) // 2 :])
    before, after = is_special.index(0), is_special[::-1].index(0)
    return tuple(ids[:before]), tuple(ids[len(ids) - after :])


def _start_of(text: str, characters: int) -> str:
    """Never ends inside a run of spaces, all of which a special token after it may swallow."""
    rest = _NEXT_WORD.match(text, characters)
    return text[: rest.end()] if rest else text
