"""The questions that anyone may see with their answers."""

import json

from evaluators.contest.contest import Contest, Task
from evaluators.contest.plain_records import plain_item
from evaluators.contest.settings import PRESETS
from evaluators.fields import InvalidSetting
from evaluators.items import Item


def practice_items(task: Task) -> list[Item]:
    return [
        item
        for item in task.items
        if item.split == "practice" and item.answer is not None and not item.withdrawn
    ]


def preset_samples(contest: Contest, task: Task) -> list[Item]:
    """The sample questions that the contest's preset carries for a task, if any."""
    path = PRESETS / f"{contest.spec.preset}.samples.json"
    if not contest.spec.preset or not path.is_file():
        return []
    records = json.loads(path.read_text(encoding="utf-8")).get(task.name, [])
    try:
        return [
            plain_item({name.lower(): value for name, value in record.items()}, row, task.spec)
            for row, record in enumerate(records)
        ]
    except InvalidSetting:
        # The organiser has made the task another kind of task, which the samples do not fit.
        return []
