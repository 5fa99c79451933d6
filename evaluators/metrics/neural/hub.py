"""Finds a checkpoint in the local Hugging Face cache, or else downloads it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub as hf
from huggingface_hub.utils.tqdm import tqdm
from rich.filesize import decimal

from evaluators.messages import Message, say
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.model_files import has_vocabulary, names_in, text_files, weight_files

OnStatus = Callable[[Message], None]


def commit_of(model: str, revision: str) -> str:
    """A branch keeps the commit it was first seen at, so scores hold still during a contest."""
    with unavailable_as("neural.download-failed", model=model):
        if folder := _cached_folder(model, revision):
            return folder.name
        _require_reply(model, revision)
        return Path(_download(model, "config.json", revision=revision)).parent.name


def fetch(model: str, commit: str, *, with_weights: bool, on_status: OnStatus | None) -> Path:
    """Without `on_status`, the hub's own progress bar shows the size."""
    with unavailable_as("neural.download-failed", model=model):
        folder = _cached_folder(model, commit)
        if folder and _is_complete(model, folder, with_weights):
            return folder
        _require_reply(model, commit)
        offered = hf.list_repo_files(model, revision=commit)
        folder = _download_text_files(model, commit, offered)
        if with_weights:
            _download_weights(model, commit, weight_files(offered), on_status)
        return folder


def _require_reply(model: str, revision: str) -> None:
    """Where the hub is blocked, its other calls wait and retry for many minutes, or for ever."""
    config = hf.hf_hub_url(model, "config.json", revision=revision)
    hf.get_hf_file_metadata(config, timeout=hf.constants.HF_HUB_ETAG_TIMEOUT)


def _cached_folder(model: str, revision: str) -> Path | None:
    config = hf.try_to_load_from_cache(model, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) else None


def _is_complete(model: str, folder: Path, with_weights: bool) -> bool:
    names = names_in(folder)
    # Without its settings a cased BERT tokenizer would silently lower-case. Byte pairs need none.
    settings = hf.try_to_load_from_cache(model, "tokenizer_config.json", revision=folder.name)
    tokenizer_is_whole = has_vocabulary(names) and (settings is not None or "merges.txt" in names)
    return tokenizer_is_whole and bool(weight_files(names) or not with_weights)


def _download(model: str, name: str, **options: Any) -> Any:
    return hf.hf_hub_download(model, name, tqdm_class=_silent_bar(lambda _: None), **options)


def _download_text_files(model: str, commit: str, offered: list[str]) -> Path:
    for name in text_files(offered):
        _download(model, name, revision=commit)
    folder = Path(_download(model, "config.json", revision=commit)).parent
    if "tokenizer_config.json" not in offered:
        # The cache's own record of an absent file, which mirrors do not all trigger.
        absent = folder.parents[1] / ".no_exist" / commit / "tokenizer_config.json"
        absent.parent.mkdir(parents=True, exist_ok=True)
        absent.touch()
    return folder


def _download_weights(
    model: str, commit: str, names: list[str], on_status: OnStatus | None
) -> None:
    plans = [hf.hf_hub_download(model, name, revision=commit, dry_run=True) for name in names]
    sizes = {plan.filename: plan.file_size or 0 for plan in plans if plan.will_download}
    total, finished = sum(sizes.values()), 0
    size, last_percent = decimal(total), -1

    def report(received: int) -> None:
        nonlocal last_percent
        percent = min(100, 100 * (finished + received) // max(total, 1))
        if on_status and percent > last_percent:
            last_percent = percent
            on_status(say("neural.downloading", model=model, size=size, percent=percent))

    for name in sizes:
        report(0)
        bar = _silent_bar(report) if on_status else None
        hf.hf_hub_download(model, name, revision=commit, tqdm_class=bar)
        finished += sizes[name]


def _silent_bar(on_bytes: Callable[[int], None]) -> Any:
    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self._received = options.get("initial") or 0
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self._received += n or 0
            on_bytes(int(self._received))

    return Bar
