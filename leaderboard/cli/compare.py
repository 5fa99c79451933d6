"""`jinbang compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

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
    from evaluators.statistics.bootstrap import Submission
    from evaluators.statistics.comparison import Comparison, Difference
    from evaluators.uploads.upload import Upload
    from leaderboard.rules.gaps import PlainComparison, PlainGap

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
        contest, profile, measures, findings = _measured(folder, files, board, profile)
        tested, scores = _compared(contest, measures, board, profile)
    a, b = (str(file) if file_a.name == file_b.name else file.name for file in files)
    if as_json:
        notes = [[found.as_dict(language) for found in of_file] for of_file in findings]
        result = {"a": a, "b": b, "board": board, "profile": profile}
        terminal.print_json(
            result
            | _as_dict(contest, tested, scores, a, b)
            | {"findings_a": notes[0], "findings_b": notes[1]}
        )
        return
    title = contest.title.render(language)
    show(say("compare.heading", title=title, board=board, profile=profile))
    _print_comparison(contest, tested, scores, a, b)
    for name, of_file in zip((a, b), findings, strict=True):
        if of_file:
            show()
            show(name, "bold")
            terminal.print_findings(of_file)


def _measured(
    folder: Path, files: tuple[Path, Path], board: "Board", profile: "Profile | None"
) -> "tuple[Contest, Profile, list[Submission], list[list[Finding]]]":
    from evaluators.contest.folder import load_contest
    from evaluators.scoring.score import measure_upload

    contest = load_contest(folder)
    contest.require_key()
    contest.require_board(board)
    profile = profile or contest.spec.profile
    if profile not in contest.spec.profiles:
        raise JinbangError(say("compare.no-profile", name=profile, allowed=contest.spec.profiles))
    # Both are read before either is scored, which can take minutes.
    uploads = [_read(contest, file) for file in files]
    with terminal.ProgressDisplay() as progress:
        measures: list[Submission] = [measure_upload(contest, one, progress) for one in uploads]
    return contest, profile, measures, [list(upload.findings) for upload in uploads]


def _compared(
    contest: "Contest", measures: "list[Submission]", board: "Board", profile: "Profile"
) -> "tuple[Comparison | None, PlainComparison]":
    """The test, where there can be one, and the scores."""
    from evaluators.scoring.totals import board_scores
    from evaluators.statistics import comparison
    from leaderboard.rules.gaps import plain_comparison

    a, b = measures
    scores = plain_comparison(contest, *(board_scores(contest, m, board)[profile] for m in (a, b)))
    tested = comparison.compare(contest, a, b, board, profile) if contest.has_intervals else None
    return tested, scores


def _as_dict(
    contest: "Contest", tested: "Comparison | None", scores: "PlainComparison", a: str, b: str
) -> dict[str, Any]:
    def untested(gap: "PlainGap") -> dict[str, float | None]:
        figures = {"a": gap.a, "b": gap.b, "difference": gap.difference}
        return figures | dict.fromkeys(("low", "high", "p"))

    language = terminal_language()
    result: dict[str, Any] = {
        "sentence": scores.total.sentence(a, b, contest.direction).render(language),
        "total": untested(scores.total),
        "tasks": {},
        "groups": {},
        "items": {},
        "resamples": 0,
        "seed": None,
        "direction": contest.direction,
    } | (tested.as_dict(a, b, language) if tested else {})
    for part, gaps in (("tasks", scores.tasks), ("groups", scores.groups)):
        result[part] = {name: untested(gap) for name, gap in gaps.items()} | result[part]
    return result


def _read(contest: "Contest", file: Path) -> "Upload":
    from evaluators.uploads.upload import read_upload_file

    terminal.require_file(file)
    try:
        return read_upload_file(contest, file)
    except Rejected as rejected:
        which = Finding("error", "rejected", say("compare.rejected", path=str(file)))
        raise Rejected([which, *rejected.findings]) from None


def _print_comparison(
    contest: "Contest", tested: "Comparison | None", scores: "PlainComparison", a: str, b: str
) -> None:
    overall, tests = (tested or scores).total, tested.tasks | tested.groups if tested else {}
    show(overall.sentence(a, b, contest.direction), "bold")
    show()
    rows: list[list[object]] = [
        [
            name if contest.spec.ranks(name) else say("export.unranked", title=name),
            *_figures(gap, tests.get(name)),
        ]
        for name, gap in (scores.tasks | scores.groups).items()
    ]
    total = [say("cli.total"), *_figures(scores.total, tested.total if tested else None)]
    rows.append([plain(cell, "bold") for cell in total])
    headers = [say("cli.task"), a, b, say("compare.difference"), say("compare.interval"), "p"]
    terminal.print_table(headers, rows, numeric=range(3, 6))
    if scores.unmarked:
        show(say("comparing.unmarked"), "yellow")
    if tested is None:
        show()
        return show(say("statistics.no-intervals"), "dim")
    gaps = tested.items
    _print_items(a, {name: (g.only_a_right, g.a_better) for name, g in gaps.items()})
    _print_items(b, {name: (g.only_b_right, g.b_better) for name, g in gaps.items()})
    show()
    show(say("compare.method", resamples=tested.resamples), "dim")


def _figures(gap: "PlainGap", test: "Difference | None") -> list[object]:
    tested = [f"[{test.low:+.2f}, {test.high:+.2f}]", f"{test.p:.3f}"] if test else ["-", "-"]
    return [f"{gap.a:8.4f}", f"{gap.b:8.4f}", f"{gap.difference:+.4f}", *tested]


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
