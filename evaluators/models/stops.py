"""Stop strings, applied here so that they mean the same on every back end."""

from collections.abc import Iterable


class StopFilter:
    """Passes text on up to the first stop string to be completed, however the text is split."""

    def __init__(self, stops: Iterable[str]) -> None:
        self._stops = [stop for stop in stops if stop]
        self._held = ""
        self.stopped = False

    def feed(self, text: str, *, last: bool = False) -> str:
        """The text that is safe to show. What may begin a stop string waits for the next call."""
        if self.stopped:
            return ""
        text = self._held + text
        hits = [(at + len(stop), at) for stop in self._stops if (at := text.find(stop)) >= 0]
        if hits:
            self.stopped = True
            return text[: min(hits)[1]]
        safe = len(text) if last else len(text) - self._overlap(text)
        self._held = text[safe:]
        return text[:safe]

    def _overlap(self, text: str) -> int:
        sizes = (n for stop in self._stops for n in range(len(stop)) if text.endswith(stop[:n]))
        return max(sizes, default=0)
