"""Numbers such as `3.50`, which stay as written: as a text, that is not the same as `3.5`."""

import math
from typing import Any


class WrittenNumber(str):
    def __repr__(self) -> str:
        return str(self)


def with_numbers(value: Any) -> Any:
    """For a reader that takes JSON values."""
    if isinstance(value, dict):
        return {name: with_numbers(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [inner if type(inner) in (str, int) else with_numbers(inner) for inner in value]
    is_number = isinstance(value, WrittenNumber) and math.isfinite(float(value))
    return float(value) if is_number else value
