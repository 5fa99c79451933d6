"""A contest's mail."""

from typing import Annotated, Any, Literal

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.terminal import words

app = DeskCommands()

State = Literal["waiting", "sending", "sent", "failed", "cancelled"]


@app.command(help=words("outbox.mail-help"))
def outbox(
    desk: Desk,
    contest: ContestId,
    state: Annotated[State | None, typer.Option(help=words("outbox.state-help"))] = None,
) -> None:
    reply = desk.all_rows(contest, "/mail", state=state)
    if not desk.obj.as_json:
        desk.show(reply, *(f"status.{name}" for name, value in reply["status"].items() if value))
    told = [name for name in ("problem", "server_words") if any(r[name] for r in reply["rows"])]
    desk.show_rows(reply, reply["rows"], "id", "email", "subject", "state", *told)


@app.command(help=words("outbox.addresses-help"))
def addresses(desk: Desk, contest: ContestId) -> None:
    desk.show(desk.get(contest, "/mail/addresses"), "confirmed", "unconfirmed", "without_address")


@app.command(help=words("outbox.ask-help"))
def ask_to_confirm(desk: Desk, contest: ContestId, reason: Reason = "") -> None:
    _show_queued(desk, desk.post(contest, "/mail/addresses", reason=reason))


@app.command(help=words("outbox.retry-help"))
def retry_mail(
    desk: Desk,
    contest: ContestId,
    number: Annotated[int | None, typer.Argument(metavar="[ID]")] = None,
    reason: Reason = "",
) -> None:
    _show_queued(desk, desk.post(contest, "/mail/retry", id=number, reason=reason))


@app.command(help=words("outbox.test-help"))
def test_mail(
    desk: Desk,
    contest: ContestId,
    email: Annotated[str, typer.Argument(metavar="ADDRESS")],
    reason: Reason = "",
) -> None:
    _show_queued(desk, desk.post(contest, "/mail/test", email=email, reason=reason))


def _show_queued(desk: Desk, reply: Any) -> None:
    desk.show(reply)
    terminal.tell(say("outbox.queued", count=reply["count"]))
