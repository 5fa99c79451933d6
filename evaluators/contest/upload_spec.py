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

    # Unset: by id.
    join: Literal["id", "text", "line"] | None = None
    # Unset: the key's own names.
    id_field: FieldName | None = None
    text_field: FieldName | None = None
    answer_field: FieldName | None = None
    # For a table without a header.
    columns: FieldNames | None = None
    # Unset: refuse, refuse and wrong.
    unknown_ids: Literal["refuse", "ignore"] | None = None
    repeats: Literal["refuse", "first", "last"] | None = None
    missing: Literal["wrong", "refuse"] | None = None


class TaskUpload(RowSettings):
    # Its member of the zip, in which `*` and `{team}` stand for any text.
    file: str | None = Field(default=None, pattern=r"^[^/\\:.][^\\:]*$", max_length=200)

    def over(self, defaults: RowSettings) -> "TaskUpload":
        usual = {"join": "id", "unknown_ids": "refuse", "repeats": "refuse", "missing": "wrong"}
        shared = [(name, getattr(defaults, name)) for name in RowSettings.model_fields]
        given = {name: value for name, value in (*shared, *self) if value is not None}
        return self.model_copy(update=usual | given)


class UploadSpec(RowSettings):
    """Other forms are read too, with a note."""

    # zip: one file a task. Any other: one file for all tasks.
    format: Literal["zip", "jsonl", "json", "csv", "text"] = "zip"
    layout: Literal["rows", "by_id", "by_task"] = "rows"
    # The field of a row that names its task.
    task_field: FieldName | None = None
    name: str | None = None
    spreadsheets: bool = False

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
