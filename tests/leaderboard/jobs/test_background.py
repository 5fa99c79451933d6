import os
import threading
from functools import partial

import psutil
import pytest

from benchmarks.live_site import children_named
from leaderboard.jobs import background
from leaderboard.jobs.background import Background, BackgroundJob
from leaderboard.service.access import ORGANISER, VISITOR
from leaderboard.service.boards.boards import board_page
from leaderboard.service.explorer.insights import InsightQuery, insights
from tests.support.idle_work import count_to, hang
from tests.support.server import eventually
from tests.support.site import quiz, quiz_upload

FOR_EVER = partial(count_to, steps=10**9)


class Listening(BackgroundJob):
    def __init__(self, work, teams=1):
        super().__init__(1, teams)
        self.work, self.heard, self.failed, self.wanted = work, [], False, True

    def begin(self):
        return self.work

    def hear(self, said):
        self.heard.append(said)

    def is_wanted(self):
        return self.wanted

    def fail(self):
        self.failed = True


@pytest.fixture
def jobs(stage):
    stage.open(quiz())
    return Background(stage.site.store, "jobs")


def finished(jobs, job):
    jobs.ask("short", job)
    eventually(lambda: job.is_over)
    return job


def test_a_small_job_goes_ahead_of_a_large_one_that_has_begun(jobs):
    large = Listening(FOR_EVER, teams=10_000)
    jobs.ask("large", large)
    eventually(lambda: large.heard)
    assert len(finished(jobs, Listening(partial(count_to, steps=3))).heard) == 3
    assert not large.is_over
    large.wanted = False
    eventually(lambda: large.is_over)
    assert not large.failed


def test_a_job_that_takes_too_long_fails(jobs, monkeypatch):
    monkeypatch.setattr(background, "_LONGEST_JOB_SECONDS", 0.05)
    assert finished(jobs, Listening(FOR_EVER)).failed


def test_a_job_that_kills_its_child_fails_and_the_others_begin_again(jobs):
    large = Listening(FOR_EVER, teams=10_000)
    with jobs.in_child():
        jobs.ask("large", large)
        first = eventually(lambda: large.heard)[0][1]
        assert first != os.getpid()
        assert psutil.Process(first).nice() == min(psutil.Process().nice() + 10, 19)
        deadly = finished(jobs, Listening(partial(count_to, steps=3, die_at=1)))
        assert deadly.failed and len({pid for _, pid in deadly.heard}) == 2
        last = eventually(lambda: large.heard[-1][1] != first and large.heard[-1][1])
        assert (0, last) in large.heard and not large.failed
    assert not psutil.pid_exists(last)
    eventually(lambda: "jobs" not in [thread.name for thread in threading.enumerate()])


def test_a_hung_child_fails_its_job(jobs, monkeypatch):
    monkeypatch.setattr(background, "_SILENCE_SECONDS", 0.2)
    with jobs.in_child():
        assert finished(jobs, Listening(hang)).failed


def test_children_start_when_needed_and_are_sent_only_what_is_new(stage, monkeypatch):
    site, read = stage.site, []
    stage.open(quiz())
    stored_measures = site.store.stored_measures
    monkeypatch.setattr(
        site.store, "stored_measures", lambda digests: read.append(1) or stored_measures(digests)
    )

    def enter(*scores):
        for right in scores:
            stage.submit("quiz", stage.team("quiz", f"Team {right}"), quiz_upload(right))
        stage.score()

    def ready():
        page = board_page(site, VISITOR, "quiz", "A")
        found = insights(site, ORGANISER, "quiz", InsightQuery())
        return page.intervals_ready and found.state == "ready" and (page.rows, found.findings)

    enter(0, 4, 9)
    others = set(children_named("statistics"))
    with site.intervals.in_child(), site.analyses.in_child():
        assert set(children_named("statistics")) == others
        eventually(ready)
        assert len(set(children_named("statistics")) - others) == 2
        enter(10)
        in_children = eventually(ready)
        assert len(read) == 2 * 4
    assert set(children_named("statistics")) == others
    site.__post_init__()
    assert eventually(ready) == in_children
