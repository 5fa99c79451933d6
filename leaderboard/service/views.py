"""The base of everything that the service returns, and its parts that have a language."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    SerializationInfo,
    WithJsonSchema,
)

from evaluators.fields import Text
from evaluators.findings import Finding
from evaluators.messages import Language, Message


class View(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def of(cls, source: object, /, **given: Any) -> Self:
        """Fields that are not given are `source`'s attributes of the same names.

        Only the view's own fields are read. Where such an attribute is sealed, use the constructor.
        """
        taken = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls(**taken, **given)

    def as_json(self, language: Language = "en") -> str:
        return self.model_dump_json(context={"language": language})


class Paging(BaseModel):
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=100, ge=1, le=1_000)


class StoredFile(View):
    name: str
    content: bytes
    media_type: str = "application/octet-stream"


def _language(info: SerializationInfo) -> Language:
    language: Language = (info.context or {}).get("language", "en")
    return language


def _rendered(text: Message | Text, info: SerializationInfo) -> str:
    return _encodable(text.render(_language(info)))


def _finding_fields(finding: Finding, info: SerializationInfo) -> dict[str, Any]:
    fields = finding.as_dict(_language(info))
    return {name: _encodable(v) if isinstance(v, str) else v for name, v in fields.items()}


def _encodable(text: str) -> str:
    """A refusal may quote half a surrogate pair that it was sent."""
    return text.encode("utf-8", "replace").decode()


_STRING = WithJsonSchema({"type": "string"})
_FINDING = WithJsonSchema(
    {
        "type": "object",
        "properties": {
            "level": {"enum": ["error", "warning", "note"]},
            "code": {"type": "string"},
            "file": {"type": ["string", "null"]},
            "line": {"type": ["integer", "null"]},
            "message": {"type": "string"},
        },
    }
)

# Pages render these themselves; in JSON they are in the language that was asked for.
Said = Annotated[InstanceOf[Message], PlainSerializer(_rendered), _STRING]
Worded = Annotated[InstanceOf[Text], PlainSerializer(_rendered), _STRING]
Found = Annotated[InstanceOf[Finding], PlainSerializer(_finding_fields), _FINDING]
