"""Contests and uploads of official size, made from the items of smaller contests."""

import json
import random
from dataclasses import replace
from itertools import cycle, islice

from evaluators.contest.contest import Contest, Task
from evaluators.contest.settings import with_changes
from evaluators.items import Item
from evaluators.scoring.report import ProfileScore
from evaluators.solving.flat_zip import flat_zip
from evaluators.solving.sheets import write_sheets

_WORDINGS = ("{}", "{}", "{}", "{}。", "答案：{}", "**{}**", "Answer: {}", "根据文意，答案是{}。")


def at_official_size(contest: Contest) -> Contest:
    """Without the tasks that need a model. Items are repeated, under new ids, where too few."""
    dropped = dict.fromkeys(name for name, task in contest.tasks.items() if task.model_metrics)
    tasks: dict[str, Task] = {}
    for name, task in contest.tasks.items():
        if name not in dropped:
            first_row = sum(len(earlier.items) for earlier in tasks.values())
            items = enumerate(islice(cycle(task.items), task.spec.official_size), first_row)
            tasks[name] = replace(task, items=tuple(_renamed(task, *pair) for pair in items))
    return Contest(contest.id, with_changes(contest.spec, {"tasks": dropped}), tasks)


def framework_zip(contest: Contest, chance: random.Random) -> bytes:
    """As the ZhengMing framework writes it: indented, with every prompt, and both spreadsheets."""
    files = write_sheets(contest, ProfileScore(0, "", {}), "benchmark")
    for name, task in contest.tasks.items():
        rows = [
            {
                "doc_id": position,
                "prompt_0": f"{task.prompt(item)}until",
                "logit_0": _output(task, item, chance),
                "truth": item.answer,
                **dict.fromkeys(task.spec.metrics, str(item.tags or item.answer)),
            }
            for position, item in enumerate(task.framework_order)
        ]
        files[f"{name}.json"] = json.dumps(rows, ensure_ascii=False, indent=4).encode()
    return flat_zip(files)


def answer_lines(contest: Contest, chance: random.Random) -> bytes:
    lines = []
    for task, item in contest.items():
        answer = _answer(task, item, chance)
        row = {"ID": item.written_id, "answer": "、".join(answer) if item.options else answer}
        lines.append(json.dumps(row, ensure_ascii=False))
    return "\n".join(lines).encode()


def _renamed(task: Task, row: int, item: Item) -> Item:
    key = row if task.spec.type else f"{task.name}{row}"
    return replace(item, id=str(key), written_id=key, row=row, split=None)


def _answer(task: Task, item: Item, chance: random.Random) -> str:
    return str((item if chance.random() < 0.6 else chance.choice(task.items)).reference)


def _output(task: Task, item: Item, chance: random.Random) -> str:
    answer = _answer(task, item, chance)
    return answer if task.spec.kind == "entities" else chance.choice(_WORDINGS).format(answer)
