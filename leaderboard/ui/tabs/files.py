"""files."""

from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit


def build(tab: Tab) -> None:
    pass


def is_offered(visit: Visit) -> bool:
    return False
