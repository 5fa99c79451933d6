"""Registering and renewing for a caller that may have to ask twice to hear the token once.

Only a token's hash is kept. So the token is derived from a secret that the caller made for the
request, and a repeat gives the same token again, even after the server has restarted.
"""

from evaluators.messages import Language, say
from leaderboard.rules.names import name_key
from leaderboard.rules.tokens import SHORTEST_SECRET, team_token
from leaderboard.service.access import Viewer, team_of, token_hash
from leaderboard.service.errors import Conflict, Invalid, NotFound
from leaderboard.service.site import Site
from leaderboard.service.teams import teams
from leaderboard.service.teams.teams import Registered, TeamForm
from leaderboard.store.tables import TeamKind


def register(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    form: TeamForm,
    secret: str,
    language: Language | None = None,
) -> Registered:
    return _registered(site, viewer, contest_id, form, secret, language)[0]


def register_with_key(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    form: TeamForm,
    key: str,
    kind: TeamKind,
    reason: str,
    language: Language | None = None,
) -> tuple[Registered, bool]:
    """For a program, which must learn that its key is too short, and that the team was there."""
    require_long_key(key)
    return _registered(site, viewer, contest_id, form, key, language, kind, reason)


def require_long_key(key: str) -> None:
    if len(key) < SHORTEST_SECRET:
        raise Invalid(say("entering.short-key", shortest=SHORTEST_SECRET))


def renew(
    site: Site, viewer: Viewer, contest_id: str, secret: str, *, only_repeat: bool = False
) -> Registered:
    """`only_repeat` is for a request from days ago, which must not lock teammates out now."""
    contest_id = site.home_of(contest_id)
    token = derived_token(secret, contest_id, viewer.token_hash)
    earlier = _holder(site, viewer, contest_id, token)
    if only_repeat and not earlier:
        raise NotFound(say("membership.not-renewed"))
    return earlier or teams.renew_own_token(site, viewer, contest_id, token=token)


def _registered(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    form: TeamForm,
    secret: str,
    language: Language | None,
    kind: TeamKind = "entrant",
    reason: str = "",
) -> tuple[Registered, bool]:
    contest_id = site.home_of(contest_id)
    token = derived_token(secret, contest_id, name_key(form.name))
    if earlier := _holder(site, viewer, contest_id, token):
        return earlier, True
    try:
        asked = site, viewer, contest_id, form, kind, reason
        return teams.register(*asked, token=token, language=language), False
    except Conflict:
        # The try that was given up on may have been carried out meanwhile.
        if earlier := _holder(site, viewer, contest_id, token):
            return earlier, True
        raise


def derived_token(secret: str, *request: str | None) -> str | None:
    return team_token(secret, *request) if len(secret) >= SHORTEST_SECRET else None


def _holder(site: Site, viewer: Viewer, contest_id: str, token: str | None) -> Registered | None:
    if token is None:
        return None
    with site.read_transaction(contest_id) as (session, live):
        team = team_of(session, live, Viewer(token_hash(token)))
    if team is None:
        return None
    return teams.hand_out(site, viewer, Registered(team=team.name, token=token, status=team.status))
