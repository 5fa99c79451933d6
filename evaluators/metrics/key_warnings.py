"""What several metrics have to tell an organiser about a key."""

import re
from itertools import islice

from evaluators.findings import Finding, Level, finding
from evaluators.metrics.metric import Metric, Scored

_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_SAMPLE = 200


def about_key(
    level: Level, key: str, metric: Metric, task: Scored, /, **values: object
) -> list[Finding]:
    place = f"tasks.{task.name}.metrics.{metric.key}"
    return [finding(level, key, "contest.yaml", None, field=place, **values)]


def one_reference_only(metric: Metric, task: Scored) -> list[Finding]:
    count = sum(bool(item.other_answers) for item in task.items if item.is_measured)
    return (
        about_key("warning", "answers.first-reference", metric, task, count=count) if count else []
    )


def reference_sample(task: Scored) -> str:
    texts = (item.answer for item in task.items if item.answer)
    return " ".join(islice(texts, _SAMPLE))


def lacks_spaces(text: str) -> bool:
    """Whether it is mostly in a script such as Chinese, and has not been cut into words."""
    return len(_UNSPACED.findall(text)) > 3 * len(text.split())
