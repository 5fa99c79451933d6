"""The pages and the API, on one port."""

import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.server.gradio_setup import set_up_gradio
from leaderboard.server.incoming import Incoming
from leaderboard.service.access import VISITOR
from leaderboard.service.boards import warm_up
from leaderboard.service.contests import list_contests
from leaderboard.service.site import Site

_SWEEP_EVERY_SECONDS = 600
# Each is named, because Gradio would otherwise take it from the environment.
_TURNED_OFF = {
    "ssr_mode": False,
    "share": False,
    "enable_monitoring": False,
    "run_history": False,
    "show_error": False,
    "mcp_server": False,
    "pwa": False,
    "num_workers": 0,
}


def root_path_in(written: str) -> str:
    """With a leading slash and no trailing one; empty for a site at the root."""
    path = f"/{written.strip().strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise JinbangError(say("gate.bad-root-path", path=written))
    return path


def require_free_port(host: str, port: int) -> None:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        socket.create_server((host, port), family=family).close()
    except OSError as failure:
        problem = say("serve.bad-address", host=host, port=port, reason=failure.strerror)
        raise JinbangError(problem) from None


@contextmanager
def listening(site: Site, host: str, port: int, root_path: str = "") -> Iterator[str]:
    """Yields the site's address."""
    incoming = Incoming(site.store.data_dir / "incoming")
    set_up_gradio(host, incoming.folder)
    from starlette.middleware import Middleware

    from leaderboard.api.app import routes
    from leaderboard.server.gate import Gate
    from leaderboard.server.head_start import HeadStart
    from leaderboard.ui.app import build_pages, page_options

    for contest in list_contests(site, VISITOR).contests:
        warm_up(site, contest.id)
    pages = build_pages(site)
    _, address, _ = pages.launch(
        server_name=f"[{host}]" if ":" in host else host,
        server_port=port,
        prevent_thread_lock=True,
        quiet=True,
        root_path=root_path,
        app_kwargs={
            "routes": routes(site, prepared=True),
            "middleware": [Middleware(Gate, site, incoming), Middleware(HeadStart, pages)],
        },
        **_TURNED_OFF,
        **page_options(),
    )
    try:
        with _sweeping(incoming):
            yield address.rstrip("/") + f"{root_path}/"
    finally:
        pages.close(verbose=False)


@contextmanager
def _sweeping(incoming: Incoming) -> Iterator[None]:
    stop = threading.Event()

    def sweep() -> None:
        while not stop.is_set():
            incoming.sweep()
            stop.wait(_SWEEP_EVERY_SECONDS)

    threading.Thread(target=sweep, name="jinbang-sweep", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
