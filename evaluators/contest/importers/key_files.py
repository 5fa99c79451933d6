"""The organiser's own key files, matched to the data files that a contest names."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PurePath

from evaluators.contest.folder import ATTACHED, data_files
from evaluators.contest.importers.files import files_under
from evaluators.contest.importers.given_files import GivenFiles
from evaluators.contest.source_names import reads_file, source_names
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.findings import Finding, did_you_mean, finding

_MOST_NAMED = 20


def match_key_files(
    spec: ContestSpec, path: Path, task: str | None, notes: list[Finding]
) -> list[tuple[str, Path]]:
    """Each file at `path` that is a key, with the name that it gets in data/."""
    files, targets = files_under(path), data_files(spec)
    if task or (len(targets) == 1 and not path.is_dir()):
        return [(spec.file_of(task) if task else targets[0], file) for file in files]
    matched = [(spec.file_of(task), f) for f in files if (task := task_of_file(spec, f.name))]
    if not matched:
        hint = "" if path.is_dir() else did_you_mean(path.name, targets)
        raise ContestError.because("init.no-key-file", str(path), names=targets, hint=hint)
    if others := [file.name for file in files if not task_of_file(spec, file.name)]:
        notes.append(finding("note", "init.other-files", count=len(others), examples=others[:5]))
    return matched


def data_file_for(spec: ContestSpec, file_name: str) -> str:
    """The name in data/ of the key that a file of this name holds."""
    targets = data_files(spec)
    if len(targets) == 1:
        return targets[0]
    if task := task_of_file(spec, file_name):
        return spec.file_of(task)
    hint = did_you_mean(file_name, targets)
    raise ContestError.because("init.no-key-file", file_name, names=targets, hint=hint)


def task_of_file(spec: ContestSpec, file_name: str) -> str | None:
    """The task that a file is named after, or one of those whose data file it is named after."""
    by_stem = {
        _stem(spelling): name
        for name, task in spec.tasks.items()
        for spelling in (spec.file_of(name), name, spec.title_of(name).zh, *task.aliases)
    }
    return by_stem.get(_stem(file_name))


def files_taken(spec: ContestSpec, given: GivenFiles, notes: list[Finding]) -> dict[str, bytes]:
    """What `load_contest` would read of these files, and a warning that names the rest.

    Where a loose file is missing, the only one that can be meant stands in for it.
    """
    names = {name: name for name in _attached(spec, given.files)}
    in_data = [name for name in given.files if "/" not in name]
    lacking: list[str] = []
    for task in spec.tasks:
        if read := _read_by(spec, task, in_data):
            names |= {name: name for name in read}
        elif not (given.is_folder or spec.is_mapped(task)):
            lacking.append(spec.file_of(task))
    spare = [name for name in in_data if name not in names]
    for target, meant in stand_ins(spec, spare).items():
        if target in lacking and len(meant) > 1:
            raise ContestError.because("key.several-files", f"data/{target}", files=meant)
        if target in lacking:
            names[meant[0]] = target
            notes.append(finding("note", "init.read-as", meant[0], name=target))
    notes += left_out(name for name in given.files if name not in names)
    return {target: given.files[name] for name, target in names.items()}


def stand_ins(spec: ContestSpec, names: Collection[str]) -> dict[str, list[str]]:
    """By data file: those named after it or its tasks, or a lone file for the only one."""
    if len(names) == 1 and len(targets := data_files(spec)) == 1:
        return {targets[0]: list(names)}
    meant: dict[str, list[str]] = {}
    for name in names:
        if task := task_of_file(spec, name):
            meant.setdefault(spec.file_of(task), []).append(name)
    return meant


def left_out(names: Iterable[str]) -> list[Finding]:
    if not (left := [name.removeprefix(ATTACHED) for name in names]):
        return []
    return [finding("warning", "init.left-out", count=len(left), names=left[:_MOST_NAMED])]


def _read_by(spec: ContestSpec, task: str, present: Collection[str]) -> list[str]:
    """Where they are not all there, any of them, so that the refusal names what is wrong."""
    if spec.file_of(task) in present:
        return [spec.file_of(task)]
    with suppress(ContestError):
        return source_names(spec, task, present)
    return [name for name in present if reads_file(spec, task, name)]


def _attached(spec: ContestSpec, present: Collection[str]) -> list[str]:
    spellings = ((ATTACHED + path, PurePath(path).name) for path in spec.attachments)
    return [found[0] for names in spellings if (found := [n for n in names if n in present])]


def is_named_as(data_file: str, file_name: str) -> bool:
    return _stem(data_file) == _stem(file_name)


def plain_stem(file_name: str) -> str:
    """Without the `(1)` that a browser gives a second download."""
    return re.sub(r"\s*[(（]\d+[)）]$", "", PurePath(file_name).stem.strip())


def _stem(name: str) -> str:
    """question.json stands for questions.json."""
    return plain_stem(name).casefold().removesuffix("s")
