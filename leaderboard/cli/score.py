"""`jinbang score` and `jinbang check`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from evaluators.errors import FileError, JinbangError
from evaluators.findings import Finding
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.terminal import words

ContestArgument = Annotated[Path, typer.Argument(metavar="CONTEST", help=words("cli.contest-help"))]
FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help=words("cli.file-help"))]
JsonOption = Annotated[bool, typer.Option("--json", help=words("cli.json-help"))]


def score(
    folder: ContestArgument,
    file: FileArgument,
    board: Annotated[Literal["all", "A", "B"], typer.Option(help=words("cli.board-help"))] = "all",
    as_json: JsonOption = False,
) -> None:
    from evaluators.contest.folder import load_contest
    from evaluators.scoring.score import score_with_claims
    from leaderboard.cli.score_tables import print_claims, print_report

    with failures_as_json(as_json), terminal.ProgressDisplay() as progress:
        contest = load_contest(folder)
        terminal.require_file(file)
        report, checks = score_with_claims(contest, file, board, progress)
    if as_json:
        terminal.print_json(report.as_dict(terminal_language()))
    else:
        print_report(contest, report, board)
        print_claims(checks)
        terminal.print_findings(report.findings)


def check(folder: ContestArgument, file: FileArgument, as_json: JsonOption = False) -> None:
    from evaluators.contest.folder import load_contest
    from evaluators.uploads.claims import read_claims
    from evaluators.uploads.upload import read_upload_file
    from leaderboard.cli.score_tables import print_coverage

    with failures_as_json(as_json):
        contest = load_contest(folder)
        terminal.require_file(file)
        upload = read_upload_file(contest, file)
    findings = [*upload.findings, *read_claims(contest, upload.sheets).findings]
    if as_json:
        _print_findings_as_json(findings)
    else:
        print_coverage(contest, upload.answers)
        terminal.print_findings(findings)
        terminal.show(say("cli.valid", file=file.name), "green")


@contextmanager
def failures_as_json(wanted: bool) -> Iterator[None]:
    """A script that asked for JSON gets `findings` on stdout, whatever went wrong."""
    try:
        yield
    except JinbangError as error:
        if wanted:
            said = Finding("error", error.text.key.split(".", 1)[1], error.text)
            _print_findings_as_json(error.findings if isinstance(error, FileError) else [said])
        raise


def _print_findings_as_json(findings: list[Finding]) -> None:
    language = terminal_language()
    terminal.print_json({"findings": [finding.as_dict(language) for finding in findings]})
