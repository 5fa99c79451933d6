"""Scoring a file against a contest."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args

from evaluators.contest.contest import Contest
from evaluators.errors import ContestError
from evaluators.findings import Finding, finding
from evaluators.items import Answer, Board
from evaluators.scoring.claims import ClaimCheck, compare_claims
from evaluators.scoring.measures import Measures
from evaluators.scoring.measuring import measure_task
from evaluators.scoring.model_work import OnProgress
from evaluators.scoring.report import Report
from evaluators.scoring.totals import board_scores
from evaluators.uploads.claims import read_claims
from evaluators.uploads.upload import Upload, read_upload_file


def score(
    contest: Contest,
    path: str | os.PathLike[str],
    board: Board = "all",
    *,
    on_progress: OnProgress | None = None,
) -> Report:
    """Score the upload at `path` in each of the contest's profiles.

    Raises Rejected, which carries the findings, for a file that cannot be scored; ContestError
    if the contest has no key or no such board; and ModelUnavailable if a model cannot be had.
    """
    return score_with_claims(contest, path, board, on_progress)[0]


def score_with_claims(
    contest: Contest, path: str | os.PathLike[str], board: Board, on_progress: OnProgress | None
) -> tuple[Report, list[ClaimCheck]]:
    """The report, and how the upload's spreadsheets compare with the scores on all items."""
    if board not in get_args(Board):
        raise ContestError.because("settings.not-allowed", value=board, allowed=get_args(Board))
    contest.require_key()
    contest.require_board(board)
    upload = read_upload_file(contest, Path(path))
    claims = read_claims(contest, upload.sheets)
    measures = measure_upload(contest, upload, on_progress)
    report = report_on(
        contest, measures, board, [*contest.warnings, *upload.findings, *claims.findings]
    )
    if not claims.figures:
        return report, []
    on_all = report.profiles if board == "all" else board_scores(contest, measures, "all")
    return report, compare_claims(contest, claims, on_all)


def measure_upload(
    contest: Contest, upload: Upload, on_progress: OnProgress | None = None
) -> dict[str, Measures]:
    return measure_answers(contest, upload.answers, on_progress)


def measure_answers(
    contest: Contest,
    answers: Mapping[str, Mapping[str, Answer]],
    on_progress: OnProgress | None = None,
) -> dict[str, Measures]:
    tasks = (contest.tasks[name] for name in contest.scored_tasks(answers))
    return {
        task.name: measure_task(contest.spec, task, answers.get(task.name, {}), None, on_progress)
        for task in tasks
    }


def report_on(
    contest: Contest, measures: Mapping[str, Measures], board: Board, findings: Sequence[Finding]
) -> Report:
    profiles, ranking = board_scores(contest, measures, board), contest.spec.profile
    if unmarked := [
        contest.spec.named(n) for n, t in profiles[ranking].tasks.items() if t.unmarked
    ]:
        findings = [*findings, finding("warning", "key.unmarked", tasks=unmarked)]
    return Report(ranking, profiles[ranking].total, profiles, findings)
