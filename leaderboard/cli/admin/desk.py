"""What every organiser's command shares: the server, the arguments and the way replies print."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote, urlencode

import typer
from typer.core import TyperCommand

from evaluators.errors import JinbangError
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.admin.printing import cell, print_consequences, print_rows
from leaderboard.cli.terminal import words

if TYPE_CHECKING:
    from leaderboard.cli.board_client import BoardClient

ContestId = Annotated[str, typer.Argument(metavar="CONTEST", help=words("admin.contest-help"))]
TeamName = Annotated[str, typer.Argument(metavar="TEAM", help=words("admin.team-help"))]
Reason = Annotated[str, typer.Option("--reason", help=words("admin.reason-help"))]
Out = Annotated[Path, typer.Option("--out", metavar="FILE", help=words("admin.out-help"))]

_PAGE = 1_000
_CONSENT = "jinbang.consent"


@dataclass(frozen=True)
class Options:
    server: str
    token: str
    actor: str
    as_json: bool


class Desk(typer.Context):
    """The context that each command is handed."""

    # Those of the `admin` group.
    obj: Options

    def get(self, contest: str | None, path: str, **query: Any) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        return self._send("GET", contest, path, params=given).json()

    def all_rows(self, contest: str, path: str, **query: Any) -> dict[str, Any]:
        whole: dict[str, Any] = self.get(contest, path, limit=_PAGE, **query)
        for offset in range(_PAGE, whole["total"], _PAGE):
            whole["rows"] += self.get(contest, path, offset=offset, limit=_PAGE, **query)["rows"]
        return whole

    def post(self, contest: str, path: str, **body: Any) -> Any:
        return self._act(contest, path, json=body)

    def upload(
        self,
        contest: str | None,
        path: str,
        files: Sequence[Path],
        other_files: Mapping[str, Path] | None = None,
        **fields: Any,
    ) -> Any:
        """`other_files` is by the name of the form's field."""
        sent = [*(("file", file) for file in files), *(other_files or {}).items()]
        for _, file in sent:
            terminal.require_file(file)
        with _form(sent, fields) as form:
            return self._act(contest, path, **form)

    def send_quietly(self, contest: str, path: str, file: Path, **fields: Any) -> None:
        """Beside the command's own action, whose consent and output it has no part in."""
        with _form([("file", file)], fields) as form, self._client(contest) as client:
            client.once("POST", path, headers=self._signature, **form)

    def save(self, contest: str | None, path: str, out: Path, **query: Any) -> None:
        if out.exists():
            raise JinbangError(say("admin.exists", path=str(out)))
        with self._reported(contest) as client:
            client.save(path, out, headers=self._signature, params=query)
        terminal.tell(say("admin.saved", path=str(out)))

    def show(self, reply: Any, *fields: str) -> None:
        """The named fields of the reply, a line each."""
        if self.obj.as_json:
            terminal.print_json(reply)
            return
        for field in fields:
            terminal.show(f"{field.rpartition('.')[2]}: {cell(reply, field)}")

    def show_rows(self, reply: Any, rows: Iterable[Mapping[str, Any]], *columns: str) -> None:
        if self.obj.as_json:
            terminal.print_json(reply)
        else:
            print_rows(rows, *columns)

    def _act(self, contest: str | None, path: str, **request: Any) -> Any:
        """A dry run ends the command."""
        if consent := self.meta.get(_CONSENT):
            # A server that knows no such parameter would ignore it, and act.
            if '"dry_run"' not in self._send("GET", None, "/openapi.json").text:
                raise JinbangError(say("consequences.no-dry-run"))
            path += f"{'&' if '?' in path else '?'}{urlencode(consent, errors='replace')}"
        reply = self._send("POST", contest, path, **request).json()
        if consent and consent.get("dry_run"):
            self._show_dry_run(reply)
            raise typer.Exit
        # Apart from the reply, whose form scripts rely on.
        if (found := reply.get("consequences")) and not self.obj.as_json:
            for line in (*found["warnings"], *found["summary"]):
                terminal.tell(line)
        return reply

    def _show_dry_run(self, reply: Any) -> None:
        if self.obj.as_json:
            terminal.print_json(reply)
            return
        found = reply["consequences"]
        print_consequences(found)
        if not (found["moves"] or found["warnings"]):
            terminal.show(say("consequences.nothing-moves"))
        terminal.show(say("consequences.dry-run-done", code=found["code"]))

    def _send(self, method: str, contest: str | None, path: str, **request: Any) -> Any:
        with self._reported(contest) as client:
            return client.once(method, path, headers=self._signature, **request)

    @property
    def _signature(self) -> dict[str, str]:
        return {"X-Jinbang-Actor": quote(self.obj.actor, errors="replace")}

    def _client(self, contest: str | None) -> AbstractContextManager["BoardClient"]:
        from leaderboard.cli.board_client import BoardClient

        server, token = self.obj.server, self.obj.token
        if not token:
            raise JinbangError(say("admin.no-token"))
        return closing(BoardClient(server, contest, token, terminal_language(), terminal.tell))

    @contextmanager
    def _reported(self, contest: str | None) -> Iterator["BoardClient"]:
        from leaderboard.cli.board_client import ServerRefusal

        try:
            with self._client(contest) as client:
                yield client
        except ServerRefusal as refusal:
            if self.obj.as_json:
                terminal.print_json(refusal.body)
            raise


@contextmanager
def _form(files: Sequence[tuple[str, Path]], fields: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The files are read as they are sent. A pipe has no size to state, and so is read first."""
    with ExitStack() as stack:
        parts = [
            (field, (f.name, stack.enter_context(f.open("rb")) if f.is_file() else f.read_bytes()))
            for field, f in files
        ]
        given = {name: str(value) for name, value in fields.items() if value is not None}
        yield {"files": parts, "data": given}


class _DeskCommand(TyperCommand):
    context_class = Desk


class DeskCommands(typer.Typer):
    def command(self, name: str | None = None, **settings: Any) -> Any:
        register = super().command(name, cls=_DeskCommand, **settings)

        def declare(function: Callable[..., None]) -> Callable[..., None]:
            register(_with_consent(function))
            return function

        return declare


def _with_consent(command: Callable[..., None]) -> Callable[..., None]:
    """A command that takes a reason is an action, and so gets --dry-run and --confirm."""
    own = inspect.signature(command).parameters
    if "reason" not in own:
        return command
    added = [p for p in inspect.signature(_consent).parameters.values() if p.name not in own]

    @wraps(command)
    def action(desk: Desk, **given: Any) -> None:
        desk.meta[_CONSENT] = _consent(**{p.name: given.pop(p.name) for p in added})
        command(desk, **given)

    action.__signature__ = inspect.Signature([*own.values(), *added])  # type: ignore[attr-defined]
    action.__annotations__ = command.__annotations__ | {p.name: p.annotation for p in added}
    return action


def _consent(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=words("consequences.dry-run-help"))
    ] = False,
    confirm: Annotated[
        str | None, typer.Option(metavar="CODE", help=words("consequences.confirm-help"))
    ] = None,
) -> dict[str, object]:
    """As the API's parameters."""
    return {"dry_run": True} if dry_run else {} if confirm is None else {"confirm": confirm}
