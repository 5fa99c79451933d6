"""Admitting the teams that advance to the round that follows, with the tokens they have."""

from sqlalchemy import select

from evaluators.findings import did_you_mean
from evaluators.messages import say
from leaderboard.service import audit
from leaderboard.service.access import Viewer
from leaderboard.service.awards.placings import placed_teams
from leaderboard.service.contests.contests import contest_ids
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.store.tables import ContestRow, TeamRow, TeamStatus

_AUTOMATIC = Viewer(name="jinbang")


def admit_advanced(site: Site, contest_id: str) -> None:
    """Bring every round that is or follows this contest in line with the round before it."""
    for later, earlier in _rounds(site, _versions(site)):
        if contest_id in (earlier, later):
            _admit(site, later, earlier)


class RoundWatch:
    """For what no organiser's call follows up: a worker switches a board, or a process dies."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def admit_advanced(self, site: Site) -> None:
        if (versions := _versions(site)) != self._seen:
            for later, earlier in _rounds(site, versions):
                _admit(site, later, earlier)
            self._seen = versions


def require_earlier_round(site: Site, contest_id: str, follows: str | None) -> None:
    others = [other for other in contest_ids(site) if other != contest_id]
    if follows and follows not in others:
        hint = did_you_mean(follows, others)
        raise Invalid(say("organising.follows-nothing", contest=follows[:80], hint=hint))


def _versions(site: Site) -> dict[str, int]:
    with site.store.read_transaction() as session:
        return dict(session.execute(select(ContestRow.id, ContestRow.version_id)).all())


def _rounds(site: Site, versions: dict[str, int]) -> list[tuple[str, str]]:
    """Each round that follows another, with that other."""
    pairs = ((later, site.store.spec(key).follows) for later, key in versions.items())
    return [(later, earlier) for later, earlier in pairs if earlier and earlier in versions]


def _advancing(site: Site, contest_id: str) -> dict[int, TeamRow]:
    """Only a team whose results were reproduced goes on."""
    with site.read_transaction(contest_id) as (session, live):
        placed = placed_teams(site, session, live) if live.row.published_at else []
        passed = [p for p in placed if p.placing.advances and p.standing.team.verdict == "passed"]
        return {p.placing.id: session.get_one(TeamRow, p.placing.id) for p in passed}


def _admit(site: Site, contest_id: str, earlier: str) -> None:
    with site.write_transaction(contest_id) as (session, live):
        # Read under the lock, or the slower of two verdicts could bring back an older list.
        advancing = _advancing(site, earlier)
        present = list(session.scalars(select(TeamRow).where(TeamRow.contest_id == live.id)))
        for team in present:
            status: TeamStatus = "active" if team.advanced_from in advancing else "unqualified"
            if team.advanced_from and team.status not in (status, "disqualified"):
                team.status, team.status_changed_at = status, site.clock()
                live.touch(team)
                step = "admit" if status == "active" else "unadmit"
                audit.record(site, session, _AUTOMATIC, live.id, step, team=team.name)
        admitted, taken = {t.advanced_from for t in present}, {t.name_key for t in present}
        for source in advancing.values():
            # A team of that name that the organiser added by hand is left as it is.
            if source.id not in admitted and source.name_key not in taken:
                team = _copy(source)
                team.contest_id, team.created_at = live.id, site.clock()
                live.touch(team)
                session.add(team)
                audit.record(site, session, _AUTOMATIC, live.id, "admit", team=team.name)


def _copy(source: TeamRow) -> TeamRow:
    kept = ("name", "name_key", "token_hash", "kind", "institution", "province", "contact")
    fields = {name: getattr(source, name) for name in kept}
    return TeamRow(advanced_from=source.id, agreement=source.agreement, **fields)
