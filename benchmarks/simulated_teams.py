"""Contests of the presets' shapes, and simulated teams whose true skill is known."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.contest.settings import spec_from
from evaluators.contest.task_spec import TaskSpec
from evaluators.items import Item
from evaluators.metrics.metric import Numbers
from evaluators.scoring.measures import Measures
from evaluators.scoring.measuring import measure_task

Answers = dict[str, dict[str, str]]

POWER_QA = {"single": 200, "multi": 100, "free": 20}
ZHENGMING = {
    "CritBias": 141,
    "CritPred": 829,
    "ACLUE": 2000,
    "ReadCom": 2000,
    "LitNRE": 2750,
    "AuthIDE": 2000,
    "ClaTrans": 2000,
}

_LABELS = {"CritBias": ("消极", "中性", "积极"), "AuthIDE": ("鲁迅", "莫言")}
_OPTION_SETS = ("AB", "ABC", "BD", "ACD", "CD", "ABCD", "A")
_FREE_TEXT = "".join(map(chr, range(0x4E00, 0x4E00 + 40)))
# How often each of an item's wrong answers is given: one is far more tempting than the rest.
_TEMPTATION = (0.6, 0.3, 0.1)


def simulated_contest(preset: str, sizes: Mapping[str, int]) -> Contest:
    spec = spec_from({"preset": preset})
    tasks = {
        name: Task.of(spec, name, (_item(name, task, n) for n in range(sizes[name])))
        for name, task in spec.tasks.items()
        if name in sizes
    }
    return Contest(preset, spec, tasks)


def _item(task: str, spec: TaskSpec, number: int) -> Item:
    item = Item(f"{task}{number}", f"{task}{number}", number, "清明时人们在杭州踏青。")
    options = dict(zip("ABCD", "甲乙丙丁", strict=True))
    if spec.kind == "label":
        choices = _LABELS.get(task, tuple(options))
        # Uneven classes, the first the commonest.
        return replace(item, choices=choices, answer=choices[number % 7 % len(choices)])
    if spec.configured_kind.offers == "letters":
        keys = tuple(options) if spec.kind == "single_choice" else _OPTION_SETS[:-1]
        return replace(item, options=options, answer=keys[number % len(keys)])
    if spec.kind == "entities":
        tags = ("B_时间", "I_时间", "O", "B_人物", "I_人物", "O", "B_地点", "I_地点", *"OOO")
        return replace(item, tags=tags, answer="清明,时间 人们,人物 杭州,地点")
    return replace(item, answer=f"词{number}" if "em" in spec.metrics else _FREE_TEXT)


@dataclass
class Field:
    """Teams that answer a contest independently, each item with a difficulty of its own."""

    contest: Contest
    chance: np.random.Generator

    def answers(self, skill: float) -> Answers:
        """A skill of 0 gets half of the items right."""
        return {name: self._answers(task, skill) for name, task in self.contest.tasks.items()}

    def blend(self, own: Answers, source: Answers, share: float) -> Answers:
        """A share of the answers is taken from the source."""
        return {
            task: {
                key: source[task][key] if self.chance.random() < share else text
                for key, text in answers.items()
            }
            for task, answers in own.items()
        }

    def measures(self, answers: Answers) -> dict[str, Measures]:
        """By the real scorers, but for the model metrics, whose values are simulated too."""
        spec, tasks = self.contest.spec, self.contest.tasks
        return {
            name: self._model_values(given)
            if tasks[name].model_metrics
            else measure_task(spec, tasks[name], given)
            for name, given in answers.items()
        }

    def _answers(self, task: Task, skill: float) -> dict[str, str]:
        size = len(task.items)
        odds = np.exp(skill - difficulties(task))
        if task.spec.kind == "text" and "em" not in task.spec.metrics:
            # Skewed, as free answers' scores are.
            kept = np.rint(self.chance.beta(1.5, 1 + 3 / odds) * (len(_FREE_TEXT) - 1)).astype(int)
            padding = self.chance.integers(10**9, size=size)
            texts = [f"{_FREE_TEXT[:n]}{pad}" for n, pad in zip(kept, padding, strict=True)]
        else:
            right = self.chance.random(size) < odds / (1 + odds)
            picks = self.chance.choice(len(_TEMPTATION), size, p=_TEMPTATION).tolist()
            texts = [
                item.reference if is_right else _wrong_answer(task.spec, item, pick)
                for item, is_right, pick in zip(task.items, right.tolist(), picks, strict=True)
            ]
        return {item.id: text for item, text in zip(task.items, texts, strict=True)}

    def _model_values(self, answers: Mapping[str, str]) -> Measures:
        kept = np.array([[len(text.rstrip("0123456789"))] for text in answers.values()])
        quality = kept / len(_FREE_TEXT)
        return Measures({"bertscore_f1": 0.6 + 0.4 * quality, "bartscore": -6.5 + 5 * quality})


def difficulties(task: Task) -> Numbers:
    return np.random.default_rng(zlib.crc32(task.name.encode())).normal(size=len(task.items))


def _wrong_answer(spec: TaskSpec, item: Item, pick: int) -> str:
    if spec.kind == "entities":
        return ("清明,时间", "人们,人物 踏青,事物", "杭州,机构")[pick]
    if spec.kind == "text":
        return f"别{pick}"
    offered = _OPTION_SETS if spec.kind == "multiple_choice" else item.choices or item.options
    others = [answer for answer in offered if answer != item.answer]
    return others[(item.row + pick) % len(others)]
