"""Names a model and its settings exactly, for signatures and cache keys."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural.model_files import files_in
from evaluators.metrics.neural.settings import ModelSettings

PINNED_REVISIONS = {
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
}
_COMMIT = re.compile(r"[0-9a-f]{40}")
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Checkpoint:
    """Settings tied to files: a commit on the hub, or the contents of a local folder."""

    settings: ModelSettings
    revision: str
    folder: Path | None
    weights_hash: str | None

    @property
    def name(self) -> str:
        # Signatures are public, so they carry a folder's name and never its path.
        return self.folder.name if self.folder else self.settings.public_name

    @property
    def identity(self) -> str:
        weights = f",weights={self.weights_hash}" if self.weights_hash else ""
        return self.settings.identity(f"{self.name}@{self.revision}") + weights


def declared(settings: ModelSettings) -> Checkpoint:
    """What the settings and local files alone tell. A branch or tag stays a name."""
    weights = settings.weights_file
    weights_hash = _hash_of([weights]) if weights else None
    folder = Path(settings.model).expanduser()
    if folder.parts and os.path.isdir(folder):  # noqa: PTH112  `Path.is_dir` can raise.
        return Checkpoint(settings, _hash_of(files_in(folder)), folder.resolve(), weights_hash)
    revision = settings.revision or PINNED_REVISIONS.get(settings.model, "main")
    return Checkpoint(settings, revision, None, weights_hash)


def resolved(settings: ModelSettings) -> Checkpoint:
    checkpoint = declared(settings)
    if checkpoint.weights_hash == _UNREADABLE:
        raise ModelUnavailable(say("neural.no-weights", path=str(settings.weights_file)))
    if checkpoint.folder or _COMMIT.fullmatch(checkpoint.revision):
        return checkpoint
    if not _HUB_NAME.fullmatch(settings.model):
        raise ModelUnavailable(say("neural.no-folder", model=settings.model))
    from evaluators.metrics.neural.hub import commit_of  # Cached scores need no Hub library.

    commit = commit_of(settings.model, checkpoint.revision)
    return Checkpoint(settings, commit, None, checkpoint.weights_hash)


def _hash_of(files: list[Path]) -> str:
    digest = hashlib.sha256()
    try:
        for file in files:
            status = file.stat()
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            digest.update(_file_hash(file.resolve(), stamp))
    except OSError:
        return _UNREADABLE
    return f"sha256-{digest.hexdigest()[:32]}"


@lru_cache(maxsize=256)
def _file_hash(file: Path, stamp: tuple[int, ...]) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
