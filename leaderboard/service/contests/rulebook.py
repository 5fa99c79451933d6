"""What the rules tell beyond a contest's outline. None of it depends on the key's answers."""

from typing import Literal

from evaluators.contest.contest import Contest, Task
from evaluators.contest.season_spec import Awards
from evaluators.items import Answer
from leaderboard.service.access import Viewer
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View


class TaskRules(View):
    # Released in the API's replies. The pages use `metrics`.
    rouge: Literal["f1", "recall"]
    # A real id, with an answer of the right form.
    example_id: str | int
    example_answer: Answer
    # A sentence on each of its metrics.
    metrics: dict[str, Said]


class Rulebook(View):
    tasks: dict[str, TaskRules]
    # The model behind each metric that has one.
    models: dict[str, str]
    awards: Awards


def rulebook(site: Site, viewer: Viewer, contest_id: str) -> Rulebook:
    with site.read_transaction(contest_id) as (_, live):
        return rulebook_of(live.contest)


def rulebook_of(contest: Contest) -> Rulebook:
    spec, tasks = contest.spec, contest.tasks
    return Rulebook(
        tasks={name: _task_rules(task) for name, task in tasks.items() if task.items},
        models={m.name: m.settings.public_name for t in tasks.values() for m in t.model_metrics},
        awards=spec.awards,
    )


def _task_rules(task: Task) -> TaskRules:
    item = next((item for item in task.items if item.counts_on("all")), task.items[0])
    return TaskRules(
        rouge=dict(task.spec)["rouge"],
        example_id=item.written_id,
        example_answer=task.kind.example(item),
        metrics={metric.name: metric.described() for metric in task.metrics},
    )
