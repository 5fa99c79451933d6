"""A contest's page, as anyone may read it and as its organiser edits it."""

from collections.abc import Hashable
from datetime import datetime
from urllib.parse import quote

from sqlalchemy import func, select

from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.errors import NotFound
from leaderboard.service.pages.images import Picture
from leaderboard.service.pages.markdown import check_markdown, images_used
from leaderboard.service.pages.timeline import Event, timeline
from leaderboard.service.pages.versions import current_page, page_at, texts_of
from leaderboard.service.phases.outline import TrackView, shown_phases, track_views
from leaderboard.service.site import Site
from leaderboard.service.views import Found, StoredFile, View, Worded
from leaderboard.store.tables import ContestRow
from leaderboard.store.tables_pages import PageRow


class PageImage(Picture):
    name: str
    # From the site's own address, whatever path that has.
    url: str


class ContestPage(View):
    title: Worded
    description: Worded | None
    # In the other language, where this one has none.
    markdown: Worded | None
    # Those that it shows.
    images: list[PageImage]
    timezone: str
    timeline: list[Event]
    tracks: list[TrackView]


class PageSource(View):
    # 0 until there is a page. Every change of a text or an image makes the next.
    version: int
    edited_at: datetime | None
    edited_by: str | None
    en: str
    zh: str
    images: list[PageImage]
    # What will not be shown as it is written.
    findings: list[Found]


def contest_page(site: Site, viewer: Viewer, contest_id: str) -> ContestPage:
    with site.read_transaction(contest_id) as (session, live):
        page, phases = current_page(session, live.home_id), shown_phases(site, session, live.row)
    en, zh, shown = page.en or page.zh, page.zh or page.en, images_used(page.en, page.zh)
    return ContestPage(
        title=live.title,
        description=live.spec.description,
        markdown=Text(en=en, zh=zh) if en else None,
        images=[image for image in _images(page) if image.name in shown],
        timezone=live.home.spec.timezone,
        timeline=timeline(phases, site.clock()),
        tracks=track_views(live),
    )


def page_source(
    site: Site, viewer: Viewer, contest_id: str, version: int | None = None
) -> PageSource:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        page = current_page(session, live.home_id)
        page = page if version is None else page_at(session, page, version)
    findings = [
        found
        for language, text in texts_of(page).items()
        for found in check_markdown(text, page.images, language)
    ]
    return PageSource.of(page, images=_images(page), findings=findings)


def page_image(site: Site, viewer: Viewer, contest_id: str, digest: str) -> StoredFile:
    """A browser asks without a token, so the digest is what keeps an unused image unseen."""
    with site.read_transaction(contest_id) as (session, live):
        images = current_page(session, live.home_id).images
    for name, image in images.items():
        if image["digest"] == digest:
            content = site.store.blobs.get(digest)
            return StoredFile(name=name, content=content, media_type=image["media_type"])
    raise NotFound(say("contest-page.no-image"))


def has_about(site: Site, viewer: Viewer, contest_id: str) -> bool:
    """Whether there is more to tell than the header and the rules do."""
    with site.read_transaction(contest_id) as (session, live):
        spec, page = live.spec, current_page(session, live.home_id)
        is_described = any(track.description for track in spec.tracks.values())
        has_phases = len(shown_phases(site, session, live.row)) > 1
    return bool(page.en or page.zh or spec.milestones or is_described or has_phases)


def contests_with_pages(site: Site) -> set[str]:
    newest = select(PageRow.contest_id, func.max(PageRow.version).label("version"))
    last = newest.group_by(PageRow.contest_id).subquery()
    is_last = (last.c.contest_id == PageRow.contest_id) & (last.c.version == PageRow.version)
    written = select(PageRow.contest_id).where((PageRow.en != "") | (PageRow.zh != ""))
    with site.store.read_transaction() as session:
        return set(session.scalars(written.join(last, is_last)))


def list_revision(site: Site) -> Hashable:
    """It changes with any write to any contest, and is never sent."""
    with site.store.read_transaction() as session:
        return tuple(session.execute(select(func.count(), func.sum(ContestRow.revision))).one())


def _images(page: PageRow) -> list[PageImage]:
    folder = f"api/v1/contests/{quote(page.contest_id, safe='')}/page/images"
    return [
        PageImage(
            name=name,
            url=f"{folder}/{image['digest']}",
            **{field: image[field] for field in Picture.model_fields},
        )
        for name, image in sorted(page.images.items())
    ]
