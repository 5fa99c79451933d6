"""`jinbang run --replay`: what it does, and what it says."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.errors import FileError, JinbangError
from evaluators.findings import Finding
from evaluators.messages import say
from evaluators.solving.journal import Journal, Start, open_journal
from evaluators.solving.record import journal_path, record_path
from evaluators.solving.record_reading import DamagedRecord, RunRecord, read_record
from evaluators.solving.replay import agreements, plan_replay, sampled
from evaluators.solving.replay_model import cautions, differences, model_options
from evaluators.solving.run import RunResults, run_so_far
from evaluators.solving.settings import RunSettings
from leaderboard.cli import terminal
from leaderboard.cli.run_model import named_model
from leaderboard.cli.running import Outputs, answer_all, write_out, write_upload

_DIFFERING_SHOWN = 10
# A spot check is meant to leave items out, and needs no spreadsheets.
_EXPECTED = ("missing-items", "missing-tasks", "filled-in", "missing-sheets", "no-key")
_COLUMNS = ("recorded", "replayed", "same_prompt", "same_reply", "same_answer")


@dataclass(frozen=True)
class Replay:
    path: Path
    record: RunRecord
    digest: str
    sample: float | None
    seed: int | None

    @classmethod
    def of(cls, path: Path, sample: float | None, seed: int | None) -> "Replay":
        terminal.require_file(path)
        content = path.read_bytes()
        try:
            record = read_record(content)
        except DamagedRecord as damage:
            raise JinbangError(say("replay.damaged", path=str(path), why=damage.text)) from None
        return cls(path, record, hashlib.sha256(content).hexdigest(), sample, seed)

    @property
    def team(self) -> str:
        """So that each record's replay has files of its own."""
        return f"replay-{self.digest[:8]}"


def replay_run(
    contest: Contest,
    replay: Replay,
    of_model: Mapping[str, Any],
    given: RunSettings,
    outputs: Outputs,
) -> None:
    record = replay.record
    options, found = model_options(record, of_model)
    try:
        plans, of_plans = plan_replay(contest, record, given, options["thinking"])
    except DamagedRecord as damage:
        raise JinbangError(say("replay.damaged", path=str(replay.path), why=damage.text)) from None
    found += of_plans
    if any(one.level == "error" for one in found):
        raise FileError(found)
    spec = named_model(options).spec
    found += cautions(record, spec)
    terminal.print_findings(found, stderr=True)

    def compare_machines(start: Start) -> None:
        terminal.print_findings(changes := differences(record, start), stderr=True)
        found.extend(changes)

    _require_own_files(replay, outputs)
    with open_journal(journal_path(outputs.upload)) as journal:
        seed = _seed(replay, journal, outputs)
        plans = [sampled(plan, replay.sample, seed) for plan in plans]
        if replay.sample:
            count = sum(len(plan.items) for plan in plans)
            terminal.tell(say("replay.sample", count=count, seed=str(seed)))
        about = {"replay": {"record": replay.digest, "sample": replay.sample, "seed": seed}}
        answer_all(journal, plans, spec, about, compare_machines)
        _finish(replay, run_so_far(contest, journal), outputs, found)


def replay_so_far(contest: Contest, replay: Replay, outputs: Outputs) -> None:
    if (path := journal_path(outputs.upload)).is_file():
        with open_journal(path) as journal:
            _earlier(replay, journal, outputs)
            if (run := run_so_far(contest, journal)).tasks:
                terminal.print_findings(
                    found := differences(replay.record, run.starts[-1]), stderr=True
                )
                return _finish(replay, run, outputs, found)
    raise JinbangError(say("run.nothing-so-far", path=str(path)))


def _require_own_files(replay: Replay, outputs: Outputs) -> None:
    upload = outputs.upload
    if record_path(upload).resolve() == replay.path.resolve():
        raise JinbangError(say("replay.not-its-own", path=str(upload)))
    if upload.exists() and not (outputs.force or journal_path(upload).exists()):
        raise JinbangError(say("pack.exists", path=str(upload)))


def _earlier(replay: Replay, journal: Journal, outputs: Outputs) -> list[Mapping[str, Any]]:
    """Replies taken from the recorded run's own journal would agree with it unasked."""
    earlier = [start.environment.get("replay", {}) for start in journal.starts.values()]
    if any(about.get("record") != replay.digest for about in earlier):
        raise JinbangError(say("replay.not-its-own", path=str(outputs.upload)))
    return earlier


def _seed(replay: Replay, journal: Journal, outputs: Outputs) -> int:
    """By default one that no team can foresee, which a replay keeps when it goes on."""
    earlier = _earlier(replay, journal, outputs)
    if replay.seed is not None:
        return replay.seed
    return int(earlier[-1]["seed"]) if earlier else secrets.randbelow(10**9)


def _finish(replay: Replay, run: RunResults, outputs: Outputs, found: list[Finding]) -> None:
    by_task = agreements(replay.record, run)
    headers = [say("cli.task"), *(say(f"replay.column-{name}") for name in _COLUMNS)]
    rows = ([name, *(getattr(one, c) for c in _COLUMNS)] for name, one in by_task.items())
    terminal.print_table(headers, rows, numeric=range(1, len(headers)))
    same, count, prompts = (
        sum(getattr(one, column) for one in by_task.values())
        for column in ("same_answer", "replayed", "same_prompt")
    )
    terminal.show(say("replay.agreement", same=same, count=count, share=f"{same / count:.1%}"))
    for name, one in by_task.items():
        if ids := one.differing[:_DIFFERING_SHOWN]:
            terminal.show(say("replay.differing", task=name, count=len(one.differing), ids=ids))
    if prompts < count:
        terminal.show(say("replay.other-prompts", count=count - prompts), "yellow")
    if warnings := sum(one.level == "warning" for one in found):
        terminal.show(say("replay.not-alike", count=warnings), "yellow")
    write_out(run, outputs.write_out)
    packed = write_upload(run, replace(outputs, scored=False))
    terminal.print_findings(one for one in packed.findings if one.code not in _EXPECTED)
    paths = {"path": str(outputs.upload), "record": str(record_path(outputs.upload))}
    terminal.show(say("replay.written", **paths), "green")
