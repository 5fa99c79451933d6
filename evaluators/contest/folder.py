"""A contest as a folder: contest.yaml and data/."""

import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.contest.key import assemble
from evaluators.contest.key_records import record_of
from evaluators.contest.settings import SETTINGS_FILE, settings_yaml, spec_from
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError, Rejected
from evaluators.findings import Finding, did_you_mean, finding
from evaluators.formats.limits import Limits
from evaluators.formats.records import Record, read_records
from evaluators.formats.yaml_file import read_yaml

_KEY_SUFFIXES = ("", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".json.txt", ".xlsx")


def load_contest(path: str | os.PathLike[str]) -> Contest:
    """Load the contest in a folder, whose name is the contest's id.

    Raises ContestError, whose findings name each file and field that is wrong.
    """
    folder = Path(path).resolve()
    if folder.name == SETTINGS_FILE:
        folder = folder.parent
    if not (folder / SETTINGS_FILE).is_file():
        raise ContestError.because("settings.no-contest", folder=str(path))
    try:
        settings = read_yaml(_read(folder, SETTINGS_FILE), SETTINGS_FILE)
    except Rejected as unreadable:
        raise ContestError(unreadable.findings) from None
    spec = spec_from(settings).with_models(lambda model: model.under(folder))
    present = {path.name for path in (folder / "data").glob("*") if path.is_file()}
    saved = [file for name in data_files(spec) for file in _saved_as(spec, name, present)]
    files = {name: _read(folder, f"data/{name}") for name in saved}
    return contest_from(folder.name, spec, dict.fromkeys(present, b"") | files)


def contest_from(contest_id: str, spec: ContestSpec, files: Mapping[str, bytes]) -> Contest:
    """Build a contest from the bytes of its data files, by file name."""
    records: dict[str, list[Record]] = {}
    paths: dict[str, str] = {}
    problems: list[Finding] = []
    for name in data_files(spec):
        saved = _saved_as(spec, name, files)
        if len(saved) != 1:
            several = finding("error", "key.several-files", f"data/{name}", files=saved)
            problems.append(several if saved else _missing_file(spec, name, files))
            continue
        paths[name] = f"data/{saved[0]}"
        try:
            # The contest's own limits are for uploads, and may be too tight for its key.
            records[name] = read_records(files[saved[0]], paths[name], Limits())
        except Rejected as unreadable:
            problems += unreadable.findings
    if problems:
        raise ContestError(problems)
    return assemble(contest_id, spec, records, paths)


def data_files(spec: ContestSpec) -> list[str]:
    return list(dict.fromkeys(spec.file_of(task) for task in spec.tasks))


def key_files(contest: Contest) -> dict[str, bytes]:
    """The contest's data files by name, answers and splits included."""
    files: dict[str, list[dict[str, Any]]] = {}
    for task, item in sorted(contest.items(), key=lambda pair: pair[1].row):
        files.setdefault(contest.spec.file_of(task.name), []).append(record_of(item, task.spec))
    return {name: json_array(records) for name, records in files.items()}


def write_contest(contest: Contest, folder: Path) -> None:
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in key_files(contest).items():
        (folder / "data" / name).write_bytes(content)
    (folder / SETTINGS_FILE).write_text(settings_yaml(contest.spec), encoding="utf-8")


def json_array(records: list[dict[str, Any]]) -> bytes:
    """One record a line, so that a key can be read and compared by eye."""
    lines = (json.dumps(record, ensure_ascii=False, default=str) for record in records)
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode("utf-8", "backslashreplace")


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as failure:
        raise ContestError.because("key.unreadable", name, reason=failure.strerror) from None


def _saved_as(spec: ContestSpec, name: str, present: Collection[str]) -> list[str]:
    """The file itself or, failing that, those that differ only in case or in extension."""
    if name in present:
        return [name]
    forms = {Path(name).stem.casefold() + suffix for suffix in _KEY_SUFFIXES}
    return sorted(f for f in present if f.casefold() in forms and f not in data_files(spec))


def _missing_file(spec: ContestSpec, name: str, present: Mapping[str, bytes]) -> Finding:
    task = next(task for task in spec.tasks if spec.file_of(task) == name)
    hint = did_you_mean(name, present.keys() - set(data_files(spec)))
    return finding("error", "key.missing-file", f"data/{name}", task=task, hint=hint)
