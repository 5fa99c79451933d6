"""The files that an organiser's command sends, and what the server says of them."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from evaluators.errors import FileError
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import Desk


@contextmanager
def as_files(sources: Sequence[Path], changes: Mapping[str, Any]) -> Iterator[list[Path]]:
    """A folder travels as a zip, in which its files keep their places."""
    from evaluators.solving.flat_zip import flat_zip

    with tempfile.TemporaryDirectory() as scratch:
        files = list(sources)
        for number, folder in enumerate(sources):
            if folder.is_dir():
                inside = {f.relative_to(folder).as_posix(): f for f in _files_of(folder, changes)}
                files[number] = Path(scratch, str(number), f"{folder.resolve().name}.zip")
                files[number].parent.mkdir()
                files[number].write_bytes(flat_zip({n: f.read_bytes() for n, f in inside.items()}))
        yield files


def tell_findings(desk: Desk, reply: Any) -> None:
    for found in () if desk.obj.as_json else reply["findings"]:
        terminal.tell(located(found))


def located(found: Mapping[str, Any]) -> str:
    place = ":".join(str(part) for part in (found["file"], found["line"]) if part)
    return f"{place}: {found['message']}" if place else str(found["message"])


def _files_of(folder: Path, changes: Mapping[str, Any]) -> list[Path]:
    """A contest's folder stands for its settings, its data and what its metrics need."""
    from evaluators.contest.folder import first_phase_of, load_spec
    from evaluators.contest.importers.files import files_under
    from evaluators.contest.phases import phase_spec
    from evaluators.contest.settings import SETTINGS_FILE, spec_from
    from evaluators.formats.yaml_file import read_yaml

    if not (settings := folder / SETTINGS_FILE).is_file():
        return files_under(folder)
    files = [settings, *sorted(folder.glob("data/[!.]*"))]
    # The server says what is wrong with the settings.
    with suppress(FileError):
        written, first = (
            read_yaml(settings.read_bytes(), SETTINGS_FILE),
            first_phase_of(folder.resolve()),
        )
        spec = (
            phase_spec(load_spec(first), written, changes) if first else spec_from(written, changes)
        )
        files += (folder / path for path in spec.attachments)
    return [file for file in files if file.is_file()]
