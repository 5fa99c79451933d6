"""A contest's own organisers and reviewers."""

from typing import Annotated, Any

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.terminal import words

app = DeskCommands()

HolderName = Annotated[str, typer.Argument(metavar="NAME", help=words("people.name-help"))]


@app.command(help=words("people.list-help"))
def staff(desk: Desk, contest: ContestId) -> None:
    _show_staff(desk, desk.get(contest, "/staff"))


@app.command(help=words("people.give-help"))
def give_token(
    desk: Desk,
    contest: ContestId,
    name: HolderName,
    role: Annotated[
        str, typer.Argument(metavar="organiser|reviewer", help=words("people.role-help"))
    ],
    reason: Reason = "",
) -> None:
    from leaderboard.cli.board_client import ServerRefusal
    from leaderboard.cli.registration_keys import kept_key, key_file

    # It stays on disk while the outcome is unknown, so that the same command gets the same token.
    kept = key_file(desk.obj.server, f"{contest}/staff", name)
    try:
        given = desk.post(
            contest, "/staff", name=name, role=role, reason=reason, key=kept_key(kept)
        )
    except ServerRefusal as refusal:
        if refusal.status == 409:
            kept.unlink(missing_ok=True)
        raise
    desk.show(given, "name", "role", "token")
    kept.unlink(missing_ok=True)
    terminal.tell(given["warning"] or say("people.token-once"))


@app.command(help=words("people.revoke-help"))
def revoke_token(desk: Desk, contest: ContestId, name: HolderName, reason: Reason = "") -> None:
    _show_staff(desk, desk.post(contest, "/staff/revoke", name=name, reason=reason))


def _show_staff(desk: Desk, reply: Any) -> None:
    desk.show_rows(reply, reply["rows"], "name", "role", "created_at", "revoked_at")
