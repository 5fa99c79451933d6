import pytest

from leaderboard.service.staff import give_token
from tests.support.commands import jinbang  # noqa: F401
from tests.support.parts import Parts

ITEMS = {
    "agreement": {"title": {"en": "Signed agreement", "zh": "签署的协议"}},
    "report": {"due": "2027-03-05"},
    "code": {"takes": "file_or_link"},
    "coming": {"takes": "confirmation"},
}


class Handing(Parts):
    """`quiz` with a reviewer, Rev, and the teams Owls and Wrens, driven over HTTP."""

    def open(self, hand_ins=ITEMS, **settings):
        super().__init__(self.stage, hand_ins=hand_ins, **settings)
        site, owner = self.stage.site, self.stage.organiser
        self.stage.tokens["Rev"] = give_token(site, owner, "quiz", "Rev", "reviewer").token
        for team in ("Owls", "Wrens"):
            self.stage.team("quiz", team)
        return self

    def send(self, team, item, content=None, name="a.pdf", status=None, contest="quiz", **fields):
        files = None if content is None else {"file": (name, content)}
        path = f"/hand-ins/{item}"
        reply = self.call("POST", contest, path, team, status, files=files, data=fields)
        return reply.get("own") or reply

    def accept(self, team, item, version=1, refused=None, **more):
        path = f"/hand-ins/{item}/accept"
        return self.post("quiz", path, "Rev", refused, versions={team: version}, **more)

    def give_back(self, team, item, version=1, reason="Unsigned", refused=None, **more):
        body = {"team": team, "version": version, "reason": reason, **more}
        return self.post("quiz", f"/hand-ins/{item}/return", "Rev", refused, **body)

    def own(self, team, item, contest="quiz"):
        items = self.get(contest, "/hand-ins", team)["items"]
        return next(one["own"] for one in items if one["name"] == item)

    def listed(self, item, query="", contest="quiz"):
        rows = self.get(contest, f"/hand-ins/{item}/teams?{query}", "Rev")["rows"]
        return {row["team"]: row["state"] for row in rows}


@pytest.fixture
def desk(stage):
    return Handing(stage)


@pytest.fixture
def desk_on():
    """For a stage that the test makes itself."""
    return Handing
