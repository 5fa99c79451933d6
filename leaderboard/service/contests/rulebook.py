"""What the rules tell beyond a contest's outline. None of it depends on the key's answers."""

from typing import Literal

from evaluators.contest.contest import Contest, Task
from evaluators.contest.season_spec import Awards
from evaluators.contest.task_spec import MODEL_METRICS, MetricName
from leaderboard.service.access import Viewer
from leaderboard.service.site import Site
from leaderboard.service.views import View


class TaskRules(View):
    rouge: Literal["f1", "recall"]
    # A real id, with an answer of the right form.
    example_id: str | int
    example_answer: str


class Rulebook(View):
    tasks: dict[str, TaskRules]
    # The model behind each metric that has one.
    models: dict[MetricName, str]
    awards: Awards


def rulebook(site: Site, viewer: Viewer, contest_id: str) -> Rulebook:
    with site.read_transaction(contest_id) as (_, live):
        return rulebook_of(live.contest)


def rulebook_of(contest: Contest) -> Rulebook:
    spec, tasks = contest.spec, contest.tasks
    used = {metric for task in tasks.values() for metric in task.spec.metrics}
    return Rulebook(
        tasks={name: _task_rules(task) for name, task in tasks.items() if task.items},
        models={m: spec.model_of(m).public_name for m in MODEL_METRICS if m in used},
        awards=spec.awards,
    )


def _task_rules(task: Task) -> TaskRules:
    item = next((item for item in task.items if item.counts_on("all")), task.items[0])
    answers = {
        "label": min(item.choices, default="…"),
        "single_choice": "A",
        "multiple_choice": "A、C",
        "entities": " ".join(f"…,{kind}" for kind in task.spec.entity_types[:2]),
        "text": "…",
    }
    return TaskRules(
        rouge=task.spec.rouge, example_id=item.written_id, example_answer=answers[task.spec.kind]
    )
