"""Every undocumented name of Gradio's that the server relies on. Importing this loads no Gradio.

test_gradio_internals.py checks each by name, and those in the pages' scripts and styles too.
"""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# What its page asks for as it loads, beside the page itself.
FILE_PREFIXES = ("/assets/", "/static/", "/svelte/")
PAGE_ROUTES = ("/config", "/theme.css", "/favicon.ico", "/robots.txt", "/manifest.json")
# It calls this on itself at launch.
START_ROUTE = "/gradio_api/startup-events"
# It writes the site's address into its page, from these.
ADDRESS_HEADERS = ("host", "x-forwarded-host", "x-forwarded-proto", "x-gradio-server")


def import_gradio(configure: Callable[[Any], None]) -> None:
    """`configure` is given uvicorn's settings, which Gradio makes and takes no options for."""
    sys.meta_path.insert(0, _WithoutStubs)
    try:
        from gradio import http_server
    finally:
        sys.meta_path.remove(_WithoutStubs)

    # On a Space it would open a second port, with no sign-in, that takes new code for this process.
    http_server.watchfn_spaces = lambda reloader: None

    class Server(http_server.Server):
        def __init__(self, config: Any, **options: Any) -> None:
            configure(config)
            super().__init__(config, **options)

    http_server.Server = Server


def prepare_launch(blocks: Any) -> None:
    # Told that it is a Space, the page would draw the Hub's own header, with fonts from Google.
    blocks.space_id = None
    blocks.queue(api_open=False)
    # Its queue has no work here, and would look for some a thousand times a second.
    blocks._queue.sleep_when_free = blocks._queue.progress_update_sleep_when_free = 1


def uvicorn_of(blocks: Any) -> Any:
    return blocks.server


def lend_request(request: Any) -> None:
    """ZeroGPU finds the visitor's GPU quota there."""
    from gradio import Request, context

    context.LocalContext.request.set(Request(request))


class _WithoutStubs(SourceFileLoader):
    """Gradio rewrites its own type stubs on every import, which takes over half of its time."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gradio.component_meta" else None
        if spec and spec.origin and type(spec.loader) is SourceFileLoader:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["create_or_modify_pyi"] = lambda *_: None
