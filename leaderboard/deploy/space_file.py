"""space.yaml, the one source of a Space's settings."""

import re
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field, ValidationError

from evaluators.contest.setting_errors import explain
from evaluators.errors import ContestError, JinbangError, Rejected
from evaluators.fields import Section
from evaluators.findings import finding
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import say

Colour = Literal["red", "yellow", "green", "blue", "indigo", "purple", "pink", "gray"]
VariableName = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]

_SECRET = re.compile(r"(^|_)(TOKEN|KEY|SECRET|PASSWORD|DATABASE_URL)$", re.IGNORECASE)


class Card(Section):
    """What the Hub reads from the front matter of the Space's README, under its own names."""

    title: str
    emoji: str
    colorFrom: Colour
    colorTo: Colour
    short_description: str = Field(max_length=60)
    sdk: Literal["gradio"] = "gradio"
    sdk_version: str
    python_version: str
    app_file: Literal["app.py"] = "app.py"
    license: str | None = None
    pinned: bool = False


class SpaceFile(Section):
    card: Card
    # By default a new Space gets what the account may have, and an existing one keeps its own.
    hardware: str | None = None
    private: bool = False
    # By default, the Space's name followed by `-data`.
    bucket: str | None = None
    variables: dict[VariableName, str | int] = Field(default_factory=dict)
    # Names only: each value is taken from the environment of whoever deploys.
    secrets: tuple[VariableName, ...] = ()
    # Lines to add to requirements.txt, for a contest's own scorer.
    requirements: tuple[str, ...] = ()
    # Files and folders beside space.yaml that go to the bucket, and from there to the data folder.
    private_files: tuple[str, ...] = ()

    def readme(self) -> str:
        card = self.card.model_dump(exclude_none=True)
        front = yaml.safe_dump(card, allow_unicode=True, sort_keys=False)
        return f"---\n{front}---\n\n{self.card.short_description}\n"


def load_space_file(path: Path) -> SpaceFile:
    space = _validated(path)
    if secret := [name for name in space.variables if _SECRET.search(name)]:
        raise JinbangError(say("deploy.public-secret", names=secret, file=path.name))
    return space


def _validated(path: Path) -> SpaceFile:
    try:
        return SpaceFile.model_validate(read_yaml(path.read_bytes(), path.name))
    except Rejected as unreadable:
        raise ContestError(unreadable.findings) from None
    except ValidationError as invalid:
        raise ContestError(
            finding("error", "settings.bad-setting", path.name, field=field, problem=problem)
            for field, problem in explain(invalid, SpaceFile)
        ) from None
