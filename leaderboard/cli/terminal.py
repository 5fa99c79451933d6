"""What every command shares: safe output, tables, findings, progress and exit codes.

Results go to stdout; errors and progress go to stderr.
"""

import codecs
import io
import json
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from evaluators.errors import FileError, JinbangError, ModelUnavailable, Rejected, ScorerFailed
from evaluators.findings import Finding
from evaluators.messages import Message, say, terminal_language

if TYPE_CHECKING:
    from rich.progress import TaskID

    from evaluators.metrics.neural.scorer import Progress

EXIT_REJECTED = 1
EXIT_WRONG_CALL = 2
EXIT_NO_MODEL = 3

# Control codes but tab and line feed, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LEVELS = {
    "error": ("cli.error", "bold red"),
    "warning": ("cli.warning", "yellow"),
    "note": ("cli.note", "cyan"),
}
_PIPE_WIDTH = 200
_SECONDS_BETWEEN_LINES = 10


def words(key: str, /, **values: Any) -> str:
    """A catalogue text in the terminal's language, as for a command's help."""
    return say(key, **values).render(terminal_language())


def plain(value: object, style: str = "") -> Text:
    """A message or anyone's text, shown as written and never as markup or control codes."""
    text = value.render(terminal_language()) if isinstance(value, Message) else str(value)
    return Text(_UNSAFE.sub(_escaped, text), style=style)


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
        # A GBK or ASCII stream cannot hold every character, and must not fail on one.
        stream.reconfigure(errors="backslashreplace")
    width = None if stream.isatty() else _PIPE_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def show(text: object = "", style: str = "") -> None:
    """One line of the result."""
    console().print(plain(text, style), soft_wrap=True)


def tell(text: object) -> None:
    """One line about the work, which is no part of the result."""
    console(stderr=True).print(plain(text), soft_wrap=True)


def print_json(value: Any) -> None:
    """Escaped to ASCII unless stdout is UTF-8, so that any reader parses the same text."""
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8, indent=2, allow_nan=False)
    sys.stdout.write(_UNSAFE.sub(_escaped, text) + "\n")


def print_table(
    headers: Sequence[object], rows: Iterable[Sequence[object]], *, numeric: Iterable[int] = ()
) -> None:
    """`numeric` lists the columns to align right. A cell made by `plain` keeps its style."""
    table, right = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False), set(numeric)
    for column, header in enumerate(headers):
        justify: Any = "right" if column in right else "left"
        table.add_column(plain(header), justify=justify, overflow="fold", no_wrap=column in right)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    console().print(table)


def print_findings(findings: Iterable[Finding], *, stderr: bool = False) -> None:
    """Errors first, then warnings, then notes."""
    screen, language = console(stderr=stderr), terminal_language()
    for finding in sorted(findings, key=lambda found: list(_LEVELS).index(found.level)):
        label, style = _LEVELS[finding.level]
        line = Text.assemble(plain(say(label), style), plain(finding.located(language, ids=True)))
        screen.print(line, soft_wrap=True)


def require_file(path: Path) -> None:
    """A file that cannot be opened is a wrong call, not a rejected upload."""
    if path.is_dir():
        raise JinbangError(say("cli.is-a-folder", path=str(path)))
    if not path.exists():
        raise JinbangError(say("cli.no-such-file", path=str(path)))


def exit_code(error: JinbangError) -> int:
    if isinstance(error, Rejected):
        return EXIT_REJECTED
    return EXIT_NO_MODEL if isinstance(error, ModelUnavailable) else EXIT_WRONG_CALL


@contextmanager
def errors_as_exits() -> Iterator[None]:
    """`main.py` puts this around every command, so commands just raise."""
    try:
        yield
    except ScorerFailed as failure:
        # Whoever runs a scorer on their own machine has its key.
        if failure.output:
            tell(failure.output)
        print_findings([Finding("error", "error", failure.problem)], stderr=True)
        raise typer.Exit(exit_code(failure)) from None
    except JinbangError as error:
        said = [Finding("error", "error", error.text)]
        print_findings(error.findings if isinstance(error, FileError) else said, stderr=True)
        raise typer.Exit(exit_code(error)) from None
    except OSError as failure:
        if failure.filename is None:
            raise
        text = say("cli.file-system", path=str(failure.filename), reason=failure.strerror)
        print_findings([Finding("error", "error", text)], stderr=True)
        raise typer.Exit(EXIT_WRONG_CALL) from None


class ProgressDisplay(AbstractContextManager["ProgressDisplay"]):
    """A bar a task on a terminal, and a line now and then elsewhere.

    `with ProgressDisplay() as progress:` gives an `on_progress` for scoring; other work calls
    `progress.update`.
    """

    def __init__(self) -> None:
        self._screen = console(stderr=True)
        self._bars: Any = None
        self._rows: dict[str, TaskID] = {}
        self._last_lines: dict[str, tuple[float, object]] = {}

    def __exit__(self, *exception: object) -> None:
        if self._bars:
            self._bars.stop()

    def __call__(self, task: str, step: "Progress") -> None:
        self.update(task, step.fraction, step.seconds_left, step.status)

    def update(
        self,
        task: str,
        fraction: float,
        seconds_left: float | None = None,
        status: Message | None = None,
    ) -> None:
        left = say("cli.time-left", time=_clock(seconds_left)) if seconds_left else ""
        detail = plain(status or left).plain
        if self._screen.is_interactive:
            self._draw(plain(task).plain, fraction, detail)
        elif self._line_is_due(task, fraction >= 1 or (status and status.key)):
            tell(f"{task} {int(100 * fraction)}% {detail}".rstrip())

    def _line_is_due(self, task: str, stage: object) -> bool:
        now, last = time.monotonic(), self._last_lines.get(task)
        if last and last[1] == stage and now - last[0] < _SECONDS_BETWEEN_LINES:
            return False
        self._last_lines[task] = (now, stage)
        return True

    def _draw(self, task: str, fraction: float, detail: str) -> None:
        if self._bars is None:
            self._bars = _started_bars(self._screen)
        if task not in self._rows:
            self._rows[task] = self._bars.add_task(task, total=1, detail=detail)
        self._bars.update(self._rows[task], completed=fraction, detail=detail)


def _started_bars(screen: Console) -> Any:
    from rich import progress

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TextColumn("{task.percentage:>3.0f}% {task.fields[detail]}", markup=False),
        console=screen,
        transient=True,
        redirect_stdout=False,
    )
    bars.start()
    return bars


def _clock(seconds: float) -> str:
    minutes, rest = divmod(max(1, round(seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}".removeprefix("0:")


def _escaped(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
