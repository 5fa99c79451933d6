"""Who is asking, and what is open to them."""

import hashlib
import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.rules.names import LONGEST_NAME, tidy_name
from leaderboard.rules.selection import BoardName
from leaderboard.service.consequences.consent import Consent
from leaderboard.service.errors import Forbidden, NotFound, NotSignedIn, TooOften
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import SiteValue, StaffRole, StaffRow, TeamRow

_ORGANISER_HASH = "organiser_token_hash"
# Built once, since every signed-in request runs them.
_HOLDER = select(TeamRow.id).where(TeamRow.token_hash == bindparam("token"))
_TEAM = select(TeamRow).where(
    TeamRow.token_hash == bindparam("token"), TeamRow.contest_id == bindparam("contest")
)
_STAFF = select(StaffRow).where(StaffRow.token_hash == bindparam("token"))
_REVOKED = _STAFF.where(StaffRow.revoked_at.is_not(None))

Role = Literal["owner"] | StaffRole
ORGANISING: tuple[Role, ...] = ("owner", "organiser")


@dataclass(frozen=True)
class Grant:
    # The id of its first phase.
    contest: str
    role: StaffRole


@dataclass(frozen=True)
class Viewer:
    """A visitor, a team, one contest's organiser or reviewer, or the site's owner."""

    token_hash: str | None = None
    # The owner organises every contest.
    is_owner: bool = False
    grant: Grant | None = None
    # A visitor like any other, but for being told why.
    is_revoked: bool = False
    # Who the audit log says acted.
    name: str = "organiser"
    # Where the call came from, for rate limits.
    address: str | None = None
    # Names one action of a page, which the audit log can then tell was done.
    request: str | None = None
    # Without one, an organiser's action is carried out whatever it moves.
    consent: Consent | None = field(default=None, compare=False)

    @property
    def is_staff(self) -> bool:
        """Of any contest. It picks a line or a cache, and opens nothing."""
        return self.is_owner or self.grant is not None

    def role_in(self, live: LiveContest) -> Role | None:
        if self.is_owner:
            return "owner"
        return self.grant.role if self.grant and self.grant.contest == live.home_id else None

    def organises(self, live: LiveContest) -> bool:
        return self.role_in(live) in ORGANISING

    def reviews(self, live: LiveContest) -> bool:
        """As every organiser does too."""
        return self.role_in(live) is not None


VISITOR = Viewer()
# For code that already has the server's own files, such as the demo.
ORGANISER = Viewer(is_owner=True)


def new_token() -> str:
    # The prefix keeps a token from starting with "-", which a command line takes for an option.
    return f"jb_{secrets.token_urlsafe(24)}"


def token_hash(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.strip().encode("utf-8", "replace")).hexdigest()


def viewer_of(
    site: Site, token: str | None, address: str | None = None, name: str | None = None
) -> Viewer:
    """`name` is what the owner signs the audit log with. Other staff sign with their token's.

    Too many wrong tokens from an address shut out the owner's for a minute, since that one
    may have been chosen by a person. Other tokens cannot be guessed, and go on working.
    """
    if viewer := known_viewer(site, token, address):
        return viewer
    assert token is not None
    presented, now = token_hash(token), site.clock()
    if hmac.compare_digest(presented, owner_hash(site) or ""):
        signed = tidy_name((name or "")[:LONGEST_NAME]) or ORGANISER.name
        viewer = Viewer(presented, is_owner=True, name=signed, address=address)
        until = site.wrong_tokens.blocked_until(address, now)
    else:
        viewer = Viewer(presented, address=address)
        with site.store.read_transaction() as session:
            known = session.scalar(_HOLDER, {"token": presented})
            staff = session.scalar(_STAFF, {"token": presented}) if known is None else None
        if staff and staff.revoked_at:
            return Viewer(presented, is_revoked=True, address=address)
        if staff:
            grant = Grant(staff.contest_id, staff.role)
            return Viewer(presented, grant=grant, name=staff.name, address=address)
        if known is not None:
            site.team_tokens.add(presented)
        wrong = address is not None and known is None
        until = site.wrong_tokens.take(address, now, presented) if wrong else None
    if until:
        raise TooOften(say("service.too-many-sign-ins"), until)
    return viewer


def known_viewer(site: Site, token: str | None, address: str | None = None) -> Viewer | None:
    """`viewer_of`, where that needs no database: for a visitor, and a team that has been here."""
    if not token or not token.strip():
        return Viewer(address=address)
    presented = token_hash(token)
    return Viewer(presented, address=address) if presented in site.team_tokens else None


