"""A key's record as a scorer gets it."""

from typing import Any


class Record(dict[str, Any]):
    """A dict whose names may be written in any case, as they may in contest.yaml."""

    def __missing__(self, name: str) -> Any:
        if (own := self._spelt(name)) is None:
            raise KeyError(name)
        return self[own]

    def __contains__(self, name: object) -> bool:
        return self._spelt(name) is not None

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def _spelt(self, name: object) -> str | None:
        folded = str(name).casefold()
        return next((own for own in self if own.casefold() == folded), None)
