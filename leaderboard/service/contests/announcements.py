"""Dated notices from the organiser."""

from datetime import datetime

from sqlalchemy import select

from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.fields import lines_of_text
from leaderboard.service.mail.notices import cancel_announcement, mail_announcement
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.tables import AnnouncementRow

_LONGEST = 5_000


class Announcement(View):
    id: int
    at: datetime
    text: Worded


class Announcements(View):
    # Newest first.
    rows: list[Announcement]


def announcements(site: Site, viewer: Viewer, contest_id: str) -> Announcements:
    with site.read_transaction(contest_id) as (session, live):
        standing = (AnnouncementRow.contest_id == live.home_id) & ~AnnouncementRow.retracted
        newest_first = select(AnnouncementRow).where(standing).order_by(AnnouncementRow.id.desc())
        return Announcements(rows=[_view(row) for row in session.scalars(newest_first)])


def announce(
    site: Site, viewer: Viewer, contest_id: str, text: Text, reason: str = ""
) -> Announcement:
    """Either language may be left blank; the other then serves for both."""
    with organising(site, viewer, contest_id, "announce", reason, whole=True) as action:
        en, zh = (lines_of_text("text", part, _LONGEST) for part in (text.en, text.zh))
        if not (en or zh):
            raise Invalid(say("organising.empty-announcement"))
        texts = {"en": en or zh, "zh": zh or en}
        row = AnnouncementRow(contest_id=action.live.id, at=site.clock(), text=texts)
        action.session.add(row)
        mail_announcement(site, action.session, action.live, row)
        action.details = {"text": texts}
    return _view(row)


def retract(
    site: Site, viewer: Viewer, contest_id: str, announcement_id: int, reason: str = ""
) -> Announcements:
    with organising(site, viewer, contest_id, "retract", reason, whole=True) as action:
        ours = select(AnnouncementRow).where(AnnouncementRow.contest_id == action.live.id)
        row = next((r for r in action.session.scalars(ours) if r.id == announcement_id), None)
        if row is None:
            raise NotFound(say("organising.no-announcement"))
        row.retracted, action.details = True, {"text": row.text}
        cancel_announcement(action.session, action.live, row)
    return announcements(site, viewer, contest_id)


def _view(row: AnnouncementRow) -> Announcement:
    return Announcement(id=row.id, at=row.at, text=Text(**row.text))
