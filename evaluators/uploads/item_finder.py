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

Found = tuple[Task, Item]

_NUMBERED = re.compile(r"(\D*)(\d{1,18})", re.ASCII)
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


class ItemFinder:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks = tasks

    def find(self, key: str) -> list[Found]:
        """Several only where tasks share ids. Case and leading zeros count only if they must."""
        exact = [(t, t.items[t.positions[key]]) for t in self.tasks if key in t.positions]
        if exact:
            return exact
        loose = self._by_loose_id.get(_loose(key), [])
        return loose if len({task.name for task, _ in loose}) == len(loose) else []

    def hint(
        self, contest: Contest, unknown: Sequence[str], given: Collection[str]
    ) -> Message | str:
        """A sentence on why these ids may be unknown, where `given` are those that were found."""
        for step in (-1, 1):
            if self._all_shifted(unknown, given, step):
                first = min([*unknown, *given], key=_in_order)
                return say("reading.hint-shifted", yours=shown(first), ours=shifted(first, step))
        others = [task for task in contest.tasks.values() if task not in self.tasks]
        if owner := next((task for task in others if unknown[0] in task.positions), None):
            return say(
                "reading.hint-other-task", task=contest.spec.named(owner.name), name=owner.name
            )
        numbered = _NUMBERED.fullmatch(unknown[0])
        if numbered and any(key.rstrip(string.digits) == numbered[1] for key in self._ids):
            return ""
        return "" if unknown[0].isdigit() else did_you_mean(unknown[0], self._ids[:5_000])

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


def _in_order(key: str) -> tuple[int, str]:
    return len(key), key


def _loose(key: str) -> str:
    return _LEADING_ZEROS.sub("", key.casefold())
