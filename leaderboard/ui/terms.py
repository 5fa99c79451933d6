"""The names of boards, tasks, profiles, metrics, kinds of team and where a team is from."""

from collections.abc import Iterable

from evaluators.fields import Text
from evaluators.messages import Message, Named, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.task_views import GroupView, TaskView
from leaderboard.service.teams.provinces import province_name
from leaderboard.ui.markup import Content, Element, Words
from leaderboard.ui.widgets import badge


def board_name(contest: ContestView, board: str) -> Message:
    return say("terms.board", board=board) if len(contest.boards) > 1 else say("terms.only-board")


def task_name(contest: ContestView, task: str) -> Text:
    """Its id where the contest no longer has the task, or does not have it yet."""
    return next((t.title for t in contest.tasks if t.name == task), Text(en=task, zh=task))


def track_name(contest: ContestView, track: str | None) -> Named:
    """Its own name, for one that has been removed."""
    name = track or ""
    title = next((one.title for one in contest.tracks if one.name == track), Text(en=name, zh=name))
    return title.named(name)


def track_badge(contest: ContestView, track: str | None) -> Element | None:
    return badge(say("common.verbatim", text=track_name(contest, track))) if track else None


def part_title(contest: ContestView, track: str | None) -> Content:
    """The contest's, with its phase's and that track's."""
    phase = contest.own_phase and contest.own_phase.title
    return [contest.title, phase and [" · ", phase], track and [" ", track_badge(contest, track)]]


def titles_of(tasks: Iterable[TaskView | GroupView]) -> list[Named]:
    """As a value in a message."""
    return [task.title.named(task.name) for task in tasks]


def task_choices(tasks: Iterable[TaskView]) -> list[tuple[str, Words]]:
    """For a menu that filters by task."""
    return [("", say("items.any-task")), *((task.name, task.title) for task in tasks)]


def profile_name(profile: str) -> Message:
    return say(f"terms.profile-{profile}")


def metric_name(contest: ContestView, task: str | None, key: str) -> Words:
    """Its key where the task has no such metric."""
    figures = next((t.figures for t in contest.tasks if t.name == task), {})
    return figures[key].title if key in figures else key


def unranked_badge(ranks: bool) -> Element | None:
    return None if ranks else badge(say("terms.unranked"), title=say("terms.unranked-hint"))


def unmarked_badge(unmarked: bool) -> Element | None:
    return badge(say("terms.unmarked"), "warn", say("terms.unmarked-hint")) if unmarked else None


def affiliation(*parts: str | None, province: str | None) -> Text | None:
    """One line that ends with the province, and leaves out what is blank."""
    place = province_name(province or "")
    en, zh = (" · ".join(filter(None, (*parts, name))) for name in (place.en, place.zh))
    return Text(en=en, zh=zh) if en else None


def kind_badge(kind: str) -> Element | None:
    if kind == "entrant":
        return None
    return badge(say(f"terms.{kind}"), title=say(f"terms.{kind}-hint"))
