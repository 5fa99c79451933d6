import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_requirements_are_in_step_with_the_project():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    # Only requirements.txt caps torch.
    required = [re.sub(r"^(torch>=[\d.]+),<[\d.]+$", r"\1", line) for line in lines]
    assert sorted(line for line in required if line and not line.startswith("#")) == sorted(
        PROJECT["dependencies"]
    )


@pytest.mark.parametrize("library", ["gradio", "transformers", "uvicorn"])
def test_a_library_whose_private_names_we_use_is_capped_at_the_version_tested(library):
    major, minor = version(library).split(".")[:2]
    (required,) = (line for line in PROJECT["dependencies"] if line.startswith(f"{library}>"))
    assert required.endswith(f",<{major}.{int(minor) + 1}")
