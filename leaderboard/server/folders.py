"""The contest folders that a server was started with, and changes to them while it runs."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from evaluators.contest.contest import Contest
from evaluators.contest.folder import (
    first_phase_of,
    folder_of,
    load_contest,
    load_later_phases,
    phase_folders,
)
from evaluators.contest.phases import MOST_PHASES, phase_spec
from evaluators.contest.probing import is_open_to_probing
from evaluators.contest.settings import SETTINGS_FILE, spec_from
from evaluators.errors import JinbangError
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import Message, say, terminal_language
from leaderboard.service.access import Viewer
from leaderboard.service.contests.importing import import_folder, phases_from_folders
from leaderboard.service.contests.proposals import proposal_status
from leaderboard.service.contests.surroundings import import_surroundings, surrounding_paths
from leaderboard.service.files.key_check import offers_giving_away
from leaderboard.service.pages.folder import read_folder
from leaderboard.service.site import Site

Tell = Callable[[Message], None]

_THE_FOLDER = Viewer(is_owner=True, name="folder")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ServedFolder:
    path: Path
    contest: Contest
    later_phases: list[Contest]

    @classmethod
    def load(cls, path: Path) -> Self:
        folder = folder_of(path)
        if first := first_phase_of(folder):
            raise JinbangError(say("parts.serve-the-whole", folder=str(first)))
        contest, later = load_contest(path), load_later_phases(folder)
        if len(later) >= MOST_PHASES:
            raise JinbangError(say("parts.too-many", most=MOST_PHASES))
        for phase in (contest, *later):
            phase.require_key()
        read_folder(folder).check_images()
        return cls(folder, contest, later)


def load_folders(folders: Sequence[Path]) -> list[ServedFolder]:
    """Each must have its key, and an id of its own."""
    loaded: dict[str, ServedFolder] = {}
    for served in map(ServedFolder.load, folders):
        if loaded.setdefault(served.contest.id, served) is not served:
            raise JinbangError(say("serve.same-name", contest=served.contest.id))
    return list(loaded.values())


def import_whole(site: Site, served: ServedFolder, tell: Tell) -> None:
    if import_and_tell(site, served.contest, tell):
        for phase in served.later_phases:
            import_and_tell(site, phase, tell, phase_of=served.contest.id)
        present = {phase.id for phase in served.later_phases}
        for stored in phases_from_folders(site, served.contest.id):
            if stored not in present:
                tell(say("parts.folder-gone", phase=stored))
        for warning in import_surroundings(site, _THE_FOLDER, served.contest.id, served.path):
            tell(warning)


def import_and_tell(site: Site, contest: Contest, tell: Tell, phase_of: str | None = None) -> bool:
    """False for one that is hidden."""
    if (outcome := import_folder(site, _THE_FOLDER, contest, phase_of=phase_of)) == "hidden":
        tell(say("consequences.folder-hidden", contest=contest.id))
        return False
    for leak in offers_giving_away(site, contest.id, contest) if outcome != "unchanged" else ():
        tell(leak)
    proposal = proposal_status(site, _THE_FOLDER, contest.id).proposal
    if proposal and proposal.source == "folder":
        tell(say("serve.folder-changed", contest=contest.id))
    if is_open_to_probing(contest.spec):
        tell(say("serve.no-quota", contest=contest.id))
    return True


class FolderWatch:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._imported = {folder: _stamps(folder) for folder in folders}
        self._seen = dict(self._imported)

    def import_changes(self, site: Site, tell: Tell) -> None:
        """A change counts once two looks agree, so that no half-saved folder is taken."""
        for folder, seen in self._seen.items():
            stamps = self._seen[folder] = _stamps(folder)
            if stamps == seen != self._imported[folder]:
                self._imported[folder] = stamps
                try:
                    import_whole(site, ServedFolder.load(folder), tell)
                except JinbangError as wrong:
                    problem = wrong.render(terminal_language())
                    tell(say("serve.folder-wrong", folder=str(folder), problem=problem))
                except Exception:
                    # The contest goes on from its stored version, whatever is wrong here.
                    log.exception("The change to %s could not be taken in", folder)


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    folder = folder_of(path)
    try:
        phases = [folder, *phase_folders(folder)]
        written = [(phase / SETTINGS_FILE).read_bytes() for phase in phases]
        paths = [
            file for phase in phases for file in (phase / SETTINGS_FILE, *phase.glob("data/*"))
        ]
        for phase, names in zip(phases, _attachments(*written), strict=False):
            paths += filter(Path.exists, (phase / name for name in names))
        stats = {path: path.stat() for path in (*paths, *surrounding_paths(folder))}
    except OSError:
        return []
    return sorted((str(path), stat.st_size, stat.st_mtime_ns) for path, stat in stats.items())


@lru_cache(maxsize=64)
def _attachments(first: bytes, *later: bytes) -> list[list[str]]:
    """Each phase's, such as a scorer. Settings that are wrong name none: loading them says why."""
    try:
        spec = spec_from(read_yaml(first, SETTINGS_FILE))
        specs = [spec, *(phase_spec(spec, read_yaml(own, SETTINGS_FILE)) for own in later)]
    except JinbangError:
        return []
    return [list(one.attachments) for one in specs]
