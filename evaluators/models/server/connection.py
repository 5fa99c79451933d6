"""An `openai` client on an event loop of its own, where a stalled request can be cancelled."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

import openai

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.models.model_spec import ModelSpec
from evaluators.models.server.failures import explain
from evaluators.models.server.watchdog import Watchdog

T = TypeVar("T")
Attempt = Callable[[openai.AsyncOpenAI, Callable[[], None]], Awaitable[T]]


class Connection:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._key = _key_of(spec)
        self._slots = asyncio.Semaphore(spec.concurrency)
        self._watchdog = Watchdog(spec.timeout)
        self._client = _client(spec, self._key, self._watchdog)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="model-server", daemon=True)
        self._thread.start()

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def send(self, attempt: Attempt[T]) -> T:
        """Call `attempt(client, progressed)`. The client itself retries, until a reply begins."""
        async with self._slots:
            try:
                async with self._watchdog.watching():
                    return await attempt(self._client, self._watchdog.progressed)
            except Exception as error:
                failure = explain(error, self._spec, self._key)
        # Raised out here, it has no link to the client's error, which holds the request's headers.
        raise failure

    def close(self) -> None:
        self.start(self._shut_down()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _shut_down(self) -> None:
        running = asyncio.all_tasks() - {asyncio.current_task()}
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._client.close()
        await self._loop.shutdown_asyncgens()


def _key_of(spec: ModelSpec) -> str | None:
    if not spec.api_key_env:
        return None
    key = os.environ.get(spec.api_key_env, "").strip()
    if not key:
        raise ModelUnavailable(say("models.key-unset", variable=spec.api_key_env))
    if not (key.isascii() and key.isprintable()):
        raise ModelUnavailable(say("models.key-garbled", variable=spec.api_key_env))
    return key


def _client(spec: ModelSpec, key: str | None, watchdog: Watchdog) -> openai.AsyncOpenAI:
    """Left to itself, the client would send the user's OpenAI credentials to any server."""
    headers: dict[str, Any] = {"Authorization": f"Bearer {key or 'none'}"}
    host = urlsplit(spec.base_url or "").hostname
    if host != "api.openai.com":
        headers |= {"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()}
    return openai.AsyncOpenAI(
        base_url=spec.base_url,
        api_key=key or "none",
        default_headers=headers,
        max_retries=spec.retries,
        timeout=None,
        http_client=openai.DefaultAsyncHttpxClient(
            follow_redirects=False,
            event_hooks={"request": [watchdog.on_request], "response": [watchdog.on_response]},
            # A proxy that is set for the web cannot reach this machine's own server.
            trust_env=host not in ("localhost", "127.0.0.1", "::1"),
        ),
    )
