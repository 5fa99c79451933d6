"""One answer to one item, explained in each of the contest's profiles."""

from dataclasses import dataclass, replace

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import MetricName
from evaluators.explaining import reasons
from evaluators.explaining.entities import EntityMark, entity_marks
from evaluators.explaining.outcomes import Outcome, disagreement_mask, outcome_masks
from evaluators.explaining.overlap import Overlap, common_subsequence
from evaluators.explaining.reading import text_read
from evaluators.items import Item, Profile
from evaluators.messages import Message, say
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.scoring.measures import Measures
from evaluators.scoring.measuring import measure_task
from evaluators.scoring.totals import metric_values


@dataclass(frozen=True)
class Reading:
    """One profile's view of an answer."""

    read: str | None
    outcome: Outcome
    # How well the item was answered, from 0 to 1.
    mark: float
    reason: Message
    entities: list[EntityMark]


@dataclass(frozen=True)
class Explanation:
    readings: dict[Profile, Reading]
    profiles_disagree: bool = False
    # For tasks scored by ROUGE-L.
    overlap: Overlap | None = None


def explain_item(
    spec: ContestSpec, task: Task, item: Item, answer: str, measures: Measures | None
) -> Explanation:
    """From the task's stored measures, so no model runs. None stands for a task left out."""
    if item.withdrawn:
        return _unscored(spec, say("explaining.withdrawn"))
    if measures is None:
        return _unscored(spec, say("explaining.task-absent"))
    row = [task.positions[item.id]]
    own = Measures({name: rows[row] for name, rows in measures.arrays.items()})
    return _explained(spec, replace(task, items=(item,)), answer, own)


def explain_reply(
    spec: ContestSpec, task: Task, item: Item, reply: str, scorer: ModelScorer | None = None
) -> Explanation:
    """Score and explain a text that was never submitted, exactly as an upload's would be.

    Runs the task's models, if it has any, and raises ModelUnavailable if one cannot be had.
    """
    alone = replace(task, items=(replace(item, withdrawn=False),))
    return _explained(spec, alone, reply, measure_task(spec, alone, {item.id: reply}, scorer))


def _unscored(spec: ContestSpec, reason: Message) -> Explanation:
    return Explanation({p: Reading(None, "empty", 0.0, reason, []) for p in spec.profiles})


def _explained(spec: ContestSpec, alone: Task, answer: str, measures: Measures) -> Explanation:
    """`alone` and `measures` hold just the one item."""
    overlap = None
    if "rouge_l" in alone.spec.metrics:
        overlap = common_subsequence(alone.items[0].reference, answer)
    readings = {p: _reading(alone, answer, measures, overlap, p) for p in spec.profiles}
    return Explanation(readings, bool(disagreement_mask(alone, measures, spec.profiles)), overlap)


def _reading(
    task: Task, answer: str, measures: Measures, overlap: Overlap | None, profile: Profile
) -> Reading:
    item, kind = task.items[0], task.spec.kind
    masks = outcome_masks(task, {item.id: answer}, measures, profile)
    outcome = next(outcome for outcome, mask in masks.items() if mask[0])
    read = text_read(task, item, answer, profile)
    entities = entity_marks(task, item, answer, profile) if kind == "entities" else []
    if outcome == "empty":
        reason = reasons.empty_reason(_values(task, measures, profile))
    elif kind == "label":
        reason = reasons.label_reason(item, answer, read, profile)
    elif kind == "entities":
        reason = reasons.entity_reason(entities, profile)
    elif kind == "text":
        reason = reasons.text_reason(task, _values(task, measures, profile), overlap, profile)
    else:
        reason = reasons.choice_reason(item, read, profile)
    return Reading(read, outcome, float(measures.marks(task, profile)[0]), reason, entities)


def _values(task: Task, measures: Measures, profile: Profile) -> dict[MetricName, float]:
    values = metric_values(task, measures, profile, np.ones(1))
    return {metric: float(value) for metric, value in values.items()}
