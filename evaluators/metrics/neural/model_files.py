"""Which files of a checkpoint decide its scores."""

import re
from collections.abc import Collection
from pathlib import Path

_TEXT_FILES = (
    "config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "tokenizer.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "bpe.codes",
)
_SENTENCEPIECE = ("spiece.model", "sentencepiece.bpe.model", "spm.model", "tokenizer.model")
_WEIGHT_FORMATS = (
    re.compile(r"model(?:-\d+-of-(\d+))?\.safetensors"),
    re.compile(r"pytorch_model(?:-\d+-of-(\d+))?\.bin"),
)


def weight_files(names: Collection[str]) -> list[str]:
    """One whole set of weights, safetensors by preference; none if a shard is missing."""
    for pattern in _WEIGHT_FORMATS:
        matches = [match for name in sorted(names) if (match := pattern.fullmatch(name))]
        if matches and len(matches) == int(matches[0][1] or 1):
            return [match[0] for match in matches]
    return []


def text_files(names: Collection[str]) -> list[str]:
    """All but the weights. A SentencePiece model counts only where it is the sole vocabulary."""
    wanted = _TEXT_FILES if _has_listed_vocabulary(names) else (*_TEXT_FILES, *_SENTENCEPIECE)
    return [name for name in wanted if name in names]


def has_vocabulary(names: Collection[str]) -> bool:
    return _has_listed_vocabulary(names) or any(name in names for name in _SENTENCEPIECE)


def _has_listed_vocabulary(names: Collection[str]) -> bool:
    byte_pairs = "vocab.json" in names and "merges.txt" in names
    return byte_pairs or "tokenizer.json" in names or "vocab.txt" in names


def names_in(folder: Path) -> set[str]:
    try:
        return {file.name for file in folder.iterdir() if file.is_file()}
    except OSError:
        return set()


def files_in(folder: Path) -> list[Path]:
    names = names_in(folder)
    return [folder / name for name in (*text_files(names), *weight_files(names))]
