"""Credit for choice questions: naming too few options earns a part, and a wrong one nothing."""

from evaluators.contest.contest import Task
from evaluators.extraction.letters import stated_letters, written_letters
from evaluators.items import Item, Profile
from evaluators.metrics.family import mean_family


def read_options(task: Task, item: Item, answer: str, profile: Profile) -> frozenset[str]:
    """The official profile reads bare letters only; the corrected one reads prose too."""
    letters = written_letters(answer, item.options)
    if letters is None and profile == "corrected":
        return stated_letters(answer, item.options, task.spec.kind == "multiple_choice")
    return letters or frozenset()


def _credit(task: Task, item: Item, answer: str, profile: Profile) -> float:
    chosen, right = read_options(task, item, answer, profile), set(item.reference)
    return len(chosen) / len(right) if chosen <= right else 0.0


CHOICE_CREDIT = mean_family("credit", _credit)
