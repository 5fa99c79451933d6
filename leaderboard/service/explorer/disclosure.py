"""Which items, and whose answers to them, are open to a viewer."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from evaluators.items import Item
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_opened, require_team
from leaderboard.service.errors import Forbidden
from leaderboard.service.hand_ins.requirements import require_data_items, required_for
from leaderboard.service.site import Site
from leaderboard.service.teams.teams import has_agreed
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamKind


@dataclass(frozen=True)
class Disclosure:
    # The organiser, or anyone once the items are released.
    everything: bool
    # With `answers: public`.
    board_a: bool
    has_two_boards: bool

    def shows(self, item: Item) -> bool:
        """Whether its reference, its split and the marks earned on it are open."""
        if self.everything or item.split == "practice":
            return True
        return self.board_a and not item.decoy and (item.split == "A" or not self.has_two_boards)

    def shows_outputs_of(self, kind: TeamKind, *, own: bool) -> bool:
        """On the items that are open. A simulated team is nobody's work to protect."""
        return self.everything or own or kind != "entrant"


def disclosure(site: Site, session: Session, live: LiveContest, viewer: Viewer) -> Disclosure:
    """Raises while no item is open: before the contest opens, and until its terms are met."""
    if not viewer.organises(live):
        require_opened(site, live)
        if live.spec.registration.agreement or required_for(live.spec, "data"):
            require_admitted(session, live, viewer)
    return Disclosure(
        everything=viewer.organises(live) or live.row.released_at is not None,
        board_a=live.spec.answers == "public",
        has_two_boards=live.contest.has_two_boards,
    )


def require_admitted(session: Session, live: LiveContest, viewer: Viewer) -> None:
    team = require_team(session, live, viewer)
    if team.status != "active":
        raise Forbidden(say(f"service.team-{team.status}"))
    if not has_agreed(live.spec, team):
        raise Forbidden(say("service.accept-agreement"))
    require_data_items(session, live, team)
