"""`jinbang submit`."""

import secrets
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.cli import terminal
from leaderboard.cli.connecting import (
    EXIT_NO_RESULT,
    ContestId,
    ServerOption,
    TokenOption,
    connected,
    contest_folder,
    findings_in,
)
from leaderboard.cli.records import NoRecordOption, RecordOption, choose_record
from leaderboard.cli.score import FileArgument, JsonOption
from leaderboard.cli.terminal import words
from leaderboard.rules.tracks import TRACK_MARK, track_address

if TYPE_CHECKING:
    from leaderboard.cli.board_client import BoardClient, FileToSend

_UNFINISHED = ("queued", "scoring")
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 5.0


def submit(
    contest: ContestId,
    file: FileArgument,
    server: ServerOption,
    token: TokenOption = "",
    model: Annotated[str | None, typer.Option(help=words("submit.model-help"))] = None,
    note: Annotated[str | None, typer.Option(help=words("submit.note-help"))] = None,
    track: Annotated[
        str | None, typer.Option(metavar="NAME", help=words("parts.track-help"))
    ] = None,
    record: RecordOption = None,
    no_record: NoRecordOption = False,
    wait: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help=words("submit.wait-help"))
    ] = 1800,
    idempotency_key: Annotated[
        str | None, typer.Option(metavar="KEY", help=words("submit.key-help"))
    ] = None,
    as_json: JsonOption = False,
) -> None:
    from leaderboard.cli.board_client import FileToSend

    if not token.strip():
        raise JinbangError(say("submit.no-token"))
    key = idempotency_key or secrets.token_hex(16)
    if not (key.isascii() and key.replace("-", "").isalnum()):
        raise JinbangError(say("submit.bad-key"))
    chosen = choose_record(file, record, no_record)
    recorded = chosen.path.read_bytes() if chosen.path else None
    entry = FileToSend(file.name, file.read_bytes(), model or chosen.model, note, recorded)
    address = _address(contest_folder(contest).name, track)
    with connected(server, address, token, as_json, say("submit.same-key", key=key)) as client:
        submission = _sent_and_awaited(client, address, entry, key, wait)
    if as_json:
        terminal.print_json(submission)
    else:
        _print_result(submission)
    if submission["state"] in _UNFINISHED and wait:
        terminal.tell(say("submit.same-key", key=key))
        raise typer.Exit(EXIT_NO_RESULT)
    if submission["state"] not in ("scored", *_UNFINISHED):
        raise typer.Exit(terminal.EXIT_REJECTED)


def _address(contest: str, track: str | None) -> str:
    named = contest.partition(TRACK_MARK)[2]
    if named and track and named != track:
        raise JinbangError(say("parts.two-tracks", named=named, track=track))
    return contest if named else track_address(contest, track)


def _sent_and_awaited(
    client: "BoardClient", address: str, entry: "FileToSend", key: str, seconds: float
) -> dict[str, Any]:
    receipt = client.upload(entry, key)
    terminal.tell(say("submit.accepted", file=entry.name, id=receipt["id"]))
    today, in_all = receipt.get("tries_left"), receipt.get("total_tries_left")
    if today is not None and today != in_all:
        terminal.tell(say("submit.tries-left", count=today))
    if in_all is not None and (receipt.get("track") or "." in address):
        terminal.tell(say("parts.left-in-all", part=address, count=in_all))
    elif in_all is not None:
        terminal.tell(say("quota.left-in-all", count=in_all))
    ends, pause, state = time.monotonic() + seconds, _FIRST_PAUSE, None
    told = None
    while (submission := client.submission(receipt["id"]))["state"] in _UNFINISHED:
        if (estimate := submission.get("estimate")) and estimate != told:
            _tell_estimate(told := estimate)
        left = ends - time.monotonic()
        if not left > 0:
            break
        if submission["state"] != state:
            state = submission["state"]
            terminal.tell(say(f"submit.{state}"))
        time.sleep(min(pause, left))
        pause = min(pause * 1.5, _LONGEST_PAUSE)
    return submission


def _tell_estimate(estimate: Mapping[str, Any]) -> None:
    # A rounded total comes without tasks, and has no decimals to fill.
    form = ".2f" if estimate["tasks"] else "g"

    def written(figure: Mapping[str, float]) -> Message:
        return say(
            "estimates.figure", **{k: f"{figure[k]:{form}}" for k in ("value", "low", "high")}
        )

    terminal.tell(say("estimates.total-line", figure=written(estimate["total"])))
    for task, figure in estimate["tasks"].items():
        terminal.tell(say("estimates.task-line", task=task, figure=written(figure)))
    terminal.tell(say("common.verbatim", text=str(estimate["note"])))


def _print_result(submission: Mapping[str, Any]) -> None:
    terminal.print_findings(findings_in(submission))
    state, score, number = submission["state"], submission.get("score"), submission["id"]
    if state in _UNFINISHED:
        terminal.show(say("submit.unfinished", id=number))
    elif state != "scored":
        reason = str(submission.get("reason") or state)
        terminal.show(say("submit.failed", id=number, reason=reason), "red")
    elif submission.get("feedback") == "rounded":
        terminal.show(say("feedback.submitted-rounded", id=number, score=f"{score:g}"), "green")
    elif isinstance(score, int | float):
        terminal.show(say("submit.scored", id=number, score=f"{score:.4f}"), "green")
        if _awaits_marks(submission):
            terminal.show(say("terms.unmarked-hint"), "yellow")
    else:
        terminal.show(say("submit.scored-unseen", id=number), "green")
    if state == "scored" and (hidden := submission.get("hidden")):
        terminal.show(say("common.verbatim", text=str(hidden)))


def _awaits_marks(submission: Mapping[str, Any]) -> bool:
    profiles = submission.get("boards", {}).get("A", {}).values()
    return any(task.get("unmarked") for scores in profiles for task in scores["tasks"].values())
