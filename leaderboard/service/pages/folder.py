"""A page as files: page.md, page.en.md or page.zh.md, and the images that they show."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from evaluators.errors import ContestError
from evaluators.findings import Finding
from evaluators.formats.text import decode
from evaluators.messages import Language
from leaderboard.service.errors import Invalid
from leaderboard.service.pages.images import checked_name, picture_in, require_few, require_small
from leaderboard.service.pages.markdown import (
    IMAGES_FOLDER,
    LONGEST_PAGE,
    images_used,
    is_chinese,
    tidy_page,
)

_EITHER = "page.md"
_NAMED: dict[Language, str] = {"en": "page.en.md", "zh": "page.zh.md"}
# Even in UTF-32, with CRLF.
_MOST_BYTES = 8 * LONGEST_PAGE


@dataclass(frozen=True)
class PageFiles:
    paths: Mapping[Language, Path]
    texts: Mapping[Language, str]
    # By name. Whatever else lies among them is not published.
    images: Mapping[str, Path]

    def check_images(self) -> None:
        for name, path in self.images.items():
            picture_in(name, path.read_bytes())


def page_paths(folder: Path) -> list[Path]:
    """Those that are there, to be watched for changes."""
    texts = [path for name in (_EITHER, *_NAMED.values()) if (path := folder / name).is_file()]
    return texts and [*texts, *_images_beside(texts[0]).values()]


def read_folder(folder: Path) -> PageFiles:
    """page.md is in whichever language has no file of its own."""
    paths = {one: folder / name for one, name in _NAMED.items() if (folder / name).is_file()}
    if (either := folder / _EITHER).is_file():
        if not (free := [language for language in _NAMED if language not in paths]):
            raise ContestError.because("contest-page.three-files", _EITHER)
        paths[free[0] if paths else language_of_file(either)] = either
    return read_files(paths)


def read_files(paths: Mapping[Language, Path]) -> PageFiles:
    texts = {language: _read(path) for language, path in paths.items()}
    images = {
        name: present[name]
        for language, path in paths.items()
        for present in [_images_beside(path)]
        for name in map(checked_name, images_used(texts[language]))
        if name in present
    }
    for name, image in images.items():
        require_small(name, image.stat().st_size)
    require_few(len(images))
    return PageFiles(paths, texts, images)


def language_of_file(path: Path) -> Language:
    for language in _NAMED:
        if path.name.endswith(f".{language}.md"):
            return language
    return "zh" if is_chinese(_read(path)) else "en"


def _read(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise ContestError.because("contest-page.large-file", path.name, longest=LONGEST_PAGE)
    try:
        return tidy_page(decode(path.read_bytes(), path.name))
    except Invalid as wrong:
        raise ContestError([Finding("error", "too-long", wrong.text, path.name)]) from None


def _images_beside(page: Path) -> dict[str, Path]:
    found = sorted(filter(Path.is_file, (page.parent / IMAGES_FOLDER).glob("[!.]*")))
    return {unicodedata.normalize("NFC", path.name): path for path in found}
