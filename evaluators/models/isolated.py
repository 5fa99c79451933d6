"""A model in a low-priority child process, so that it can neither slow nor crash the app."""

import os
import traceback
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from threading import Event, Semaphore
from typing import Any, cast

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.runtime import set_native_defaults
from evaluators.models.backend import (
    ChoiceRequest,
    Completion,
    Description,
    OptionProbabilities,
    Piece,
    Request,
)
from evaluators.models.factory import open_backend
from evaluators.models.model_spec import ModelSpec
from evaluators.processes.child import Call
from evaluators.processes.parent import ChildProcess, Crashed, Supervisor

_NICENESS = 15
_MODEL_METHODS = ("generate", "stream", "option_probabilities")
_AT_ONCE = 2  # Two prompts side by side; more would only share the same cores.


class IsolatedBackend:
    """The child starts on first use. If it dies, its calls fail and the next starts another."""

    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._supervisor = Supervisor(partial(_start, spec))

    @property
    def pid(self) -> int | None:
        return self._supervisor.pid

    def generate(self, requests: Sequence[Request]) -> Generator[Completion]:
        yield from self._call("generate", list(requests))

    def stream(self, request: Request, cancel: Event | None = None) -> Generator[Piece]:
        """A cancelled call returns at once, even in mid-load."""
        with closing(self._call("stream", request, cancel=cancel)) as pieces:
            for piece in pieces:
                yield piece
                if piece.finish:
                    return
        if cancel and cancel.is_set():
            yield Piece("", "cancelled")

    def option_probabilities(
        self, requests: Sequence[ChoiceRequest]
    ) -> Generator[OptionProbabilities]:
        yield from self._call("option_probabilities", list(requests))

    def format_prompt(self, prompt: str) -> str:
        return cast(str, self._ask("format_prompt", prompt))

    def count_tokens(self, text: str) -> int | None:
        return cast(int | None, self._ask("count_tokens", text))

    def context_length(self) -> int | None:
        return cast(int | None, self._ask("context_length"))

    def describe(self) -> Description:
        return cast(Description, self._ask("describe"))

    def close(self) -> None:
        self._supervisor.stop()

    def _ask(self, method: str, *arguments: Any) -> Any:
        (answer,) = self._call(method, *arguments)
        return answer

    def _call(self, method: str, *arguments: Any, cancel: Event | None = None) -> Generator[Any]:
        child = self._supervisor.ensure_started()
        try:
            yield from child.stream((method, arguments), cancel=cancel)
        except Crashed:
            problem = say("models.crashed", model=self._spec.title, code=child.stop())
            raise ModelUnavailable(problem) from None


def _start(spec: ModelSpec) -> ChildProcess:
    # A model may run remote code, which has no use for the organiser's token or database.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("JINBANG_") or name == spec.api_key_env
    }
    handler = partial(_ModelHandler, spec)
    return ChildProcess(
        "model", handler, niceness=_NICENESS, threaded=True, environment=environment
    )


class _ModelHandler:
    """In the child, it reports whatever the real back end's method yields or returns."""

    def __init__(self, spec: ModelSpec) -> None:
        set_native_defaults()
        self._title = spec.title
        self._backend = open_backend(spec)
        self._slots = Semaphore(_AT_ONCE)

    def __call__(self, call: Call) -> None:
        method, arguments = call.request
        try:
            with unavailable_as("models.failed", model=self._title):
                for item in self._items(method, arguments, call.cancel):
                    call.report(item)
        except JinbangError as error:
            if error.text.key == "models.failed":
                traceback.print_exc()
            raise

    def _items(self, method: str, arguments: tuple[Any, ...], cancel: Event) -> Iterator[Any]:
        run = getattr(self._backend, method)
        if method not in _MODEL_METHODS:
            yield run(*arguments)
            return
        # One thread imports the libraries, whose lazy modules do not bear a race.
        self._backend.format_prompt("")
        arguments = (*arguments, cancel) if method == "stream" else arguments
        with self._slots, closing(run(*arguments)) as items:
            while not cancel.is_set() and (item := next(items, None)) is not None:
                yield item
