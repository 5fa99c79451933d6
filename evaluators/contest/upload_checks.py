"""Upload settings that cannot work together."""

from collections.abc import Mapping
from typing import Any, Protocol

from evaluators.contest.key_spec import KeySpec
from evaluators.contest.upload_spec import TaskUpload, UploadSpec
from evaluators.fields import refuse
from evaluators.formats.field_names import ANSWERS, IDS, PREDICTIONS, field_name

# One file is read in one way, before the task of any row is known.
_SAME_IN_ONE_FILE = ("join", "columns", "unknown_ids")


class Settings(Protocol):
    """The part of `ContestSpec` that is looked at."""

    @property
    def upload(self) -> UploadSpec: ...
    @property
    def tasks(self) -> Mapping[str, Any]: ...
    def upload_of(self, task: str) -> TaskUpload: ...
    def key_of(self, task: str) -> KeySpec: ...
    def id_field(self, task: str) -> str: ...
    def text_field(self, task: str) -> str: ...
    def answer_field(self, task: str) -> str: ...


def check_upload_settings(spec: Settings) -> None:
    top = spec.upload
    if top.layout == "by_task" and top.format != "json":
        _needs("upload.layout", "layout: by_task", "format: json")
    if top.layout == "by_id" and top.format not in ("json", "zip"):
        _needs("upload.layout", "layout: by_id", "format: json")
    if top.task_field and not top.one_file:
        refuse("upload.task_field", "joining.task-field-in-zip")
    if top.task_field and top.layout != "rows":
        _needs("upload.task_field", "task_field", "layout: rows")
    members: dict[str, str] = {}
    for task in spec.tasks:
        _check_task(spec, task)
        if spec.upload_of(task).columns:
            _check_columns(spec, task)
        if (file := spec.upload_of(task).file) and top.one_file:
            _needs(f"tasks.{task}.upload.file", "file", "format: zip")
        if file and (other := members.setdefault(file.casefold(), task)) != task:
            refuse(f"tasks.{task}.upload.file", "joining.same-member", other=other)


def where_set(spec: Settings, task: str, name: str) -> str:
    """The path of the setting that a task follows."""
    is_own = getattr(spec.tasks[task].upload, name, None) is not None
    return f"tasks.{task}.upload.{name}" if is_own else f"upload.{name}"


def _check_task(spec: Settings, task: str) -> None:
    top, own = spec.upload, spec.upload_of(task)
    first = next(iter(spec.tasks))
    for name in _SAME_IN_ONE_FILE if top.one_file else ():
        if getattr(own, name) != getattr(spec.upload_of(first), name):
            differs = task if where_set(spec, task, name).startswith("tasks") else first
            refuse(where_set(spec, differs, name), "joining.one-way-a-file", name=name)
    if top.layout != "rows" and own.join == "line":
        _needs(where_set(spec, task, "join"), "join: line", "layout: rows")
    if top.layout != "rows" and top.form_of(own) != "json":
        where = where_set(spec, task, "file" if own.file else "columns")
        refuse(where, "joining.keyed-is-json", layout=top.layout)
    if own.columns and top.form_of(own) in ("json", "jsonl"):
        refuse(where_set(spec, task, "columns"), "joining.columns-in-json")
    if top.task_field and own.join == "line":
        refuse("upload.task_field", "joining.task-field-by-line")
    if top.spreadsheets and (own.join != "id" or top.layout != "rows" or own.columns or own.file):
        refuse("upload.spreadsheets", "joining.framework-form")
    inputs = [field_name(name) for name in spec.key_of(task).inputs or ()]
    if own.join == "text" and len(inputs) > 1 and field_name(spec.text_field(task)) not in inputs:
        where = where_set(spec, task, "text_field")
        refuse(where, "joining.text-field-not-input", name=own.text_field, inputs=inputs)
    joined_by = spec.text_field(task) if own.join == "text" else spec.id_field(task)
    names = [joined_by, spec.answer_field(task), *filter(None, [top.task_field])]
    if own.join != "line" and len(set(map(field_name, names))) < len(names):
        refuse(where_set(spec, task, "answer_field"), "joining.one-field-twice", fields=names)


def _check_columns(spec: Settings, task: str) -> None:
    own, where = spec.upload_of(task), where_set(spec, task, "columns")
    columns = [field_name(name) for name in own.columns or ()]
    if len(set(columns)) < len(columns):
        refuse(where, "settings.repeated")
    answers = () if own.answer_field else (*PREDICTIONS, *ANSWERS)
    needed = {"answer_field": [spec.answer_field(task), *answers]}
    if own.join == "id":
        needed["id_field"] = [spec.id_field(task), *(() if own.id_field else IDS)]
    if own.join == "text":
        needed["text_field"] = [spec.text_field(task)]
    if spec.upload.task_field:
        needed["task_field"] = [spec.upload.task_field]
    for setting, names in needed.items():
        if all(field_name(name) not in columns for name in names):
            refuse(where, "joining.column-lacking", name=names[0], setting=setting)


def _needs(where: str, setting: str, other: str) -> None:
    refuse(where, "joining.needs", setting=setting, other=other)
