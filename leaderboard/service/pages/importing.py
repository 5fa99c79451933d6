"""Taking a page from the contest's folder, without undoing what was edited on the site."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evaluators.findings import Finding, finding
from evaluators.messages import Language, say
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.errors import Invalid
from leaderboard.service.organising import organising
from leaderboard.service.pages.editing import stored_images
from leaderboard.service.pages.folder import PageFiles, read_folder
from leaderboard.service.pages.markdown import check_markdown, images_used
from leaderboard.service.pages.versions import add_version, current_page, texts_of
from leaderboard.service.site import Site
from leaderboard.store.blobs import digest_of
from leaderboard.store.tables_pages import PageRow


def import_page(site: Site, viewer: Viewer, contest_id: str, folder: Path) -> list[Finding]:
    """Only the files that have changed since the last import are taken. Returns warnings."""
    require_owner(viewer)
    try:
        files = read_folder(folder)
        contents = {name: path.read_bytes() for name, path in files.images.items()}
    except OSError as failure:
        path = str(failure.filename)
        raise Invalid(say("cli.file-system", path=path, reason=failure.strerror)) from None
    texts = {language: _digest(text) for language, text in files.texts.items() if text}
    images = {name: digest_of(content) for name, content in contents.items()}
    held = {"texts": texts, "images": images} if texts else {}
    with site.read_transaction(contest_id) as (session, live):
        page = current_page(session, live.home_id)
    warnings: list[Finding] = []
    present = page.images
    if page.folder != held:
        stored = stored_images(site, contents)
        with organising(site, viewer, contest_id, "import-page", "", whole=True) as action:
            page = current_page(action.session, action.live.id)
            merged = _merged_texts(page, files, warnings)
            present = _merged_images(page, stored, merged)
            add_version(site, viewer, action, page, **merged, images=present, folder=held)
    for language, text in files.texts.items():
        warnings += check_markdown(text, present, files.paths[language].name)
    return warnings


def _merged_texts(page: PageRow, files: PageFiles, warnings: list[Finding]) -> dict[Language, str]:
    merged = texts_of(page)
    for language, current in texts_of(page).items():
        text, earlier = files.texts.get(language, ""), page.folder.get("texts", {}).get(language)
        is_edited = current not in ("", text) and _digest(current) != earlier
        if _digest(text) == earlier or (is_edited and not text):
            continue
        merged[language] = text
        if is_edited:
            file = files.paths[language].name
            warnings.append(
                finding("warning", "contest-page.replaced-edit", file, version=page.version)
            )
    return merged


def _merged_images(
    page: PageRow, stored: Mapping[str, Any], texts: Mapping[Language, str]
) -> dict[str, Any]:
    earlier, used = page.folder.get("images", {}), images_used(*texts.values())
    kept = {
        name: image
        for name, image in page.images.items()
        if name in stored or name in used or image["digest"] != earlier.get(name)
    }
    return kept | {name: one for name, one in stored.items() if one["digest"] != earlier.get(name)}


def _digest(text: str) -> str:
    return digest_of(text.encode())
