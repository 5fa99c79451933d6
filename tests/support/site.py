"""A site in this process, on a real database, with a clock that the test moves."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from fastapi.testclient import TestClient
from starlette.applications import Starlette

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from leaderboard.api.app import routes
from leaderboard.jobs.due import due_slices
from leaderboard.jobs.runner import JobRunner
from leaderboard.service.access import ORGANISER, viewer_of
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.site import Site
from leaderboard.service.submissions import submitting
from leaderboard.service.teams import teams
from leaderboard.store.store import Store

ORGANISER_TOKEN = "organiser-token-for-tests"
# 10:00 in Shanghai.
START = datetime(2027, 3, 1, 2, 0, tzinfo=UTC)


class Clock:
    def __init__(self, now=START):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)


class Stage:
    """Scoring runs the worker's real job slices, but only when `score()` is called."""

    def __init__(self, data_dir, children, database_url=None):
        self.clock = Clock()
        self.site = Site(Store.open(data_dir, database_url), self.clock, ORGANISER_TOKEN)
        self.runner = JobRunner(self.site.store, self.clock)
        self.runner.children = children
        self.organiser = viewer_of(self.site, ORGANISER_TOKEN)
        self.http = TestClient(Starlette(routes=routes(self.site)))
        self.tokens = {}

    def rebuild(self, **parts):
        """The same site with other collaborators, for `http` too."""
        self.site = replace(self.site, **parts)
        self.http = TestClient(Starlette(routes=routes(self.site)))

    def open(self, contest):
        import_folder(self.site, ORGANISER, contest)
        return contest.id

    def team(self, contest_id, name, kind="entrant", **fields):
        """Register a team and return its viewer; its token is in `tokens`."""
        form = teams.TeamForm(name=name, **fields)
        by = ORGANISER if kind != "entrant" else viewer_of(self.site, None)
        self.tokens[name] = teams.register(self.site, by, contest_id, form, kind).token
        return viewer_of(self.site, self.tokens[name])

    def submit(self, contest_id, viewer, content, name="team_result", **fields):
        self.clock.advance(microseconds=1)
        sent = submitting.Sent(name, content, **fields)
        return submitting.submit(self.site, viewer, contest_id, sent)

    def due(self):
        slices = due_slices(self.site.store, self.clock())
        return sorted(slices, key=lambda waiting: waiting.slice.priority)

    def score(self, lanes=("quick", "bulky", "model")):
        while waiting := [due for due in self.due() if due.lane in lanes]:
            for due in waiting:
                self.runner.run(due.slice)

    def bearer(self, name=None):
        """Headers for a team by name, or for the organiser."""
        return {"Authorization": f"Bearer {self.tokens[name] if name else ORGANISER_TOKEN}"}


def quiz(contest_id="quiz", questions=20, b_answer="A", **settings):
    """A Power QA contest of single-choice questions: even ids on A, odd ids on B, all `A`."""
    records = [
        {
            "id": n,
            "question": f"第 {n} 题",
            "A": "甲",
            "B": "乙",
            "C": "丙",
            "D": "丁",
            "type": "单选",
        }
        | ({"answer": b_answer, "split": "B"} if n % 2 else {"answer": "A", "split": "A"})
        for n in range(questions)
    ]
    spec = spec_from({"preset": "power-qa", **settings})
    return contest_from(contest_id, spec, {"questions.json": json.dumps(records).encode()})


def quiz_upload(right_on_a, right_on_b=0, questions=20):
    """Answers to `quiz` with so many right on each board."""
    right = {*range(0, 2 * right_on_a, 2), *range(1, 2 * right_on_b, 2)}
    rows = ({"ID": n, "answer": "A" if n in right else "B"} for n in range(questions))
    return "\n".join(map(json.dumps, rows)).encode()
