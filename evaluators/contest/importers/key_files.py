"""The organiser's own key files, matched to the data files that a contest names."""

from pathlib import Path

from evaluators.contest.folder import data_files
from evaluators.contest.importers.files import files_under
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.findings import Finding, did_you_mean, finding


def match_key_files(
    spec: ContestSpec, path: Path, task: str | None, notes: list[Finding]
) -> list[tuple[str, Path]]:
    """Each file at `path` that is a key, with the name that it gets in data/."""
    files, targets = files_under(path), data_files(spec)
    if task or (len(targets) == 1 and not path.is_dir()):
        return [(spec.file_of(task) if task else targets[0], file) for file in files]
    by_stem = _data_files_by_stem(spec)
    matched = [(by_stem[_stem(file)], file) for file in files if _stem(file) in by_stem]
    if not matched:
        hint = "" if path.is_dir() else did_you_mean(path.name, targets)
        raise ContestError.because("init.no-key-file", str(path), names=targets, hint=hint)
    if others := [file.name for file in files if _stem(file) not in by_stem]:
        notes.append(finding("note", "init.other-files", count=len(others), examples=others[:5]))
    return matched


def data_file_for(spec: ContestSpec, file_name: str) -> str:
    """The name in data/ of the key that a file of this name holds."""
    targets = data_files(spec)
    if len(targets) == 1:
        return targets[0]
    if target := _data_files_by_stem(spec).get(_stem(Path(file_name))):
        return target
    hint = did_you_mean(file_name, targets)
    raise ContestError.because("init.no-key-file", file_name, names=targets, hint=hint)


def _data_files_by_stem(spec: ContestSpec) -> dict[str, str]:
    return {
        _stem(Path(spelling)): spec.file_of(name)
        for name, task in spec.tasks.items()
        for spelling in (spec.file_of(name), name, spec.title_of(name).zh, *task.aliases)
    }


def _stem(file: Path) -> str:
    """question.json stands for questions.json."""
    return file.stem.strip().casefold().removesuffix("s")
