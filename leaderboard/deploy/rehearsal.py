"""A stand-in for the Hub's client that sends nothing, for `--dry-run`."""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

# What the Hub would say of a Space and a bucket that do not exist yet.
_REPLIES: dict[str, Any] = {
    "repo_exists": False,
    "bucket_info": SimpleNamespace(private=True),
    "list_bucket_tree": [],
    "wait_for_space": SimpleNamespace(stage="RUNNING"),
}


class RecordingHub:
    """Each call is checked against the installed client's signature, and written down."""

    def __init__(self) -> None:
        self.calls: list[str] = []
        self.replies = dict(_REPLIES)

    def __getattr__(self, method: str) -> Callable[..., Any]:
        from huggingface_hub import HfApi

        signature = inspect.signature(getattr(HfApi, method))

        def record(*arguments: Any, **keywords: Any) -> Any:
            given = signature.bind(self, *arguments, **keywords).arguments
            del given["self"]
            if method == "add_space_secret":
                given["value"] = "***"
            if "add" in given:
                given["add"] = [name for _, name in given["add"]]
            listed = ", ".join(f"{name}={value}" for name, value in given.items())
            self.calls.append(f"{method}({listed})")
            return self.replies.get(method)

        return record
