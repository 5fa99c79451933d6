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
    """The Space's title on the Hub."""
    emoji: str
    """The emoji on its thumbnail."""
    colorFrom: Colour
    """The colour at which the thumbnail's gradient starts."""
    colorTo: Colour
    """The colour at which the thumbnail's gradient ends."""
    short_description: str = Field(max_length=60)
    """A description of up to 60 characters."""
    sdk: Literal["gradio"] = "gradio"
    """The kind of Space."""
    sdk_version: str
    """The version of Gradio that the Space installs."""
    python_version: str
    """The version of Python that the Space runs."""
    app_file: Literal["app.py"] = "app.py"
    """The script that the Space starts."""
    license: str | None = None
    """The licence that the Hub shows."""
    pinned: bool = False
    """Whether the Space stays at the top of your profile."""


class SpaceFile(Section):
    card: Card
    """What the Hub shows about the Space, and how it builds it."""
    hardware: str | None = None
    """The Hub's name for the hardware. By default a new Space gets what the account may have, and
    an existing one keeps its own. See docs/space.md."""
    private: bool = False
    """Whether the Space is private."""
    bucket: str | None = None
    """The bucket that keeps the site's data. The default is the Space's name followed by
    `-data`."""
    variables: dict[VariableName, str | int] = Field(default_factory=dict)
    """Environment variables, which anyone who can see the Space can read."""
    secrets: tuple[VariableName, ...] = ()
    """The names of further secrets. Each value is taken from the environment of whoever deploys."""
    requirements: tuple[str, ...] = ()
    """Further packages to install, such as those that a contest's own scorer imports."""
    private_files: tuple[str, ...] = ()
    """Files and folders beside `space.yaml` that go to the bucket, and from there to the data
    folder."""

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
