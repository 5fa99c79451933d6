"""From the id that a row gives to the item that it means."""

import re
import string
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from evaluators.contest.contest import Contest, Task
from evaluators.findings import did_you_mean
from evaluators.formats.problems import shown
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.uploads.rules import Rules

Found = tuple[Task, Item]

_NUMBERED = re.compile(r"(\D*)(\d{1,18})", re.ASCII)
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


class ItemFinder:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks = tasks

    def find(self, key: str) -> list[Found]:
        """Several only where tasks share ids. Case and leading zeros count only if they must."""
        exact = [(task, task.by_id[key]) for task in self.tasks if key in task.by_id]
        if exact:
            return exact
        loose = self._by_loose_id.get(_loose(key), [])
        return loose if len({task.name for task, _ in loose}) == len(loose) else []

    def hint(
        self, contest: Contest, unknown: Sequence[str], given: Collection[str]
    ) -> Message | str:
        """A sentence on why these ids may be unknown, where `given` are those that were found."""
        if shift := self.shift_hint(unknown, given):
            return shift
        others = [task for task in contest.tasks.values() if task not in self.tasks]
        owner = next((task for task in others if unknown[0] in task.positions), None)
        if owner and not contest.spec.upload.one_file:
            named, file = contest.spec.named(owner.name), Rules(contest, owner).member()
            return say("reading.hint-other-task", task=named, name=file)
        if self._are_positions([*unknown, *given]):
            return say("joining.hint-positions")
        if (ours := self._by_number.get(_number(unknown[0]))) and self._are_respelt(unknown):
            return say("joining.hint-respelt", yours=shown(unknown[0]), ours=ours)
        numbered = _NUMBERED.fullmatch(unknown[0])
        if numbered and any(key.rstrip(string.digits) == numbered[1] for key in self._ids):
            return ""
        return "" if unknown[0].isdigit() else did_you_mean(unknown[0], self._ids[:5_000])

    def shift_hint(self, unknown: Sequence[str], given: Collection[str]) -> Message | str:
        for step in (-1, 1):
            if self._all_shifted(unknown, given, step):
                first = min([*unknown, *given], key=_in_order)
                return say("reading.hint-shifted", yours=shown(first), ours=shifted(first, step))
        return ""

    def _are_positions(self, keys: Sequence[str]) -> bool:
        """Whether they count from 0 or 1 through a whole task, or through all."""
        size = len(keys)
        if size not in (len(self._ids), *(len(task.items) for task in self.tasks)):
            return False
        return any(set(keys) == set(map(str, range(start, start + size))) for start in (0, 1))

    def _are_respelt(self, unknown: Sequence[str]) -> bool:
        """Whether there is one for each item, with its number but other letters or marks."""
        return len(unknown) == len(self._ids) and {*map(_number, unknown)} == {*self._by_number}

    @cached_property
    def _by_number(self) -> dict[str, str]:
        return {_number(key): key for key in self._ids if _number(key)}

    def _all_shifted(self, unknown: Sequence[str], given: Collection[str], step: int) -> bool:
        moved = {shifted(key, step) for key in (*unknown, *given)}
        if not moved <= set(self._ids):
            return False
        # Shifted ids leave one end of the key unanswered.
        end = (min if step < 0 else max)(moved, key=_in_order)
        return end not in given and not self.find(shifted(end, step))

    @cached_property
    def _ids(self) -> list[str]:
        return [item.id for task in self.tasks for item in task.items]

    @cached_property
    def _by_loose_id(self) -> Mapping[str, list[Found]]:
        found: dict[str, list[Found]] = {}
        for task in self.tasks:
            for item in task.items:
                found.setdefault(_loose(item.id), []).append((task, item))
        return found


def shifted(key: str, step: int) -> str:
    match = _NUMBERED.fullmatch(key)
    return f"{match[1]}{int(match[2]) + step}" if match else ""


def _number(key: str) -> str:
    return key[len(key.rstrip(string.digits)) :]


def _in_order(key: str) -> tuple[int, str]:
    return len(key), key


def _loose(key: str) -> str:
    return _LEADING_ZEROS.sub("", key.casefold())
