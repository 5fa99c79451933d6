"""What `admin create` sends after a folder's first phase: its other phases, page and files."""

from pathlib import Path

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import Desk
from leaderboard.cli.admin.files import send_folder_files
from leaderboard.cli.admin.pages import send_page
from leaderboard.cli.admin.phases import send_phase
from leaderboard.cli.admin.sent_files import tell_findings


def require_sendable(folder: Path) -> None:
    """Before the contest is made, so that a fault does not leave half of one."""
    from evaluators.contest.folder import load_later_phases
    from leaderboard.service.pages.folder import read_folder

    load_later_phases(folder)
    read_folder(folder).check_images()


def send_the_rest(desk: Desk, contest: str, folder: Path, reason: str) -> None:
    from evaluators.contest.folder import phase_folders

    phases: dict[str | None, Path] = {None: folder}
    for later in phase_folders(folder):
        added = send_phase(desk, contest, later.name, [later], {}, 0, reason)
        terminal.tell(say("parts.phase-added", phase=added["id"]))
        tell_findings(desk, added)
        phases[added["id"]] = later
    send_page(desk, contest, folder, reason)
    sent = [send_folder_files(desk, contest, own, phase) for phase, own in phases.items()]
    if not all(sent):
        raise typer.Exit(terminal.EXIT_REJECTED)
