"""A page's stored versions."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.messages import Language, say
from leaderboard.service.access import Viewer
from leaderboard.service.errors import NotFound
from leaderboard.service.organising import Action
from leaderboard.service.pages.images import require_few
from leaderboard.service.site import Site
from leaderboard.store.tables_pages import PageRow

LANGUAGES: tuple[Language, ...] = ("en", "zh")


def current_page(session: Session, home_id: str) -> PageRow:
    own = select(PageRow).filter_by(contest_id=home_id).order_by(PageRow.version.desc())
    return session.scalar(own.limit(1)) or _blank(home_id)


def page_at(session: Session, current: PageRow, version: int) -> PageRow:
    if not 0 <= version <= current.version:
        raise NotFound(say("contest-page.no-version", latest=current.version))
    return session.get(PageRow, (current.contest_id, version)) or _blank(current.contest_id)


def texts_of(page: PageRow) -> dict[Language, str]:
    return {"en": page.en, "zh": page.zh}


def add_version(
    site: Site, viewer: Viewer, action: Action, current: PageRow, **changes: object
) -> None:
    """Unless it would be the same as the current one."""
    parts = {name: getattr(current, name) for name in (*LANGUAGES, "images", "folder")}
    action.happened = parts | changes != parts
    if action.happened:
        page = PageRow(contest_id=current.contest_id, **parts | changes)
        require_few(len(page.images))
        page.version, page.edited_at, page.edited_by = (
            current.version + 1,
            site.clock(),
            viewer.name,
        )
        action.session.add(page)
        action.details["version"] = page.version


def _blank(home_id: str) -> PageRow:
    """Version 0, which every contest begins with and none stores."""
    return PageRow(contest_id=home_id, version=0, en="", zh="", images={}, folder={})
