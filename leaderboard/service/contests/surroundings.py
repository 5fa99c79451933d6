"""What a contest's folder holds beside its settings and keys: its page and its files."""

from pathlib import Path

from evaluators.contest.folder import phase_folders
from evaluators.contest.phases import phase_id
from evaluators.messages import Message, say
from leaderboard.service.access import Viewer
from leaderboard.service.files.importing import import_files, watched_paths
from leaderboard.service.pages.folder import page_paths
from leaderboard.service.pages.importing import import_page
from leaderboard.service.site import Site


def import_surroundings(site: Site, viewer: Viewer, contest_id: str, folder: Path) -> list[Message]:
    """Once every phase is in, since a file is checked against all their keys. Returns warnings."""
    told = [
        say("parts.in-file", file=str(folder / (found.file or "")), problem=found.text)
        for found in import_page(site, viewer, contest_id, folder)
    ]
    told += import_files(site, viewer, contest_id, folder)
    for later in phase_folders(folder):
        told += [say("parts.one-page", file=str(page)) for page in page_paths(later)[:1]]
        told += import_files(site, viewer, phase_id(contest_id, later.name), later)
    return told


def surrounding_paths(folder: Path) -> list[Path]:
    phases = (folder, *phase_folders(folder))
    return [*page_paths(folder), *(path for phase in phases for path in watched_paths(phase))]
