"""A model in a low-priority child process, so that it can neither slow nor crash the app."""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any, cast

import evaluators
from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.models.backend import (
    ChoiceRequest,
    Completion,
    Description,
    OptionProbabilities,
    Piece,
    Request,
)
from evaluators.models.model_spec import ModelSpec
from evaluators.waiting import next_unless


class IsolatedBackend:
    """The child starts on first use. If it dies, its calls fail and the next starts another."""

    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._lock = Lock()
        self._child: _Child | None = None

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child and self._child.alive else None

    def generate(self, requests: Sequence[Request]) -> Generator[Completion]:
        yield from self._running().call("generate", (list(requests),))

    def stream(self, request: Request, cancel: Event | None = None) -> Generator[Piece]:
        if not (yield from self._running().call("stream", (request,), cancel)):
            yield Piece("", "cancelled")

    def option_probabilities(
        self, requests: Sequence[ChoiceRequest]
    ) -> Generator[OptionProbabilities]:
        yield from self._running().call("option_probabilities", (list(requests),))

    def format_prompt(self, prompt: str) -> str:
        return cast(str, self._ask("format_prompt", prompt))

    def count_tokens(self, text: str) -> int | None:
        return cast(int | None, self._ask("count_tokens", text))

    def context_length(self) -> int | None:
        return cast(int | None, self._ask("context_length"))

    def describe(self) -> Description:
        return cast(Description, self._ask("describe"))

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.stop()

    def _ask(self, method: str, *arguments: Any) -> Any:
        (answer,) = self._running().call(method, arguments)
        return answer

    def _running(self) -> "_Child":
        with self._lock:
            if self._child is None or not self._child.alive:
                self._child = _Child(self._spec)
            return self._child


class _Child:
    def __init__(self, spec: ModelSpec) -> None:
        self._title = spec.title
        self.process = _start(spec)
        self._calls = cast(IO[bytes], self.process.stdin)
        self._numbers = count()
        self._writing = Lock()
        self._inboxes: dict[int, SimpleQueue[tuple[str, Any]]] = {}
        self._ended = False
        self._send(spec)
        self._reader = Thread(target=self._deliver, name="model-replies", daemon=True)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return not self._ended and self.process.poll() is None

    def call(
        self, method: str, arguments: tuple[Any, ...], cancel: Event | None = None
    ) -> Generator[Any, None, bool]:
        """Returns whether it ran to its end. A cancelled call returns at once, even in mid-load."""
        number = next(self._numbers)
        inbox = self._inboxes[number] = SimpleQueue()
        try:
            if self._ended:
                raise self._crash()
            self._send((number, method, arguments))
            while message := next_unless(inbox, cancel):
                kind, value = message
                if kind == "error":
                    raise value
                if kind == "item":
                    yield value
                if kind == "end" or (isinstance(value, Piece) and value.finish):
                    return True
            return False
        finally:
            del self._inboxes[number]
            self._send((number, "cancel", ()))

    def stop(self) -> None:
        self.process.kill()
        self._reader.join(timeout=10)

    def _send(self, message: Any) -> None:
        """A dead child is reported by the reader, to every call that waits."""
        pickled = pickle.dumps(message)
        with self._writing, suppress(OSError, ValueError):
            self._calls.write(pickled)
            self._calls.flush()

    def _deliver(self) -> None:
        with cast(IO[bytes], self.process.stdout) as replies, suppress(Exception):
            while True:
                number, kind, value = pickle.load(replies)
                if inbox := self._inboxes.get(number):
                    inbox.put((kind, value))
        self.process.kill()
        self.process.wait()
        self._ended = True
        with self._writing, suppress(OSError):
            self._calls.close()
        for inbox in list(self._inboxes.values()):
            inbox.put(("error", self._crash()))

    def _crash(self) -> ModelUnavailable:
        code = self.process.returncode
        return ModelUnavailable(say("models.crashed", model=self._title, code=code))


def _start(spec: ModelSpec) -> subprocess.Popen[bytes]:
    # A model may run remote code, which has no use for the organiser's token or database.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("JINBANG_") or name == spec.api_key_env
    }
    # On a Space the project is not installed, and is found only through the parent's path.
    roots = (str(Path(evaluators.__file__).parent.parent), os.environ.get("PYTHONPATH"))
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, roots))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "evaluators.models.worker", str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
