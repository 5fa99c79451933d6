"""A contest as a folder: contest.yaml, data/, any scorer and any later phases."""

import json
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.contest.key import assemble
from evaluators.contest.key_sources import KeyReader, read_key_file
from evaluators.contest.phases import PHASES_FOLDER, phase_id, phase_spec
from evaluators.contest.settings import SETTINGS_FILE, settings_yaml, spec_from
from evaluators.contest.source_names import saved_as, source_names
from evaluators.contest.sourced_records import Sourced
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError, FileError, Rejected
from evaluators.findings import Finding
from evaluators.formats.records import Record
from evaluators.formats.yaml_file import read_yaml

# Among a contest's files, a bare name is in data/. This begins a path from the folder's top.
ATTACHED = "./"


def load_contest(path: str | os.PathLike[str]) -> Contest:
    """Load the contest in a folder, whose name is the contest's id.

    Raises ContestError, whose findings name each file and field that is wrong.
    """
    folder = folder_of(path)
    if not (folder / SETTINGS_FILE).is_file():
        raise ContestError.because("settings.no-contest", folder=str(path))
    spec, first = load_spec(folder), first_phase_of(folder)
    present = {path.name for path in (folder / "data").glob("*") if path.is_file()}
    names = files_read(spec, present)
    files = {name: _read(folder, f"data/{name}") for name in names}
    for name, place in attached_files(folder, spec).items():
        files[ATTACHED + name] = _read(place, name)
    return contest_from(phase_id(first.name, folder.name) if first else folder.name, spec, files)


def folder_of(path: str | os.PathLike[str]) -> Path:
    """A contest may be named by its contest.yaml too."""
    resolved = Path(path).resolve()
    return resolved.parent if resolved.name == SETTINGS_FILE else resolved


def phase_folders(folder: Path) -> list[Path]:
    """Of the contest's later phases. `load_contest` takes each."""
    found = (folder / PHASES_FOLDER).glob("[!._]*")
    return sorted(path for path in found if path.is_dir())


def load_later_phases(folder: Path) -> list[Contest]:
    """What is wrong in one is told by its path from the contest's folder."""
    phases = []
    for own in phase_folders(folder):
        try:
            phases.append(load_contest(own))
        except ContestError as wrong:
            place = f"{PHASES_FOLDER}/{own.name}/"
            raise ContestError(
                replace(f, file=place + (f.file or "")) for f in wrong.findings
            ) from None
    return phases


def load_spec(folder: Path) -> ContestSpec:
    try:
        written = read_yaml(_read(folder, SETTINGS_FILE), SETTINGS_FILE)
    except Rejected as unreadable:
        raise ContestError(unreadable.findings) from None
    first = first_phase_of(folder)
    spec = phase_spec(load_spec(first), written) if first else spec_from(written)
    return spec.with_models(lambda model: model.under(folder))


def attached_files(folder: Path, spec: ContestSpec) -> dict[str, Path]:
    """The folder that holds each. A phase without a scorer of its own has the first phase's."""
    first = first_phase_of(folder)
    return {
        name: place
        for name, is_required in spec.attachments.items()
        for place in ([first] if first and is_required else []) + [folder]
        if (place / name).is_file()
    }


def first_phase_of(folder: Path) -> Path | None:
    is_phase = folder.parent.name == PHASES_FOLDER
    return top if is_phase and ((top := folder.parent.parent) / SETTINGS_FILE).is_file() else None


def files_read(spec: ContestSpec, present: Collection[str]) -> list[str]:
    """Those of the files in data/ that hold the key. Raises ContestError if any is missing."""
    names: list[str] = []
    with _gathering_problems() as attempt:
        for task in spec.tasks:
            names += attempt(source_names, spec, task, present) or []
    return list(dict.fromkeys(names))


def contest_from(contest_id: str, spec: ContestSpec, files: Mapping[str, bytes]) -> Contest:
    """Build a contest from the bytes of its files. Those that it does not name are left out."""
    records: dict[str, list[Record]] = {}
    paths: dict[str, str] = {}
    mapped: dict[str, list[Sourced]] = {}
    in_data = {name: content for name, content in files.items() if "/" not in name}
    reader = KeyReader(spec, in_data)

    def read(task: str) -> None:
        if mapping := spec.mapping_of(task):
            mapped[task] = reader.records(task, mapping)
        elif (name := spec.file_of(task)) not in records:
            paths[name] = f"data/{(saved := saved_as(spec, name, in_data))}"
            records[name] = read_key_file(in_data[saved], paths[name])

    with _gathering_problems() as attempt:
        for task in spec.tasks:
            attempt(read, task)
    attachments = {
        path: content
        for path in spec.attachments
        if (content := files.get(ATTACHED + path, files.get(PurePosixPath(path).name))) is not None
    }
    contest = assemble(contest_id, spec, records, paths, mapped, attachments)
    tasks = {n: replace(t, is_numbered=n in reader.numbered) for n, t in contest.tasks.items()}
    warnings = (*contest.key_warnings, *reader.warnings, *reader.left_out(paths.values()))
    return replace(contest, tasks=tasks, key_warnings=warnings)


def data_files(spec: ContestSpec) -> list[str]:
    return list(dict.fromkeys(spec.file_of(task) for task in spec.tasks))


def key_files(contest: Contest) -> dict[str, bytes]:
    """The contest's files as they are stored, answers, splits and attachments included."""
    files: dict[str, list[dict[str, Any]]] = {}
    names = {task: contest.spec.file_of(task) for task in contest.tasks}
    for task, item in sorted(contest.items(), key=lambda pair: pair[1].row):
        files.setdefault(names[task.name], []).append(task.record(item))
    attached = {ATTACHED + path: content for path, content in contest.attachments.items()}
    return {name: json_array(records) for name, records in files.items()} | attached


def folder_files(contest: Contest) -> dict[str, bytes]:
    """A folder that loads as this contest, by path."""
    files = {SETTINGS_FILE: settings_yaml(contest.spec.as_stored()).encode()}
    for name, content in key_files(contest).items():
        files[name.removeprefix(ATTACHED) if "/" in name else f"data/{name}"] = content
    return files


def write_contest(contest: Contest, folder: Path) -> None:
    # contest.yaml comes last, since it is what makes the folder a contest.
    for path, content in reversed(folder_files(contest).items()):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def json_array(records: list[dict[str, Any]]) -> bytes:
    """One record a line, so that a key can be read and compared by eye."""
    lines = (json.dumps(record, ensure_ascii=False, default=str) for record in records)
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode("utf-8", "backslashreplace")


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as failure:
        raise ContestError.because("key.unreadable", name, reason=failure.strerror) from None


@contextmanager
def _gathering_problems() -> Iterator[Callable[..., Any]]:
    """So that one run names what is wrong in every file, each thing once."""
    problems: list[Finding] = []

    def attempt(step: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return step(*arguments)
        except FileError as wrong:
            problems.extend(found for found in wrong.findings if found not in problems)

    yield attempt
    if problems:
        raise ContestError(problems)
