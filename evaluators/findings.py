"""What we have to say about a file: a note, a warning or a reason to reject it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from evaluators.messages import Language, Message, say

Level = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    level: Level
    code: str
    text: Message
    file: str | None = None
    line: int | None = None

    @property
    def message(self) -> str:
        return str(self.text)

    def located(self, language: Language = "en", *, ids: bool = False) -> str:
        """The message, after the file and line that it is about."""
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        text = self.text.render(language, ids=ids)
        return f"{place}: {text}" if place else text

    def as_dict(self, language: Language = "en") -> dict[str, Any]:
        return self._head() | {"message": self.text.render(language, ids=True)}

    def dump(self) -> dict[str, Any]:
        """A form to store, which can later be shown in either language."""
        return self._head() | {"text": self.text.dump()}

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Finding":
        text = Message.load(dumped["text"])
        return cls(dumped["level"], dumped["code"], text, dumped["file"], dumped["line"])

    def _head(self) -> dict[str, Any]:
        return {"level": self.level, "code": self.code, "file": self.file, "line": self.line}


def finding(
    level: Level, key: str, /, file: str | None = None, line: int | None = None, **values: Any
) -> Finding:
    """A finding whose code is its catalogue key, less the topic."""
    return Finding(level, key.split(".", 1)[1], say(key, **values), file, line)


def did_you_mean(name: str, known: Iterable[str]) -> Message | str:
    """A sentence naming the nearest known name, to append to a message; empty if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold()[:200], by_folded, n=1)
    return say("common.did-you-mean", name=by_folded[nearest[0]]) if nearest else ""
