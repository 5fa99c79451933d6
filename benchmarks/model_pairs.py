"""Pairs for the model benchmarks, from a download of NiuTrans/Classical-Modern."""

import random
import re
from pathlib import Path

_PAIR = re.compile(r"^古文：(.*\S.*)\n现代文：(.*\S.*)$", re.MULTILINE)


def read_pairs(folder: Path, seed: int = 0) -> list[tuple[str, str]]:
    """Distinct (modern reference, classical source as the answer), in random order."""
    found = {
        modern: classical
        for file in sorted(folder.rglob("*.txt"))
        for classical, modern in _PAIR.findall(file.read_text(encoding="utf-8"))
    }
    if not found:
        raise SystemExit(f"{folder} holds no bitext files with 古文： and 现代文： lines")
    pairs = list(found.items())
    random.Random(seed).shuffle(pairs)
    return pairs


def reworded(pairs: list[tuple[str, str]], every: int = 1) -> list[tuple[str, str]]:
    """Another upload for the same references: every nth answer gains a character."""
    return [(r, f"即{a}" if n % every == 0 else a) for n, (r, a) in enumerate(pairs)]
