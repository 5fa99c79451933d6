"""Building blocks of the contest.yaml schema."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, NoReturn, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
    field_validator,
    model_validator,
)
from pydantic.functional_validators import BeforeValidator

from evaluators.messages import Language, Message, Named, say

_MOST_LISTED = 40

# 0 shows a figure without ranking by it.
Weight = Annotated[float, Field(ge=0, le=1_000_000)]

# The context of a dump for the API, which may write out a default that depends on other fields.
SPELLED_OUT = {"spelled_out": True}


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="wrap")
    @classmethod
    def _reads_numbers(cls, written: Any, validate: Callable[[Any], Any]) -> Any:
        """`"1"` is one, even among listed values, and `yes` is not."""
        try:
            value = validate(written)
        except ValidationError as invalid:
            is_number = isinstance(written, str) and len(written) < 9 and written.isdecimal()
            if not (is_number and invalid.errors()[0]["type"] == "literal_error"):
                raise
            value = validate(int(written))
        if isinstance(written, bool) and type(value) in (int, float):
            refuse("", "settings.wrong-type", value=written, expected=say("settings.a-number"))
        return value

    @classmethod
    def taken_from(cls, section: BaseModel) -> Self:
        """With those of the other section's fields that it has too."""
        return cls(**{name: value for name, value in section if name in cls.model_fields})


def fields_of(*sections: type[Section]) -> type[Section]:
    """One section with all their fields, and none of their checks."""
    fields: dict[str, Any] = {}
    for name, field in (pair for section in sections for pair in section.model_fields.items()):
        if repr(fields.setdefault(name, (field.annotation, field))[1]) != repr(field):
            raise TypeError(f"the option {name} is declared in two ways")
    return create_model("Options", __base__=Section, **fields)


class Text(Section):
    """The organiser's own words. A plain string serves for both languages."""

    en: str
    zh: str

    @model_validator(mode="before")
    @classmethod
    def _fill_missing_language(cls, value: Any) -> Any:
        if isinstance(value, str | int | float):
            return {"en": str(value), "zh": str(value)}
        if isinstance(value, dict) and value:
            return dict.fromkeys(("en", "zh"), next(iter(value.values()))) | value
        return value

    def render(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def named(self, id: str) -> Named:
        """As a value in a message."""
        return Named(id, self.en, self.zh)


class InvalidSetting(ValueError):
    """Raised inside a validator; `field` is relative to the section being validated."""

    def __init__(self, field: str, text: Message) -> None:
        super().__init__(text)
        self.field = field
        self.text = text


def refuse(field: str, key: str, /, **values: Any) -> NoReturn:
    if "allowed" in values:  # They may come from a key, and be of any number and length.
        allowed = [str(entry)[:80] for entry in values["allowed"]]
        values["allowed"] = allowed[:_MOST_LISTED] + ["…"] * (len(allowed) > _MOST_LISTED)
    raise InvalidSetting(field, say(key, **values))


def one_of(names: Collection[str]) -> BeforeValidator:
    def checked(name: object) -> object:
        if name not in list(names):
            refuse("", "settings.not-allowed", value=str(name)[:80], allowed=list(names))
        return name

    return BeforeValidator(checked)
