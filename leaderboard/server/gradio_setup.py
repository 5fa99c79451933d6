"""Importing Gradio without the work and the openings that a served site does not want."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.request import getproxies


def set_up_gradio(host: str, temp_dir: Path, configure: Callable[[Any], None]) -> None:
    """`configure` is given uvicorn's settings, which Gradio makes and takes no options for."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    os.environ["GRADIO_TEMP_DIR"] = str(temp_dir)
    spare_from_proxy(host)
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


def spare_from_proxy(host: str) -> None:
    """Gradio starts by calling itself, which must not go through the machine's web proxy."""
    proxies = getproxies()
    spared = proxies.pop("no", None)
    if not proxies or spared == "*":
        return
    # On Windows and macOS, any one such variable hides the proxies in the system's settings.
    for scheme, address in proxies.items():
        os.environ.setdefault(f"{scheme}_proxy", address)
    os.environ["no_proxy"] = ",".join(filter(None, (spared, "localhost", host)))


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
