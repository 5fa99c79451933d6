"""`jinbang serve` and `jinbang worker`."""

from pathlib import Path
from typing import Annotated

import typer

from leaderboard.cli.terminal import show, words

Contests = Annotated[
    list[Path] | None, typer.Argument(metavar="[CONTEST]...", help=words("serve.contests-help"))
]
DataDir = Annotated[
    Path | None, typer.Option(envvar="JINBANG_DATA_DIR", help=words("serve.data-dir-help"))
]
Lanes = Annotated[str, typer.Option(envvar="JINBANG_LANES", help=words("serve.lanes-help"))]

# A Space says where to listen through Gradio's variables.
_HOST = typer.Option(envvar=["JINBANG_HOST", "GRADIO_SERVER_NAME"], help=words("serve.host-help"))
_PORT = typer.Option(
    envvar=["JINBANG_PORT", "GRADIO_SERVER_PORT"], min=1, max=65535, help=words("serve.port-help")
)
_ROOT_PATH = typer.Option(
    envvar=["JINBANG_ROOT_PATH", "GRADIO_ROOT_PATH"], help=words("gate.root-path-help")
)
_ALLOW_SCORERS = typer.Option(
    "--allow-scorers", envvar="JINBANG_ALLOW_SCORERS", help=words("serve.allow-scorers-help")
)
_EVERY_LANE = "quick,bulky,model"


def serve(
    contests: Contests = None,
    data_dir: DataDir = None,
    host: Annotated[str, _HOST] = "127.0.0.1",
    port: Annotated[int, _PORT] = 7860,
    lanes: Lanes = _EVERY_LANE,
    root_path: Annotated[str, _ROOT_PATH] = "",
    demo: Annotated[
        bool, typer.Option(envvar="JINBANG_DEMO", help=words("serve.demo-help"))
    ] = True,
    allow_scorers: Annotated[bool, _ALLOW_SCORERS] = False,
) -> None:
    from leaderboard.server import serving

    taken = serving.lanes_in(lanes)
    serving.serve(contests or [], data_dir, host, port, taken, show, root_path, demo, allow_scorers)


def worker(data_dir: DataDir = None, lanes: Lanes = _EVERY_LANE) -> None:
    from leaderboard.server import serving

    serving.work(data_dir, serving.lanes_in(lanes), show)
