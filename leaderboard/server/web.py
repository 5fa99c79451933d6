"""The pages and the API, on one port."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import getproxies

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.server.gradio_internals import import_gradio, prepare_launch, uvicorn_of
from leaderboard.server.incoming import Incoming
from leaderboard.service.access import VISITOR
from leaderboard.service.boards.boards import warm_up
from leaderboard.service.contests.contests import list_contests
from leaderboard.service.site import Site
from leaderboard.service.traffic.callers import learn_teams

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


@contextmanager
def listening(site: Site, host: str, port: int, root_path: str = "") -> Iterator[str]:
    """Yields the site's address."""
    from leaderboard.server.connections import Connections, lengthen_backlog, raise_open_file_limit

    incoming = Incoming(site.store.data_dir)
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", GRADIO_TEMP_DIR=str(incoming.folder))
    spare_from_proxy(host)
    import_gradio(Connections(raise_open_file_limit()).configure)
    from starlette.middleware import Middleware

    from leaderboard.api.app import routes
    from leaderboard.server.allow_list import RouteAllowList
    from leaderboard.server.call_channel import CallChannel
    from leaderboard.server.pre_render import PreRender
    from leaderboard.ui.app import build_pages

    learn_teams(site)
    for contest in list_contests(site, VISITOR).contests:
        warm_up(site, contest.id)
    pages = build_pages()
    prepare_launch(pages.blocks)
    calls, options = CallChannel(site, pages.handlers, incoming), pages.launch_options()
    pre_render = Middleware(PreRender, site, calls, options["css"])
    middleware = [Middleware(RouteAllowList, calls), pre_render]
    _, address, _ = pages.blocks.launch(
        server_name=f"[{host}]" if ":" in host else host,
        server_port=port,
        prevent_thread_lock=True,
        quiet=True,
        root_path=root_path,
        app_kwargs={"routes": routes(site, prepared=True), "middleware": middleware},
        **_TURNED_OFF,
        **options,
    )
    try:
        lengthen_backlog(uvicorn_of(pages.blocks))
        yield address.rstrip("/") + f"{root_path}/"
    finally:
        pages.blocks.close(verbose=False)
