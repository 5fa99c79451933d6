"""A contest's dates, in order."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from typing import Literal

from evaluators.fields import Text
from evaluators.messages import Message, Named, say
from leaderboard.service.phases.outline import phase_title
from leaderboard.service.views import Said, View
from leaderboard.store.contests import StoredPhase

EventKind = Literal[
    "registration-opens", "registration-closes", "opens", "deadline", "hand-in", "milestone"
]
EventState = Literal["past", "next", "future"]


class Event(View):
    # In the contest's zone.
    at: datetime
    # A milestone with a date and no time, which is not past until that day is.
    all_day: bool
    kind: EventKind
    title: Said
    state: EventState


def timeline(phases: Sequence[StoredPhase], now: datetime) -> list[Event]:
    zone = phases[0].spec.zone
    dated = [(at.astimezone(zone), kind, title) for at, kind, title in _dates(phases) if at]
    events: list[Event] = []
    soonest = None
    for at, kind, title in sorted(dated, key=lambda one: one[0]):
        all_day = kind == "milestone" and at.time() == time.min
        is_past = at + timedelta(days=all_day) <= now
        soonest = soonest if is_past else soonest or at
        state: EventState = "past" if is_past else "next" if at == soonest else "future"
        events.append(Event(at=at, all_day=all_day, kind=kind, title=title, state=state))
    return events


def _dates(phases: Sequence[StoredPhase]) -> Iterator[tuple[datetime | None, EventKind, Message]]:
    spec = phases[0].spec
    # Nobody registers for a round that follows another.
    if not spec.follows:
        window = spec.registration
        yield window.opens, "registration-opens", say("contest-page.registration-opens")
        yield window.closes, "registration-closes", say("contest-page.registration-closes")
    for phase in phases:
        opens, deadline = say("contest-page.opens"), say("contest-page.deadline")
        if len(phases) > 1:
            opens, deadline = (
                say("contest-page.of-phase", phase=_named(phase_title(phase)), event=event)
                for event in (opens, deadline)
            )
        yield phase.spec.opens, "opens", opens
        yield phase.schedule.last_moment, "deadline", deadline
    for name, item in spec.hand_ins.items():
        title = _named(item.title) if item.title else name
        yield item.due, "hand-in", say("contest-page.due", item=title)
    for milestone in spec.milestones:
        yield milestone.date, "milestone", say("common.verbatim", text=_named(milestone.title))


def _named(text: Text) -> Named:
    return text.named(text.en)
