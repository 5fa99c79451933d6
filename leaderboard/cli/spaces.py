"""Reaching a site on a Hugging Face Space, which may be private or asleep."""

import os
import re
import time
from collections.abc import Callable

import httpx

from evaluators.errors import JinbangError
from evaluators.messages import Message, say

HUB_TOKEN = "JINBANG_HUB_TOKEN"
WAKING_SECONDS = 600.0
LOOK_EVERY_SECONDS = 5.0

_REMIND_EVERY_SECONDS = 60
_NETWORK_RETRIES = 4
_TIMEOUT = httpx.Timeout(20, connect=15)
_APP = re.compile(r"https://[a-z0-9-]+\.hf\.space", re.ASCII)
_HUB_PAGE = re.compile(r"https://(?:huggingface|hf)\.co/spaces/([\w.-]+/[\w.-]+)", re.ASCII)
# The Hub does not tell a stranger whether a private Space exists.
_HIDDEN = (401, 403, 404)


def is_space(server: str) -> bool:
    return bool(_APP.fullmatch(server))


def address_of(space_id: str) -> str:
    """As a rule. The Hub shortens a long name, and tells apart two that would be alike."""
    return f"https://{re.sub('[^a-z0-9]+', '-', space_id.lower())}.hf.space"


def refuse_hub_page(server: str) -> None:
    if page := _HUB_PAGE.match(server):
        raise JinbangError(say("spaces.hub-page", address=address_of(page[1])))


def wait_for_entry(http: httpx.Client, server: str, tell: Callable[[Message], None]) -> bool:
    """Adds the Hub's token if the Space is private. False if it does not wake in time."""
    began, reminders = time.monotonic(), 0
    while not _is_awake(http, server, tell):
        if (waited := time.monotonic() - began) >= WAKING_SECONDS:
            return False
        if waited >= reminders * _REMIND_EVERY_SECONDS:
            reminders += 1
            tell(say("spaces.waking", minutes=max(1, round((WAKING_SECONDS - waited) / 60))))
        time.sleep(LOOK_EVERY_SECONDS)
    return True


def _is_awake(http: httpx.Client, server: str, tell: Callable[[Message], None]) -> bool:
    """Asking is what wakes it. Until then the Hub answers in its place, or keeps the request."""
    if (reply := _health(http, server, tell)) is None:
        return False
    if reply.status_code in _HIDDEN:
        # FastAPI's form, and so Gradio's: another app is at this address, and gets no token.
        if reply.text.startswith('{"detail"'):
            raise JinbangError(say("submit.not-a-board", server=server, status=reply.status_code))
        _add_hub_token(http, server)
        return _is_awake(http, server, tell)
    if reply.is_redirect or "json" in reply.headers.get("content-type", ""):
        return True
    if reply.is_server_error and "space is paused" in reply.text.lower():
        raise JinbangError(say("spaces.paused", server=server))
    return False


def _health(
    http: httpx.Client, server: str, tell: Callable[[Message], None]
) -> httpx.Response | None:
    """None if the Hub keeps the request. A network that goes on failing raises its error."""
    retries = _NETWORK_RETRIES
    while True:
        try:
            return http.get(f"{server}/healthz", timeout=_TIMEOUT)
        except httpx.ReadTimeout:
            return None
        except httpx.RequestError as failure:
            if not retries:
                raise
            retries -= 1
            tell(say("submit.retrying", reason=str(failure) or type(failure).__name__))
            time.sleep(LOOK_EVERY_SECONDS)


def _add_hub_token(http: httpx.Client, server: str) -> None:
    # Never the one that `hf auth login` stored: the Space's owner may be able to read it.
    token = os.environ.get(HUB_TOKEN, "").strip()
    if not token:
        raise JinbangError(say("spaces.private", server=server))
    is_tried = "X-Jinbang-Authorization" in http.headers
    if is_tried or not (token.isascii() and token.isprintable()):
        raise JinbangError(say("spaces.not-let-in", server=server))
    http.headers["X-Jinbang-Authorization"] = http.headers.get("Authorization", "Bearer")
    http.headers["Authorization"] = f"Bearer {token}"
