"""The named tokens that the site's owner gives to one contest's organisers and reviewers."""

import secrets
from dataclasses import replace
from datetime import datetime
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.messages import Language, say
from leaderboard.rules.names import LONGEST_NAME, name_key, tidy_name
from leaderboard.rules.tokens import SHORTEST_SECRET, staff_token
from leaderboard.service.access import Viewer, require_owner, token_hash
from leaderboard.service.audit import BUILT_IN_ACTORS
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import Conflict, Invalid, NotFound
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View
from leaderboard.store.tables import StaffRole, StaffRow

ROLES: tuple[StaffRole, ...] = get_args(StaffRole)
MOST_TOKENS = 100


class Holder(View):
    name: str
    role: StaffRole
    created_at: datetime
    revoked_at: datetime | None


class Staff(View):
    # Oldest first, revoked tokens too.
    rows: list[Holder]


class GivenToken(View):
    name: str
    role: StaffRole
    # Shown this once: only its hash is kept.
    token: str
    # Set where the token works, but is not safe in the site's bucket yet.
    warning: Said | None = None


def list_staff(site: Site, viewer: Viewer, contest_id: str) -> Staff:
    require_owner(viewer)
    with site.read_transaction(contest_id) as (session, live):
        return Staff(rows=[Holder.of(row) for row in _rows(session, live.home_id)])


def give_token(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    role: str,
    reason: str = "",
    *,
    key: str | None = None,
) -> GivenToken:
    """`key` is a secret of the caller's. A repeat with it gets the same token, and logs nothing."""
    require_owner(viewer)
    name, known_role = _holder_name(name), _role(role)
    if key is not None and len(key) < SHORTEST_SECRET:
        raise Invalid(say("people.short-key", shortest=SHORTEST_SECRET))
    token = staff_token(key or secrets.token_hex(), site.home_of(contest_id), name_key(name), role)
    given = GivenToken(name=name, role=known_role, token=token)
    # Were a page's request in the log, its repeat would be told "done" and not shown the token.
    viewer = replace(viewer, request=None)
    try:
        with organising(site, viewer, contest_id, "give-token", reason, whole=True) as action:
            row = StaffRow(name=name, role=known_role, token_hash=token_hash(token))
            row.contest_id, row.created_at = action.live.id, site.clock()
            action.happened, action.details = _add(action.session, row), _logged(row)
    except NotSaved:
        return GivenToken.of(given, warning=say("people.not-saved"))
    return given


def revoke_token(site: Site, viewer: Viewer, contest_id: str, name: str, reason: str = "") -> Staff:
    require_owner(viewer)
    with organising(site, viewer, contest_id, "revoke-token", reason, whole=True) as action:
        row = _in_use(_rows(action.session, action.live.id)).get(name_key(name))
        if row is None:
            raise NotFound(say("people.no-holder", name=tidy_name(name)[:LONGEST_NAME]))
        row.revoked_at, action.details = site.clock(), _logged(row)
    return list_staff(site, viewer, contest_id)


def _add(session: Session, new: StaffRow) -> bool:
    """False if an earlier try of the same request has added it."""
    rows = _rows(session, new.contest_id)
    if earlier := next((row for row in rows if row.token_hash == new.token_hash), None):
        if earlier.revoked_at:
            raise Conflict(say("people.since-revoked"))
        return False
    in_use = _in_use(rows)
    if namesake := in_use.get(name_key(new.name)):
        raise Conflict(say("people.name-taken", name=namesake.name))
    if len(in_use) >= MOST_TOKENS:
        raise Conflict(say("people.too-many", most=MOST_TOKENS))
    session.add(new)
    return True


def _rows(session: Session, home_id: str) -> list[StaffRow]:
    return list(session.scalars(select(StaffRow).filter_by(contest_id=home_id).order_by("id")))


def _in_use(rows: list[StaffRow]) -> dict[str, StaffRow]:
    return {name_key(row.name): row for row in rows if row.revoked_at is None}


def _logged(row: StaffRow) -> dict[str, str]:
    return {"name": row.name, "role": row.role}


def _holder_name(written: str) -> str:
    if len(written) > LONGEST_NAME:
        raise Invalid(say("service.too-long", field=say("people.name"), longest=LONGEST_NAME))
    if not name_key(name := tidy_name(written)):
        raise Invalid(say("people.no-name"))
    shown = (
        say(f"deeds.actor-{actor}").render(language)
        for actor in BUILT_IN_ACTORS
        for language in get_args(Language)
    )
    if name_key(name) in map(name_key, (*BUILT_IN_ACTORS, *shown, "organizer")):
        raise Invalid(say("people.name-reserved", name=name))
    return name


def _role(written: str) -> StaffRole:
    for role in ROLES:
        if role == written:
            return role
    raise Invalid(say("people.bad-role", role=written[:40]))
