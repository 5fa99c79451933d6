"""Programs rely on what public_surface.txt lists. Lines are added to it, and never removed."""

from pathlib import Path

from typer.main import get_command

import evaluators
from evaluators.contest.spec import ContestSpec
from leaderboard.api.app import PREFIX, build_api
from leaderboard.cli.main import app

LISTED = Path(__file__).with_name("public_surface.txt")


def commands(command, path):
    for option in command.params:
        names = (*option.opts, *option.secondary_opts)
        yield from (f"{path} {name}" for name in names if name.startswith("-"))
    for name, child in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from commands(child, f"{path} {name}")


def surface():
    paths = build_api(None).openapi()["paths"]
    schema = ContestSpec.model_json_schema()
    sections = {"ContestSpec": schema, **schema["$defs"]}
    return {
        *(f"evaluators.{name}" for name in evaluators.__all__),
        *commands(get_command(app), "jinbang"),
        *(f"{method.upper()} {PREFIX}{path}" for path in paths for method in paths[path]),
        *(f"contest.yaml {s}.{name}" for s, of in sections.items() for name in of["properties"]),
    }


def test_the_public_surface_is_as_listed():
    listed, present = set(LISTED.read_text(encoding="utf-8").splitlines()), surface()
    assert listed - present == set(), "released names must keep working"
    assert present - listed == set(), f"add these to {LISTED.name}"
