"""One slice of an upload's model metrics: board A's samples step by step, and then the rest."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evaluators.contest.contest import Contest
from evaluators.items import Answer
from evaluators.scoring.measures import Measures
from evaluators.scoring.measuring import measures_of
from evaluators.scoring.model_work import ModelWork, OnProgress
from evaluators.statistics.estimates import Estimate, estimate
from evaluators.statistics.samples import Sample, samples


@dataclass(frozen=True)
class Budget:
    seconds: float
    # In place of that, while the first step is not done.
    seconds_at_first: float
    # How many steps have their estimate from earlier slices.
    steps_estimated: int = 0


@dataclass(frozen=True)
class Outcome:
    # The per-item numbers of each task that is finished.
    measures: Mapping[str, bytes]
    # Of the tasks that are not: the first step's, and the latest's, where they are new.
    estimates: Sequence[Estimate] = ()


def score_slice(
    contest: Contest,
    answers: Mapping[str, Mapping[str, Answer]],
    budget: Budget,
    on_progress: OnProgress | None = None,
) -> Outcome:
    """`answers` has an entry for each task to score. They all finish in the same slice."""
    started, tasks = time.monotonic(), [contest.tasks[name] for name in answers]
    work = ModelWork([(task, answers[task.name]) for task in tasks], None, on_progress)
    board = contest.live_board

    def measures() -> dict[str, Measures]:
        return {t.name: measures_of(contest.spec, t, answers[t.name], work) for t in tasks}

    reached: list[Sample] = []
    for sample in samples(contest, board, answers):
        seconds = budget.seconds if reached else budget.seconds_at_first
        if not work.score(sample.places, started + seconds):
            break
        reached.append(sample)
    else:
        if work.score({t.name: range(len(t.measured)) for t in tasks}, started + budget.seconds):
            return Outcome({name: found.to_bytes() for name, found in measures().items()})
    kept = reached[:1] + reached[1:][-1:]
    if not (new := [sample for sample in kept if sample.step >= budget.steps_estimated]):
        return Outcome({})
    so_far = measures()
    return Outcome({}, [estimate(contest, board, sample, so_far) for sample in new])
