"""Who owes an item. The answer is the same for every viewer, and rests on nothing sealed."""

from collections.abc import Callable, Iterable
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.season_spec import HandIn
from leaderboard.service.access import VISITOR
from leaderboard.service.awards.handover import shortlisted
from leaderboard.service.feedback import standings_for
from leaderboard.service.phases.outline import shown_phases
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest, read_contest
from leaderboard.store.tables import TeamKind, TeamRow, TeamStatus

# A team that awaits approval may need to hand something in to get it.
TAKING_PART: tuple[TeamStatus, ...] = ("active", "pending")


class Owing:
    """Over all phases and tracks, within one read transaction."""

    def __init__(self, site: Site, session: Session, live: LiveContest) -> None:
        self._site, self._session, self._live = site, session, live

    def owes(self, item: HandIn, team_id: int, kind: TeamKind, status: TeamStatus) -> bool:
        """Of a team as it is in the first phase."""
        if kind == "baseline" or status not in TAKING_PART:
            return False
        if item.owed_by == "all":
            return True
        return team_id in (self._ranked if item.owed_by == "ranked" else self._awarded)

    @cached_property
    def _ranked(self) -> set[int]:
        def with_an_entry(phase: LiveContest) -> Iterable[int]:
            for track in phase.each_track():
                records = standings_for(self._site, self._session, track, VISITOR).teams
                yield from (key for key, r in records.items() if r.standings and r.team.listed)

        return self._in_any_phase(with_an_entry)

    @cached_property
    def _awarded(self) -> set[int]:
        return self._in_any_phase(
            lambda one: shortlisted(self._site, self._session, one) if one.row.published_at else ()
        )

    def _in_any_phase(self, teams_in: Callable[[LiveContest], Iterable[int]]) -> set[int]:
        site, session = self._site, self._session
        found: set[int] = set()
        for shown in shown_phases(site, session, self._live.row):
            phase = read_contest(site.store, session, shown.row.id)
            assert phase
            teams = set(teams_in(phase))
            if phase.first and teams:
                twins = select(TeamRow.id, TeamRow.advanced_from).filter_by(contest_id=phase.id)
                teams = {home for twin, home in session.execute(twins) if twin in teams and home}
            found |= teams
        return found
