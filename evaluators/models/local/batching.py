"""Groups prompts of like length, and makes the groups smaller when memory runs out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from evaluators.metrics.neural.devices import is_out_of_memory

T = TypeVar("T")


class DoesNotFit(Exception):
    """Prompts ran out of memory even alone; the shortest of them takes `tokens`."""

    def __init__(self, tokens: int) -> None:
        super().__init__(tokens)
        self.tokens = tokens


def in_batches(
    sizes: Mapping[int, int],
    run: Callable[[Sequence[int]], Iterator[tuple[int, T]]],
    *,
    most_rows: int,
    most_tokens: float,
    release: Callable[[], None],
) -> Iterator[tuple[int, T]]:
    """Yield one result for each index in `sizes`, which gives its length in tokens.

    The longest go first, so that a lack of memory shows at once and estimates of time are safe.
    """
    waiting = sorted(sizes, key=lambda index: -sizes[index])
    too_large = []
    while waiting:
        width = sizes[waiting[0]]
        rows = int(max(1, min(most_rows, most_tokens / width)))
        batch = [index for index in waiting[:rows] if 2 * sizes[index] >= width]
        unfinished = list(batch)
        try:
            for index, result in run(batch):
                unfinished.remove(index)
                yield index, result
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        # Only out here has the traceback let go of the failed batch's tensors.
        if unfinished:
            release()
            if len(batch) == 1:
                too_large.append(sizes[unfinished.pop()])
            else:
                most_tokens = len(batch) * width // 2
        waiting[: len(batch)] = unfinished
    if too_large:
        raise DoesNotFit(min(too_large))
