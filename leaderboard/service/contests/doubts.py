"""Settings with which a contest is seldom meant to begin."""

from sqlalchemy.orm import Session

from evaluators.messages import Message, say
from leaderboard.service.awards.advancing import why_nobody_advances
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest


def doubts_about_new(site: Site, session: Session, new: LiveContest) -> list[Message]:
    doubts = list(why_nobody_advances(site, session, new.contest.spec.follows))
    if (deadline := new.spec.deadline) and deadline < site.clock():
        doubts.append(say("consequences.closes-at-once", deadline=new.local_time(deadline)))
    return doubts
