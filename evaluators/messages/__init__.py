"""The catalogue of every text a user reads, in English and Chinese.

A key is `topic.name`, and its two texts stand under `name` in `topic.yaml`, in one of `FOLDERS`.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

Language = Literal["en", "zh"]

# Each package keeps its own texts, and adds its folder when it is imported.
FOLDERS = [Path(__file__).parent]

_LIST_SEPARATORS = {"en": ", ", "zh": "、"}
_CODE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
_WITH_ID = {"en": "{} ({})", "zh": "{}（{}）"}


@dataclass(frozen=True)
class Named:
    """A task or a field in a message. Pages know it by its title, and programs by its id."""

    id: str
    en: str
    zh: str
    needs_id: bool = False

    @classmethod
    def labelled(cls, id: str, label: "Message") -> "Named":
        return cls(id, label.render("en"), label.render("zh"))

    def with_id(self) -> "Named":
        """For a reader who needs the id wherever the message is shown, as to name a file."""
        return replace(self, needs_id=True)

    def render(self, language: Language, *, ids: bool) -> str:
        title = self.zh if language == "zh" else self.en
        beside = (ids or self.needs_id) and title != self.id
        return _WITH_ID[language].format(title, self.id) if beside else title


@dataclass(frozen=True)
class Message:
    """A text whose language is chosen when it is shown.

    A value is a string, a number, a `Named`, another message or a list of those.
    """

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def render(self, language: Language = "en", *, ids: bool = False, tick: str = "`") -> str:
        """`ids` puts each id beside its title, for the terminal and the API.

        `tick` stands on both sides of code in the text's own words, but not in its values.
        """
        topic, _, name = self.key.partition(".")
        texts = topic_texts(topic)[name] if topic else self.values
        values = {name: _render(v, language, ids, tick) for name, v in self.values.items()}
        text = str(texts[language])
        return (_CODE.sub(rf"{tick}\1{tick}", text) if "`" in text else text).format_map(values)

    def given(self, /, **values: Any) -> "Message":
        return Message(self.key, {**self.values, **values})

    def __str__(self) -> str:
        return self.render(ids=True)

    def dump(self) -> dict[str, Any]:
        return {"key": self.key, "values": {k: _dump(v) for k, v in self.values.items()}}

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Message":
        return cls(dumped["key"], {k: _load(v) for k, v in dumped["values"].items()})


def say(key: str, /, **values: Any) -> Message:
    return Message(key, values)


def inline(en: str, zh: str) -> Message:
    """A text that stands in a kind's or a metric's own file, and so has no key."""
    return say("", en=en, zh=zh)


def joined(first: Message, *rest: Message) -> Message:
    return say("common.joined", first=first, second=joined(*rest)) if rest else first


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
    (file,) = (file for folder in FOLDERS for file in folder.glob(f"{topic}.yaml"))
    texts: dict[str, dict[Language, str]] = yaml.load(
        file.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    )
    return texts


def _render(value: Any, language: Language, ids: bool, tick: str) -> Any:
    if isinstance(value, Message):
        return value.render(language, ids=ids, tick=tick)
    if isinstance(value, Named):
        return value.render(language, ids=ids)
    if isinstance(value, list | tuple):
        parts = (str(_render(part, language, ids, tick)) for part in value)
        return _LIST_SEPARATORS[language].join(parts)
    return value


def _dump(value: Any) -> Any:
    if isinstance(value, Message):
        return value.dump()
    if isinstance(value, Named):
        return asdict(value)
    return [_dump(part) for part in value] if isinstance(value, list | tuple) else value


def _load(value: Any) -> Any:
    if isinstance(value, dict):
        return Message.load(value) if "key" in value else Named(**value)
    return [_load(part) for part in value] if isinstance(value, list) else value
