"""The Gradio components that handlers draw in. The page's own script gives them their values."""

import json
from collections.abc import Sequence
from typing import Any

import gradio as gr

# Gradio is not typed.
Component = Any


def panel(elem_id: str) -> Component:
    """Shows a tree of `h` elements. A redraw keeps focus, scroll, typing and open folds."""
    return gr.HTML(
        elem_id,
        html_template="",
        js_on_load="jinbang.panel(element, props.value)",
        apply_default_css=False,
        elem_id=elem_id,
        elem_classes=["jb-panel"],
    )


def plot(elem_id: str) -> Component:
    return gr.Plot(show_label=False, container=False, elem_id=elem_id)


def is_panel(component: Component) -> bool:
    return isinstance(component, gr.HTML)


def feed(components: Sequence[Component]) -> None:
    """Only an event can set a Gradio component. This one runs in the browser, and sends nothing."""
    ids = json.dumps([component.elem_id for component in components])
    unseen = gr.HTML(
        ids,
        html_template="",
        js_on_load='jinbang.feed(JSON.parse(props.value), () => trigger("submit"))',
        elem_classes=["jb-unseen"],
    )
    unseen.submit(None, None, list(components), js=f"() => jinbang.values({ids})")
