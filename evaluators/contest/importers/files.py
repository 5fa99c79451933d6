"""The files that an organiser means by a path."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from evaluators.errors import ContestError

_ABOUT_THE_DATA = ("readme", "license", "licence", "requirements")


def files_under(path: Path, patterns: Sequence[Sequence[str]] = (("*",),)) -> list[Path]:
    """A file stands for itself. In a folder, the first group of patterns that finds any is used."""
    if not path.exists():
        raise ContestError.because("init.no-such-path", path=str(path))
    if not path.is_dir():
        return [path]
    files = [file for file in path.rglob("*") if _may_hold_data(file, path)]
    for group in patterns:
        if found := [f for f in files if any(fnmatchcase(f.name.lower(), p) for p in group)]:
            # By code point, so that one seed deals the same items on every system.
            return sorted(found, key=lambda file: file.parts)
    return []


def _may_hold_data(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith((".", "__", "~$")) for part in file.relative_to(folder).parts)
    return not hidden and not file.name.lower().startswith(_ABOUT_THE_DATA) and file.is_file()
