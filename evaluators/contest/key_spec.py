"""What contest.yaml says about a key: where its records are, and which field is which."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, NonNegativeInt, model_validator

from evaluators.fields import Section, refuse

FILE_NAME = r"^[^/\\:.][^/\\:]*$"

FieldName = Annotated[str, Field(min_length=1, max_length=200)]
FileName = Annotated[str, Field(pattern=FILE_NAME)]
_one_or_several = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)
FieldNames = Annotated[tuple[FieldName, ...], Field(min_length=1), _one_or_several]
# By field: a value, or a list of values, in which `*` stands for any text.
Filter = Annotated[dict[FieldName, JsonValue], Field(min_length=1)]

# They are used up when the files are read, and a stored key no longer needs them.
SOURCE_SETTINGS = (
    *("files", "lines", "columns", "answers_file"),
    *("unfold", "where", "decoys", "number_from"),
)


class KeyFile(Section):
    # `*` stands for any text.
    name: FileName
    # Fields that all its records get, such as the label where the file is the label.
    set: dict[FieldName, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written


class KeySpec(Section):
    """What a task leaves unset, it takes from the `key` at the top of contest.yaml."""

    files: Annotated[tuple[KeyFile, ...], Field(min_length=1), _one_or_several] | None = None
    # Plain files of one line an item, by the field that each fills.
    lines: Annotated[dict[FieldName, FileName], Field(min_length=1)] | None = None
    # For a table without a header.
    columns: FieldNames | None = None
    answers_file: FileName | None = None
    # A list in each record, whose entries are the items.
    unfold: FieldName | None = None
    where: Filter | None = None
    decoys: Literal["unanswered"] | Filter | None = None
    number_from: NonNegativeInt | None = None

    id: FieldName | None = None
    # Several fields are several references.
    answer: FieldNames | None = None
    inputs: FieldNames | None = None
    options: FieldName | None = None

    @model_validator(mode="before")
    @classmethod
    def _decoys_are_named(cls, written: Any) -> Any:
        decoys = written.get("decoys") if isinstance(written, dict) else None
        if decoys not in (None, "unanswered") and not (decoys and isinstance(decoys, dict)):
            refuse("decoys", "settings.decoys")
        return written

    def over(self, defaults: Self) -> Self:
        return defaults.model_copy(update={name: v for name, v in self if v is not None})

    def as_stored(self) -> Self:
        return self.model_copy(update=dict.fromkeys(SOURCE_SETTINGS))

    @property
    def is_empty(self) -> bool:
        return all(value is None for value in vars(self).values())

    @property
    def answer_fields(self) -> tuple[str, ...]:
        return self.answer or ("answer",)
