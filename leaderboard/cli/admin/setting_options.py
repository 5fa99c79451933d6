"""The arguments with which an organiser's commands give a key and settings."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.terminal import words

Sources = Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=words("admin.set-help"))
]
PracticeOption = Annotated[int, typer.Option(min=0, help=words("admin.practice-help"))]

# Unquoted words in which YAML would see a comment, and cut them short, or a mapping.
_PROSE = re.compile(r"""\s*(#|[^\s"'\[{].*(\s#|:\s))""", re.DOTALL)


def nested(changes: Sequence[str]) -> dict[str, Any]:
    """`awards.min_pool=40` as contest.yaml would have it."""
    from evaluators.formats.yaml_file import read_yaml

    settings: dict[str, Any] = {}
    for change in changes:
        name, equals, written = change.partition("=")
        *sections, last = name.strip().split(".")
        place = settings
        for section in sections:
            place = place.setdefault(section, {}) if isinstance(place, dict) else place
        if not equals or not last or not isinstance(place, dict):
            raise JinbangError(say("admin.bad-change", change=change))
        if _PROSE.match(written):
            place[last] = written.strip()
            continue
        value = read_yaml(f"value: {written}".encode("utf-8", "replace"), name)["value"]
        # Dates travel as they were written; the server places them in the contest's zone.
        place[last] = json.loads(json.dumps(value, default=str))
    return settings
