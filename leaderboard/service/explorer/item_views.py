"""One open item, and what a submission made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evaluators.contest.contest import Task
from evaluators.contest.spec import ContestSpec
from evaluators.explaining.explanation import Explanation, explain_item
from evaluators.explaining.outcomes import Outcome
from evaluators.items import Answer, Item, Profile, Split, as_text
from evaluators.kinds.kind import EntityMark
from evaluators.metrics.overlap import Overlap
from evaluators.scoring.measures import Measures
from leaderboard.service.explorer.visibility import Visible
from leaderboard.service.views import Said, View
from leaderboard.store.store import Store


class ReadingView(View):
    read: str | None
    outcome: Outcome
    # From 0 to 1.
    mark: float
    score: float
    reason: Said
    entities: list[EntityMark]


class AnswerView(View):
    submission: str
    output: str
    readings: dict[Profile, ReadingView]
    profiles_disagree: bool
    # ROUGE-L's common subsequence.
    overlap: Overlap | None


class ItemView(View):
    task: str
    id: str
    split: Split | None
    withdrawn: bool
    text: str
    options: dict[str, str]
    prompt: str
    reference: str | None
    # Where the reference's entities lie in `text`.
    entities: list[EntityMark]
    # That of `submission`, then that of `against`.
    answers: list[AnswerView]


@dataclass(frozen=True)
class TaskAnswers:
    """A submission's part for one task, sealed items included."""

    submission: str
    answers: Mapping[str, Answer]
    # None for a task that it left out.
    measures: Measures | None


def answered(store: Store, found: Visible, tasks: Sequence[Task]) -> dict[str, TaskAnswers]:
    names, stored = [task.name for task in tasks], store.answers(found.answers_digest)
    measures = store.measures({n: d for n, d in found.measures.items() if n in names})
    return {n: TaskAnswers(found.about.submission, stored.of(n), measures.get(n)) for n in names}


def item_view(spec: ContestSpec, task: Task, item: Item, sides: Sequence[TaskAnswers]) -> ItemView:
    marks = [] if item.answer is None else task.kind.entities(item, item.answer, "corrected")
    return ItemView.of(
        item,
        task=task.name,
        options=dict(item.options),
        prompt=task.prompt(item),
        reference=item.answer_text,
        entities=[mark for mark in marks if mark.status != "false_alarm"],
        answers=[_side_view(spec, task, item, side) for side in sides],
    )


def answer_view(submission: str, output: Answer, explained: Explanation) -> AnswerView:
    readings = {profile: ReadingView.of(reading) for profile, reading in explained.readings.items()}
    return AnswerView.of(
        explained, submission=submission, output=as_text(output), readings=readings
    )


def _side_view(spec: ContestSpec, task: Task, item: Item, side: TaskAnswers) -> AnswerView:
    output = side.answers.get(item.id, "")
    explained = explain_item(spec, task, item, output, side.measures)
    return answer_view(side.submission, output, explained)
