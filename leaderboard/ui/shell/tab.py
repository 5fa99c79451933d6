"""What a tab's module is given to build with.

    def build(tab: Tab) -> None:
        listing = tab.panel()
        note = tab.label(gr.Textbox(), label="notes.note")
        add = tab.label(gr.Button(), value="notes.add")

        @tab.shows(listing, every=10)
        def show(visit: Visit) -> Content:
            found = notes(*visit.asking, search=visit.params.get("q", ""))
            return [search("q", visit.params.get("q", ""), say("notes.search")), table(...)]

        @tab.on(add.click, inputs=[note])
        def add_note(visit: Visit, text: str) -> None:
            write_note(*visit.asking, text)
            visit.refresh()

A function returns one value for each output, or a dict by component, or None to change nothing.
A panel takes `markup.Content`, in which strings are text. A `JinbangError` is shown in the
reader's language. Anyone can call any handler with any input: only the service decides what
`visit.viewer` may see or do. Keep nothing in `gr.State`, which a restart loses.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import gradio as gr

from evaluators.errors import JinbangError
from evaluators.messages import Language, Message, say
from leaderboard.service.intake import Purpose
from leaderboard.service.site import Site
from leaderboard.ui import widgets
from leaderboard.ui.shell.handlers import Component, Function, Handler, is_panel, panel, wire
from leaderboard.ui.shell.visit import Visit

# Applied to a function, it gives Gradio's event, which `cancels=` and `.then` take.
Declare = Callable[[Function], Any]
# A catalogue key; for `choices`, a key for each value.
Label = str | Message | dict[str, str]


@dataclass(frozen=True)
class TabEntry:
    id: str
    # A catalogue key.
    title: str
    build: Callable[["Tab"], None]
    # Whether the header offers it. This protects nothing.
    offered: Callable[[Visit], bool] = lambda visit: True


class Tab:
    def __init__(self, site: Site, tab_id: str) -> None:
        self.site = site
        self.id = tab_id
        self._wires: list[Component] = []
        self._labels: dict[Component, dict[str, Label]] = {}
        self._transient: list[Component] = []

    def panel(self, **options: Any) -> Component:
        return panel(**options)

    def label(self, component: Component, **texts: Label) -> Component:
        """Keep the component's `label`, `value`, `placeholder`, `info` or `choices` translated."""
        self._labels[component] = texts
        for name, text in _translated(texts, "en").items():
            setattr(component, name, text)
            # Gradio rebuilds a component from these whenever a handler updates it.
            component._constructor_args[0][name] = text
        return component

    def transient(self, component: Component) -> Component:
        """Empty the component when the reader turns to another contest."""
        self._transient.append(component)
        return component

    def shows(
        self, *outputs: Component, inputs: Sequence[Component] = (), every: float | None = None
    ) -> Declare:
        """Runs when the tab is shown and when its contest, language, viewer or parameters change.

        With `every`, also that many seconds apart; a drawn element with `data_every` sets another
        pace for as long as it is there. A refusal fills the first panel and empties the rest.
        """

        def refused(visit: Visit, error: JinbangError) -> Any:
            drawn = [c for c in outputs if is_panel(c) or isinstance(c, gr.Plot)]
            first = next(filter(is_panel, outputs), None)
            if first is None:
                return _toasted(visit, error)
            return dict.fromkeys(drawn) | {first: widgets.empty(error.render(visit.language))}

        return lambda function: self._connect(
            Handler(self.site, function, outputs, refused),
            (),
            inputs,
            {"role": "show", "pace": every},
            trigger_mode="always_last",
        )

    def on(
        self,
        *events: Any,
        inputs: Sequence[Component] = (),
        outputs: Sequence[Component] = (),
        problems: Component | None = None,
        line: Purpose | None = None,
        **options: Any,
    ) -> Declare:
        """Runs on Gradio events, such as `button.click`, and may be a generator.

        A refusal is a toast, or fills `problems`, a panel among the outputs. A function that
        reads an entrant's upload names the `line` that it waits in, and gets its first input, a
        `gr.File`, as a `ChosenFile`. `options` go to `gr.on`.
        """

        def refused(visit: Visit, error: JinbangError) -> Any:
            return {problems: widgets.problem(error)} if problems else _toasted(visit, error)

        return lambda function: self._connect(
            Handler(self.site, function, outputs, refused, line), events, inputs, {}, **options
        )

    def action(self, **options: Any) -> Declare:
        """Like `on`, for a `controls.button` or `controls.form` that names `tab.function`."""
        return self.on(**options)

    def finish(self) -> None:
        """For the shell, once the tab is built."""

        def translate(visit: Visit) -> Any:
            labels = self._labels.items()
            return {c: gr.update(**_translated(texts, visit.language)) for c, texts in labels}

        def clear(visit: Visit) -> Any:
            return dict.fromkeys(self._transient)

        for function, outputs in ((translate, list(self._labels)), (clear, self._transient)):
            if outputs:
                handler = Handler(self.site, function, outputs, _toasted)
                role = {"role": function.__name__}
                self._connect(handler, (), (), role, trigger_mode="always_last")
        for unseen in self._wires:
            unseen.render()

    def _connect(
        self,
        handler: Handler,
        events: Sequence[Any],
        inputs: Sequence[Component],
        role: dict[str, Any],
        **options: Any,
    ) -> Any:
        name = f"{self.id}.{handler.function.__name__}"
        unseen = wire(name, tab=self.id, **role)
        self._wires.append(unseen)
        place = f"jinbang.place({json.dumps(name)})"
        # The queue is only needed to stream, and is twice as slow.
        usual = {"queue": handler.streams, "show_progress": "hidden"}
        return gr.on(
            [unseen.submit, *events],
            handler.for_gradio(name),
            [unseen, *inputs],
            [unseen, *handler.outputs],
            js=f"(_, ...values) => [{place}, ...values.slice(0, {len(inputs)})]",
            api_name=name.replace(".", "_"),
            api_visibility="private",
            **usual | options,
        )


def _toasted(visit: Visit, error: JinbangError) -> None:
    visit.toast(error.render(visit.language), "bad")


def _translated(texts: dict[str, Label], language: Language) -> dict[str, Any]:
    def translated(text: Label) -> Any:
        if isinstance(text, dict):
            return [(translated(key), value) for value, key in text.items()]
        return (say(text) if isinstance(text, str) else text).render(language)

    return {name: translated(text) for name, text in texts.items()}
