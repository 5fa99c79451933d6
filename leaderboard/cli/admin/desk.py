"""What every organiser's command shares: the server, the arguments and the way replies print."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer
from typer.core import TyperCommand

from evaluators.errors import JinbangError
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.terminal import words

ContestId = Annotated[str, typer.Argument(metavar="CONTEST", help=words("admin.contest-help"))]
TeamName = Annotated[str, typer.Argument(metavar="TEAM", help=words("admin.team-help"))]
Reason = Annotated[str, typer.Option("--reason", help=words("admin.reason-help"))]
Out = Annotated[Path, typer.Option("--out", metavar="FILE", help=words("admin.out-help"))]

_PAGE = 1_000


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
        return self._send("POST", contest, path, json=body).json()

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
        parts = [(field, (file.name, file.read_bytes())) for field, file in sent]
        given = {name: str(value) for name, value in fields.items() if value is not None}
        return self._send("POST", contest, path, files=parts, data=given).json()

    def save(self, contest: str, path: str, out: Path, **query: Any) -> None:
        if out.exists():
            raise JinbangError(say("admin.exists", path=str(out)))
        out.write_bytes(self._send("GET", contest, path, params=query).content)
        terminal.tell(say("admin.saved", path=str(out)))

    def show(self, reply: Any, *fields: str) -> None:
        """The named fields of the reply, a line each."""
        if self.obj.as_json:
            terminal.print_json(reply)
            return
        for field in fields:
            terminal.show(f"{field.rpartition('.')[2]}: {_cell(reply, field)}")

    def show_rows(self, reply: Any, rows: Iterable[Mapping[str, Any]], *columns: str) -> None:
        if self.obj.as_json:
            terminal.print_json(reply)
        else:
            print_rows(rows, *columns)

    def _send(self, method: str, contest: str | None, path: str, **request: Any) -> Any:
        from leaderboard.cli.board_client import BoardClient, ServerRefusal

        server, token = self.obj.server, self.obj.token
        if not token:
            raise JinbangError(say("admin.no-token"))
        client = BoardClient(server, contest, token, terminal_language(), terminal.tell)
        try:
            headers = {"X-Jinbang-Actor": quote(self.obj.actor, errors="replace")}
            return client.once(method, path, headers=headers, **request)
        except ServerRefusal as refusal:
            if self.obj.as_json:
                terminal.print_json(refusal.body)
            raise
        finally:
            client.close()


class _DeskCommand(TyperCommand):
    context_class = Desk


class DeskCommands(typer.Typer):
    def command(self, name: str | None = None, **settings: Any) -> Any:
        return super().command(name, cls=_DeskCommand, **settings)


def print_rows(rows: Iterable[Mapping[str, Any]], *columns: str) -> None:
    """A column is a field of the API's reply; dots lead into nested ones."""
    cells = [[_cell(row, column) for column in columns] for row in rows]
    if cells:
        terminal.print_table([column.rpartition(".")[2] for column in columns], cells)
    else:
        terminal.show(say("admin.nothing"))


def _cell(reply: Any, field: str) -> str:
    for step in field.split("."):
        reply = reply.get(step) if reply else None
    if isinstance(reply, float):
        return f"{reply:.4f}"
    if isinstance(reply, list):
        return ", ".join(map(str, reply))
    if isinstance(reply, dict):
        return ", ".join(f"{name}={value}" for name, value in reply.items())
    return "-" if reply is None else str(reply)
