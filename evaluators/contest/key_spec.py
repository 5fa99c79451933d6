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
    name: FileName
    """A file in `data/`. A `*` stands for any text. You may write the name alone in place of this
    section."""
    set: dict[FieldName, JsonValue] = Field(default_factory=dict)
    """Fields that every record of the file gets, such as the label where each label has its own
    file."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written


class KeySpec(Section):
    """What a task leaves unset, it takes from the `key` at the top of contest.yaml."""

    files: Annotated[tuple[KeyFile, ...], Field(min_length=1), _one_or_several] | None = None
    """The task's files in `data/`, in order. The default is the task's name with any of the usual
    extensions."""
    lines: Annotated[dict[FieldName, FileName], Field(min_length=1)] | None = None
    """Plain files with one line an item, by the field that each fills, such as `{source: test.en}`.
    They must be equally long. Beside `files`, they add fields to its records in order."""
    columns: FieldNames | None = None
    """Names for the columns of a table that has no header."""
    answers_file: FileName | None = None
    """A file that holds the answers apart from the questions. They are joined by id, whatever its
    field is called, or by position if they have none."""
    unfold: FieldName | None = None
    """A list in each record, such as `paragraphs.qas`. Each of its entries becomes an item, which
    also has its parent's fields."""
    where: Filter | None = None
    """Takes only the records whose fields have these values, in any case, such as `{subject: [law,
    art]}`. A `*` stands for any text."""
    decoys: Literal["unanswered"] | Filter | None = None
    """The items that are asked but never scored: those without an answer, or those that match a
    filter such as `{scored: false}`."""
    number_from: NonNegativeInt | None = None
    """Numbers the items by position, starting from this number, in place of any ids."""

    id: FieldName | None = None
    """The field that identifies an item. The default is `id`, `qid` or a similar name, and
    otherwise the item's position."""
    answer: FieldNames | None = None
    """The field with the right answer, which by default is `answer`. Several fields give several
    references."""
    inputs: FieldNames | None = None
    """The only fields that entrants get, apart from the id and the options. The default is those
    that `prompt` names, and otherwise `text`, `question` and `query`."""
    options: FieldName | None = None
    """The field with the options, as a list or an object by letter. The default is the columns `A`,
    `B` and so on, and otherwise `options`, `option` or `choices`."""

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
