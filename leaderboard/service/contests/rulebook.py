"""What the rules tell beyond a contest's outline. None of it depends on the key's answers."""

from typing import Literal
from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest, Task
from evaluators.contest.season_spec import Awards
from evaluators.contest.upload_spec import Form
from evaluators.items import Answer
from evaluators.uploads.rules import Rules
from evaluators.uploads.writing import upload_example
from leaderboard.service.access import Viewer
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View


class UploadRules(View):
    """What is asked of the rows that answer one task."""

    form: Form
    join: Literal["id", "text", "line"]
    id_field: str
    text_field: str
    # Of a table that has no header.
    columns: tuple[str, ...] | None
    unknown_ids: Literal["refuse", "ignore"]
    repeats: Literal["refuse", "first", "last"]
    missing: Literal["wrong", "refuse"]


class TaskRules(View):
    # Released in the API's replies. The pages use `metrics`.
    rouge: Literal["f1", "recall"]
    # A real id, with an answer of the right form.
    example_id: str | int
    example_answer: Answer
    # A sentence on each of its metrics, by key.
    metrics: dict[str, Said]
    upload: UploadRules


class Rulebook(View):
    tasks: dict[str, TaskRules]
    upload_layout: Literal["rows", "by_id", "by_task"]
    # A few lines of each file of the upload, by its name, with `{team}` where the team's goes.
    upload_examples: dict[str, str]
    # The model behind each metric that has one.
    models: dict[str, str]
    awards: Awards


# The Submit tab of every team asks for it.
_books: WeakKeyDictionary[Contest, Rulebook] = WeakKeyDictionary()


def rulebook(site: Site, viewer: Viewer, contest_id: str) -> Rulebook:
    with site.read_transaction(contest_id) as (_, live):
        contest = live.contest
    if contest not in _books:
        _books[contest] = rulebook_of(contest)
    return _books[contest].model_copy(update={"awards": live.spec.awards})


def rulebook_of(contest: Contest) -> Rulebook:
    spec, tasks = contest.spec, contest.tasks
    return Rulebook(
        tasks={name: _task_rules(contest, task) for name, task in tasks.items() if task.items},
        upload_layout=spec.upload.layout,
        upload_examples=_examples(contest),
        models={m.name: m.settings.public_name for t in tasks.values() for m in t.model_metrics},
        awards=spec.awards,
    )


def _task_rules(contest: Contest, task: Task) -> TaskRules:
    # The first item that counts would show that those before it are decoys.
    item = (task.asked or task.items)[0]
    return TaskRules(
        rouge=dict(task.spec)["rouge"],
        example_id=item.written_id,
        example_answer=task.kind.example(item),
        metrics={metric.key: metric.described() for metric in task.metrics},
        upload=_upload_rules(contest, task),
    )


def _upload_rules(contest: Contest, task: Task) -> UploadRules:
    spec, rules = contest.spec, Rules(contest, task)
    return UploadRules.of(
        rules.settings,
        form=rules.form,
        id_field=spec.id_field(task.name),
        text_field=spec.text_field(task.name),
    )


def _examples(contest: Contest) -> dict[str, str]:
    tasks = contest.tasks.values()
    if contest.spec.upload.one_file:
        return {contest.spec.upload_name("{team}"): upload_example(contest, *tasks)}
    return {Rules(contest, task).member("{team}"): upload_example(contest, task) for task in tasks}
