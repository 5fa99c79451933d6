"""A ticket stands in for a token in a download's address, since a browser sends no header there.

It names one call and who made it, and grants nothing: the call is made again as that viewer.
"""

import base64
import hmac
import json
import secrets
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.service.access import Grant, Viewer, owner_hash
from leaderboard.service.errors import Forbidden
from leaderboard.service.site import Site
from leaderboard.store.tables import SiteValue, StaffRow, TeamRow

LIFETIME = timedelta(minutes=15)

# Each hour has its own secret, so that the one in a backup soon signs nothing.
_SECRET, _SECRET_SECONDS = "ticket_secret/", 3600


def issue_ticket(site: Site, viewer: Viewer, call: str) -> str:
    """Anyone who has the ticket can read `call`."""
    at = int(site.clock().timestamp())
    with site.store.read_transaction() as session:
        kind, number = _holder(session, viewer)
    written = json.dumps([at, kind, number, call]).encode()
    body = base64.urlsafe_b64encode(written).decode().rstrip("=")
    secret = _secret(site, at) or _new_secret(site, at)
    return f"{body}~{_signature(secret, body, viewer.token_hash if kind else None)}"


def redeem_ticket(site: Site, ticket: str, address: str | None) -> tuple[Viewer, str]:
    """It ends with its lifetime, and with the token that it stands for."""
    body, _, signature = ticket.partition("~")
    with suppress(ValueError, RecursionError):
        match json.loads(base64.urlsafe_b64decode(body + "==")):
            case [int(at), str(kind), int(number), str(call)] if 0 <= number < 2**31:
                is_fresh = at > (site.clock() - LIFETIME).timestamp()
                if is_fresh and (secret := _secret(site, at)):
                    viewer = _viewer(site, kind, number, address)
                    expected = _signature(secret, body, viewer.token_hash)
                    if hmac.compare_digest(signature.encode(), expected.encode()):
                        return viewer, call
    raise Forbidden(say("downloads.expired"))


def _holder(session: Session, viewer: Viewer) -> tuple[str, int]:
    """By number, since even a token's hash must not stand in an address."""
    if viewer.is_owner:
        return "owner", 0
    kind, table = ("staff", StaffRow) if viewer.grant else ("team", TeamRow)
    number = session.scalar(select(table.id).where(table.token_hash == (viewer.token_hash or "")))
    return ("", 0) if number is None else (kind, number)


def _viewer(site: Site, kind: str, number: int, address: str | None) -> Viewer:
    if kind == "owner":
        return Viewer(owner_hash(site), is_owner=True, address=address)
    with site.store.read_transaction() as session:
        if kind == "team" and (team := session.get(TeamRow, number)):
            return Viewer(team.token_hash, address=address)
        if kind == "staff" and (staff := session.get(StaffRow, number)) and not staff.revoked_at:
            grant = Grant(staff.contest_id, staff.role)
            return Viewer(staff.token_hash, grant=grant, name=staff.name, address=address)
    return Viewer(address=address)


def _signature(secret: str, body: str, token_hash: str | None) -> str:
    return hmac.new(secret.encode(), f"{body}~{token_hash}".encode(), "sha256").hexdigest()


def _name(at: int) -> str:
    return f"{_SECRET}{at // _SECRET_SECONDS}"


def _secret(site: Site, at: int) -> str | None:
    with site.store.read_transaction() as session:
        return session.scalar(select(SiteValue.value).where(SiteValue.name == _name(at)))


def _new_secret(site: Site, at: int) -> str:
    """Another process may make it at the same moment, and then that one holds."""
    kept = [_name(at + hours * _SECRET_SECONDS) for hours in (-1, 0, 1)]
    with suppress(IntegrityError), site.store.write_transaction() as session:
        ours = SiteValue.name.startswith(_SECRET, autoescape=True)
        session.execute(delete(SiteValue).where(ours, SiteValue.name.not_in(kept)))
        session.add(SiteValue(name=_name(at), value=secrets.token_hex(32)))
    secret = _secret(site, at)
    assert secret
    return secret
