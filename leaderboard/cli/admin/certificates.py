"""certificates."""

from leaderboard.cli.admin.desk import DeskCommands

app = DeskCommands()
