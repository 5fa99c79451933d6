"""What keeps an interval from giving single item scores away."""

import hashlib
import math
from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest
from evaluators.items import Board

_seeds: WeakKeyDictionary[Contest, dict[Board, int]] = WeakKeyDictionary()


def secret_seed(contest: Contest, board: Board) -> int:
    """Known resamples would let a prober work item scores out of an interval.

    Made from the board's own answers, it is as secret as they are, and the same on every machine.
    """
    seeds = _seeds.setdefault(contest, {})
    if board not in seeds:
        answers = [(item.id, item.answer) for _, item in contest.items() if item.counts_on(board)]
        seeds[board] = int.from_bytes(hashlib.sha256(ascii(answers).encode()).digest()[:16])
    return seeds[board]


def rounded_outwards(low: float, high: float) -> tuple[float, float]:
    """Further digits would be noise to a reader, and a hint at single item scores to a prober."""
    return math.floor(round(low * 100, 6)) / 100, math.ceil(round(high * 100, 6)) / 100
