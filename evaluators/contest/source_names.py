"""Which files of data/ a task reads."""

from collections.abc import Collection
from contextlib import suppress
from fnmatch import fnmatchcase

from evaluators.contest.key_spec import SOURCE_SETTINGS, KeyFile
from evaluators.contest.spec import STORED_SUFFIX, ContestSpec
from evaluators.errors import ContestError
from evaluators.findings import did_you_mean

_KEY_SUFFIXES = ("", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".json.txt", ".xlsx")


def reads_file(spec: ContestSpec, task: str, file: str) -> bool:
    for name in _named_by(spec, task):
        with suppress(ContestError):
            return bool(matching(spec, name, [file]))
    return False


def same_sources(before: ContestSpec, after: ContestSpec, task: str) -> bool:
    """Whether the task's stored items still are what its settings would read."""

    def sources(spec: ContestSpec) -> object:
        own = spec.tasks[task]
        return spec.key_of(task).model_dump(include=set(SOURCE_SETTINGS)), own.file, own.type

    if not after.is_mapped(task):
        return not before.is_mapped(task)
    return sources(before) == sources(after)


def source_names(spec: ContestSpec, task: str, present: Collection[str]) -> list[str]:
    """The files in data/ that the task reads. Raises ContestError if one is missing."""
    named = _named_by(spec, task)
    return list(dict.fromkeys(file for name in named for file in matching(spec, name, present)))


def only_source(spec: ContestSpec) -> str | None:
    """The file that all tasks read, where the settings name just one."""
    names = {name for task in spec.tasks for name in _named_by(spec, task)}
    return names.pop() if len(names) == 1 else None


def record_files(spec: ContestSpec, task: str) -> tuple[KeyFile, ...]:
    key = spec.key_of(task)
    if own := spec.tasks[task].file:
        return (KeyFile(name=own),)
    return key.files or (() if key.lines else (KeyFile(name=spec.file_of(task)),))


def matching(spec: ContestSpec, name: str, present: Collection[str]) -> list[str]:
    if "*" not in name:
        return [saved_as(spec, name, present)]
    others = {spec.key_of(task).answers_file for task in spec.tasks}
    others |= {path.removeprefix("data/") for path in spec.attachments}
    found = (f for f in present if fits(f, name) and f[0] not in ".~" and f not in others)
    return sorted(found) or [saved_as(spec, name, ())]


def saved_as(spec: ContestSpec, name: str, present: Collection[str]) -> str:
    """The file itself or, failing that, the one that differs only in case or in extension."""
    if name in present:
        return name
    is_stored = name.endswith(STORED_SUFFIX)
    stem = name.removesuffix(STORED_SUFFIX) if is_stored else without_suffix(name)
    others = set(present) - {spec.file_of(task) for task in spec.tasks}
    forms = {stem.casefold() + suffix for suffix in _KEY_SUFFIXES}
    saved = sorted(file for file in others if file.casefold() in forms)
    if len(saved) > 1:
        raise ContestError.because("key.several-files", f"data/{name}", files=saved)
    if not saved:
        task = next(task for task in spec.tasks if name in _named_by(spec, task))
        name = name.replace(STORED_SUFFIX, ".json")
        hint = did_you_mean(name, others)
        raise ContestError.because("key.missing-file", f"data/{name}", task=task, hint=hint)
    return saved[0]


def fits(text: str, pattern: str) -> bool:
    """Only `*` is special."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


def _named_by(spec: ContestSpec, task: str) -> list[str]:
    key = spec.key_of(task)
    names = [*(file.name for file in record_files(spec, task)), *(key.lines or {}).values()]
    return [*names, key.answers_file] if key.answers_file else names


def without_suffix(name: str) -> str:
    return name.rpartition(".")[0] or name
