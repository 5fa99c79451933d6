"""What an offered file may be called, how large it may be, and where a folder keeps it."""

import re
from pathlib import Path

from evaluators.formats.limits import MEGABYTE

MOST_MEGABYTES = 2_000
MOST_BYTES = MOST_MEGABYTES * MEGABYTE
MOST_FILES = 200
# In UTF-8, which leaves room for a download's marks within a file system's 255.
LONGEST_NAME = 200

FILES_FOLDER, PUBLIC_FOLDER = "files", "public"

_UNFIT = re.compile(
    r'[/\\:*?"<>|]|^[. ]|[. ]$|^(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)', re.I
)
_LITTER = ("thumbs.db", "desktop.ini")


def is_fit_name(name: str) -> bool:
    """Whether every system can save a file under it, inside the folder that was meant."""
    return name.isprintable() and 0 < len(name.encode()) <= LONGEST_NAME and not _UNFIT.search(name)


def folder_entries(folder: Path) -> list[tuple[Path, bool]]:
    """What lies in a contest's or a phase's `files/`, each with whether it is public."""
    top = folder / FILES_FOLDER
    public = top / PUBLIC_FOLDER
    found = [(path, False) for path in top.glob("*") if not (path == public and path.is_dir())]
    found += [(path, True) for path in public.glob("*")]
    return sorted(entry for entry in found if not _is_litter(entry[0].name))


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER
