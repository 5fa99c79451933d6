"""Finding an action's consequences by doing it, in a transaction that can still be rolled back."""

import hashlib
import json
from collections.abc import Mapping, Sequence

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.messages import Message
from leaderboard.service import audit
from leaderboard.service.access import Viewer
from leaderboard.service.awards.advancing import admit, earlier_round, later_rounds
from leaderboard.service.consequences.moves import Snapshot, moves_between, warnings_between
from leaderboard.service.consequences.views import Consequences, Moves
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest, lock_contest


class Watch:
    """Over a contest whose lock is held, and over the rounds that follow it."""

    def __init__(self, site: Site, session: Session, live: LiveContest) -> None:
        self._site, self._session = site, session
        later = (lock_contest(site.store, session, k) for k in later_rounds(site, session, live.id))
        self._rounds = [live, *filter(None, later)]
        self._before = [Snapshot.of(site, session, one) for one in self._rounds]

    def settle(
        self,
        viewer: Viewer,
        action: object,
        warnings: Sequence[Message],
        made: Mapping[int, Contest],
    ) -> None:
        """Follow the action through to the later rounds. Raises Unconfirmed, or logs what moved.

        `action` says what is done to whom, so that its code confirms nothing else.
        `made` holds the versions that the transaction has added, by id.
        """
        site, session = self._site, self._session
        rounds: dict[str | None, LiveContest] = {}
        said, moved, settled = list(warnings), [], []
        for was, row in zip(self._before, (one.row for one in self._rounds), strict=True):
            contest = made.get(row.version_id) or site.store.contest(row.version_id)
            live = rounds[row.id] = LiveContest(row, contest)
            follows = live.spec.follows
            admit(site, session, live, rounds.get(follows) or earlier_round(site, session, follows))
            after = Snapshot.of(site, session, live)
            said += warnings_between(site, was, after)
            if (moves := moves_between(was, after)).counts:
                moved.append(moves)
                is_open = was.live.schedule.phase(site.clock()) == "open"
                settled.append(_steady_part(moves) if is_open else moves.model_dump())
        require_consent(viewer, action, said, moved, settled)
        log_awards(site, session, moved)


def log_awards(site: Site, session: Session, moved: Sequence[Moves]) -> None:
    for moves in (moves for moves in moved if moves.awards):
        awards = [change.model_dump() for change in moves.awards]
        audit.record(site, session, audit.AUTOMATIC, moves.contest, "move-awards", awards=awards)


def require_consent(
    viewer: Viewer,
    action: object,
    warnings: Sequence[Message] = (),
    moves: Sequence[Moves] = (),
    agreed: object = (),
) -> None:
    """Before every commit of an organiser's. The code stands for the warnings and `agreed`."""
    if viewer.consent:
        stated = json.dumps([action, [said.dump() for said in warnings], agreed], sort_keys=True)
        code = hashlib.sha256(stated.encode()).hexdigest()[:12]
        summary = [one.summary for one in moves]
        found = Consequences(code=code, warnings=list(warnings), summary=summary, moves=list(moves))
        viewer.consent.require(found)


def _steady_part(moves: Moves) -> object:
    """While uploads come in, ranks move by themselves, and nobody could confirm them in time."""
    return moves.model_dump(include={"contest", "items", "entries"}), bool(moves.uploads)
