"""A published round with provinces, and its final, driven over HTTP by the organiser."""

from tests.support.site import quiz, quiz_upload

ROUND, FINAL = "round", "final"
AWARDS = {"shares": [0.1, 0.2, 0.3], "min_pool": 5, "advance": 2}
# Right on A and on B, of ten each. Hunan has just enough teams to stand alone.
TEAMS = {
    **{f"Hunan {n}": ("湖南", 4 + n % 3, 10 - n) for n in range(5)},
    **{f"Hubei {n}": ("湖北", 9 - n, 9 - 2 * n) for n in range(4)},
    **{f"Anhui {n}": ("安徽", 3 + n, 8 - 2 * n) for n in range(3)},
}


class Season:
    def __init__(self, stage):
        self.stage, self.uploads = stage, {}
        stage.open(quiz(ROUND, awards=AWARDS, daily_limit=None, deadline="2027-03-20"))
        for name, (province, on_a, on_b) in TEAMS.items():
            team = stage.team(ROUND, name, province=province)
            self.uploads[name] = stage.submit(ROUND, team, quiz_upload(on_a, on_b)).id
        stage.score()

    def publish(self):
        self.post("/publish")
        self.stage.clock.advance(days=1)
        return self

    def hold_final(self):
        """All who advance pass, and upload. Returns their names."""
        finalists = [team for team, (_, advances) in self.awards().items() if advances]
        for team in finalists:
            self.post("/reviews", team=team, verdict="passed")
        self.stage.open(quiz(FINAL, follows=ROUND, awards={"counts": [1, 1]}, daily_limit=None))
        for number, team in enumerate(finalists):
            self.enter(team, quiz_upload(5, 9 - number), FINAL)
        self.stage.score()
        return finalists

    def request(self, path, contest=ROUND, query=None, **sent):
        url, headers = f"/api/v1/contests/{contest}{path}", self.stage.bearer()
        return self.stage.http.post(url, params=query, headers=headers, **sent)

    def post(self, path, contest=ROUND, query=None, **body):
        reply = self.request(path, contest, query, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def dry_run(self, path, contest=ROUND, **body):
        return self.post(path, contest, {"dry_run": True}, **body)["consequences"]

    def enter(self, team, content, contest=ROUND, query=None, **fields):
        sent = {"files": {"file": ("mailed", content)}, "data": {"team": team, **fields}}
        return self.request("/teams/submissions", contest, query, **sent)

    def get(self, path, contest=ROUND):
        url = f"/api/v1/contests/{contest}{path}"
        return self.stage.http.get(url, headers=self.stage.bearer()).json()

    def awards(self, contest=ROUND):
        """Of the teams that have one: its level, and whether it leads to the final."""
        rows = self.get("/awards", contest)["rows"]
        return {row["team"]: (row["award"], row["advances"]) for row in rows if row["award"]}

    def admitted(self):
        return {
            row["name"] for row in self.get("/teams", FINAL)["rows"] if row["status"] == "active"
        }
