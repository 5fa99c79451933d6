"""What a run will ask, worked out before any model is loaded."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.errors import JinbangError
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.models.backend import Sampling
from evaluators.solving.examples import example_pool, pick_examples
from evaluators.solving.prompts import Prompt, build_prompt, reply_tokens, sampling_for
from evaluators.solving.retrieval import Retriever
from evaluators.solving.selection import chosen_items, chosen_tasks
from evaluators.solving.settings import ChoiceMethod, RunSettings

_RECORDED_AS_GIVEN = {"shots", "instruction", "frame", "temperature", "top_p", "seed"}


@dataclass(frozen=True)
class PlannedQuestion:
    item: Item
    prompt: Prompt
    sampling: Sampling


@dataclass(frozen=True)
class TaskPlan:
    task: Task
    items: Sequence[Item]
    settings: RunSettings
    pool: Sequence[Item]
    retriever: Retriever | None
    thinking: bool

    @property
    def choices(self) -> ChoiceMethod:
        # A model that reasons first does not begin its reply with an option.
        if not self.task.kind.picks_one or (self.thinking and self.settings.choices == "auto"):
            return "text"
        return self.settings.choices

    @property
    def max_tokens(self) -> int:
        return self.settings.max_tokens or reply_tokens(self.task, self.thinking)

    def question(self, item: Item) -> PlannedQuestion:
        settings, index = self.settings, self.retriever
        examples = pick_examples(self.pool, item, settings.shots, settings.seed)
        passages = index.search(item.question(), settings.passages) if index else []
        prompt = build_prompt(self.task, item, examples, passages, settings.instruction)
        sampling = replace(
            sampling_for(self.task, prompt, self.thinking),
            max_tokens=self.max_tokens,
            temperature=settings.temperature,
            top_p=settings.top_p,
            seed=self._seed(item),
        )
        return PlannedQuestion(item, replace(prompt, frame=settings.frame), sampling)

    def recorded(self) -> dict[str, Any]:
        """Everything about the task that shapes a reply."""
        settings, index = self.settings, self.retriever
        solved = [(self.task.prompt(item), self.task.kind.written(item)) for item in self.pool]
        return {
            **settings.model_dump(include=_RECORDED_AS_GIVEN),
            "choices": self.choices,
            "max_tokens": self.max_tokens,
            "examples": digest(solved) if solved else None,
            "notes": digest([(p.headings, p.text) for p in index.passages]) if index else None,
            "passages": settings.passages if index else 0,
        }

    def _seed(self, item: Item) -> int:
        """One seed for all items would make their random draws alike."""
        if not self.settings.temperature:
            return self.settings.seed
        return int(digest([self.settings.seed, self.task.name, item.id]), 16) % 2**31


def plan_run(
    contest: Contest, settings: RunSettings, thinking: bool = False
) -> tuple[list[TaskPlan], list[Message]]:
    """A plan for each chosen task, and what the user should know about them."""
    tasks = [task for task in chosen_tasks(contest, settings.tasks) if chosen_items(task)]
    if not tasks:
        raise JinbangError(say("run.nothing-to-answer"))
    pools, notices = _pools(contest, tasks, settings)
    index = Retriever.from_folder(settings.notes) if settings.notes else None
    plans = [
        TaskPlan(t, chosen_items(t, settings.limit), settings, pools[t.name], index, thinking)
        for t in tasks
    ]
    return plans, notices


def question_digest(task: Task, item: Item) -> str:
    return digest([task.prompt(item), item.choices])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _pools(
    contest: Contest, tasks: Sequence[Task], settings: RunSettings
) -> tuple[dict[str, Sequence[Item]], list[Message]]:
    if not settings.shots:
        if settings.examples:
            raise JinbangError(say("run.examples-need-shots"))
        return {task.name: () for task in tasks}, []
    pool = example_pool(contest, tasks, settings.examples)
    if lacking := [name for name, examples in pool.by_task.items() if not examples]:
        key = "run.no-own-examples" if settings.examples else "run.no-practice"
        raise JinbangError(say(key, tasks=lacking))
    short = [
        say("run.few-examples", task=name, count=len(examples), shots=settings.shots)
        for name, examples in pool.by_task.items()
        if len(examples) < settings.shots
    ]
    return dict(pool.by_task), pool.notices() + short
