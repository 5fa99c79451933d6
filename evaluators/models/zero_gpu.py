"""A model on a ZeroGPU Space, which lends a GPU to one decorated call at a time."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from threading import Event
from typing import Any

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.messages import Message, say
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.models.backend import ChoiceRequest, Completion, OptionProbabilities, Piece, Request
from evaluators.models.local.backend import TransformersBackend
from evaluators.models.model_files import ModelFiles
from evaluators.models.model_spec import ModelSpec

_SECONDS_A_CALL = 60


def on_zero_gpu() -> bool:
    return os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "t", "true")


def report_start_at_launch() -> None:
    """A Space that reports no start is stopped, and `spaces` reports only if it has a function."""
    import spaces

    spaces.GPU(duration=1)(_never_called)


def _never_called() -> None:
    pass


class ZeroGpuBackend(TransformersBackend):
    """Make it on the main thread, before the app launches, which is when it loads.

    `spaces` imitates CUDA only on the thread that imported it, and at launch it packs the weights
    and looks for decorated functions. A model that fails to load fails each use, not the app.
    """

    def __init__(self, spec: ModelSpec) -> None:
        import spaces

        super().__init__(spec)
        self._failure: Message | None = None
        self._on_gpu = spaces.GPU(duration=_SECONDS_A_CALL)(self._in_gpu_process())
        try:
            if spec.backend != "transformers":
                raise ModelUnavailable(say("models.no-vllm-on-zero-gpu"))
            self._network()
        except ModelUnavailable as error:
            self._failure = error.text

    def generate(self, requests: Sequence[Request]) -> Generator[Completion]:
        return self._call("generate", list(requests))

    def stream(self, request: Request, cancel: Event | None = None) -> Generator[Piece]:
        # An event cannot reach the GPU's process. Closing the generator stops that.
        with closing(self._call("stream", request)) as pieces:
            while not (cancel and cancel.is_set()):
                piece = next(pieces)
                if piece.finish:
                    # Left unfinished, the call would count as stopped by the visitor.
                    next(pieces, None)
                    yield piece
                    return
                yield piece
        yield Piece("", "cancelled")

    def option_probabilities(
        self, requests: Sequence[ChoiceRequest]
    ) -> Generator[OptionProbabilities]:
        return self._call("option_probabilities", list(requests))

    def close(self) -> None:
        """The weights belong to `spaces` until the process ends, and could not be loaded again."""

    def _files(self) -> ModelFiles:
        """Every use begins here, so none tries again to load."""
        if self._failure:
            raise ModelUnavailable(self._failure)
        return super()._files()

    def _call(self, method: str, argument: Any) -> Generator[Any]:
        self._files()
        with (
            unavailable_as("models.no-gpu-lent", model=self._spec.title),
            closing(self._on_gpu(method, argument)) as items,
        ):
            failure = None
            for item in items:
                if isinstance(item, JinbangError):
                    failure = item
                else:
                    yield item
        if failure:
            raise failure

    def _in_gpu_process(self) -> Any:
        """The model reaches that process by fork, and arguments and results by pickle."""
        local = super()

        def run(method: str, argument: Any) -> Generator[Any]:
            try:
                yield from getattr(local, method)(argument)
            except JinbangError as error:
                # Of an exception, `spaces` passes on only the name of its class.
                yield error

        return run
