"""Making a contest from its settings and the organiser's files."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from, data_files
from evaluators.contest.importers.given_files import GivenFiles
from evaluators.contest.importers.key_files import files_taken, left_out, stand_ins
from evaluators.contest.importers.sources import DataFile, Gathered, gather, sample_in_order
from evaluators.contest.key import assemble
from evaluators.contest.probing import is_open_to_probing
from evaluators.contest.settings import SETTINGS_FILE, with_changes
from evaluators.contest.spec import ContestSpec
from evaluators.contest.split import with_practice, with_split
from evaluators.errors import ContestError
from evaluators.findings import Finding, finding
from evaluators.messages import Named


@dataclass(frozen=True)
class Dealing:
    # The most items that count, by task. Practice items come on top.
    sizes: Mapping[str, int] = field(default_factory=dict)
    practice: int = 0
    # Whoever knows the seed knows the split, so by default there is none.
    seed: int | None = None


def new_contest(
    contest_id: str, spec: ContestSpec, sources: Sequence[DataFile], dealing: Dealing
) -> tuple[Contest, list[Finding]]:
    """The contest, with its split dealt, and what the organiser should know about it."""
    if not sources:
        raise ContestError.because("init.no-sources")
    chance = random.SystemRandom() if dealing.seed is None else random.Random(dealing.seed)
    most = {task: size + dealing.practice for task, size in dealing.sizes.items()}
    gathered = gather(spec, sources, most, chance)
    contest = assembled(contest_id, spec, gathered)
    absent = [spec.named(task) for task in spec.tasks if task not in contest.tasks]
    if absent:
        # The preset's description tells of all its tasks.
        changes = {"tasks": {task.id: None for task in absent}, "description": None}
        contest = replace(contest, spec=with_changes(spec, changes))
    contest = with_practice(_sampled(contest, dealing, chance), dealing.practice, chance)
    contest = with_split(contest, chance)
    warnings = _at_origins(contest.warnings, gathered)
    return contest, [*gathered.findings, *warnings, *_remarks(contest, absent, dealing)]


def contest_of_files(
    contest_id: str, spec: ContestSpec, given: GivenFiles, practice: int = 0
) -> tuple[Contest, list[Finding]]:
    """As `new_contest`, from files that were sent."""
    if spec.preset and given.contest_yaml is None and _is_plain(spec):
        # A preset's tasks may be left out, and those that share a file may come in several.
        meant = [name for names in stand_ins(spec, given.files).values() for name in names]
        if not meant:
            names = data_files(spec)
            raise ContestError.because("init.which-file", files=list(given.files)[:20], names=names)
        sources = [DataFile(Path(name), content=given.files[name]) for name in meant]
        contest, notes = new_contest(contest_id, spec, sources, Dealing(practice=practice))
        return contest, [*left_out(name for name in given.files if name not in meant), *notes]
    notes, chance = [], random.SystemRandom()
    try:
        contest = contest_from(contest_id, spec, files_taken(spec, given, notes))
    except ContestError as wrong:
        raise ContestError([*wrong.findings, *notes]) from None
    contest = with_split(with_practice(contest, practice, chance), chance)
    return contest, [*notes, *contest.warnings, *no_quota(spec)]


def no_quota(spec: ContestSpec) -> list[Finding]:
    return [finding("warning", "init.no-quota")] if is_open_to_probing(spec) else []


def require_room(folder: Path, spec: ContestSpec) -> None:
    """Neither a contest nor a key that lies where one would be written is ever replaced."""
    for path in (folder / SETTINGS_FILE, *(folder / "data" / name for name in data_files(spec))):
        if path.exists():
            raise ContestError.because("init.exists", path=str(path))


def assembled(
    contest_id: str,
    spec: ContestSpec,
    gathered: Gathered,
    attachments: Mapping[str, bytes] | None = None,
) -> Contest:
    try:
        return assemble(contest_id, spec, gathered.records, attachments=attachments)
    except ContestError as wrong:
        raise ContestError(_at_origins(wrong.findings, gathered)) from None


def _at_origins(findings: Sequence[Finding], gathered: Gathered) -> list[Finding]:
    """Nothing has been written to data/ yet, so name the files that the records came from."""
    origins = {f"data/{n}": ", ".join(map(str, at)) for n, at in gathered.origins.items()}
    return [replace(found, file=origins.get(found.file or "", found.file)) for found in findings]


def _is_plain(spec: ContestSpec) -> bool:
    return not (spec.attachments or any(map(spec.is_mapped, spec.tasks)))


def _sampled(contest: Contest, dealing: Dealing, chance: random.Random) -> Contest:
    tasks = dict(contest.tasks)
    for name in (name for name in contest.tasks if name in dealing.sizes):
        items = tasks[name].items
        to_set_aside = max(0, dealing.practice - sum(item.split == "practice" for item in items))
        counting = [item.id for item in items if item.counts_on("all")]
        kept = set(sample_in_order(counting, dealing.sizes[name] + to_set_aside, chance))
        items = tuple(item for item in items if item.id in kept or not item.counts_on("all"))
        tasks[name] = replace(tasks[name], items=items)
    return replace(contest, tasks=tasks)


def _remarks(contest: Contest, absent: Sequence[Named], dealing: Dealing) -> Iterator[Finding]:
    if absent:
        yield finding("warning", "init.dropped-tasks", tasks=absent)
    for name, task in contest.tasks.items():
        named = contest.spec.named(name)
        values: dict[str, Any] = {"task": named, "count": int(task.mask("all").sum())}
        if values["count"] < dealing.sizes.get(name, 0):
            yield finding("warning", "init.fewer-items", wanted=dealing.sizes[name], **values)
        if lacking := sum(item.answer is None and not item.withdrawn for item in task.items):
            yield finding("warning", "init.no-answers", task=named, count=lacking)
    yield from no_quota(contest.spec)
