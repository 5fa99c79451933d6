"""The guesses as a contest.yaml, with a comment on each that the organiser must check."""

import json
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from evaluators.contest.importers.guessing.task import TaskGuess
from evaluators.findings import Finding
from evaluators.messages import Language, Message, say

_WIDTHS = {"en": 96, "zh": 56}
# YAML ends a line at each of these, and a comment may quote a field's name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

_SAID_IN_PLACE = ("total", "upload", "kind", "withheld", "no-ids")

_Line = str | tuple[str, Message]


def contest_yaml(
    tasks: Sequence[TaskGuess],
    upload: Mapping[str, Any],
    given: Mapping[str, Any],
    findings: Sequence[Finding],
    language: Language,
) -> str:
    """`given` holds the settings that the organiser has stated."""
    lines: list[_Line] = [("", say("guess.about-file"))]
    for found in findings:
        if found.level == "warning" and found.code not in _SAID_IN_PLACE:
            place = f"{found.file}: " if found.file else ""
            lines.append(("", say("guess.about-finding", place=place, finding=found.text)))
    lines += ["", *(_setting("", name, value) for name, value in given.items())]
    unset = {"title": "…", "daily_limit": 3}
    lines += (
        f"# {_setting('', name, value)}" for name, value in unset.items() if name not in given
    )
    if len(tasks) > 1:
        lines += ["", ("", say("guess.about-total")), "total: mean"]
    lines += ["", ("", say("guess.about-upload")), _setting("", "upload", upload), "", "tasks:"]
    for task in tasks:
        lines += _task(task)
    return "".join(_written(line, language) for line in lines).rstrip() + "\n"


def _task(task: TaskGuess) -> Iterator[_Line]:
    outer, inner = " " * 4, " " * 6
    yield f"  {_value(task.name)}:"
    yield outer, say("guess.about-kind", why=task.kind.why)
    yield from (_setting(outer, name, value) for name, value in task.kind.settings.items())
    yield f"{outer}key:"
    for name, value in (task.table.source | task.key).items():
        if name == "number_from":
            yield inner, say("guess.about-numbers")
        if name == "inputs" and task.withheld:
            yield inner, say("guess.about-withheld", fields=task.withheld)
        yield _setting(inner, name, value)
    yield ""


def _setting(indent: str, name: str, value: Any) -> str:
    return f"{indent}{name}: {_value(value)}"


def _value(value: Any) -> str:
    """On one line, as a text may hold a line break."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_value(n)}: {_value(v)}" for n, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    style = '"' if _UNPRINTABLE.search(value) else None
    written = yaml.safe_dump(
        [str(value)],
        allow_unicode=True,
        default_flow_style=True,
        default_style=style,
        width=sys.maxsize,
    )
    return written.strip()[1:-1]


def _written(line: _Line, language: Language) -> str:
    if isinstance(line, str):
        return f"{line}\n"
    indent, comment = line
    text = _UNPRINTABLE.sub(" ", comment.render(language))
    pieces = textwrap.wrap(text, _WIDTHS[language] - len(indent), break_long_words=False)
    return "".join(f"{indent}# {piece}\n" for piece in pieces)
