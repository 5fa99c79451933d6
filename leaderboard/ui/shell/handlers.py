"""From a function of a `Visit` to the reply that static/calls.js draws.

The pages call their handlers on a plain route (server/call_channel.py), and not as Gradio events:
that is ten times cheaper, and Gradio reloads the page, with all that is typed in it, after a
failed event.
"""

import inspect
import json
import logging
from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Literal
from weakref import WeakKeyDictionary

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.service import audit
from leaderboard.service.consequences.consent import Unconfirmed
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import DatabaseFailed
from leaderboard.service.streams import StreamedFile
from leaderboard.service.traffic.admission import Work
from leaderboard.service.views import StoredFile
from leaderboard.ui import consequences
from leaderboard.ui.markup import render
from leaderboard.ui.shell.components import Component, is_panel
from leaderboard.ui.shell.visit import Visit

Function = Callable[..., Any]
LineName = Work | Literal["upload"]

_WRITING: tuple[LineName, ...] = ("write", "hand-in", "upload")

_LIMITS: WeakKeyDictionary[Function, Callable[[Visit], int]] = WeakKeyDictionary()

log = logging.getLogger(__name__)


def receives(most_bytes: Callable[[Visit], int]) -> Callable[[Function], Function]:
    """Under `tab.action` or `steps.step`, for a form whose files have a limit of their own.

    It is asked before they are taken in, when the visit has its viewer and no arguments yet.
    """

    def declare(function: Function) -> Function:
        _LIMITS[function] = most_bytes
        return function

    return declare


@dataclass(frozen=True)
class PageReply:
    ok: bool
    effects: list[dict[str, Any]] = field(default_factory=list)
    # By element id: a panel's HTML, or a plot's figure or None. What is absent stays as it is.
    drawn: dict[str, Any] = field(default_factory=dict)
    download: StoredFile | StreamedFile | None = None

    @property
    def is_provisional(self) -> bool:
        """It waits for something, and so is worth drawing again though nothing was written."""
        return any(
            isinstance(html, str) and ' data-every="' in html for html in self.drawn.values()
        )

    def as_json(self) -> bytes:
        reply = {"ok": self.ok, "effects": self.effects, "drawn": self.drawn}
        written = json.dumps(reply, ensure_ascii=False, default=_for_plot)
        # A refusal may quote half a surrogate pair that it was sent.
        return written.encode("utf-8", "replace")


@dataclass(frozen=True)
class Handler:
    # `tab.function`.
    name: str
    function: Function
    outputs: Sequence[Component]
    # What to return instead when the function raises.
    refused: Callable[[Visit, JinbangError], Any]
    line: LineName
    # See `Tab.shows` and `Tab.action`.
    is_view: bool = False
    every: float | None = None
    version: Callable[[Visit], Hashable] | None = None
    is_shared: bool = False
    is_resumed: bool = False

    @property
    def streams(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    @property
    def work(self) -> Work:
        return "write" if self.line == "upload" else self.line

    @property
    def writes(self) -> bool:
        return self.line in _WRITING

    @property
    def most_bytes(self) -> Callable[[Visit], int] | None:
        return _LIMITS.get(inspect.unwrap(self.function))

    def for_page(self) -> dict[str, Any]:
        about = {"view": self.is_view, "every": self.every, "resumed": self.is_resumed}
        return {**about, "writes": self.writes, "streams": self.streams}

    def reply(self, visit: Visit) -> PageReply:
        """Raises DatabaseFailed, after which the page keeps what it shows and asks again."""
        try:
            if self.writes and visit.state.attempt and audit.was_done(visit.site, visit.viewer):
                visit.site.durability.save()
                return self._done(visit)
            return self._reply(visit, self.function(visit))
        except DatabaseFailed:
            raise
        except NotSaved as failure:
            # It is in force, so its form must not invite a repeat.
            return self._done(visit, warning=failure.text)
        except Unconfirmed as unconfirmed:
            consequences.ask(visit, self.name, unconfirmed.consequences)
            return self._reply(visit, None, ok=False)
        except Exception as error:
            return self.refusal(visit, error)

    def replies(self, visit: Visit) -> Generator[PageReply]:
        """For a function that streams."""
        try:
            with closing(self.function(visit)) as results:
                for result in results:
                    yield self._reply(visit, result)
            if visit.effects:
                yield self._reply(visit, None)
        except Exception as error:
            yield self.refusal(visit, error)

    def refusal(self, visit: Visit, error: Exception) -> PageReply:
        if not isinstance(error, JinbangError):
            log.error("The handler %s failed", self.name, exc_info=error)
            visit.effects.append({"effect": "crash"})
            error = JinbangError(say("ui.crashed"))
            if self.is_view and visit.state.tick:
                # The reader may be in the middle of a form.
                return self._reply(visit, None, ok=False)
        return self._reply(visit, self.refused(visit, error), ok=False)

    def _done(self, visit: Visit, warning: Message | None = None) -> PageReply:
        visit.dialog(None)
        visit.refresh()
        if warning:
            visit.toast(warning, "bad")
        return self._reply(visit, None)

    def _reply(self, visit: Visit, result: Any, ok: bool = True) -> PageReply:
        drawn = {
            output.elem_id: render(value, visit.language) if is_panel(output) else value
            for output, value in self._by_output(result).items()
        }
        effects, visit.effects = visit.effects, []
        return PageReply(ok, effects, drawn, visit.downloaded)

    def _by_output(self, result: Any) -> dict[Component, Any]:
        if result is None or isinstance(result, dict):
            return result or {}
        return dict(zip(self.outputs, [result] if len(self.outputs) == 1 else result, strict=True))


def _for_plot(figure: Any) -> dict[str, str]:
    return {"type": "plotly", "plot": figure.to_json()}
