"""Programs rely on what public_surface.txt lists. Lines are added to it, and never removed."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
from typer.main import get_command

import evaluators
from evaluators.contest.spec import ContestSpec
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from leaderboard.api.app import PREFIX, build_api
from leaderboard.cli.main import app

ROOT = Path(evaluators.__file__).parents[1]
LISTED = (ROOT / "tests" / "public_surface.txt").read_text(encoding="utf-8").splitlines()
CALLS = [line for line in LISTED if line.startswith("python ")]


def commands(command, path):
    for option in command.params:
        names = (*option.opts, *option.secondary_opts)
        yield from (f"{path} {name}" for name in names if name.startswith("-"))
    for name, child in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from commands(child, f"{path} {name}")


def variables():
    files = [ROOT / "app.py", *ROOT.glob("evaluators/**/*.py"), *ROOT.glob("leaderboard/**/*.py")]
    return re.findall(r"JINBANG_[A-Z_]+", "".join(path.read_text("utf-8") for path in files))


def surface():
    paths = build_api(None).openapi()["paths"]
    schema = ContestSpec.model_json_schema()
    sections = {"ContestSpec": schema, **schema["$defs"]}
    return {
        *(f"evaluators.{name}" for name in evaluators.__all__),
        *commands(get_command(app), "jinbang"),
        *(f"{method.upper()} {PREFIX}{path}" for path in paths for method in paths[path]),
        *(
            f"contest.yaml {s}.{name}"
            for s, of in sections.items()
            for name in of.get("properties", ())
        ),
        *(f"kind {name}" for name in KINDS),
        *(f"metric {name}" for name in METRICS),
        *(f"variable {name}" for name in variables()),
    }


def test_the_public_surface_is_as_listed():
    listed, present = set(LISTED) - set(CALLS), surface()
    assert listed - present == set(), "released names must keep working"
    assert present - listed == set(), "add these to public_surface.txt"


@pytest.mark.parametrize("line", CALLS)
def test_a_released_call_takes_its_arguments_by_place_and_by_name(line):
    name, arguments = re.fullmatch(r"python (\S+)\((.*)\)", line).groups()
    released, signature = arguments.split(", "), inspect.signature(resolve_name(name))
    assert list(signature.parameters)[: len(released)] == released
    signature.bind(**dict.fromkeys(released))
