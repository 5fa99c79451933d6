"""What a tab's module is given to build with.

    def build(tab: Tab) -> None:
        @tab.shows(tab.panel(), every=10)
        def show(visit: Visit) -> Content:
            found = notes(*visit.asking, search=visit.params.get("q", ""))
            note = controls.field("note", say("notes.note"))
            return [table(...), controls.form("notes.add_note", say("notes.add"), note)]

        @tab.action()
        def add_note(visit: Visit) -> None:
            write_note(*visit.asking, visit.args.get("note", ""))
            visit.refresh()

A function returns one value for each output, or a dict by component, or None to change nothing.
A panel takes `markup.Content`, in which strings are text. A `JinbangError` is shown in the
reader's language. Anyone can call any handler with any input: only the service decides what
`visit.viewer` may see or do.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import gradio as gr

from evaluators.errors import JinbangError
from leaderboard.ui import widgets
from leaderboard.ui.shell import components
from leaderboard.ui.shell.components import Component, is_panel
from leaderboard.ui.shell.handlers import Function, Handler, LineName
from leaderboard.ui.shell.visit import Visit

Declare = Callable[[Function], None]


@dataclass(frozen=True)
class TabEntry:
    id: str
    # A catalogue key.
    title: str
    build: Callable[["Tab"], None]
    # Whether the header offers it. This protects nothing.
    offered: Callable[[Visit], bool] = lambda visit: True


class Tab:
    def __init__(self, tab_id: str) -> None:
        self.id = tab_id
        self.handlers: list[Handler] = []
        self.plots: list[Component] = []
        self.transient_ids: list[str] = []
        self._panels = 0

    def panel(self, elem_id: str | None = None) -> Component:
        self._panels += 1
        return components.panel(elem_id or f"{self.id}-panel-{self._panels}")

    def chart(self, name: str) -> tuple[Component, Component]:
        """A card with a panel for the chart's title, and its plot."""
        with gr.Column(elem_id=f"chart-{name}", elem_classes="jb-card jb-chart"):
            title = self.panel()
            self.plots.append(components.plot(f"{self.id}-plot-{len(self.plots) + 1}"))
        return title, self.plots[-1]

    def transient(self, panel: Component) -> Component:
        """Empty the panel when the reader turns to another contest."""
        self.transient_ids.append(panel.elem_id)
        return panel

    def shows(
        self,
        *outputs: Component,
        every: float | None = None,
        line: LineName = "view",
        version: Callable[[Visit], Hashable] | None = None,
        shared: bool = False,
    ) -> Declare:
        """Runs when the tab is shown and when its contest, language, viewer or parameters change.

        With `every`, also that many seconds apart; a drawn element with `data_every` sets another
        pace for as long as it is there. A refusal fills the first panel and empties the rest.

        With `version`, a drawing is used again for as long as that gives the same value. A `shared`
        view is drawn as a visitor sees it, once for all readers but the organiser.
        """

        def refused(visit: Visit, error: JinbangError) -> Any:
            first = next(filter(is_panel, outputs))
            return dict.fromkeys(outputs) | {first: widgets.empty(error.render(visit.language))}

        return self._declare(
            outputs, refused, line, is_view=True, every=every, version=version, is_shared=shared
        )

    def action(
        self,
        line: LineName = "write",
        outputs: Sequence[Component] = (),
        problems: Component | None = None,
        resumed: bool = False,
    ) -> Declare:
        """For a `controls.button` or `controls.form` that names `tab.function`. It may stream.

        `line` is where it waits its turn (see service/traffic/admission.py). An action that writes
        runs once, however often a page that has heard no reply sends it. A `resumed` one is sent
        again even after a reload, as its reply holds a token. A refusal is said beside the form,
        or fills `problems`, a panel among the outputs.
        """

        def refused(visit: Visit, error: JinbangError) -> Any:
            if problems:
                return {problems: widgets.problem(error)}
            visit.toast(error.render(visit.language), "bad")
            return None

        return self._declare(outputs, refused, line, is_resumed=resumed)

    def _declare(
        self, outputs: Sequence[Component], refused: Function, line: LineName, **traits: Any
    ) -> Declare:
        def declare(function: Function) -> None:
            name = f"{self.id}.{function.__name__}"
            self.handlers.append(Handler(name, function, outputs, refused, line, **traits))

        return declare
