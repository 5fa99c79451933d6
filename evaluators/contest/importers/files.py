"""The files that an organiser means by a path."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from evaluators.errors import ContestError

_ABOUT_THE_DATA = ("readme", "license", "licence", "requirements")


def files_under(path: Path, patterns: Sequence[Sequence[str]] = (("*",),)) -> list[Path]:
    """A file stands for itself. In a folder, the first group of patterns that finds any is used."""
    if not path.exists():
        raise ContestError.because("init.no-such-path", path=str(path))
    if not path.is_dir():
        return [path]
    files = [f for f in path.rglob("*") if may_hold_data(f.relative_to(path)) and f.is_file()]
    for group in patterns:
        if found := [f for f in files if any(fnmatchcase(f.name.lower(), p) for p in group)]:
            # By code point, so that one seed deals the same items on every system.
            return sorted(found, key=lambda file: file.parts)
    return []


def may_hold_data(within: PurePath) -> bool:
    hidden = any(part.startswith((".", "__", "~$")) for part in within.parts)
    return not hidden and not within.name.lower().startswith(_ABOUT_THE_DATA)
