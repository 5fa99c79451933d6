"""When two answers are the same, and when one is an error. Every count and list asks here."""

import zlib
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Task
from evaluators.explaining.outcomes import outcome_masks
from evaluators.items import Answer, Profile, as_text
from evaluators.metrics.metric import Mask
from evaluators.scoring.measures import Measures

Codes = NDArray[np.uint32]

# Most answers are short, and have been given to the same item before.
_LONGEST_REMEMBERED = 40
_MOST_REMEMBERED = 100_000
# A filler is this share of a task's answers, and this share of the errors or this often wrong.
_FILLER_OF_ANSWERS, _FILLER_OF_ERRORS, _FILLER_WRONG = 1 / 2, 2 / 3, 0.8


def has_one_right_answer(task: Task) -> bool:
    return any(metric.exact for metric in task.metrics)


def checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) or 1


def error_mask(
    task: Task, answers: Mapping[str, Answer], measures: Measures | None, profile: Profile
) -> Mask:
    """The answers that were read and scored, and are not wholly right."""
    if measures is None or not task.by_item:
        return np.zeros(len(task.items), dtype=bool)
    outcomes = outcome_masks(task, answers, measures, profile)
    errors = outcomes["wrong"] | outcomes["partial"]
    for metric in task.ranking:
        if (waiting := metric.unmarked(measures.rows(metric, profile))) is not None:
            errors &= ~waiting
    return errors


def filler_of(codes: Codes, wrong: Mask) -> int:
    """The answer that a guesser gives all over a task, such as "A"; otherwise 0."""
    if not wrong.any():
        return 0
    given, counts = np.unique(codes[wrong], return_counts=True)
    code, errors = int(given[counts.argmax()]), counts.max()
    uses = np.count_nonzero(codes == code)
    is_everywhere = uses >= max(_FILLER_OF_ANSWERS * np.count_nonzero(codes), 2)
    is_blind = errors >= min(_FILLER_OF_ERRORS * counts.sum(), _FILLER_WRONG * uses)
    return code if is_everywhere and is_blind else 0


class Coder:
    """Numbers a task's answers: as read where an item has one right answer, else as written."""

    def __init__(self, task: Task, profile: Profile) -> None:
        self._task, self._profile = task, profile
        self._is_read = has_one_right_answer(task)
        self._known: dict[tuple[int, str], int] = {}

    def codes(self, answers: Mapping[str, Answer], among: Mask) -> Codes:
        """One for each item of the task. It is 0 for an empty answer, and outside the mask."""
        task, known = self._task, self._known
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        found = []
        for place in np.flatnonzero(among).tolist():
            answer = task.answer(answers, task.items[place])
            if type(answer) is not str or len(answer) > _LONGEST_REMEMBERED or not self._is_read:
                found.append(self._code(place, answer))
            elif (code := known.get((place, answer))) is not None:
                found.append(code)
            else:
                found.append(known.setdefault((place, answer), self._code(place, answer)))
        codes = np.zeros(len(task.items), dtype=np.uint32)
        codes[among] = found
        return codes

    def _code(self, place: int, answer: Answer) -> int:
        if not (written := "".join(as_text(answer).split())):
            return 0
        read = self._is_read and self._task.read(self._task.items[place], answer, self._profile)
        # The space keeps an answer that could not be read apart from every one that could.
        return checksum(read or f" {written}")
