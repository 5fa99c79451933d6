"""The two uploads of a deployment: the public code, and the private files for the bucket."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.deploy.space_file import SpaceFile
from leaderboard.server.bucket_sync import SITE_FILES
from leaderboard.server.folders import load_folders
from leaderboard.store.store import DATABASE_FILE

PACKAGES = ("evaluators", "leaderboard", "examples")

_ROOT = Path(__file__).resolve().parents[2]
_PACKAGED = Path(__file__).resolve().with_name("files")
# By place as well as by kind, since a key or a token may have been saved anywhere in a checkout.
_PUBLIC = (
    "*.py",
    "evaluators/contest/presets/*.yaml",
    "evaluators/contest/presets/*.samples.json",
    "evaluators/messages/*.yaml",
    "examples/item-cache.json",
    "examples/notes/*.md",
    "leaderboard/messages/*.yaml",
    "leaderboard/service/awards/*.html",
    *(f"leaderboard/ui/static/*.{kind}" for kind in ("css", "html", "js", "svg")),
)
_OF_THE_DEMO = (
    *(SETTINGS_FILE, "data/*.json", f"phases/b/{SETTINGS_FILE}", "phases/b/data/*.json"),
    *("page.md", "page.zh.md", "images/words.png", "files/**/*.jsonl"),
)
# Of the demo's keys as released: real ones that were saved over them must never be published.
DEMO_DIGEST = "f92120b77847104e5c0587cfa954b2c5d9566a88db9c83699f93268d9419c608"
# Marks a folder as ours to replace.
_MARK = ".jinbang-space"


def project_file(name: str) -> Path:
    """A file from the top of a checkout; a wheel carries its copy beside this module."""
    packaged = _PACKAGED / name
    return packaged if packaged.exists() else _ROOT / name


def build_space(space: SpaceFile, out: Path, *, with_demo: bool) -> None:
    """Only the project's own code is copied, so no key, token or database can be among it."""
    files = {name: project_file(name) for name in ("app.py", "requirements.txt", "LICENSE")}
    code = [path for package in PACKAGES for path in _code_under(_ROOT / package)]
    if with_demo:
        if demo_digest() != DEMO_DIGEST:
            raise JinbangError(say("deploy.demo-changed"))
        code += _demo_files()
    files |= {path.relative_to(_ROOT).as_posix(): path for path in code}
    _clear(out)
    for name, path in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, out / name)
    with (out / "requirements.txt").open("a", encoding="utf-8") as requirements:
        requirements.writelines(f"{line}\n" for line in space.requirements)
    (out / "README.md").write_text(space.readme(), encoding="utf-8")


def bucket_files(space: SpaceFile, beside: Path, contests: Sequence[Path]) -> dict[str, Path]:
    """By name in the bucket. Each contest is loaded first, so a wrong one is never sent."""
    sources = {f"contests/{one.contest.id}": one.path for one in load_folders(contests)}
    for name in space.private_files:
        if not (beside / name).exists():
            raise JinbangError(say("cli.no-such-file", path=str(beside / name)))
        sources[Path(name).name] = beside / name
    return {
        Path(SITE_FILES, name, path.relative_to(source)).as_posix(): path
        for name, source in sources.items()
        for path in _files_under(source)
    }


def demo_digest() -> str:
    keys = (path for path in _demo_files() if path.suffix in (".json", ".jsonl"))
    # Git may have changed the line ends.
    return hashlib.sha256(b"".join(p.read_bytes().replace(b"\r", b"") for p in keys)).hexdigest()


def _demo_files() -> list[Path]:
    from examples.cast import CONTESTS, FINISHED, IN_PHASES, OPEN

    folders = [(CONTESTS / name).resolve() for name in (*OPEN, FINISHED, IN_PHASES)]
    found = (path for folder in folders for part in _OF_THE_DEMO for path in folder.glob(part))
    return sorted(found, key=Path.as_posix)


def _clear(out: Path) -> None:
    if out.exists():
        is_ours = out.is_dir() and ((out / _MARK).exists() or not any(out.iterdir()))
        # A site may have been served from it since.
        if not is_ours or any(out.rglob(DATABASE_FILE)):
            raise JinbangError(say("deploy.folder-in-use", folder=str(out)))
        shutil.rmtree(out)
    out.mkdir(parents=True)
    (out / _MARK).touch()


def _code_under(folder: Path) -> Iterator[Path]:
    marks = (SETTINGS_FILE, DATABASE_FILE, _MARK)
    if folder == _PACKAGED or any((folder / mark).exists() for mark in marks):
        return
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            yield from _code_under(path)
        elif any(map(path.match, _PUBLIC)) and not path.is_symlink():
            yield path


def _files_under(source: Path) -> Iterator[Path]:
    if source.is_file():
        yield source
    elif not (source / DATABASE_FILE).exists():
        for path in sorted(source.iterdir()):
            if not path.name.startswith("."):
                yield from _files_under(path)
