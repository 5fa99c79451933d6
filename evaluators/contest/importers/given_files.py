"""The files that an organiser hands over, loose or zipped, under the names that a contest uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from evaluators.contest.folder import ATTACHED
from evaluators.contest.importers.files import may_hold_data
from evaluators.contest.importers.guessing.names import SPLITS
from evaluators.contest.phases import PHASES_FOLDER
from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import ContestError
from evaluators.formats.archive import Budget, is_workbook, open_zip
from evaluators.formats.limits import Limits
from evaluators.formats.signatures import ZIP_STARTS


@dataclass
class GivenFiles:
    # As `contest_from` takes them.
    files: dict[str, bytes] = field(default_factory=dict)
    contest_yaml: bytes | None = None
    # A contest's folder came whole, so no file stands in for one of another name.
    is_folder: bool = False


def unpacked(sent: Mapping[str, bytes]) -> GivenFiles:
    """Raises FileError. A loose contest.yaml goes before one in a zip."""
    given, budget = GivenFiles(), Budget(Limits())
    loose = dict(sent)
    for name, data in sent.items():
        if not (name.lower().endswith(".zip") and data.startswith(ZIP_STARTS)):
            continue
        if is_workbook(members := open_zip(data, name, budget)):
            continue
        del loose[name]
        inside = {m.path: b"".join(m.chunks()) for m in members if not _is_litter(m.path)}
        tops = [path for path in inside if PurePosixPath(path).name == SETTINGS_FILE]
        # A later phase is added by itself. Here its files are left out, with a warning.
        tops = [p for p in tops if not PurePosixPath(p).match(f"{PHASES_FOLDER}/*/*")] or tops
        if len(tops) > 1 or (tops and given.is_folder):
            raise ContestError.because("init.several-contests", name)
        if tops:
            given.is_folder, given.contest_yaml = True, inside.pop(tops[0])
            _add(given, _of_a_folder(inside, tops[0].removesuffix(SETTINGS_FILE)))
        else:
            names = flat_names(path for path in inside if may_hold_data(PurePosixPath(path)))
            _add(given, {name: inside[path] for path, name in names.items()})
    given.contest_yaml = loose.pop(SETTINGS_FILE, given.contest_yaml)
    _add(given, loose)
    return given


def flat_names(paths: Iterable[str]) -> dict[str, str]:
    """data/ has no folders. One joins the name if it tells files apart, as train/ and test/ do."""
    parts = {path: PurePosixPath(path).parts for path in paths}
    shared = Counter(folder for own in parts.values() for folder in set(own[:-1]))
    alike = Counter(own[-1] for own in parts.values())
    names = {}
    for path, (*folders, name) in parts.items():
        telling = [folder for folder in folders if shared[folder] < len(parts)]
        kept = telling if alike[name] > 1 else [f for f in telling if f.lower() in SPLITS]
        names[path] = "_".join([*kept, name])
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise ContestError.because("init.same-name", name)
    return names


def _of_a_folder(inside: Mapping[str, bytes], top: str) -> dict[str, bytes]:
    files = {}
    for path, content in inside.items():
        within = PurePosixPath(path.removeprefix(top) if path.startswith(top) else f"../{path}")
        is_data = within.parts[:-1] == ("data",)
        files[within.name if is_data else f"{ATTACHED}{within}"] = content
    return files


def _add(given: GivenFiles, files: Mapping[str, bytes]) -> None:
    for name in files.keys() & given.files.keys():
        raise ContestError.because("init.same-name", name)
    given.files |= files


def _is_litter(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return any(
        part.startswith((".", "~$")) or part in ("__MACOSX", "__pycache__") for part in parts
    )
