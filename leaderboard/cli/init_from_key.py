"""`jinbang init` without a preset: a proposed contest.yaml, and a look at what it makes."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.contest.folder import load_contest
from evaluators.contest.importers.entrant_view import entrant_view
from evaluators.contest.importers.files import files_under
from evaluators.contest.importers.given_files import flat_names, unpacked
from evaluators.contest.importers.guessing.guess import guess_contest
from evaluators.contest.importers.key_files import left_out
from evaluators.contest.importers.new_contest import no_quota
from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import ContestError, FileError, Rejected
from evaluators.findings import finding
from evaluators.messages import say, terminal_language
from evaluators.scoring.score import score
from evaluators.uploads.writing import upload_example
from leaderboard.cli import terminal
from leaderboard.cli.score_tables import print_report


def propose(folder: Path, keys: Sequence[Path], settings: Mapping[str, Any]) -> None:
    """Copies every file, so that contest.yaml can be made to name one that was left out."""
    if (folder / SETTINGS_FILE).exists():
        raise ContestError.because("init.exists", path=str(folder / SETTINGS_FILE))
    paths = {file.resolve().as_posix(): file for key in keys for file in files_under(key)}
    given = unpacked({name: paths[path].read_bytes() for path, name in flat_names(paths).items()})
    files = {name: content for name, content in given.files.items() if "/" not in name}
    unused = [*(given.files.keys() - files.keys()), *[SETTINGS_FILE] * bool(given.contest_yaml)]
    guess = guess_contest(files, terminal_language(), settings)
    places = {name: folder / ("" if name.endswith(".py") else "data") / name for name in files}
    for name, place in places.items():
        if place.exists() and place.read_bytes() != files[name]:
            raise ContestError.because("init.exists", path=str(place))
    for name, place in places.items():
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(files[name])
    (folder / SETTINGS_FILE).write_text(guess.yaml, encoding="utf-8")
    terminal.show(say("init.proposed", path=str(folder / SETTINGS_FILE)), "bold")
    terminal.show(f"\n{guess.yaml}")
    terminal.print_findings([*left_out(sorted(unused)), *guess.findings])


def look(folder: Path, argument: str, trial: Path | None) -> None:
    try:
        contest = load_contest(folder)
        contest.require_key()
    except FileError:
        terminal.show(say("init.mend", argument=argument), "yellow")
        raise
    terminal.print_findings([*contest.warnings, *no_quota(contest.spec)])
    for name, task in contest.tasks.items():
        seen = entrant_view(task)
        print_record(name, seen.record, seen.withheld, upload_example(contest, task))
    if trial:
        score_trial(contest, trial)
    terminal.show()
    terminal.show(say("init.look-again", argument=argument), "green")


def score_trial(contest: Contest, trial: Path) -> None:
    terminal.show()
    try:
        with terminal.ProgressDisplay() as progress:
            report = score(contest, trial, on_progress=progress)
    except Rejected as refused:
        raise Rejected([*refused.findings, finding("note", "init.trial-form")]) from None
    print_report(contest, report, "all")
    terminal.print_findings(found for found in report.findings if found not in contest.warnings)


def print_record(
    task: str, record: Mapping[str, Any], withheld: Sequence[str], example: str
) -> None:
    terminal.show()
    terminal.show(say("init.record", task=task), "bold")
    terminal.show(json.dumps(record, ensure_ascii=False, default=str))
    if withheld:
        terminal.show(say("init.withheld", fields=withheld))
    terminal.show(say("init.example"), "dim")
    terminal.show(example)
