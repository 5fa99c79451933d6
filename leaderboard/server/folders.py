"""The contest folders that a server was started with, and changes to them while it runs."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.contest.folder import load_contest
from evaluators.contest.probing import is_open_to_probing
from evaluators.contest.settings import SETTINGS_FILE, spec_from
from evaluators.errors import JinbangError
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import Message, say, terminal_language
from leaderboard.service.access import Viewer
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.contests.proposals import proposal_status
from leaderboard.service.site import Site

Tell = Callable[[Message], None]

_THE_FOLDER = Viewer(is_organiser=True, name="folder")

log = logging.getLogger(__name__)


def load_contests(folders: Sequence[Path]) -> list[Contest]:
    """Each must have its key, and an id of its own."""
    contests: dict[str, Contest] = {}
    for folder in folders:
        contest = load_contest(folder)
        contest.require_key()
        if contests.setdefault(contest.id, contest) is not contest:
            raise JinbangError(say("serve.same-name", contest=contest.id))
    return list(contests.values())


def import_and_tell(site: Site, contest: Contest, tell: Tell) -> None:
    if import_folder(site, _THE_FOLDER, contest) == "hidden":
        tell(say("consequences.folder-hidden", contest=contest.id))
        return
    proposal = proposal_status(site, _THE_FOLDER, contest.id).proposal
    if proposal and proposal.source == "folder":
        tell(say("serve.folder-changed", contest=contest.id))
    if is_open_to_probing(contest.spec):
        tell(say("serve.no-quota", contest=contest.id))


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
                    import_and_tell(site, load_contest(folder), tell)
                except JinbangError as wrong:
                    problem = wrong.render(terminal_language())
                    tell(say("serve.folder-wrong", folder=str(folder), problem=problem))
                except Exception:
                    # The contest goes on from its stored version, whatever is wrong here.
                    log.exception("The change to %s could not be taken in", folder)


def _stamps(folder: Path) -> list[tuple[str, int, int]]:
    folder = folder.parent if folder.name == SETTINGS_FILE else folder
    try:
        settings = folder / SETTINGS_FILE
        attached = (folder / path for path in _attachments(settings.read_bytes()))
        paths = (settings, *folder.glob("data/*"), *filter(Path.exists, attached))
        stats = {path: path.stat() for path in paths}
    except OSError:
        return []
    return sorted((str(path), stat.st_size, stat.st_mtime_ns) for path, stat in stats.items())


@lru_cache(maxsize=64)
def _attachments(settings: bytes) -> tuple[str, ...]:
    """Such as a scorer. Settings that are wrong name none, and loading them says why."""
    try:
        return tuple(spec_from(read_yaml(settings, SETTINGS_FILE)).attachments)
    except JinbangError:
        return ()
