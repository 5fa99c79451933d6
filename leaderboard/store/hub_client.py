"""Making the Hub's client give up, so that a call which was abandoned also ends."""

import os
from functools import cache
from typing import Any

from leaderboard.store import time_limits


@cache
def limit_requests() -> None:
    """Only those of a time-limited call. Others, such as a model's download, stay as they are."""
    from huggingface_hub import get_session, set_client_factory

    usual = get_session()
    hooks = usual.event_hooks | {"request": [*usual.event_hooks["request"], _limit]}
    set_client_factory(lambda: type(usual)(event_hooks=hooks, follow_redirects=True, timeout=None))


def limit_transfers() -> None:
    """Files travel by hf_xet, which would wait for minutes. It reads these at its first use."""
    os.environ.setdefault("HF_XET_CLIENT_READ_TIMEOUT", "60s")
    os.environ.setdefault("HF_XET_CLIENT_RETRY_MAX_DURATION", "2s")
    # Else each upload and snapshot would draw bars in the server's log.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def _limit(request: Any) -> None:
    # This also stops an abandoned call from sending anything more, a retry included.
    if left := time_limits.seconds_left():
        seconds = min(left, time_limits.CALL_SECONDS)
        request.extensions["timeout"] = dict.fromkeys(("connect", "read", "write", "pool"), seconds)
