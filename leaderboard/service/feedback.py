"""What a viewer is told of scores before the close. Nothing else reads the `feedback` setting."""

from sqlalchemy.orm import Session

from evaluators.messages import Message, joined, say
from evaluators.metrics.marks import marks_among
from leaderboard.rules.feedback import FULL, Precision
from leaderboard.service.access import VISITOR, Viewer
from leaderboard.service.errors import Forbidden
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standings


def precision_for(site: Site, live: LiveContest, viewer: Viewer) -> Precision:
    spec, is_running = live.spec, live.schedule.phase(site.clock()) in ("upcoming", "open")
    if spec.feedback == "full" or viewer.organises(live) or not is_running:
        return FULL
    return Precision(spec.feedback, spec.feedback_step)


def standings_for(site: Site, session: Session, live: LiveContest, viewer: Viewer) -> Standings:
    """Chosen, ranked and ordered by what the viewer may see, so that none of those says more."""
    return site.standings.current(session, live, precision_for(site, live, viewer))


def require_full(live: LiveContest, precision: Precision) -> None:
    if hidden := what_is_hidden(live, precision):
        raise Forbidden(hidden)


def require_totals(live: LiveContest, precision: Precision) -> None:
    if precision.feedback == "none":
        require_full(live, precision)


def what_is_hidden(live: LiveContest, precision: Precision) -> Message | None:
    if precision.is_full:
        return None
    ends = live.spec.deadline
    until = say("feedback.at", time=live.local_time(ends)) if ends else say("feedback.by-hand")
    if precision.feedback == "none":
        return say("feedback.none", until=until)
    rounded = say("feedback.rounded", step=f"{precision.step:g}", until=until)
    # To say which totals wait would tell the board of an item that was answered anew.
    ranking = (task for name, task in live.contest.tasks.items() if live.spec.ranks(name))
    takes_marks = any(marks_among(task.ranking) for task in ranking)
    return joined(rounded, say("feedback.marks")) if takes_marks else rounded


def live_feedback(site: Site, viewer: Viewer, contest_id: str) -> tuple[Precision, Message | None]:
    """The viewer's precision, and what is hidden from all but the organiser."""
    with site.read_transaction(contest_id) as (_, live):
        public = precision_for(site, live, VISITOR)
    return FULL if viewer.organises(live) else public, what_is_hidden(live, public)
