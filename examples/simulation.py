"""Answers for the demo's baselines and simulated teams. No model gave any of them.

A simulated team copies the key and makes seeded mistakes; the weaker it is, the more it makes.
"""

import random
from collections import Counter
from collections.abc import Callable

from evaluators.contest.contest import Contest, Task
from evaluators.items import Item
from evaluators.kinds.choice import MultipleChoice, OptionLetters
from evaluators.kinds.entities import Entities

Answers = dict[str, dict[str, str]]
Strategy = Callable[[Task, Item], str]

# How chatty models wrap a label, which is where the two profiles part.
_WORDINGS = ("答案是{}。", "Answer: {}", "**{}**", "{}。")
# Few, because the demo ships the model metrics of every translation that it uses.
_TRANSLATION_GRADES = 4


def answers_by(contest: Contest, strategy: Strategy) -> Answers:
    return {
        name: {item.id: strategy(task, item) for item in task.items}
        for name, task in contest.tasks.items()
    }


def majority(task: Task, item: Item) -> str:
    """The commonest answer among the practice items, or else among all."""
    known = [i for i in task.items if i.split == "practice"] or task.items
    return Counter(str(other.reference) for other in known).most_common(1)[0][0]


def at_random(task: Task, item: Item) -> str:
    chance = _chance("random", task.name, item.id)
    if isinstance(task.kind, MultipleChoice):
        return "、".join(sorted(chance.sample(list(item.options), 2)))
    if offered := item.choices or tuple(item.options):
        return chance.choice(offered)
    if isinstance(task.kind, Entities):
        return f"{_snippet(item, chance)},{chance.choice(task.kind.entity_types)}"
    return chance.choice(task.items).text if task.model_metrics else _snippet(item, chance)


def copy_the_source(task: Task, item: Item) -> str:
    return "" if isinstance(task.kind, OptionLetters) else item.text


def simulated(name: str, skill: float, attempt: int, *, chatty: bool = False) -> Strategy:
    """A team has stronger and weaker tasks, and finds the same items hard as everyone else."""

    def answer(task: Task, item: Item) -> str:
        knack = _chance(name, task.name).uniform(-0.15, 0.15)
        hardness = _chance("hardness", task.name, item.id).uniform(-0.3, 0.3)
        odds = skill + knack - hardness
        chance = _chance(name, attempt, task.name, item.id)
        if isinstance(task.kind, Entities):
            return _entities(task.kind, item, odds, chance)
        if task.model_metrics or "rouge_l" in task.spec.metrics:
            return _paraphrase(task, item, odds + chance.uniform(-0.2, 0.2))
        text = _pick(task, item, chance.random() < odds, chance)
        if not chatty or isinstance(task.kind, OptionLetters) or chance.random() < 0.5:
            return text
        return chance.choice(_WORDINGS).format(text) if item.choices else f"答案：{text}"

    return answer


def _pick(task: Task, item: Item, knows: bool, chance: random.Random) -> str:
    if isinstance(task.kind, MultipleChoice):
        letters = set(item.reference)
        if not knows:
            letters ^= {chance.choice(list(item.options))}
        return "、".join(sorted(letters))
    if knows:
        return str(item.reference)
    wrong = [choice for choice in item.choices or item.options if choice != item.reference]
    return chance.choice(wrong or [other.reference for other in task.items if other is not item])


def _entities(kind: Entities, item: Item, odds: float, chance: random.Random) -> str:
    found = [pair for pair in item.reference.split() if chance.random() < odds + 0.1]
    if chance.random() > odds:
        found.append(f"{_snippet(item, chance)},{chance.choice(kind.entity_types)}")
    return " ".join(found)


def _paraphrase(task: Task, item: Item, quality: float) -> str:
    """The start of the reference, and then the rest of the question or source."""
    grade = min(max(round(quality * _TRANSLATION_GRADES), 1), _TRANSLATION_GRADES)
    kept = grade / _TRANSLATION_GRADES
    start = str(item.reference)[: round(len(item.reference) * kept)]
    return start + item.text[round(len(item.text) * kept) :]


def _snippet(item: Item, chance: random.Random) -> str:
    pairs = (item.text[start : start + 2] for start in range(len(item.text) - 1))
    return chance.choice([pair for pair in pairs if pair.isalpha()])


def _chance(*seed: object) -> random.Random:
    return random.Random("/".join(map(str, seed)))
