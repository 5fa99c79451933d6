"""As much of a contest as a list of contests shows, which is far less than its key."""

from collections.abc import Mapping
from dataclasses import dataclass

from evaluators.contest.contest import Contest
from evaluators.scoring.fingerprint import has_empty_task, scorer_for


@dataclass(frozen=True)
class Outline:
    # Its settings, title and boards. It has no tasks.
    contest: Contest
    # By task: how many items count or, as decoys, seem to; and how many are for practice.
    counts: Mapping[str, tuple[int, int]]
    has_empty_task: bool
    # The tasks whose scores come from item scores, which only their scorer's code can tell.
    by_item: frozenset[str]
    has_intervals: bool
    direction: int

    @property
    def scorer(self) -> str:
        """The versions of the code with which this release scores it."""
        return scorer_for(self.contest.spec, self.has_empty_task)


def outline_of(contest: Contest) -> Outline:
    # With no items to tell by, the number of boards has to be stated.
    spec = contest.spec.model_copy(update={"boards": 2 if contest.has_two_boards else 1})
    counts = {
        name: (
            len(task.asked),
            sum(item.split == "practice" and not item.withdrawn for item in task.items),
        )
        for name, task in contest.tasks.items()
    }
    return Outline(
        Contest(contest.id, spec, {}),
        counts,
        has_empty_task(contest),
        by_item=frozenset(name for name, task in contest.tasks.items() if task.by_item),
        has_intervals=contest.has_intervals,
        direction=contest.direction,
    )
