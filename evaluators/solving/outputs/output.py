"""One question's output, in the same form whichever tool wrote it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

Fields = Mapping[str, Any]

# Where a chat message, or a part of one, keeps its words.
_SAID = ("content", "prompt", "text")


@dataclass(frozen=True)
class Output:
    file: str
    line: int | None
    # What the tool calls the row, for messages.
    row: str
    # What the model wrote: several where it was sampled several times, none if it failed.
    samples: tuple[Any, ...]
    id: Any = None
    task: str | None = None
    prompt: str = ""
    # The texts of the record that the prompt was made from, where the tool kept it.
    record: str = ""
    # Its place in the tool's data set, which need not be its place in the key.
    position: int | None = None
    # The texts that the model chose from by log-likelihood.
    choices: tuple[str, ...] = ()
    failure: str = ""
    ran_out_of_tokens: bool = False


def chat_text(value: Any) -> str:
    """The words of a text, of a list of chat messages, or of such a list saved as JSON."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(chat_text, value)))
    if isinstance(value, dict):
        return chat_text([value[name] for name in _SAID if name in value])
    if not isinstance(value, str):
        return ""
    if value.startswith('[{"'):
        with suppress(ValueError, RecursionError):
            return chat_text(json.loads(value)) or value
    return value


def texts_in(value: Any) -> list[str]:
    """Every text in a JSON value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for inner in value for text in texts_in(inner)]
    return [value] if isinstance(value, str) else []


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_fields(value: Any) -> Fields:
    return value if isinstance(value, dict) else {}
