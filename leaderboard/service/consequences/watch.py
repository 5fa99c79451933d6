"""Finding an action's consequences by doing it, in a transaction that can still be rolled back."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.messages import Message
from leaderboard.service import audit
from leaderboard.service.access import Viewer
from leaderboard.service.awards.advancing import admit, earlier_round, later_rounds
from leaderboard.service.consequences.moves import Snapshot, moves_between, warnings_between
from leaderboard.service.consequences.views import Consequences, Moves
from leaderboard.service.phases.mirroring import follow_first
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest, lock_contest


class Watch:
    """Over a contest whose lock is held, and over the phases and rounds that follow it."""

    def __init__(self, site: Site, session: Session, live: LiveContest) -> None:
        self._site, self._session = site, session
        later = (lock_contest(site.store, session, k) for k in later_rounds(site, session, live.id))
        self._rounds = [live, *filter(None, later)]
        self._before = {one.id: _snapshots(site, session, one) for one in self._rounds}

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
        said, settled, logged = list(warnings), [], []
        moved: list[Moves] = []
        for old in self._rounds:
            row, first = old.row, rounds.get(old.home_id)
            contest = made.get(row.version_id) or site.store.contest(row.version_id)
            live = rounds[row.id] = LiveContest(row, contest, first.home if first else old.first)
            follows = contest.spec.follows
            admit(site, session, live, rounds.get(follows) or earlier_round(site, session, follows))
            if first:
                follow_first(session, live)
            pairs = list(_paired(self._before[row.id], _snapshots(site, session, live)))
            said += warnings_between(site, pairs)
            for was, after in pairs:
                if (moves := moves_between(was, after)).counts:
                    logged.append(moves)
                    # Another contest's ranks may be sealed, and its organiser someone else.
                    if viewer.grant and not viewer.reviews(live):
                        moves = Moves(
                            contest=moves.contest, track=moves.track, entries=moves.entries
                        )
                    moved += [moves] if moves.counts else []
                    is_open = was.live.schedule.phase(site.clock()) == "open"
                    settled.append(_steady_part(moves) if is_open else moves.model_dump())
        require_consent(viewer, action, said, moved, settled)
        log_awards(site, session, logged)


def _snapshots(site: Site, session: Session, live: LiveContest) -> list[Snapshot]:
    return [Snapshot.of(site, session, one) for one in live.each_track()]


def _paired(before: list[Snapshot], after: list[Snapshot]) -> Iterator[tuple[Snapshot, Snapshot]]:
    """Track by track. One that comes or goes is empty on the other side."""
    if before[0].live.track is None or after[0].live.track is None:
        # The only board becomes the first track's, or the reverse.
        yield before[0], after[0]
        before, after = before[1:], after[1:]
    old, new = ({one.live.track: one for one in side} for side in (before, after))
    for track in {**new, **old}:
        yield old.get(track) or new[track].emptied(), new.get(track) or old[track].emptied()


def log_awards(site: Site, session: Session, moved: Sequence[Moves]) -> None:
    for moves in (moves for moves in moved if moves.awards):
        awards = [change.model_dump() for change in moves.awards]
        details: dict[str, Any] = {"awards": awards} | (
            {"track": moves.track} if moves.track else {}
        )
        audit.record(site, session, audit.AUTOMATIC, moves.contest, "move-awards", **details)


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
    return moves.model_dump(include={"contest", "track", "items", "entries"}), bool(moves.uploads)
