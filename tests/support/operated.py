"""A site as the commands open it, a short season to fill it, and a survey of all that it holds."""

import hashlib
import io
import json
import zipfile
from contextlib import contextmanager

from fastapi.testclient import TestClient
from starlette.applications import Starlette

from leaderboard.api.app import routes
from leaderboard.jobs.runner import JobRunner
from leaderboard.server.runtime import open_site
from leaderboard.service.access import viewer_of
from tests.support.site import ORGANISER_TOKEN, Clock, Stage, quiz, quiz_upload

QUIZ = "/api/v1/contests/quiz"
ORGANISERS = {"Authorization": f"Bearer {ORGANISER_TOKEN}"}


class Operated(Stage):
    def __init__(self, site, children):
        self.site, self.clock, self.tokens = site, site.clock, {}
        self.runner = JobRunner(site.store, self.clock)
        self.runner.children = children
        self.organiser = viewer_of(site, ORGANISER_TOKEN)
        self.http = TestClient(Starlette(routes=routes(site)))

    def organise(self, action, **body):
        self.http.post(f"{QUIZ}/{action}", json=body, headers=ORGANISERS).raise_for_status()

    def upload(self, team, content, **headers):
        self.clock.advance(seconds=1)
        files, headers = {"file": ("team_result", content)}, self.bearer(team) | headers
        return self.http.post(f"{QUIZ}/submissions", files=files, headers=headers)


@contextmanager
def operated(data_dir, children, bucket=None):
    with open_site(data_dir, bucket, clock=Clock(), organiser_token=ORGANISER_TOKEN) as site:
        yield Operated(site, children)


def play_season(stage):
    """To published awards, by way of a key fix."""
    stage.open(quiz(awards={"counts": [1, 1]}))
    for name, right in (("青鸾", (9, 4)), ("Owls", (7, 8)), ("Wrens", (3, 3))):
        stage.team("quiz", name, province="云南", email="captain@example.org", members=["甲", "乙"])
        for upload in (quiz_upload(1), quiz_upload(*right)):
            stage.upload(name, upload).raise_for_status()
    stage.score()
    stage.organise("key/fixes", fixes=[{"id": 19, "answer": "B"}], reason="答案有误")
    stage.organise("proposal/apply", reason="checked")
    stage.score()
    stage.organise("announcements", text={"en": "Item 19 was fixed.", "zh": "第 19 题已更正。"})
    stage.organise("publish")
    stage.organise("reviews", team="Owls", verdict="passed", reason="reproduced")


def survey(http, tokens):
    """What the organiser and each team can read of `quiz`, in fields that releases must keep."""

    def get(path, headers=ORGANISERS):
        return http.get(f"{QUIZ}/{path}", headers=headers).raise_for_status()

    def rows(path, *fields):
        return [[row[field] for field in fields] for row in get(path).json()["rows"]]

    def uploads(token):
        headers = {"Authorization": f"Bearer {token}"}
        return [
            [sent[field] for field in ("id", "state", "received_at", "score", "charged")]
            + [hashlib.sha256(get(f"submissions/{sent['id']}/file", headers).content).hexdigest()]
            for sent in get("submissions", headers).json()["submissions"]
        ]

    sent = {team: uploads(token) for team, token in tokens.items()}
    first, second = (sent[team][0][0] for team in ("青鸾", "Owls"))
    # Worked out from the stored per-item numbers.
    gap = get(f"compare?a={first}&b={second}&board=B").json()["total"]["difference"]
    with zipfile.ZipFile(io.BytesIO(get("key").content)) as folder:
        key = next(folder.read(n) for n in folder.namelist() if n.endswith("questions.json"))
    return {
        "teams": rows("teams", "name", "status", "province", "email", "members", "verdict"),
        "uploads": sent,
        "A": rows("boards/A", "rank", "team", "score"),
        "B": rows("boards/B", "rank", "team", "score"),
        "gap": round(gap, 6),
        "answers": "".join(record["answer"] for record in json.loads(key)),
        "awards": rows("awards", "team", "award", "provisional"),
        "announcements": rows("announcements", "at", "text"),
        "audit": rows("audit", "at", "actor", "action", "reason"),
    }
