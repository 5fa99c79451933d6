"""OpenCompass's predictions, and the details in its results. Both go by position."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, takewhile
from typing import Any

from evaluators.solving.outputs.output import Fields, Output, as_fields, as_list, chat_text

_PROMPTS = ("origin_prompt", "prompt", "testing input")
# The raw reply first, and then what OpenCompass made of it.
_REPLIES = ("origin_prediction", "prediction", "predictions", "pred")
_FIRST_SHARD = re.compile(r"(.*)_0\.json")
_LAST_NUMBER = re.compile(r"\d{1,9}$")


def read_predictions(document: Any, file: str) -> list[Output]:
    """Empty for any other JSON."""
    rows = as_fields(document)
    if not all(isinstance(row, dict) and _is_prediction(row) for row in rows.values()):
        return []
    return [_output(key, row, file) for key, row in rows.items()]


def read_details(document: Any, file: str) -> list[Output]:
    """Empty for any other JSON."""
    details = as_fields(document).get("details")
    rows = details.items() if isinstance(details, dict) else _numbered(as_list(details))
    return [
        _output(key, row, file)
        for key, row in rows
        if isinstance(row, dict) and not row.keys().isdisjoint(_REPLIES)
    ]


def joined_shards(files: Mapping[str, list[Output]]) -> dict[str, list[Output]]:
    """`name_0.json`, `name_1.json` and so on as one, since each counts its rows from 0."""
    joined = dict(files)
    for first in filter(None, map(_FIRST_SHARD.fullmatch, files)):
        whole: list[Output] = []
        for name in takewhile(joined.__contains__, (f"{first[1]}_{n}.json" for n in count())):
            whole += [_moved(output, len(whole)) for output in joined.pop(name)]
        joined[first[0]] = whole
    return joined


def _moved(output: Output, by: int) -> Output:
    return output if output.position is None else replace(output, position=output.position + by)


def _is_prediction(row: Fields) -> bool:
    marks = ("origin_prompt", "gold", "in-context examples")
    return "prediction" in row and any(k in marks or k.startswith("label: ") for k in row)


def _numbered(rows: list[Any]) -> Iterator[tuple[str, Any]]:
    for position, row in enumerate(rows):
        number = _LAST_NUMBER.search(str(as_fields(row).get("example_abbr", "")))
        yield number[0] if number else str(position), row


def _output(key: str, row: Fields, file: str) -> Output:
    # By perplexity there is a prompt for each label, and `origin_prediction` holds those.
    inner = as_fields(row.get("origin_prediction"))
    places = (row, inner, *map(as_fields, (*row.values(), *inner.values())))
    prompts = (chat_text(place.get(name)) for place in places for name in _PROMPTS)
    reply = next((row[n] for n in _REPLIES if n in row and not isinstance(row[n], dict)), None)
    is_position = key.isascii() and key.isdigit() and len(key) < 10
    return Output(
        file,
        None,
        key,
        tuple(as_list(reply)) or ("",),
        id=None if is_position else key,
        prompt=next(filter(None, prompts), ""),
        position=int(key) if is_position else None,
    )
