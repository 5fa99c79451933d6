"""The catalogue of every text a user reads, in English and Chinese.

A key is `topic.name`, and its two texts stand under `name` in `topic.yaml` beside this file.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

Language = Literal["en", "zh"]

_LIST_SEPARATORS = {"en": ", ", "zh": "、"}


@dataclass(frozen=True)
class Message:
    """A text whose language is chosen when it is shown.

    A value is a string, a number, another message or a list of those.
    """

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def render(self, language: Language = "en") -> str:
        topic, name = self.key.split(".", 1)
        values = {name: _render(value, language) for name, value in self.values.items()}
        return topic_texts(topic)[name][language].format_map(values)

    def __str__(self) -> str:
        return self.render()

    def dump(self) -> dict[str, Any]:
        return {"key": self.key, "values": {k: _dump(v) for k, v in self.values.items()}}

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Message":
        return cls(dumped["key"], {k: _load(v) for k, v in dumped["values"].items()})


def say(key: str, /, **values: Any) -> Message:
    return Message(key, values)


def language_of(preference: str | None) -> Language:
    """The language for a locale name or an Accept-Language header."""
    return "zh" if (preference or "").strip().lower().startswith(("zh", "chinese")) else "en"


def terminal_language() -> Language:
    for variable in ("JINBANG_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return language_of(os.environ[variable])
    import locale

    return language_of(locale.getlocale()[0])


@cache
def topic_texts(topic: str) -> dict[str, dict[Language, str]]:
    source = Path(__file__).with_name(f"{topic}.yaml").read_text(encoding="utf-8")
    texts: dict[str, dict[Language, str]] = yaml.load(
        source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    )
    return texts


def _render(value: Any, language: Language) -> Any:
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, list | tuple):
        return _LIST_SEPARATORS[language].join(str(_render(part, language)) for part in value)
    return value


def _dump(value: Any) -> Any:
    if isinstance(value, Message):
        return value.dump()
    return [_dump(part) for part in value] if isinstance(value, list | tuple) else value


def _load(value: Any) -> Any:
    if isinstance(value, dict):
        return Message.load(value)
    return [_load(part) for part in value] if isinstance(value, list) else value
