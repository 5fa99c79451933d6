"""Which items of a slow task are scored first, so that they can stand for all of a board's."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from evaluators.contest.contest import Contest, Task
from evaluators.items import Answer, Board, as_text
from evaluators.statistics.secrecy import secret_seed

# Items of each task at each step. The last step takes all of the board's.
STEPS = (48, 160, 480, None)
_FEWEST_IN_A_STRATUM = 3


@dataclass(frozen=True)
class Stratum:
    # In the task's `measured` items.
    places: list[int]
    # How many of the board's items they stand for.
    size: int


@dataclass(frozen=True)
class Sample:
    step: int
    # By task name.
    strata: Mapping[str, list[Stratum]]

    @property
    def places(self) -> dict[str, list[int]]:
        return {n: list(chain(*(s.places for s in strata))) for n, strata in self.strata.items()}

    @property
    def is_whole(self) -> bool:
        return all(len(s.places) == s.size for s in chain(*self.strata.values()))


def samples(
    contest: Contest, board: Board, answers: Mapping[str, Mapping[str, Answer]]
) -> Iterator[Sample]:
    """One for each step, until one is the whole board. `answers` has an entry for each slow task.

    They depend on the board's own key and on which of its answers are blank, and on nothing else.
    """
    seed = secret_seed(contest, board)
    orders = {n: _shuffled(contest.tasks[n], board, by_id, seed) for n, by_id in answers.items()}
    for step, size in enumerate(STEPS):
        sample = Sample(step, {name: _first(size, *order) for name, order in orders.items()})
        yield sample
        if sample.is_whole:
            return


def _shuffled(
    task: Task, board: Board, answers: Mapping[str, Answer], seed: int
) -> tuple[list[int], list[int]]:
    """The items with an answer, and those without."""
    places = [place for place, item in enumerate(task.measured) if item.counts_on(board)]
    random.Random(f"{seed} {task.name}").shuffle(places)
    blank = {p for p in places if not as_text(task.answer(answers, task.measured[p])).strip()}
    return [p for p in places if p not in blank], [p for p in places if p in blank]


def _first(size: int | None, answered: list[int], blank: list[int]) -> list[Stratum]:
    """Blanks score far from the rest, and a plain sample would often miss a few of them."""
    every = len(answered) + len(blank)
    if size is None or size >= every:
        size, blanks = every, len(blank)
    else:
        fewest = min(len(blank), _FEWEST_IN_A_STRATUM)
        most = size - min(len(answered), _FEWEST_IN_A_STRATUM)
        blanks = min(max(round(size * len(blank) / every), fewest), most)
    parts = ((answered, size - blanks), (blank, blanks))
    return [Stratum(places[:count], len(places)) for places, count in parts if places]
