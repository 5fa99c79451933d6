"""Running a trial: its sides answer at the same time, and the caller watches."""

import time
from collections.abc import Generator, Sequence
from contextvars import copy_context
from threading import Event, Thread, Timer

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.items import Item
from evaluators.messages import say
from evaluators.solving.methods import step_keys
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Invalid
from leaderboard.service.explorer.item_views import ItemView, item_view
from leaderboard.service.playground.drafts import Trial, asked_items
from leaderboard.service.playground.questions import QuestionPool, pool_of
from leaderboard.service.playground.replying import ENDED, ModelReply, Replier
from leaderboard.service.playground.run_limiter import Ticket
from leaderboard.service.playground.sides import (
    SamplingChoice,
    Side,
    plan_for,
    require_short,
    wordings,
)
from leaderboard.service.playground.state import Playground
from leaderboard.service.site import Site
from leaderboard.service.views import View

_FRAME_SECONDS = 0.1
# A stopped run waits this long for its models to let go, so that the next one is admitted.
_GRACE_SECONDS = 1.0
# How long a run waits for the embedder.
_EMBEDDER_SECONDS = 30.0


class RunSide(View):
    model: str
    # One for each of the run's items.
    replies: list[ModelReply]


class TrialRun(View):
    # What `stop_run` takes.
    id: str
    items: list[ItemView]
    sides: list[RunSide]
    seconds: int
    ended: bool
    timed_out: bool


def run_trial(
    site: Site, viewer: Viewer, contest_id: str, trial: Trial, sampling: SamplingChoice
) -> Generator[TrialRun]:
    """Yields the whole run whenever it changes. Closing the generator stops the models."""
    pool, playground = pool_of(site, viewer, contest_id, trial.task), site.playground
    items = asked_items(playground, pool, trial)
    views = [item_view(pool.spec, pool.task, item, ()) for item in items]
    repliers = [_replier(playground, viewer, pool, items, s, sampling) for s in trial.sides]
    replies = sum(len(step_keys(one.plan, item)) for one in repliers for item in items)
    if replies > (most := playground.limits.replies_per_minute):
        raise Invalid(say("playground.too-many-replies", count=replies, most=most))
    ticket = playground.limiter.admit(viewer.address, replies, site.clock())
    finished = _start(playground, ticket, repliers)
    try:
        yield from _watched(ticket, views, repliers, finished, playground.limits.run_seconds)
    finally:
        ticket.cancel.set()


def stop_run(site: Site, run_id: str) -> None:
    """A run that has ended, or never was, is left alone."""
    site.playground.limiter.stop(run_id)


def _replier(
    playground: Playground,
    viewer: Viewer,
    pool: QuestionPool,
    items: Sequence[Item],
    side: Side,
    chosen: SamplingChoice,
) -> Replier:
    model, plan = playground.model(side.model), plan_for(playground, pool, side, chosen)
    edit = side.edit if len(items) == 1 else None
    worded = wordings(playground, plan, items, edit, _EMBEDDER_SECONDS)
    for words in worded:
        require_short(playground, words.text)
        if words.changed == "question":
            raise Invalid(say("playground.edit-undecided"))
        if not words.text.strip():
            raise Invalid(say("playground.empty-prompt"))
    try:
        model.backend()
    except JinbangError as failure:
        # With others listed, it fails within the run, which goes on to look for the next.
        if len(playground.listed) == 1:
            raise ModelUnavailable(model.public_error(failure, viewer.is_owner)) from None
    questions = [words.question for words in worded]
    return Replier(playground, pool, model, plan, questions, viewer.is_owner)


def _start(playground: Playground, ticket: Ticket, repliers: Sequence[Replier]) -> Event:
    """The ticket is held until the models are free, whether or not anyone still watches."""
    finished = Event()
    # ZeroGPU finds the visitor's request, and so their GPU quota, in the context.
    threads = [
        Thread(target=copy_context().run, args=(replier.work, ticket.cancel), daemon=True)
        for replier in repliers
    ]
    deadline = Timer(playground.limits.run_seconds, ticket.cancel.set)
    deadline.daemon = True

    def supervise() -> None:
        try:
            for thread in (deadline, *threads):
                thread.start()
            for thread in threads:
                thread.join()
        finally:
            deadline.cancel()
            playground.limiter.release(ticket)
            finished.set()

    Thread(target=supervise, name="playground-run", daemon=True).start()
    return finished


def _watched(
    ticket: Ticket, items: list[ItemView], repliers: Sequence[Replier], finished: Event, most: float
) -> Generator[TrialRun]:
    started, shown, ended = time.monotonic(), None, False
    while True:
        seconds = time.monotonic() - started
        run = TrialRun(
            id=ticket.id,
            items=items,
            sides=[RunSide(model=r.model.title, replies=_replies(r, ended)) for r in repliers],
            seconds=int(seconds),
            ended=ended,
            timed_out=ticket.cancel.is_set() and seconds + _FRAME_SECONDS >= most,
        )
        if run != shown:
            yield (shown := run)
        if ended:
            return
        stopped = ticket.cancel.is_set()
        ended = finished.wait(_GRACE_SECONDS if stopped else _FRAME_SECONDS) or stopped


def _replies(replier: Replier, ended: bool) -> list[ModelReply]:
    return [
        reply.model_copy(update={"state": "stopped"})
        if ended and reply.state not in ENDED
        else reply
        for reply in replier.replies
    ]
