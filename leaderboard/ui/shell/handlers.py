"""From a function of a `Visit` to a Gradio handler.

Each handler has a wire: an unseen component through which the page triggers it, sends its
`Place` as the first input, and gets its effects back as the first output.
"""

import inspect
import json
import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import gradio as gr

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.service.intake import Purpose, in_line
from leaderboard.service.site import Site
from leaderboard.ui.markup import render
from leaderboard.ui.shell.chosen_file import ChosenFile
from leaderboard.ui.shell.visit import Place, Visit

# Gradio is not typed.
Component = Any
Function = Callable[..., Any]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handler:
    site: Site
    function: Function
    outputs: Sequence[Component]
    # What to return instead when the function raises.
    refused: Callable[[Visit, JinbangError], Any]
    # Set for a function that reads an upload.
    line: Purpose | None = None

    @property
    def streams(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    def for_gradio(self, name: str) -> Function:
        def call(request: gr.Request, place: str, *values: Any) -> Any:
            return self._answer(self._visit(request, place), values)

        async def call_in_line(request: gr.Request, place: str, *values: Any) -> Any:
            return await self._answer_in_line(self._visit(request, place), values)

        def stream(request: gr.Request, place: str, *values: Any) -> Iterator[Any]:
            visit = self._visit(request, place)
            try:
                with closing(self.function(visit, *values)) as results:
                    for result in results:
                        yield self._reply(visit, result)
                if visit.effects:
                    yield self._reply(visit, None)
            except Exception as error:
                yield self._refusal(visit, error)

        handler: Function = stream if self.streams else call_in_line if self.line else call
        handler.__name__ = name
        return handler

    def _answer(self, visit: Visit, values: Sequence[Any]) -> Any:
        try:
            return self._reply(visit, self.function(visit, *values))
        except Exception as error:
            return self._refusal(visit, error)

    async def _answer_in_line(self, visit: Visit, values: Sequence[Any]) -> Any:
        assert self.line
        if not values:
            return await in_line(self.line, b"", None, partial(self._answer, visit, values))
        try:
            file = ChosenFile(values[0])
            with file.kept() if self.line == "submit" else nullcontext():
                answer = partial(self._answer, visit, [file, *values[1:]])
                return await in_line(self.line, file.start, file.size, answer)
        except JinbangError as error:
            return self._refusal(visit, error)

    def _visit(self, request: gr.Request | None, place: str) -> Visit:
        if request is None:
            return Visit(self.site, Place.read(place))
        address = request.client.host if request.client else None
        return Visit(self.site, Place.read(place), request.headers.get("accept-language"), address)

    def _refusal(self, visit: Visit, error: Exception) -> Any:
        if not isinstance(error, JinbangError):
            log.error("The handler %s failed", self.function.__name__, exc_info=error)
            visit.effects.append({"effect": "crash"})
            error = JinbangError(say("ui.crashed"))
        return self._reply(visit, self.refused(visit, error), ok=False)

    def _reply(self, visit: Visit, result: Any, ok: bool = True) -> Any:
        values = [
            _for_component(component, value, visit)
            for component, value in zip(self.outputs, self._spread(result), strict=True)
        ]
        # The page notices a reply by its differing from the last.
        wire = json.dumps({"id": secrets.token_hex(4), "ok": ok, "effects": visit.effects})
        visit.effects.clear()
        return [wire, *values] if values else wire

    def _spread(self, result: Any) -> Sequence[Any]:
        if result is None:
            return [gr.skip() for _ in self.outputs]
        if isinstance(result, dict) and not _is_update(result):
            return [result.get(component, gr.skip()) for component in self.outputs]
        return [result] if len(self.outputs) == 1 else list(result)


def panel(**options: Any) -> Component:
    """Shows a tree of `h` elements. A redraw keeps focus, scroll, typing and open folds."""
    return gr.HTML(
        "",
        html_template="",
        js_on_load="jinbang.panel(element, props, watch)",
        apply_default_css=False,
        elem_classes=["jb-panel", *options.pop("elem_classes", [])],
        **options,
    )


def is_panel(component: Component) -> bool:
    return "jb-panel" in (getattr(component, "elem_classes", None) or [])


def wire(name: str, **role: object) -> Component:
    """Gradio makes an event of each quoted word in the script, so none may be an HTML argument."""
    return gr.HTML(
        "",
        html_template="",
        js_on_load=f"jinbang.wire({json.dumps({'name': name, **role})}, trigger, props, watch)",
        elem_classes=["jb-wire"],
        render=False,
    )


def _is_update(value: Any) -> bool:
    return isinstance(value, dict) and value.get("__type__") == "update"


def _for_component(component: Component, value: Any, visit: Visit) -> Any:
    if _is_update(value):
        return {
            name: _for_component(component, part, visit) if name == "value" else _said(part, visit)
            for name, part in value.items()
        }
    return render(value, visit.language) if is_panel(component) else _said(value, visit)


def _said(value: Any, visit: Visit) -> Any:
    return visit.text(value) if isinstance(value, Message) else value
