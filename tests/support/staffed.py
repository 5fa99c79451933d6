"""A contest of two phases and two tracks with its own staff, beside someone else's contest."""

from dataclasses import replace

from evaluators.contest.phases import phase_spec
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import create_contest
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

TRACKS = {"open": {"title": {"en": "Open", "zh": "开放"}}, "small": {"title": "Small [7B]: a/b"}}
# Right on board B of the second phase, of ten, on the tracks open and small.
TEAMS = {"Owls": (9, 5), "Wrens": (7, 8), "Larks": (2, 3)}


class Staffed:
    """The first phase, `quiz`, gives no prizes. `quiz.b` gives a first and a second a track."""

    def __init__(self, stage):
        self.stage, self.tokens = stage, stage.tokens
        self.tokens["owner"] = ORGANISER_TOKEN
        settings = {"awards": {"counts": [1, 1]}, "daily_limit": None, "tracks": TRACKS}
        first = quiz(gives_awards=False, title={"en": "Quiz", "zh": "问答"}, **settings)
        stage.open(first)
        stage.open(quiz("other"))
        spec = phase_spec(first.spec, {"opens": "2027-02-01", "phase_title": "Finals"})
        create_contest(
            stage.site, ORGANISER, replace(first, id="quiz.b", spec=spec), phase_of="quiz"
        )
        for name, rights in TEAMS.items():
            people = {"captain": f"Captain of {name}", "members": [f"Mate of {name}"]}
            contact = {"email": f"{name}@example.org", "phone": "13800138000"}
            team = stage.team("quiz", name, institution="Birds' College", **people, **contact)
            for track, right in zip(TRACKS, rights, strict=True):
                stage.submit("quiz.b", team, quiz_upload(5, right), track=track)
        stage.score()
        for contest, name, role in (
            ("quiz", "Chair", "organiser"),
            ("quiz", "Judge", "reviewer"),
            ("other", "Neighbour", "organiser"),
        ):
            self.tokens[name] = self.do(f"{contest}/staff", name=name, role=role)["token"]

    def get(self, path, who="owner", **query):
        headers = self.stage.bearer(who) if who else {}
        return self.stage.http.get(f"/api/v1/contests/{path}", params=query, headers=headers)

    def post(self, path, who="owner", **body):
        headers = self.stage.bearer(who) if who else {}
        return self.stage.http.post(f"/api/v1/contests/{path}", json=body, headers=headers)

    def do(self, path, who="owner", **body):
        reply = self.post(path, who, **body)
        assert reply.is_success, reply.text
        return reply.json()

    def confirm_awards(self):
        self.do("quiz.b/publish")
        for team in ("Owls", "Wrens"):
            self.do("quiz.b/reviews", "Judge", team=team, verdict="passed")
        return self
