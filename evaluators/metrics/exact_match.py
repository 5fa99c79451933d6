"""The share of answers that equal the reference."""

from evaluators.contest.contest import Task
from evaluators.extraction.exact import normalised
from evaluators.items import Item, Profile
from evaluators.metrics.family import mean_family


def comparable(text: str, profile: Profile) -> str:
    return text.strip() if profile == "official" else normalised(text)


def _matches(task: Task, item: Item, answer: str, profile: Profile) -> float:
    if answer == item.reference:
        return 1.0
    return float(comparable(answer, profile) == comparable(item.reference, profile))


EXACT_MATCH = mean_family("em", _matches)
