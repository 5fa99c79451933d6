"""playground.yaml: the models on offer, the notes for retrieval, and the limits."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, ValidationError

from evaluators.contest.setting_errors import explain
from evaluators.errors import FileError, JinbangError
from evaluators.fields import Section
from evaluators.findings import finding
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import Message, say
from evaluators.models.embedding import has_embedders
from evaluators.models.model_spec import ModelSpec
from leaderboard.service.playground.notes import EVERY_CONTEST

SETTINGS_FILE = "playground.yaml"

Schema = TypeVar("Schema", bound=BaseModel)


class PlaygroundLimits(Section):
    prompt_characters: int = Field(default=8_000, ge=100, le=200_000)
    """The longest prompt. A longer one that Jinbang builds is cut, and longer typed text is
    refused."""
    reply_tokens: PositiveInt = 512
    """The most tokens in a reply. Raise it for a model with `thinking`."""
    batch: int = Field(default=5, ge=1, le=50)
    """The most questions in a batch."""
    replies_per_minute: int = Field(default=30, ge=2)
    """The most replies a minute for each network address. Every reply counts, so five questions to
    two models count as 10."""
    runs_per_address: PositiveInt = 2
    """The most runs at one time for each network address."""
    # Each run holds one of the pages' 16 streaming places, and a refusal needs one too.
    runs_at_once: int = Field(default=4, ge=1, le=12)
    """The most runs at one time for all visitors together."""
    run_seconds: PositiveFloat = Field(default=300, le=3_600)
    """A run is stopped after this long. A download that it began goes on."""


class PlaygroundSettings(Section):
    enabled: bool = True
    """`false` removes the playground and refuses its calls."""
    models: tuple[ModelSpec, ...] = ()
    """The models on offer, each as a name or a section. Without any, the default model is offered.
    See docs/playground.md."""
    notes: dict[str, Annotated[str, Field(min_length=1)]] = Field(default_factory=dict)
    """By contest id, a folder of text or Markdown to retrieve from. One folder alone serves every
    contest, and the id `"*"` serves those that are not named. Visitors can download the notes."""
    embedder: str | None = Field(default=None, min_length=1)
    """A sentence-transformers model, with which notes and examples can be found by meaning. It
    needs the `dense` extra."""
    model_metrics: bool = True
    """Whether BERTScore and BARTScore are computed, which takes another copy of their models."""
    limits: PlaygroundLimits = PlaygroundLimits()
    """How much visitors may ask of the playground."""


def read_settings(path: Path) -> PlaygroundSettings:
    """With its paths made absolute. Raises a JinbangError that names the file and the field."""
    try:
        written = read_yaml(path.read_bytes(), str(path))
    except OSError as failure:
        raise JinbangError(say("run.unreadable", path=str(path), reason=failure.strerror)) from None
    folder = path.absolute().parent
    if isinstance(listed := written.get("models"), list):
        written["models"] = [
            _located(_model(entry, path, f"models.{number}."), folder)
            for number, entry in enumerate(listed, 1)
        ]
    written["notes"] = _by_contest(written.get("notes"), path)
    settings = _validated(PlaygroundSettings, written, path)
    titles = [title_of(spec) for spec in settings.models]
    if twice := next((title for title in titles if titles.count(title) > 1), None):
        raise _wrong(path, [("models", say("playground.same-title", title=twice))])
    notes = {key: str(folder / Path(name).expanduser()) for key, name in settings.notes.items()}
    if settings.embedder and not has_embedders():
        needs = say("models.needs-extra", package="sentence-transformers", extra="dense")
        raise _wrong(path, [("embedder", needs)])
    embedder = settings.embedder and _beside(folder, settings.embedder)
    return settings.model_copy(update={"notes": notes, "embedder": embedder})


def title_of(spec: ModelSpec) -> str:
    """Without a label, the last part of the name, since the rest may be a path."""
    return spec.label or re.split(r"[/\\]", spec.model.rstrip("/\\"))[-1] or "model"


def _by_contest(notes: Any, path: Path) -> dict[str, Any]:
    if isinstance(notes, dict):
        # YAML reads an id such as 2025 as a number.
        return {str(contest_id): folder for contest_id, folder in notes.items()}
    if not isinstance(notes, str | None):
        raise _wrong(path, [("notes", say("playground.bad-notes"))])
    return {EVERY_CONTEST: notes} if notes else {}


def _model(entry: Any, path: Path, prefix: str) -> ModelSpec:
    return _validated(
        ModelSpec, {"model": entry} if isinstance(entry, str) else entry, path, prefix
    )


def _validated(schema: type[Schema], written: Any, path: Path, prefix: str = "") -> Schema:
    try:
        return schema.model_validate(written)
    except ValidationError as invalid:
        # A key pasted where its variable's name belongs must not reach the log.
        own = {
            "api_key_env": say("playground.bad-key-name"),
            "device": say("playground.bad-device"),
        }
        problems = [
            ((prefix + field).rstrip("."), own.get(field, problem) if prefix else problem)
            for field, problem in explain(invalid, schema)
        ]
        raise _wrong(path, problems) from None


def _wrong(path: Path, problems: list[tuple[str, Message]]) -> FileError:
    return FileError(
        finding("error", "settings.bad-setting", str(path), field=field, problem=problem)
        for field, problem in problems
    )


def _located(spec: ModelSpec, folder: Path) -> ModelSpec:
    fields = ("tokenizer",) if spec.backend == "openai" else ("model", "tokenizer", "adapter")
    paths = {field: _beside(folder, name) for field in fields if (name := getattr(spec, field))}
    return spec.model_copy(update=paths)


def _beside(folder: Path, name: str) -> str:
    """A name is a path if it is written as one, or if a folder beside the file has it."""
    is_path = name[0] in ".~" or (folder / name).is_dir()
    return str(folder / Path(name).expanduser()) if is_path else name
