"""The site as a whole: its backup, and the contests that are hidden."""

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason
from leaderboard.cli.terminal import words

app = DeskCommands()


@app.command(help=words("hosting.save-backup-help"))
def save_backup(desk: Desk, out: Out) -> None:
    desk.save(None, "/backup", out)


@app.command(help=words("hosting.hidden-help"))
def hidden(desk: Desk) -> None:
    reply = desk.get(None, "/hidden-contests")
    desk.show_rows(reply, reply["contests"], "id", "title", "hidden_at")


@app.command("hide", help=words("hosting.hide-help"))
@app.command("unhide", help=words("hosting.unhide-help"))
def set_hidden(desk: Desk, contest: ContestId, reason: Reason = "") -> None:
    desk.show(desk.post(contest, f"/{desk.info_name}", reason=reason))
    terminal.tell(say(f"steps.{desk.info_name}-done"))
