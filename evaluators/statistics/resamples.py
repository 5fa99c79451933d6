"""The seeded resamples of one task, which every submission shares."""

import zlib

import numpy as np
from numpy.typing import NDArray

from evaluators.caching import SizedCache

RESAMPLES = 1000
SEED = 0

DRAWN = SizedCache[tuple[str, int, int, int], NDArray[np.uint8]](96 * 2**20, at_least=4)


def item_counts(task: str, items: int, resamples: int, seed: int) -> NDArray[np.uint8]:
    """How often each of a board's items is drawn: one row a resample, after a row of ones.

    Drawing exactly `items` would treat the spread seen in a 10-item task as known, and give
    intervals that are too narrow. A chi-squared number of draws, `items - 1` on average, does to
    the bootstrap what Student's t does to the normal curve, and changes nothing for large tasks.
    """
    key = (task, items, resamples, seed)
    return DRAWN.get_or_load(key, lambda: (_drawn(*key), (1 + resamples) * items))


def _drawn(task: str, items: int, resamples: int, seed: int) -> NDArray[np.uint8]:
    chance = np.random.default_rng([seed, zlib.crc32(task.encode())])
    counts = np.ones((1 + resamples, items), dtype=np.uint8)
    if items > 1:
        sizes = np.maximum(np.rint(chance.chisquare(items - 1, resamples)), 1).astype(int)
        for row, size in enumerate(sizes, start=1):
            counts[row] = np.bincount(chance.integers(items, size=size), minlength=items)
    counts.setflags(write=False)
    return counts
