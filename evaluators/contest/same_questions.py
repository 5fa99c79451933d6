"""Which question of a changed key is which of an earlier one, where no id says so."""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable

from rapidfuzz import fuzz

from evaluators.contest.contest import Task
from evaluators.contest.record_flags import FLAGS
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.items import Item, as_text

# How alike two wordings must be, out of 100, with the same answer and with the same place alone.
_WITH_ITS_ANSWER, _IN_ITS_PLACE = 60, 80
# Each is compared with each, and by its start alone.
_MOST_REWORDED, _COMPARED = 200, 1_000
# Where more answers than this have changed in their places, the questions have moved.
_CHANGED_IN_PLACE = 0.1


class Pairs:
    """Each step pairs items that the steps before it left over."""

    def __init__(self, task: Task) -> None:
        self._task = task
        # The id that an item had, by the one that its position gives it.
        self.ids: dict[str, str] = {}
        self._taken: set[str] = set()

    @property
    def are_whole(self) -> bool:
        return len(self.ids) == len(self._task.items)

    def add_same(self, earlier: Task) -> None:
        """Repeats pair in order, or by their answers if there are now more or fewer of them."""
        old, new = (Counter(i.question() for i in task.items) for task in (earlier, self._task))

        def with_answer(_: Task, item: Item) -> Hashable:
            question = item.question()
            return question, old[question] != new[question] and as_text(item.answer)

        for key in (with_answer, lambda _, item: item.question(), _record):
            self._add_equal(earlier, key)

    def add_reworded(self, earlier: Task) -> None:
        """By likeness where few have changed. Failing that, by their place and their answer."""
        were_few = self._add_alike(earlier)
        places = zip(self._task.items, earlier.items, strict=False)
        free = [pair for pair in places if self._are_free(*pair)]
        in_place = [(new, old) for new, old in free if new.answer == old.answer]
        if len(free) - len(in_place) <= _CHANGED_IN_PLACE * len(free):
            self._add(in_place)
        if not were_few:
            self._add_alike(earlier)

    def _add_equal(self, earlier: Task, key: Callable[[Task, Item], Hashable]) -> None:
        new, gone = self._left(earlier)
        waiting = defaultdict[Hashable, deque[Item]](deque)
        for _, item in gone if new else ():
            waiting[key(earlier, item)].append(item)
        for _, item in new if gone else ():
            if equal := waiting[key(self._task, item)]:
                self._add([(item, equal.popleft())])

    def _add_alike(self, earlier: Task) -> bool:
        """False, with nothing added, if too many are left to compare."""
        left = self._left(earlier)
        if len(left[0]) * len(left[1]) > _MOST_REWORDED**2:
            return False
        new, gone = ([(n, i, i.question()[:_COMPARED]) for n, i in side] for side in left)
        found = []
        for place, item, text in new:
            for old_place, old, old_text in gone:
                has_answer, has_place = item.answer == old.answer, place == old_place
                least = _WITH_ITS_ANSWER if has_answer else _IN_ITS_PLACE
                if (has_answer or has_place) and (alike := fuzz.ratio(text, old_text)) >= least:
                    found.append(((alike, has_answer, has_place), item, old))
        found.sort(key=lambda entry: entry[0], reverse=True)
        self._add((item, old) for _, item, old in found)
        return True

    def _add(self, pairs: Iterable[tuple[Item, Item]]) -> None:
        for new, old in pairs:
            if self._are_free(new, old):
                self.ids[new.id] = old.id
                self._taken.add(old.id)

    def _are_free(self, new: Item, old: Item) -> bool:
        return new.id not in self.ids and old.id not in self._taken

    def _left(self, earlier: Task) -> tuple[list[tuple[int, Item]], list[tuple[int, Item]]]:
        """Of each side, with their places."""
        new = [(n, item) for n, item in enumerate(self._task.items) if item.id not in self.ids]
        return new, [(n, i) for n, i in enumerate(earlier.items) if i.id not in self._taken]


def _record(task: Task, item: Item) -> str:
    """It stays the same when other fields are made the inputs."""
    own = (task.mapping.id_field, *task.mapping.key.answer_fields) if task.mapping else ("id",)
    left_out = {*map(field_name, own), *KEY_ANSWERS, *FLAGS}
    fields = {name: value for name, value in task.fields(item).items() if name not in left_out}
    return json.dumps(fields, sort_keys=True, default=str)
