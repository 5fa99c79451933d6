"""After an upgrade of Gradio, each failure here names what it has renamed or dropped."""

import inspect
import re
from contextvars import copy_context
from functools import cache
from importlib import import_module
from pathlib import Path

import gradio as gr
import pytest
from fastapi.routing import iter_route_contexts

from leaderboard.server import gradio_internals as internals

OURS = Path(internals.__file__).parents[1]
FRONT_END = Path(gr.__file__).with_name("templates") / "frontend"

# The pages' scripts and styles cannot take these from a Python module.
SCRIPT_NAMES = ["supports_zerogpu_headers", "zerogpu-headers", "__theme", "__type__"]
STYLED_CLASSES = [
    "block",
    "column",
    "empty",
    "fillable",
    "gradio-container",
    "html-container",
    "icon-button-wrapper",
    "main",
    "row",
    "tab-wrapper",
    "tabitem",
]


@cache
def text_of(folder, pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob(pattern))


@pytest.mark.parametrize(
    ("module", "name", "use"),
    [
        ("component_meta", "create_or_modify_pyi", "create_or_modify_pyi(component_class"),
        ("http_server", "Server", "Server(config=config"),
        ("http_server", "watchfn_spaces", "watchfn=watchfn_spaces"),
    ],
)
def test_what_we_replace_in_a_module_is_looked_up_there(module, name, use):
    """Assigning to a name that has gone raises nothing, and so would go unnoticed."""
    found = import_module(f"gradio.{module}")
    assert hasattr(found, name) and use in inspect.getsource(found)


@pytest.mark.parametrize(
    "name", ["space_id", "_queue.sleep_when_free", "_queue.progress_update_sleep_when_free"]
)
def test_what_we_set_on_the_blocks_was_there_before(name):
    owner, _, attribute = name.rpartition(".")
    blocks = gr.Blocks(analytics_enabled=False)
    assert attribute in vars(getattr(blocks, owner) if owner else blocks)


def test_launching_keeps_uvicorn_as_blocks_server():
    assert "self.server = server" in inspect.getsource(gr.Blocks)


def test_a_lent_request_is_in_local_context_request():
    def lent(request):
        internals.lend_request(request)
        return import_module("gradio.context").LocalContext.request.get().request

    assert copy_context().run(lent, "a request") == "a request"


@pytest.mark.parametrize(
    "path", [*internals.PAGE_ROUTES, *internals.FILE_PREFIXES, internals.START_ROUTE]
)
def test_a_route_on_the_allow_list_is_one_of_gradios(path):
    routes = iter_route_contexts(gr.Blocks(analytics_enabled=False).queue().app.routes)
    assert path in {route.path.removesuffix("{path:path}") for route in routes}


@pytest.mark.parametrize("header", internals.ADDRESS_HEADERS[1:])
def test_a_header_that_names_the_sites_address_is_read(header):
    assert f'"{header}"' in inspect.getsource(import_module("gradio.route_utils"))


@pytest.mark.parametrize("name", SCRIPT_NAMES)
def test_a_name_in_our_scripts_is_in_gradios(name):
    # Apart from the assertion, whose failure would print megabytes.
    is_there = name in text_of(FRONT_END, "*.js")
    assert is_there


@pytest.mark.parametrize("name", STYLED_CLASSES)
def test_a_class_in_our_styles_is_in_gradios(name):
    is_styled = re.search(rf"\.{name}(?![\w-])", text_of(FRONT_END, "*.css")) is not None
    is_set = is_styled or re.search(rf"[\"`]{name}[ `]", text_of(FRONT_END, "*.js")) is not None
    assert is_set


def test_no_other_module_reaches_into_gradio():
    private = re.compile(r"from gradio|import gradio\.|\b(gr|blocks)\._")
    modules = (p for p in OURS.rglob("*.py") if private.search(p.read_text(encoding="utf-8")))
    assert [path.name for path in modules] == ["gradio_internals.py"]
