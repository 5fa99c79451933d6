"""Storage that outlives a Space's disk: a Hugging Face bucket, or a folder in its place."""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.blobs import write_durably
from leaderboard.store.hub_client import limit_requests
from leaderboard.store.time_limits import allow_for, time_limited

HUB_PREFIX = "hf://buckets/"

_LARGE_BYTES = 10_000


class Bucket(Protocol):
    """Names are paths with `/`. Every call has a time limit, and every failure is an OSError.

    A call that failed may have taken effect all the same, or may do so later.
    """

    is_rate_limited: bool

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

    is_rate_limited = True

    def __init__(self, bucket_id: str, api: Any) -> None:
        self._id = bucket_id
        self._api = api
        # From listings, to allow a fetch its time.
        self._large_files: dict[str, int] = {}
        limit_requests()

    @time_limited
    def require_private(self) -> None:
        with _as_os_error():
            is_private = self._api.bucket_info(self._id).private
        if not is_private:
            raise JinbangError(say("deploy.public-bucket", bucket=self._id))

    @time_limited
    def put(self, files: Mapping[str, bytes | Path]) -> None:
        if files:
            _allow_for_sending(files)
            with _as_os_error():
                add = [(content, name) for name, content in files.items()]
                self._api.batch_bucket_files(self._id, add=add)

    @time_limited
    def fetch(self, files: Mapping[str, Path]) -> None:
        if files:
            for name in files:
                allow_for(self._large_files.get(name, _LARGE_BYTES))
            with _as_os_error():
                wanted = list(files.items())
                self._api.download_bucket_files(self._id, wanted, raise_on_missing_files=True)

    @time_limited
    def names(self, folder: str) -> list[str]:
        names = []
        with _as_os_error():
            for entry in self._api.list_bucket_tree(self._id, f"{folder}/", recursive=True):
                allow_for()
                if entry.type == "file":
                    names.append(entry.path)
                    if entry.size > _LARGE_BYTES:
                        self._large_files[entry.path] = entry.size
        return sorted(names)

    @time_limited
    def delete(self, names: Collection[str]) -> None:
        if names:
            for _ in names:
                allow_for()
            with _as_os_error():
                self._api.batch_bucket_files(self._id, delete=list(names))


class FolderBucket:
    """The folder must exist: one that is not mounted must not pass for an empty one."""

    is_rate_limited = False

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @time_limited
    def put(self, files: Mapping[str, bytes | Path]) -> None:
        _allow_for_sending(files)
        for name, content in files.items():
            data = content.read_bytes() if isinstance(content, Path) else content
            write_durably(self._root() / name, data)

    @time_limited
    def fetch(self, files: Mapping[str, Path]) -> None:
        for name, path in files.items():
            allow_for((self._root() / name).stat().st_size)
            shutil.copyfile(self._root() / name, path)

    @time_limited
    def names(self, folder: str) -> list[str]:
        root, names = self._root(), []
        for path in (root / folder).rglob("*"):
            allow_for()
            if path.is_file() and path.suffix != ".partial":
                names.append(path.relative_to(root).as_posix())
        return sorted(names)

    @time_limited
    def delete(self, names: Collection[str]) -> None:
        for name in names:
            allow_for()
            (self._root() / name).unlink(missing_ok=True)

    def _root(self) -> Path:
        return self._folder.resolve(strict=True)


def _allow_for_sending(files: Mapping[str, bytes | Path]) -> None:
    for content in files.values():
        allow_for(content.stat().st_size if isinstance(content, Path) else len(content))


@contextmanager
def _as_os_error() -> Iterator[None]:
    # The client raises its own errors, its HTTP library's and its uploader's.
    try:
        yield
    except Exception as failure:
        raise OSError(f"{type(failure).__name__}: {failure}") from failure
