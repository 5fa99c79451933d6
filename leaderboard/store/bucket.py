"""Storage that outlives a Space's disk: a Hugging Face bucket, or a folder in its place."""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.blobs import write_durably

HUB_PREFIX = "hf://buckets/"


class Bucket(Protocol):
    """Names are paths with `/`. Every failure is an OSError."""

    def put(self, files: Mapping[str, bytes | Path]) -> None:
        """Returns once all of them are stored."""

    def fetch(self, files: Mapping[str, Path]) -> None:
        """Save each named file at its path, whose folder exists."""

    def names(self, folder: str) -> list[str]:
        """Every file below the folder, sorted."""

    def delete(self, names: Collection[str]) -> None: ...


def open_bucket(place: str, token: str | None = None) -> Bucket:
    if not place.startswith(HUB_PREFIX):
        return FolderBucket(Path(place))
    from huggingface_hub import HfApi

    bucket = HubBucket(place.removeprefix(HUB_PREFIX).strip("/"), HfApi(token=token))
    bucket.require_private()
    return bucket


class HubBucket:
    """Through the API, because a mounted bucket stores a file only seconds after it is closed."""

    def __init__(self, bucket_id: str, api: Any) -> None:
        self._id = bucket_id
        self._api = api

    def require_private(self) -> None:
        with _as_os_error():
            is_private = self._api.bucket_info(self._id).private
        if not is_private:
            raise JinbangError(say("deploy.public-bucket", bucket=self._id))

    def put(self, files: Mapping[str, bytes | Path]) -> None:
        if files:
            with _as_os_error():
                add = [(content, name) for name, content in files.items()]
                self._api.batch_bucket_files(self._id, add=add)

    def fetch(self, files: Mapping[str, Path]) -> None:
        if files:
            with _as_os_error():
                wanted = list(files.items())
                self._api.download_bucket_files(self._id, wanted, raise_on_missing_files=True)

    def names(self, folder: str) -> list[str]:
        with _as_os_error():
            found = self._api.list_bucket_tree(self._id, f"{folder}/", recursive=True)
            return sorted(entry.path for entry in found if entry.type == "file")

    def delete(self, names: Collection[str]) -> None:
        if names:
            with _as_os_error():
                self._api.batch_bucket_files(self._id, delete=list(names))


class FolderBucket:
    """The folder must exist: one that is not mounted must not pass for an empty one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, files: Mapping[str, bytes | Path]) -> None:
        for name, content in files.items():
            data = content.read_bytes() if isinstance(content, Path) else content
            write_durably(self._root() / name, data)

    def fetch(self, files: Mapping[str, Path]) -> None:
        for name, path in files.items():
            shutil.copyfile(self._root() / name, path)

    def names(self, folder: str) -> list[str]:
        files = (path for path in (self._root() / folder).rglob("*") if path.is_file())
        whole = (path for path in files if path.suffix != ".partial")
        return sorted(path.relative_to(self._folder).as_posix() for path in whole)

    def delete(self, names: Collection[str]) -> None:
        for name in names:
            (self._root() / name).unlink(missing_ok=True)

    def _root(self) -> Path:
        return self._folder.resolve(strict=True)


@contextmanager
def _as_os_error() -> Iterator[None]:
    # The client raises its own errors, its HTTP library's and its uploader's.
    try:
        yield
    except Exception as failure:
        raise OSError(f"{type(failure).__name__}: {failure}") from failure
