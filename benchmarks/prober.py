"""Working choice answers and the split out of scores alone, for benchmarks/probing.py.

It keeps every way that a few items could be, sends the answers whose score is hardest to foresee,
and strikes out the ways that the score contradicts. A settled item makes room for the next.
Settled items also serve as padding, which lifts a total to where its rounding flips.
"""

import random
from bisect import bisect_left
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

# Partial credit comes in halves, thirds and quarters of two points, so sixths are whole.
UNITS_A_POINT = 6
_MOST_WAYS = 20_000
# Uploads in a row that rule nothing out, after which it gives up.
PATIENCE = 50

Answers = dict[str, str]
# Yields an upload, and is sent its score.
Probing = Generator[Answers, float | None, None]


@dataclass(frozen=True)
class Choice:
    """A kind of question with the options A to D."""

    points: int
    key_sizes: tuple[int, ...]

    @cached_property
    def keys(self) -> list[str]:
        """The empty one is an item that is not on board A."""
        return ["", *_letter_sets(self.key_sizes)]

    @cached_property
    def answers(self) -> list[str]:
        return ["", *_letter_sets(range(1, max(self.key_sizes) + 1))]

    @cached_property
    def prior(self) -> NDArray[np.float64]:
        others = len(self.keys) - 1
        return np.array([1 / 2, *[1 / 2 / others] * others])

    @cached_property
    def earned(self) -> NDArray[np.intp]:
        """In units, by answer and then by key."""
        whole = self.points * UNITS_A_POINT
        return np.array(
            [
                [
                    whole * len(given) // len(key) if key and set(given) <= set(key) else 0
                    for key in self.keys
                ]
                for given in self.answers
            ]
        )


SINGLE, MULTIPLE = Choice(1, (1,)), Choice(2, (2, 3, 4))


class Prober:
    def __init__(
        self,
        questions: dict[str, Choice],
        shown: Callable[[int], float | None],
        chance: random.Random,
    ) -> None:
        """`shown` is the score that the rules give for so many units."""
        self._kinds, self._chance = questions, chance
        most = sum(kind.points for kind in questions.values()) * UNITS_A_POINT
        scores = [shown(units) for units in range(most + 1)]
        self._numbers = {score: n for n, score in enumerate(dict.fromkeys(scores))}
        self._score_of = np.array([self._numbers[score] for score in scores])
        # The fewest units that show as more than none do.
        self._first_flip = bisect_left(self._score_of.tolist(), 1) % len(scores)
        # Multiple choice comes first, since it is worth more as padding.
        self._waiting = sorted(questions, key=lambda item: questions[item].points)
        self._window: list[str] = []
        self._ways, self._odds = np.zeros((1, 0), np.intp), np.ones(1)
        self._paddings: dict[int, Answers] = {0: {}}
        self._guesses: dict[int, Answers] = {}
        # Each settled item's key.
        self.found: Answers = {}

    def run(self) -> Probing:
        if self._first_flip > 2 * UNITS_A_POINT:
            yield from self._guess_a_padding()
        idle = 0
        while self._refill() and idle < PATIENCE:
            upload, units = self._best_upload()
            possible = self._score_of[units] == self._numbers[(yield upload)]
            idle = idle + 1 if possible.all() else 0
            self._ways, self._odds = self._ways[possible], self._odds[possible]
            self._settle()

    def _guess_a_padding(self) -> Probing:
        """Bisect a list of guesses for the longest start of it that still shows as no score."""
        singles = [item for item, kind in self._kinds.items() if kind is SINGLE]
        guesses = [(item, self._chance.choice("ABCD")) for item in singles]
        low, high = 0, len(guesses) + 1
        while high - low > 1:
            middle = (low + high) // 2
            is_flipped = self._numbers[(yield dict(guesses[:middle]))] > 0
            low, high = (low, middle) if is_flipped else (middle, high)
        if high <= len(guesses):
            units = (self._first_flip - 1) // UNITS_A_POINT * UNITS_A_POINT
            self._guesses = {units: dict(guesses[:low])}

    def _refill(self) -> bool:
        while self._waiting:
            kind = self._kinds[self._waiting[-1]]
            if len(self._ways) * len(kind.keys) > _MOST_WAYS:
                break
            if kind is SINGLE:
                self._guesses = {}
            self._window.append(self._waiting.pop())
            keys = np.tile(np.arange(len(kind.keys)), len(self._ways))
            self._ways = np.column_stack([self._ways.repeat(len(kind.keys), axis=0), keys])
            self._odds = np.outer(self._odds / self._odds.sum(), kind.prior).ravel()
        return bool(self._window)

    def _best_upload(self) -> tuple[Answers, NDArray[np.intp]]:
        """With the units that it earns in each way. It improves one answer at a time."""
        kinds = [self._kinds[item] for item in self._window]
        earned = [kind.earned[:, keys] for kind, keys in zip(kinds, self._ways.T, strict=True)]
        paddings = self._guesses | self._paddings
        picks = [self._chance.randrange(1, len(options)) for options in earned]
        units = np.sum([options[pick] for options, pick in zip(earned, picks, strict=True)], axis=0)
        padding = 0
        for _ in range(2):
            odds = np.bincount(units, self._odds)
            padding = max(paddings, key=lambda more: self._entropy(odds, more))
            for place, options in enumerate(earned):
                rest = units - options[picks[place]]
                gains = [self._entropy(np.bincount(rest + o, self._odds), padding) for o in options]
                # An answer stays unless another is better, so no upload is empty.
                if max(gains) > gains[picks[place]] + 1e-9:
                    picks[place] = int(np.argmax(gains))
                units = rest + options[picks[place]]
        given = zip(self._window, kinds, picks, strict=True)
        upload = {item: kind.answers[pick] for item, kind, pick in given if pick}
        return paddings[padding] | upload, units + padding

    def _entropy(self, odds: NDArray[np.number], padding: int) -> float:
        """Of the score, from the odds of each number of units."""
        scores = np.bincount(self._score_of[padding : padding + len(odds)], odds)
        shares = scores[scores > 0] / scores.sum()
        return float(-(shares * np.log2(shares)).sum())

    def _settle(self) -> None:
        is_settled = (self._ways == self._ways[0]).all(axis=0)
        for place in np.flatnonzero(is_settled):
            item, key = self._window[place], self._ways[0, place]
            kind = self._kinds[item]
            self.found[item] = kind.keys[key]
            before = list(self._paddings.items())
            for answer, more in zip(kind.answers, kind.earned[:, key].tolist(), strict=True):
                for units, padding in before:
                    if units + more <= 2 * self._first_flip:
                        self._paddings.setdefault(units + more, padding | {item: answer})
        self._window = [item for item in self._window if item not in self.found]
        self._ways = self._ways[:, ~is_settled]


def _letter_sets(sizes: Sequence[int]) -> list[str]:
    return ["".join(letters) for size in sizes for letters in combinations("ABCD", size)]
