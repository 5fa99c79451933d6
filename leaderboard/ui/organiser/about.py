"""about."""

from leaderboard.ui.markup import Content
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit


def build(tab: Tab) -> None:
    pass


def draw(visit: Visit) -> Content:
    return None
