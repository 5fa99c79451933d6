"""The names of boards, profiles, metrics and kinds of team."""

from evaluators.messages import Message, say
from leaderboard.service.contests import ContestView
from leaderboard.ui.markup import Element
from leaderboard.ui.widgets import badge


def board_name(contest: ContestView, board: str) -> Message:
    return say("terms.board", board=board) if len(contest.boards) > 1 else say("terms.only-board")


def profile_name(profile: str) -> Message:
    return say(f"terms.profile-{profile}")


def metric_name(metric: str) -> Message:
    return say(f"terms.metric-{metric}")


def kind_badge(kind: str) -> Element | None:
    if kind == "entrant":
        return None
    return badge(say(f"terms.{kind}"), title=say(f"terms.{kind}-hint"))
