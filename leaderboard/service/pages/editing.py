"""Changing a page's texts and images. Each change is a new version, so none is lost."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from evaluators.messages import Language, say
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.errors import Conflict, Invalid, NotFound
from leaderboard.service.organising import organising
from leaderboard.service.pages.images import checked_name, picture_in, require_few
from leaderboard.service.pages.markdown import images_used, tidy_page
from leaderboard.service.pages.reading import PageSource, page_source
from leaderboard.service.pages.versions import add_version, current_page, page_at, texts_of
from leaderboard.service.site import Site


class EditedMeanwhile(Conflict):
    def __init__(self, version: int, editor: str) -> None:
        super().__init__(say("contest-page.edited-meanwhile", version=version, editor=editor))
        self.version = version


def set_page(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    texts: Mapping[Language, str],
    reason: str = "",
    *,
    base: int | None = None,
    replacing: int | None = None,
) -> PageSource:
    """A language that is left out stays as it is, and an empty one is taken away.

    `base` is the version that the texts were made from. A language that someone else has changed
    since then keeps that change. If both have changed it, it is refused, unless the caller has
    seen the current version and is `replacing` it.
    """
    with organising(site, viewer, contest_id, "set-page", reason, whole=True) as action:
        if not texts:
            raise Invalid(say("contest-page.no-text"))
        page = current_page(action.session, action.live.id)
        now = texts_of(page)
        then = now if base is None else texts_of(page_at(action.session, page, base))
        changed = {
            language: text
            for language, written in texts.items()
            if (text := tidy_page(written)) not in (then[language], now[language])
        }
        if replacing != page.version and any(now[one] != then[one] for one in changed):
            raise EditedMeanwhile(page.version, page.edited_by)
        add_version(site, viewer, action, page, **changed)
    return page_source(site, viewer, contest_id)


def add_images(
    site: Site, viewer: Viewer, contest_id: str, files: Mapping[str, bytes], reason: str = ""
) -> PageSource:
    """All or none. One with the name of another takes its place."""
    require_organiser(site, viewer, contest_id)
    if not files:
        raise Invalid(say("ui.choose-file"))
    added = stored_images(site, files)
    with organising(site, viewer, contest_id, "add-images", reason, whole=True) as action:
        page = current_page(action.session, action.live.id)
        if replaced := [name for name in added if page.images.get(name) not in (None, added[name])]:
            action.warnings.append(say("contest-page.replaces-images", names=replaced))
        action.details["images"] = list(added)
        add_version(site, viewer, action, page, images=page.images | added)
    return page_source(site, viewer, contest_id)


def remove_image(
    site: Site, viewer: Viewer, contest_id: str, name: str, reason: str = ""
) -> PageSource:
    with organising(site, viewer, contest_id, "remove-image", reason, whole=True) as action:
        page, name = (
            current_page(action.session, action.live.id),
            unicodedata.normalize("NFC", name),
        )
        if name not in page.images:
            raise NotFound(say("contest-page.no-image"))
        if name in images_used(page.en, page.zh):
            action.warnings.append(say("contest-page.image-in-use", name=name))
        action.details["image"] = name
        others = {other: image for other, image in page.images.items() if other != name}
        add_version(site, viewer, action, page, images=others)
    return page_source(site, viewer, contest_id)


def stored_images(site: Site, files: Mapping[str, bytes]) -> dict[str, Any]:
    """As a version lists them. Nothing is stored unless all are pictures."""
    require_few(len(files))
    named = {checked_name(name): content for name, content in files.items()}
    pictures = {name: picture_in(name, content) for name, content in named.items()}
    return {
        name: {**dict(picture), "digest": site.store.blobs.put(named[name])}
        for name, picture in pictures.items()
    }
