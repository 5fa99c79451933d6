"""Groups prompts of like length, and makes the groups smaller when memory runs out."""

import gc
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural.devices import is_out_of_memory, release_memory
from evaluators.models.backend import Completion, OptionProbabilities
from evaluators.models.local.forward import Network, SharedPrefix
from evaluators.models.model_spec import ModelSpec

Result = TypeVar("Result", Completion, OptionProbabilities)

# Linux kills a process that outgrows its memory, with no error to recover from.
_CPU_BATCH_TOKENS = 16_384


def in_batches(
    spec: ModelSpec,
    network: Network,
    sizes: Mapping[int, int],
    run: Callable[[Sequence[int], SharedPrefix], Iterator[Result]],
) -> Iterator[Result]:
    """Yield one result for each index in `sizes`, which gives its length in tokens.

    The longest go first, so that a lack of memory shows at once and estimates of time are safe.
    """
    most_rows = spec.batch_size if network.can_batch else 1
    most_tokens = _CPU_BATCH_TOKENS if network.device.type == "cpu" else math.inf
    shared = SharedPrefix(network)
    waiting = sorted(sizes, key=lambda index: -sizes[index])
    too_large = []
    while waiting:
        width = sizes[waiting[0]]
        rows = int(max(1, min(most_rows, most_tokens / width)))
        batch = [index for index in waiting[:rows] if 2 * sizes[index] >= width]
        unfinished = list(batch)
        try:
            for result in run(batch, shared):
                unfinished.remove(result.index)
                yield result
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        # Only out here has the traceback let go of the failed batch's tensors.
        if unfinished:
            release(network.device)
            if len(batch) == 1:
                too_large.append(sizes[unfinished.pop()])
            else:
                most_tokens = len(batch) * width // 2
        waiting[: len(batch)] = unfinished
    if too_large:
        raise ModelUnavailable(say("models.out-of-memory", model=spec.title, tokens=min(too_large)))


def release(device: Any) -> None:
    gc.collect()
    release_memory(device)
