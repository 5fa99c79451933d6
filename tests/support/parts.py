"""A contest with phases and tracks, driven over HTTP."""

import json

from tests.support.site import quiz, quiz_upload

TRACKS = {
    "closed": {"title": {"en": "Closed track", "zh": "封闭赛道"}, "daily_limit": 2},
    "open": {"title": "Open track", "awards": {"counts": [2]}},
}
LATER = "quiz.b"
# The stage's clock starts on 1 March.
WINDOW = {"opens": "2027-03-10", "deadline": "2027-03-12"}


def later_key(word="复赛", answer="C"):
    """Twenty questions with the first phase's ids, and other words and answers."""
    options = {"A": "子", "B": "丑", "C": "寅", "D": "卯"}
    records = [
        {"id": n, "question": f"{word}第 {n} 题", **options, "type": "单选", "answer": answer}
        for n in range(20)
    ]
    return json.dumps(records, ensure_ascii=False).encode()


def later_upload(right):
    rows = ({"ID": n, "answer": "C" if n < right else "D"} for n in range(20))
    return "\n".join(map(json.dumps, rows)).encode()


class Parts:
    def __init__(self, stage, **settings):
        self.stage = stage
        if settings:
            stage.open(quiz(**{"awards": {"counts": [1]}, "daily_limit": 5} | settings))

    def call(self, method, contest, path, by=None, status=None, **sent):
        """`by` is a team's name, None for the organiser and False for a visitor."""
        headers = {} if by is False else self.stage.bearer(by)
        url = f"/api/v1/contests/{contest}{path}"
        reply = self.stage.http.request(method, url, headers=headers, **sent)
        assert reply.status_code == status if status else reply.is_success, reply.text
        return reply.json() if "json" in reply.headers["content-type"] else reply.content

    def get(self, contest, path="", by=None, status=None):
        return self.call("GET", contest, path, by, status)

    def post(self, contest, path, by=None, refused=None, query=None, **body):
        return self.call("POST", contest, path, by, refused, params=query, json=body)

    def add_phase(self, name="b", key=None, status=None, query=None, **settings):
        data = {"id": name, "settings": json.dumps(WINDOW | {"boards": 1} | settings)}
        files = {"file": ("questions.json", key or later_key())}
        return self.call(
            "POST", "quiz", "/phases", None, status, params=query, data=data, files=files
        )

    def upload(self, contest, team, right, status=None, **fields):
        self.stage.clock.advance(seconds=1)
        content = later_upload(right) if contest.startswith(LATER) else quiz_upload(right, right)
        files = {"file": ("result", content)}
        return self.call("POST", contest, "/submissions", team, status, files=files, data=fields)

    def board(self, contest, name="A"):
        self.stage.score()
        return [(r["team"], r["score"]) for r in self.get(contest, f"/boards/{name}")["rows"]]

    def winners(self, contest):
        return [row["team"] for row in self.get(contest, "/awards")["rows"] if row["award"]]
