"""What contest.yaml says about the upload that the rules ask for."""

from typing import Literal

from pydantic import Field

from evaluators.contest.key_spec import FieldName, FieldNames
from evaluators.fields import Section

Form = Literal["jsonl", "json", "csv", "text", "xlsx"]

_FORMS: dict[str, Form] = {
    **{"json": "json", "jsonl": "jsonl", "ndjson": "jsonl"},
    **{"csv": "csv", "xlsx": "xlsx", "tsv": "text", "txt": "text"},
}


class RowSettings(Section):
    """How a row is read and joined to its item. A task takes from the top what it leaves unset."""

    join: Literal["id", "text", "line"] | None = None
    """How a row finds its item: by `id`, which is the default, by a `text` that it repeats, or by
    `line`."""
    id_field: FieldName | None = None
    """The field of a row that holds the id. The default is the key's name for it."""
    text_field: FieldName | None = None
    """With `join: text`, the field that holds the text. The default is the task's first input."""
    answer_field: FieldName | None = None
    """The field of a row that holds the answer. The default is the key's name for it."""
    columns: FieldNames | None = None
    """The columns of a table that has no header, in order. They include the answer's field, and the
    id or text that rows are joined by."""
    unknown_ids: Literal["refuse", "ignore"] | None = None
    """What happens to a row whose id, text or task is not in the test set. The default is to
    `refuse` the file. With `ignore` the row is left out, but a file with no known row is still
    refused."""
    repeats: Literal["refuse", "first", "last"] | None = None
    """What happens when rows give different answers to one item. The default is to `refuse` the
    file; otherwise the `first` or the `last` counts."""
    missing: Literal["wrong", "refuse"] | None = None
    """What happens when an item has no row. With `wrong`, the default, it gets an empty answer.
    `refuse` rejects an upload that lacks an item or a task."""


class TaskUpload(RowSettings):
    file: str | None = Field(default=None, pattern=r"^[^/\\:.][^\\:]*$", max_length=200)
    """The task's file in the zip, in any case. `*` and `{team}` stand for any text, and the
    extension says which format is asked for. The default is the task's name with `.json`, or with
    `.txt` for lines and columns."""

    def over(self, defaults: RowSettings) -> "TaskUpload":
        usual = {"join": "id", "unknown_ids": "refuse", "repeats": "refuse", "missing": "wrong"}
        shared = [(name, getattr(defaults, name)) for name in RowSettings.model_fields]
        given = {name: value for name, value in (*shared, *self) if value is not None}
        return self.model_copy(update=usual | given)


class UploadSpec(RowSettings):
    """Other forms are read too, with a note."""

    format: Literal["zip", "jsonl", "json", "csv", "text"] = "zip"
    """`zip` asks for one file a task. The others ask for one file for all tasks, which entrants may
    still zip."""
    layout: Literal["rows", "by_id", "by_task"] = "rows"
    """`rows` asks for one row an item. `by_id` asks for one JSON object, `{id: answer}`, and
    `by_task` for `{task: {id: answer}}`."""
    task_field: FieldName | None = None
    """In one file of rows, the field that names a row's task."""
    name: str | None = None
    """The name that `pack` gives the upload, in which `{team}` stands for the team's name. The
    default is the team's name with the format's extension."""
    spreadsheets: bool = False
    """Whether the rules ask for the ZhengMing framework's rows and its two spreadsheets. See
    docs/presets.md."""

    @property
    def one_file(self) -> bool:
        return self.format != "zip"

    @property
    def names_tasks(self) -> bool:
        return not self.one_file or self.layout == "by_task" or self.task_field is not None

    @property
    def suffix(self) -> str:
        return "txt" if self.format == "text" else self.format

    def form_of(self, task: TaskUpload) -> Form:
        """How the file that answers a task is written. In a zip, its name says."""
        if self.format != "zip":
            return self.format
        suffix = (task.file or "").rpartition(".")[2].lower()
        return _FORMS.get(suffix, "text" if task.columns or task.join == "line" else "json")
