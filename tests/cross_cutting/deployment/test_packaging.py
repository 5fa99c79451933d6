"""What a wheel and a Space carry, and what the manual and the compose file name."""

import re
import subprocess
import sys
import zipfile

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from typer.main import get_command

from leaderboard.cli.main import app
from leaderboard.deploy.building import PACKAGES
from tests.support.server import ROOT


def files_under(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    kept = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in kept if not path.name.startswith(".")}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site-packages")
    return folder / "site-packages"


def test_the_wheel_holds_every_file(installed):
    assert files_under(ROOT) - files_under(installed) == set()


def test_a_space_built_from_the_wheel_holds_every_file_that_it_needs(installed, tmp_path):
    run = "import sys; sys.path.insert(0, sys.argv.pop(1)); import leaderboard.cli.main as m"
    run += "; m.main()"
    command = [sys.executable, "-c", run, installed, "deploy", "owner/site", "--dry-run"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    space = tmp_path / "build" / "space"
    assert (space / "app.py").read_bytes() == (ROOT / "app.py").read_bytes()
    left_out = files_under(ROOT) - files_under(space)
    assert {name for name in left_out if not re.search("/idiom-quiz/|/recipes/", name)} == {
        "evaluators/py.typed",
        "leaderboard/py.typed",
    }


def variables_in(text):
    return set(re.findall(r"\bJINBANG_[A-Z_]*[A-Z]\b", text))


def variables_in_the_code():
    sources = (ROOT / name for name in files_under(ROOT) if name.endswith(".py"))
    return variables_in("\n".join(path.read_text(encoding="utf-8") for path in sources))


def test_the_manual_lists_every_variable():
    lines = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8").splitlines()
    listed = [line.split("|")[1] for line in lines if line.startswith("| `JINBANG_")]
    assert variables_in(" ".join(listed)) == variables_in_the_code()


def test_the_compose_file_names_real_commands_and_variables():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text(encoding="utf-8"))["services"]
    ours = [service for service in services.values() if "build" in service]
    assert len(ours) == 3
    for service in ours:
        assert service["command"][0] in get_command(app).commands
        assert variables_in(" ".join(service["environment"])) <= variables_in_the_code()
