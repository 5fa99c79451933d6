"""The names of boards, tasks, profiles, metrics, kinds of team and where a team is from."""

from collections.abc import Iterable

from evaluators.fields import Text
from evaluators.messages import Message, say
from evaluators.metrics.registry import METRICS
from leaderboard.service.contests.contests import ContestView, TaskView
from leaderboard.service.teams.provinces import province_name
from leaderboard.ui.markup import Element, Words
from leaderboard.ui.widgets import badge


def board_name(contest: ContestView, board: str) -> Message:
    return say("terms.board", board=board) if len(contest.boards) > 1 else say("terms.only-board")


def task_name(contest: ContestView, task: str) -> Text:
    """Its id where the contest no longer has the task, or does not have it yet."""
    return next((t.title for t in contest.tasks if t.name == task), Text(en=task, zh=task))


def task_choices(tasks: Iterable[TaskView]) -> list[tuple[str, Words]]:
    """For a menu that filters by task."""
    return [("", say("items.any-task")), *((task.name, task.title) for task in tasks)]


def profile_name(profile: str) -> Message:
    return say(f"terms.profile-{profile}")


def metric_name(metric: str) -> Message:
    return METRICS[metric].label


def affiliation(*parts: str | None, province: str | None) -> Text | None:
    """One line that ends with the province, and leaves out what is blank."""
    place = province_name(province or "")
    en, zh = (" · ".join(filter(None, (*parts, name))) for name in (place.en, place.zh))
    return Text(en=en, zh=zh) if en else None


def kind_badge(kind: str) -> Element | None:
    if kind == "entrant":
        return None
    return badge(say(f"terms.{kind}"), title=say(f"terms.{kind}-hint"))
