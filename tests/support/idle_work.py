"""Work for `Background` and `ContestProcess` that a child can import."""

import os
import time


def count_to(contest, kept, *, steps, die_at=None):
    for step in range(steps):
        if step == die_at:
            os._exit(3)
        yield step, os.getpid()


def hang(contest, kept):
    time.sleep(600)
    yield None


def times_seen(contest, order, report):
    """Counted on the child's copy, so it starts again if the contest is sent again."""
    vars(contest)["seen"] = vars(contest).get("seen", 0) + 1
    return contest.id, vars(contest)["seen"]
