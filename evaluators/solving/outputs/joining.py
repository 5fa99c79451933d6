"""Which item each of a tool's outputs answers: by id, else by its prompt, else by position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from evaluators.contest.contest import Contest, Task
from evaluators.formats.ids import item_key
from evaluators.items import Item
from evaluators.solving.outputs.output import Output
from evaluators.solving.outputs.question_finder import Question, QuestionFinder, Template, words_of
from evaluators.uploads.item_finder import ItemFinder

Found = tuple[Task, Item]

_PREFIXED = re.compile(r"(.+?)[-_/:#|. ]+(?=[^-_/:#|. ])")
# What the examples of batch APIs put before an id.
_USUAL_PREFIXES = ("request", "req", "task", "item", "id", "question", "sample")


@dataclass
class Join:
    output: Output
    # The items that it may answer. It is joined when one is left.
    items: list[Found] = field(default_factory=list)
    # A name in pack.yaml, for a join that the entrant should check.
    doubt: str = ""

    @property
    def found(self) -> Found | None:
        return self.items[0] if len(self.items) == 1 else None

    def keep_to(self, tasks: set[str | None]) -> None:
        self.items = [pair for pair in self.items if pair[0].name in tasks] or self.items


class Joiner:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self.ids = ItemFinder(list(contest.tasks.values()))

    @cached_property
    def _questions(self) -> QuestionFinder:
        return QuestionFinder(self._contest.tasks.values())

    def join(self, outputs: Sequence[Output], named: str | None) -> list[Join]:
        """For the outputs of one file, whose name may mention a task."""
        template = Template.of(output.prompt for output in outputs)
        joins = [self._by_id_or_prompt(output, template) for output in outputs]
        for join in joins:
            join.keep_to({join.output.task or named})
        tasks: set[str | None] = {join.found[0].name for join in joins if join.found}
        for join in joins:
            join.keep_to(tasks)
        self._by_position(joins, tasks or {named})
        _deal_alike(joins)
        return joins

    def _by_id_or_prompt(self, output: Output, template: Template) -> Join:
        by_id = self._by_id(output)
        if not output.prompt:
            return by_id
        seen = self._questions.find(output.prompt, template)
        if not seen.last:
            seen = self._questions.find(output.record, Template())
        for questions in (seen.last, seen.held):
            asked = {id(question.item) for question in questions}
            if agreed := [pair for pair in by_id.items if id(pair[1]) in asked]:
                return Join(output, agreed)
        if by_id.items and (seen.partial or not seen.last):
            return Join(output, by_id.items, "unseen-questions")
        last = _offering(seen.last, output.choices)
        doubt = "other-ids" if by_id.items else "cut-prompts" if seen.partial else ""
        return Join(output, [(q.task, q.item) for q in last], doubt)

    def _by_id(self, output: Output) -> Join:
        if (key := item_key(output.id)) is None:
            return Join(output)
        if found := self.ids.find(key):
            return Join(output, found)
        for end in (prefix.end() for prefix in _PREFIXED.finditer(key)):
            prefix, found = key[:end].rstrip("-_/:#|. "), self.ids.find(key[end:])
            if task := self._contest.spec.task_called(prefix):
                found = [pair for pair in found if pair[0].name == task]
            if found and (task or (prefix.lower() in _USUAL_PREFIXES and not output.prompt)):
                return Join(output, found, "" if task else "prefixed-ids")
        return Join(output)

    def _by_position(self, joins: list[Join], tasks: set[str | None]) -> None:
        """Only in an order that every row which is already joined bears out."""
        joined = [(j.output.position, j.found[1]) for j in joins if j.found]
        for order in self._orders(tasks):
            places = dict(enumerate(order))
            if len(order) == len(joins) and all(
                position in places and places[position][1] is item for position, item in joined
            ):
                for join in joins:
                    if join.output.position in places and not join.found:
                        _place(join, places[join.output.position])
                return

    def _orders(self, tasks: set[str | None]) -> list[list[Found]]:
        """A task's items, and those of all tasks where the key has them in one file."""
        contest = self._contest
        pairs = sorted(contest.items(), key=lambda pair: pair[1].row)
        own = [[pair for pair in pairs if pair[0].name in tasks]] if len(tasks) == 1 else []
        in_one_file = len(set(map(contest.spec.file_of, contest.tasks))) == 1
        return [*own, pairs] if in_one_file else own


def _offering(questions: Sequence[Question], choices: Sequence[str]) -> Sequence[Question]:
    """A prompt for log-likelihoods may leave out the options that tell two items apart."""
    offered = tuple(map(words_of, choices))
    return [q for q in questions if offered and q.options == offered] or questions


def _place(join: Join, pair: Found) -> None:
    output = join.output
    if output.id is None and not output.prompt:
        join.items, join.doubt = [pair], "by-position"
    elif output.prompt and any(item is pair[1] for _, item in join.items):
        join.doubt = join.doubt if _are_alike(join.items) else "by-position"
        join.items = [pair]


def _deal_alike(joins: list[Join]) -> None:
    """Items that ask the very same question get its outputs in turn."""
    taken = {id(join.found[1]) for join in joins if join.found}
    for join in joins:
        if len(join.items) > 1 and join.output.prompt and _are_alike(join.items):
            join.items = [next((p for p in join.items if id(p[1]) not in taken), join.items[0])]
            taken.add(id(join.items[0][1]))


def _are_alike(items: list[Found]) -> bool:
    return len({(task, words_of(task.prompt(item))) for task, item in items}) == 1
