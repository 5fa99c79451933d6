"""Noticing positions that were taken for ids, where the key is not in the order of its ids."""

from functools import cached_property

from evaluators.contest.contest import Task
from evaluators.findings import Finding
from evaluators.formats.ids import item_key
from evaluators.formats.problems import report, shown
from evaluators.items import Item
from evaluators.uploads.file_rules import FileRules
from evaluators.uploads.join import Match
from evaluators.uploads.prompts import flat
from evaluators.uploads.rules import in_download_order

_ROWS_TRIED = 50


class PositionCheck:
    def __init__(self, rules: FileRules, file: str) -> None:
        self._rules, self._file = rules, file
        self._rows = self._tried = self._confirmed = 0
        self._count_up, self._are_in_place = True, True
        # Rows whose prompt is that of the item at their place: the line, the id, and that item's.
        self._misplaced: list[tuple[int | None, str, str]] = []

    def see_label(self, written: object, item: Item) -> None:
        """A label of a pandas index, which is the row's position unless it was set."""
        self._count_up &= item_key(written) == str(self._rows)
        self._are_in_place &= self._rows < len(self._order) and self._order[self._rows] is item
        self._rows += 1

    def see_prompt(self, prompt: object, match: Match, task: Task | None, line: int | None) -> None:
        """`task` is the one that the row names, if any."""
        _, item, row = match
        if self._tried == _ROWS_TRIED or not (item.id.isascii() and item.id.isdigit()):
            return
        order, place = task.items if task else self._order, int(item.id)
        if place < len(order) and order[place] is not item:
            self._tried += 1
            if _asks(text := flat(prompt), item):
                self._confirmed += 1
            elif _asks(text, order[place]):
                self._misplaced.append((line, row, order[place].id))

    def findings(self) -> list[Finding]:
        if len(self._misplaced) > self._tried / 2:
            line, row, other = self._misplaced[0]
            key = "joining.positions-for-ids"
            return [report("error", key, self._file, line, row=shown(row), other=other)]
        if self._rows and self._count_up and not self._are_in_place and not self._confirmed:
            return [report("warning", "joining.index-for-ids", self._file, None)]
        return []

    @cached_property
    def _order(self) -> list[Item]:
        return [item for _, item in in_download_order(self._rules.contest, list(self._rules.tasks))]


def _asks(prompt: str, item: Item) -> bool:
    parts = [*(item.inputs.values() or [item.text]), *item.options.values()]
    return all(flat(part).strip() in prompt for part in parts)
