"""The questions that the playground may ask: open items, a preset's samples, or the visitor's."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from weakref import WeakKeyDictionary

from pydantic import Field

from evaluators.contest.contest import Contest, Task
from evaluators.contest.key_records import item_from
from evaluators.contest.spec import ContestSpec
from evaluators.fields import InvalidSetting, refuse
from evaluators.formats.field_names import field_name
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.solving.examples import example_pool
from evaluators.solving.prompts import build_prompt, instruction_of
from evaluators.solving.samples import preset_samples
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Forbidden, Invalid, NotFound, NotSignedIn
from leaderboard.service.explorer.disclosure import disclosure
from leaderboard.service.site import Site
from leaderboard.service.views import View

_MOST_OPTIONS = 8
_LETTERED = re.compile(r"^[A-Z][.,:)．，：、）]\s*")

# Labels, or options by letter.
Offered = list[str] | dict[str, str]

# Finding them reads every question of the task, and the form is drawn at every keystroke.
_EXAMPLES: WeakKeyDictionary[Task, Sequence[Item]] = WeakKeyDictionary()


class OwnQuestion(View):
    # The task's first input, and then any others by name.
    text: str
    inputs: dict[str, str] = Field(default_factory=dict)
    # One a line: the options, or the labels to choose from.
    options: str = ""
    reference: str = ""

    @property
    def is_blank(self) -> bool:
        return not "".join([self.text, *self.inputs.values()]).strip()


@dataclass(frozen=True)
class QuestionPool:
    """`task` holds only what may be shown, so nothing made from it can tell of another item."""

    contest_id: str
    spec: ContestSpec
    task: Task
    are_samples: bool
    # Why the contest's own items are closed to this viewer.
    closed: Message | None
    # Those that `jinbang run` would take from the question download.
    examples: Sequence[Item]

    @property
    def instruction(self) -> str:
        if self._like is None:
            return self.task.spec.instruction
        return instruction_of(self.task, self._like)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of what a question consists of."""
        stated = self.task.mapping.stated_inputs if self.task.mapping else ()
        return stated or tuple(self.task.items[0].inputs if self.task.items else ()) or ("text",)

    @property
    def labels(self) -> Sequence[str] | None:
        """The usual labels of a task whose choices are words and not lettered options."""
        like = self._like
        if self.task.kind.offers != "labels" or (like and like.option_texts()):
            return None
        return like.choices if like else ()

    @cached_property
    def _like(self) -> Item | None:
        """One of the task's questions, or one made up from its settings if they suffice."""
        if self.task.items:
            return self.task.items[0]
        options = "1\n2" if self.task.kind.offers == "letters" else ""
        with suppress(InvalidSetting):
            return self._item(dict.fromkeys(self.inputs, "…"), self._lettered(options), "")
        return None

    def starting_at(self, item_id: str, count: int) -> list[Item]:
        if item_id not in self.task.positions:
            raise NotFound(say("playground.no-item"))
        place, items = self.task.positions[item_id], self.task.items
        return [*items[place:], *items[:place]][:count]

    def own_item(self, typed: OwnQuestion) -> Item:
        """Laid out like the task's own questions. Without a reference it has no answer."""
        if typed.is_blank:
            raise Invalid(say("playground.type-a-question"))
        inputs = {name: typed.inputs.get(name, "") for name in self.inputs}
        inputs[self.inputs[0]] = typed.text
        try:
            item = self._item(inputs, self._choices(typed.options), typed.reference.strip())
        except InvalidSetting as wrong:
            is_answer = wrong.field in self.spec.key_of(self.task.name).answer_fields
            problem = say(f"playground.bad-{'reference' if is_answer else 'options'}")
            raise Invalid(problem if self.task.kind.offers else wrong.text) from None
        return self._framed(item)

    def _item(self, inputs: Mapping[str, str], offered: Offered, reference: str) -> Item:
        """By way of a record in the key's own field names."""
        task, key = self.task, self.spec.key_of(self.task.name)
        fields: dict[str, object] = {key.id or "id": "own"}
        fields |= {
            name: _value(text) if task.mapping else text.strip() for name, text in inputs.items()
        }
        if isinstance(offered, dict) and task.mapping is None:
            fields |= offered
        elif offered:
            fields[key.options or ("choices" if isinstance(offered, list) else "options")] = offered
        if not task.kind.tags_text:
            answer = task.kind.typed_key(inputs[self.inputs[0]], reference)
            fields |= {key.answer_fields[0] if n == "answer" else n: v for n, v in answer.items()}
        record = {field_name(name): value for name, value in fields.items()}
        return item_from(record, 0, self.spec, task.name)

    def _choices(self, written: str) -> Offered:
        if not self.task.kind.offers:
            return []
        if self.labels is None:
            return self._lettered(written)
        lines = _lines(written)
        if len(lines) > max(_MOST_OPTIONS, len(self.labels)):
            refuse("options", "playground.bad-options")
        return lines

    def _lettered(self, written: str) -> dict[str, str]:
        """Lines that each begin with a letter of their own keep it."""
        if len(lines := _lines(written)) > _MOST_OPTIONS:
            refuse("options", "playground.bad-options")
        letters = "".join(dict.fromkeys(line[0] for line in lines if _LETTERED.match(line)))
        if len(letters) < len(lines) or self.task.mapping is None:
            letters = ascii_uppercase
        return {
            letter: _LETTERED.sub("", line) for letter, line in zip(letters, lines, strict=False)
        }

    def _framed(self, item: Item) -> Item:
        like = next(iter(self.task.items), None)
        if item.query or like is None or like.query is None or like.options:
            return item
        frame = build_prompt(self.task, like)
        return replace(item, query=frame.instruction + item.question() + frame.ending)


def _lines(written: str) -> list[str]:
    return [line.strip() for line in written.splitlines() if line.strip()]


def _value(typed: str) -> object:
    """An input may be a list or an object, typed as JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(typed), list | dict):
            return value
    return typed.strip()


def pool_of(site: Site, viewer: Viewer, contest_id: str, task_name: str | None) -> QuestionPool:
    """The organiser gets what the public gets, so no sealed item is sent to a model's server."""
    if not site.playground.settings.enabled:
        raise Forbidden(say("playground.switched-off"))
    with site.read_transaction(contest_id) as (session, live):
        contest, closed = live.contest, None
        task = contest.tasks.get(task_name or next(iter(contest.tasks)))
        if task is None:
            allowed = list(contest.tasks)
            raise NotFound(say("items.no-task", task=str(task_name)[:80], allowed=allowed))
        try:
            opened = disclosure(site, session, live, viewer)
            public = replace(opened, everything=live.row.released_at is not None)
            items = [i for i in task.items if public.shows(i) and i.is_measured]
        except (Forbidden, NotSignedIn) as refusal:
            items, closed = [], refusal.text
    items.sort(key=lambda item: item.split != "practice")
    offered = replace(task, items=tuple(items or preset_samples(contest, task)))
    examples = offered.items if closed else _examples(contest, task)
    return QuestionPool(live.id, contest.spec, offered, not items, closed, examples)


def _examples(contest: Contest, task: Task) -> Sequence[Item]:
    if task not in _EXAMPLES:
        _EXAMPLES[task] = example_pool(contest, [task]).by_task[task.name]
    return _EXAMPLES[task]
