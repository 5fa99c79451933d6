"""Admitting the teams that advance to the round that follows, with the tokens they have."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.findings import did_you_mean
from evaluators.messages import Message, say
from leaderboard.rules.awards import places
from leaderboard.service import audit
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.awards.placings import placed_in
from leaderboard.service.contests.contests import contest_ids
from leaderboard.service.errors import Invalid
from leaderboard.service.hand_ins.requirements import lacking_for_awards
from leaderboard.service.phases.mirroring import mirror_changes
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest, read_contest
from leaderboard.store.tables import ContestRow, TeamRow, TeamStatus


class RoundWatch:
    """For what no organiser's call follows up: a worker switches a board, or a process dies."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def admit_advanced(self, site: Site) -> None:
        with site.store.read_transaction() as session:
            versions = _versions(session)
        if versions != self._seen:
            for later in (key for key in versions if site.store.spec(versions[key]).follows):
                with site.write_transaction(later, hidden_too=True) as (session, live):
                    admit(site, session, live, earlier_round(site, session, live.spec.follows))
                    mirror_changes(site, session, live)
            self._seen = versions


def later_rounds(site: Site, session: Session, contest_id: str) -> list[str]:
    """All that descend from the contest, each after the phase or round that it follows."""
    follows = {key: site.store.spec(version).follows for key, version in _versions(session).items()}
    later_phases = select(ContestRow.id, ContestRow.phase_of).where(
        ContestRow.phase_of != ContestRow.id
    )
    follows |= dict(session.execute(later_phases).all())
    found = [contest_id]
    for earlier in found:
        found += [key for key in follows if follows[key] == earlier and key not in found]
    return found[1:]


def earlier_round(site: Site, session: Session, follows: str | None) -> LiveContest | None:
    return read_contest(site.store, session, follows) if follows else None


def require_earlier_round(site: Site, viewer: Viewer, contest_id: str, follows: str | None) -> None:
    """It hands over that round's teams, so only the site's owner may set it."""
    if not follows:
        return
    require_owner(viewer)
    if follows not in (others := [other for other in contest_ids(site) if other != contest_id]):
        hint = did_you_mean(follows, others)
        raise Invalid(say("organising.follows-nothing", contest=follows[:80], hint=hint))
    if site.home_of(follows, hidden_too=True) == contest_id:
        raise Invalid(say("parts.follows-own-phase"))


def why_nobody_advances(site: Site, session: Session, follows: str | None) -> Iterator[Message]:
    """For the organiser who is about to have a round follow that one."""
    if earlier := earlier_round(site, session, follows):
        title, rules = earlier.id, (one.spec.awards for one in earlier.each_track())
        if not any(any(places(1, awards)[: awards.advance]) for awards in rules):
            yield say("consequences.nobody-advances", contest=title)
        elif not _advancing(site, session, earlier):
            yield say("consequences.nobody-advances-yet", contest=title)


def admit(site: Site, session: Session, live: LiveContest, earlier: LiveContest | None) -> None:
    """Bring a round in line with the one before it. It needs the later round's lock."""
    if earlier is None:
        return
    advancing = _advancing(site, session, earlier)
    present = list(session.scalars(select(TeamRow).where(TeamRow.contest_id == live.id)))
    for team in present:
        status: TeamStatus = "active" if team.advanced_from in advancing else "unqualified"
        if team.advanced_from and team.status not in (status, "disqualified", "removed"):
            team.status, team.status_changed_at = status, site.clock()
            live.touch(team)
            step = "admit" if status == "active" else "unadmit"
            audit.record(site, session, audit.AUTOMATIC, live.id, step, team=team.name)
    admitted, taken = {t.advanced_from for t in present}, {t.name_key for t in present}
    for source in (session.get_one(TeamRow, key) for key in advancing if key not in admitted):
        # A team of that name that the organiser added by hand is left as it is.
        if source.name_key not in taken:
            team = _copy(source)
            team.contest_id, team.created_at = live.id, site.clock()
            live.touch(team)
            session.add(team)
            audit.record(site, session, audit.AUTOMATIC, live.id, "admit", team=team.name)


def _versions(session: Session) -> dict[str, int]:
    oldest_first = select(ContestRow.id, ContestRow.version_id).order_by(ContestRow.created_at)
    return dict(session.execute(oldest_first).all())


def _advancing(site: Site, session: Session, live: LiveContest) -> dict[int, None]:
    """The teams' ids, in order. A team goes on once it is reproduced and lacks no hand-in."""
    if not live.row.published_at:
        return {}
    placed = [
        p
        for one in live.each_track()
        for p in placed_in(one, site.standings.uncommitted(session, one))
    ]
    passed = (p for p in placed if p.placing.advances and p.standing.team.verdict == "passed")
    lacking = lacking_for_awards(session, live)
    return dict.fromkeys(p.placing.id for p in passed if not lacking(p.placing.id))


def _copy(source: TeamRow) -> TeamRow:
    kept = ("name", "name_key", "token_hash", "kind", "institution", "province", "contact")
    fields = {name: getattr(source, name) for name in kept}
    return TeamRow(advanced_from=source.id, agreement=source.agreement, **fields)
