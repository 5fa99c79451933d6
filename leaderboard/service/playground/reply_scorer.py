"""Scoring a reply as the board would. A metric that needs a model runs in a child process."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from evaluators.contest.contest import Contest, Task
from evaluators.contest.spec import ContestSpec
from evaluators.explaining.explanation import Explanation, explain_item, explain_reply
from evaluators.items import Answer, Item
from evaluators.messages import Message, say
from evaluators.metrics.marks import marks_among
from evaluators.metrics.metric import Metric
from evaluators.scoring.measures import Measures
from evaluators.waiting import POLL_SECONDS
from leaderboard.jobs.child import Order, ScoringChild
from leaderboard.store.answers import pack_answers

_IDLE_SECONDS = 600


class ReplyScorer:
    def __init__(self) -> None:
        # In the board's cache, the speed of a hit would confirm a guess at a hidden reference.
        self._child = ScoringChild(low_priority=True, cache_subfolder="playground")
        self._thread = ThreadPoolExecutor(1, "reply-scorer")
        self._idle: threading.Timer | None = None

    def explain(
        self, spec: ContestSpec, task: Task, item: Item, answer: Answer, cancel: threading.Event
    ) -> Explanation | None:
        """None once `cancel` is set. Raises ModelUnavailable or Crashed."""
        if not task.model_metrics:
            return explain_reply(spec, task, item, answer)
        alone = replace(task, items=(item,))
        measuring = self._thread.submit(self._measure, spec, alone, answer)
        while not wait([measuring], POLL_SECONDS).done:
            if cancel.is_set():
                measuring.cancel()
                return None
        return explain_item(spec, alone, item, answer, measuring.result())

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._stay()
        self._child.close()

    def _measure(self, spec: ContestSpec, alone: Task, answer: Answer) -> Measures:
        contest = Contest("playground", spec, {alone.name: alone})
        order = Order(pack_answers({alone.name: {alone.items[0].id: answer}}, {}), [alone.name])
        self._stay()
        try:
            return Measures.from_bytes(self._child.carry_out(contest, order).measures[alone.name])
        finally:
            # Its models take gigabytes, which an idle playground gives back.
            self._idle = threading.Timer(_IDLE_SECONDS, self._thread.submit, [self._child.stop])
            self._idle.daemon = True
            self._idle.start()

    def _stay(self) -> None:
        if self._idle:
            self._idle.cancel()


def why_unscored(task: Task, *, is_typed: bool) -> Message | None:
    return next(filter(None, (_obstacle(metric, is_typed) for metric in task.ranking)), None)


def for_one_reply(task: Task, *, is_typed: bool) -> Task:
    """Without the metrics that are only shown, and have no figure for a single reply."""
    return replace(task, metrics=tuple(m for m in task.metrics if not _obstacle(m, is_typed)))


def _obstacle(metric: Metric, is_typed: bool) -> Message | None:
    """Why the metric has no figure for a single reply."""
    if marks_among([metric]):
        return say("playground.needs-marks")
    if not metric.by_item:
        return say("playground.scored-whole")
    # A scorer trusts its records, so it never gets one that a visitor wrote.
    return say("playground.typed-unscored") if metric.runs_code and is_typed else None
