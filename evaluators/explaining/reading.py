"""What a profile takes an answer to say, by the functions that score it."""

from evaluators.contest.contest import Task
from evaluators.explaining.entities import entity_marks
from evaluators.items import Item, Profile
from evaluators.metrics.choice_credit import read_options
from evaluators.metrics.classification import read_label
from evaluators.metrics.exact_match import comparable


def text_read(task: Task, item: Item, answer: str, profile: Profile) -> str | None:
    """Spelt as the key spells answers. None where nothing could be read."""
    if task.spec.kind == "label":
        return read_label(item, answer, profile)
    if task.spec.is_choice:
        return "".join(sorted(read_options(task, item, answer, profile))) or None
    if task.spec.kind == "entities":
        named = (m for m in entity_marks(task, item, answer, profile) if m.status != "missed")
        return " ".join(dict.fromkeys(f"{mark.name},{mark.type}" for mark in named)) or None
    return (comparable(answer, profile) if "em" in task.spec.metrics else answer.strip()) or None
