"""Which labels a submission takes for which."""

from dataclasses import dataclass

import numpy as np

from evaluators.contest.contest import Task
from evaluators.items import Profile
from evaluators.metrics.metric import Mask, Numbers
from evaluators.scoring.measures import Measures


@dataclass(frozen=True)
class Confusion:
    labels: list[str]
    # `counts[gold][read]`, both by place in `labels`.
    counts: list[list[int]]
    # For each gold label, the answers that were empty or unread.
    unread: list[int]


def label_columns(task: Task, measures: Measures, profile: Profile) -> tuple[Numbers, ...]:
    """Each item's gold label and the one that was read. Empty unless a metric keeps them."""
    columns = (metric.label_columns(measures.rows(metric, profile)) for metric in task.groups)
    return next(filter(None, columns), ())


def confusion(task: Task, measures: Measures, profile: Profile, shown: Mask) -> Confusion:
    """For a label task, over the items in the mask. Labels that only other items offer stay out."""
    offered = {choice for place in np.flatnonzero(shown) for choice in task.items[place].choices}
    columns = [place for place, label in enumerate(task.labels) if label in offered]
    gold, read = (block[shown] for block in label_columns(task, measures, profile))
    counts = (gold[:, columns].T @ read[:, columns]).astype(int)
    unread = gold[:, columns].sum(axis=0).astype(int) - counts.sum(axis=1)
    return Confusion([task.labels[c] for c in columns], counts.tolist(), unread.tolist())


def cell_mask(
    task: Task, measures: Measures | None, profile: Profile, gold: str, read: str | None
) -> Mask:
    """The items behind one cell of the matrix. None stands for empty or unread."""
    known = gold in task.labels and (read is None or read in task.labels)
    if not (known and measures and (columns := label_columns(task, measures, profile))):
        return np.zeros(len(task.items), dtype=bool)
    golds, reads = columns
    as_read = reads.sum(axis=1) == 0 if read is None else reads[:, task.labels.index(read)] > 0
    return np.asarray((golds[:, task.labels.index(gold)] > 0) & as_read)