def first_organiser_token(site: Site) -> str | None:
    """Make the organiser's token if there is none yet. It is returned this once."""
    if owner_hash(site):
        return None
    token = new_token()
    try:
        with site.store.write_transaction() as session:
            session.add(SiteValue(name=_ORGANISER_HASH, value=token_hash(token)))
    except IntegrityError:
        return None
    return token


def team_of(session: Session, live: LiveContest, viewer: Viewer) -> TeamRow | None:
    if viewer.token_hash is None:
        return None
    return session.scalar(_TEAM, {"token": viewer.token_hash, "contest": live.id})


def require_team(session: Session, live: LiveContest, viewer: Viewer) -> TeamRow:
    team = team_of(session, live, viewer)
    if team is None:
        refuse_revoked(viewer)
        raise NotSignedIn(say("service.wrong-token" if viewer.token_hash else "service.sign-in"))
    return team


def role_of(site: Site, viewer: Viewer, contest_id: str) -> Role | None:
    """Only a contest's own staff cost a look-up."""
    if viewer.grant:
        found = site.read_transaction(contest_id, hidden_too=True)
        with suppress(NotFound), found as (session, live):
            # A call may have been sending its files, or waiting its turn, since before that.
            is_revoked = session.scalar(_REVOKED, {"token": viewer.token_hash})
            return None if is_revoked else viewer.role_in(live)
    return "owner" if viewer.is_owner else None


def require_owner(viewer: Viewer) -> None:
    """For what concerns the whole site."""
    if viewer.grant:
        raise Forbidden(say("service.owner-only"))
    _require(viewer, viewer.is_owner)


def require_organiser(site: Site, viewer: Viewer, contest_id: str) -> None:
    _require(viewer, role_of(site, viewer, contest_id) in ORGANISING)


def require_reviewer(site: Site, viewer: Viewer, contest_id: str) -> None:
    """Or an organiser. Nothing behind it may tell of the key."""
    _require(viewer, role_of(site, viewer, contest_id) is not None)


def require_results_reviewer(site: Site, viewer: Viewer, contest_id: str) -> None:
    """Or an organiser. Before anything that tells of sealed scores or ranks.

    While uploads come in, those would show a reviewer what each changed answer is worth.
    """
    role = role_of(site, viewer, contest_id)
    _require(viewer, role is not None)
    if role == "reviewer":
        with site.read_transaction(contest_id) as (_, live):
            if live.schedule.phase(site.clock()) in ("upcoming", "open"):
                raise Forbidden(say("people.not-closed"))


def require_staff(viewer: Viewer) -> None:
    """At the door, before the service is asked what the viewer may do in one contest."""
    _require(viewer, viewer.is_staff)


def refuse_revoked(viewer: Viewer) -> None:
    if viewer.is_revoked:
        raise NotSignedIn(say("people.token-revoked"))


def _require(viewer: Viewer, is_allowed: bool) -> None:
    if not is_allowed:
        refuse_revoked(viewer)
        raise (Forbidden if viewer.token_hash else NotSignedIn)(say("service.organiser-only"))


def require_opened(site: Site, live: LiveContest) -> None:
    """For all but the organiser, before anything that tells of the questions."""
    if live.spec.opens and live.schedule.seals_questions(site.clock()):
        raise not_open_until(live, live.spec.opens)


def not_open_until(live: LiveContest, opens: datetime) -> Forbidden:
    words = "parts.opens-at" if live.first else "service.not-open"
    return Forbidden(say(words, opens=live.local_time(opens)))


def open_boards(live: LiveContest, viewer: Viewer) -> tuple[BoardName, ...]:
    """The boards whose scores the viewer may see."""
    return live.boards if viewer.organises(live) or live.row.published_at else ("A",)


def require_board(live: LiveContest, viewer: Viewer, board: str) -> BoardName:
    for name in open_boards(live, viewer):
        if name == board:
            return name
    if board in live.boards:
        raise Forbidden(say("service.sealed"))
    raise NotFound(say("service.no-board", board=str(board)[:20], allowed=live.boards))


def owner_hash(site: Site) -> str | None:
    if site.organiser_token:
        return token_hash(site.organiser_token)
    with site.store.read_transaction() as session:
        return session.scalar(select(SiteValue.value).where(SiteValue.name == _ORGANISER_HASH))


def save_for(site: Site, viewer: Viewer) -> None:
    """A change is durable before it is reported done. Outside any transaction; raises NotSaved."""
    # What the server does for itself, from a folder or for the demo, it does again at each start.
    if not (viewer.is_owner and viewer.token_hash is None):
        site.durability.save()
