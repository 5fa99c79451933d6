"""The questions that the playground may ask: open items, a preset's samples, or the visitor's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from evaluators.contest.contest import Task
from evaluators.contest.plain_records import plain_item
from evaluators.contest.spec import ContestSpec
from evaluators.fields import InvalidSetting
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.solving.prompts import build_prompt
from evaluators.solving.samples import preset_samples
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Forbidden, Invalid, NotFound, NotSignedIn
from leaderboard.service.explorer.disclosure import disclosure
from leaderboard.service.site import Site
from leaderboard.service.views import View

_MOST_OPTIONS = 8
_LETTERED = re.compile(r"^[A-H][.,:)．，：、）]\s*")


class OwnQuestion(View):
    text: str
    # One a line: the options, or the labels to choose from.
    options: str = ""
    reference: str = ""


@dataclass(frozen=True)
class QuestionPool:
    """`task` holds only what may be shown, so nothing made from it can tell of another item."""

    spec: ContestSpec
    task: Task
    are_samples: bool
    # Why the contest's own items are closed to this viewer.
    closed: Message | None

    @property
    def examples(self) -> list[Item]:
        return [item for item in self.task.items if item.split == "practice"]

    @property
    def instruction(self) -> str:
        if not self.task.items:
            return self.task.spec.instruction
        return build_prompt(self.task, self.task.items[0]).instruction.strip()

    @property
    def labels(self) -> Sequence[str] | None:
        """The usual labels of a task whose choices are words and not lettered options."""
        like = next(iter(self.task.items), None)
        if self.task.kind.offers != "labels" or (like and like.option_texts()):
            return None
        return like.choices if like else ()

    def starting_at(self, item_id: str, count: int) -> list[Item]:
        if item_id not in self.task.positions:
            raise NotFound(say("playground.no-item"))
        place, items = self.task.positions[item_id], self.task.items
        return [*items[place:], *items[:place]][:count]

    def own_item(self, typed: OwnQuestion) -> Item:
        """Laid out like the task's own questions. Without a reference it has no answer."""
        if not typed.text.strip():
            raise Invalid(say("playground.type-a-question"))
        spec, reference = self.task.spec, typed.reference.strip()
        fields = {"id": "own", "text": typed.text.strip(), **self._choices(typed.options)}
        if not self.task.kind.tags_text:
            fields |= self.task.kind.typed_key(typed.text, reference)
        try:
            return self._framed(plain_item(fields, 0, spec))
        except InvalidSetting as wrong:
            problem = say(f"playground.bad-{'reference' if wrong.field == 'answer' else 'options'}")
            raise Invalid(problem if self.task.kind.offers else wrong.text) from None

    def _choices(self, written: str) -> dict[str, object]:
        if not self.task.kind.offers:
            return {}
        lines = [line.strip() for line in written.splitlines() if line.strip()]
        if self.labels is not None:
            fits = len(lines) <= max(_MOST_OPTIONS, len(self.labels))
            return {"choices": lines if fits else []}
        if len(lines) > _MOST_OPTIONS:
            return {}
        lettered = zip(ascii_uppercase.lower(), lines, strict=False)
        return {letter: _LETTERED.sub("", line) for letter, line in lettered}

    def _framed(self, item: Item) -> Item:
        like = next(iter(self.task.items), None)
        if like is None or like.query is None or like.options:
            return item
        frame = build_prompt(self.task, like)
        return replace(item, query=frame.instruction + item.question() + frame.ending)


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
            items = [i for i in task.items if public.shows(i) and not i.withdrawn]
        except (Forbidden, NotSignedIn) as refusal:
            items, closed = [], refusal.text
    items.sort(key=lambda item: item.split != "practice")
    offered = replace(task, items=tuple(items or preset_samples(contest, task)))
    return QuestionPool(contest.spec, offered, are_samples=not items, closed=closed)
