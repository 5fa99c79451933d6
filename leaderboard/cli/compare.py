"""`jinbang compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from evaluators.errors import JinbangError, Rejected
from evaluators.findings import Finding
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.score import ContestArgument, JsonOption, failures_as_json
from leaderboard.cli.terminal import plain, show, words

if TYPE_CHECKING:
    from evaluators.contest.contest import Contest
    from evaluators.items import Board, Profile
    from evaluators.statistics.comparison import Comparison, Difference
    from evaluators.uploads.upload import Upload

_IDS_SHOWN = 8


def compare(
    folder: ContestArgument,
    file_a: Annotated[Path, typer.Argument(metavar="FILE_A", help=words("compare.first-help"))],
    file_b: Annotated[Path, typer.Argument(metavar="FILE_B", help=words("compare.second-help"))],
    board: Annotated[Literal["all", "A", "B"], typer.Option(help=words("cli.board-help"))] = "all",
    profile: Annotated[
        Literal["corrected", "official"] | None, typer.Option(help=words("compare.profile-help"))
    ] = None,
    as_json: JsonOption = False,
) -> None:
    language, files = terminal_language(), (file_a, file_b)
    with failures_as_json(as_json):
        contest, comparison, findings = _compared(folder, files, board, profile)
    a, b = (str(file) if file_a.name == file_b.name else file.name for file in files)
    if as_json:
        notes = [[found.as_dict(language) for found in of_file] for of_file in findings]
        result = comparison.as_dict(a, b, language)
        terminal.print_json(result | {"findings_a": notes[0], "findings_b": notes[1]})
        return
    _print_comparison(contest, comparison, a, b)
    for name, of_file in zip((a, b), findings, strict=True):
        if of_file:
            show()
            show(name, "bold")
            terminal.print_findings(of_file)


def _compared(
    folder: Path, files: tuple[Path, Path], board: "Board", profile: "Profile | None"
) -> "tuple[Contest, Comparison, list[list[Finding]]]":
    from evaluators.contest.folder import load_contest
    from evaluators.scoring.score import measure_upload
    from evaluators.statistics import comparison

    contest = load_contest(folder)
    contest.require_key()
    contest.require_board(board)
    profile = profile or contest.spec.profile
    if profile not in contest.spec.profiles:
        raise JinbangError(say("compare.no-profile", name=profile, allowed=contest.spec.profiles))
    # Both are read before either is scored, which can take minutes.
    uploads = [_read(contest, file) for file in files]
    with terminal.ProgressDisplay() as progress:
        a, b = (measure_upload(contest, upload, progress) for upload in uploads)
    findings = [list(upload.findings) for upload in uploads]
    return contest, comparison.compare(contest, a, b, board, profile), findings


def _read(contest: "Contest", file: Path) -> "Upload":
    from evaluators.uploads.upload import read_upload_file

    terminal.require_file(file)
    try:
        return read_upload_file(contest, file)
    except Rejected as rejected:
        which = Finding("error", "rejected", say("compare.rejected", path=str(file)))
        raise Rejected([which, *rejected.findings]) from None


def _print_comparison(contest: "Contest", comparison: "Comparison", a: str, b: str) -> None:
    title = contest.title.render(terminal_language())
    show(say("compare.heading", title=title, board=comparison.board, profile=comparison.profile))
    show(comparison.total.sentence(a, b, comparison.direction), "bold")
    show()
    rows = [[name, *_figures(task)] for name, task in comparison.tasks.items()]
    total = [say("cli.total"), *_figures(comparison.total)]
    rows.append([plain(cell, "bold") for cell in total])
    headers = [say("cli.task"), a, b, say("compare.difference"), say("compare.interval"), "p"]
    terminal.print_table(headers, rows, numeric=range(3, 6))
    gaps = comparison.items
    _print_items(a, {name: (g.only_a_right, g.a_better) for name, g in gaps.items()})
    _print_items(b, {name: (g.only_b_right, g.b_better) for name, g in gaps.items()})
    show()
    show(say("compare.method", resamples=comparison.resamples), "dim")


def _figures(gap: "Difference") -> list[object]:
    interval = f"[{gap.low:+.2f}, {gap.high:+.2f}]"
    return [f"{gap.a:8.4f}", f"{gap.b:8.4f}", f"{gap.difference:+.4f}", interval, f"{gap.p:.3f}"]


def _print_items(name: str, won: dict[str, tuple[list[str], list[str]]]) -> None:
    rows = [
        [task, len(better), len(right), " ".join(better[:_IDS_SHOWN])]
        for task, (right, better) in won.items()
        if better
    ]
    if rows:
        show()
        show(say("compare.better", name=name), "bold")
        headers = [say("cli.task"), say("cli.items"), say("compare.right"), say("compare.examples")]
        terminal.print_table(headers, rows, numeric=(1, 2))
