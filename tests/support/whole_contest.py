"""A contest with all that is around the board, run from the terminal, and a survey of it."""

import json
import re
from functools import partial

from evaluators.contest.folder import load_contest
from examples.cast import CONTESTS, IN_PHASES
from leaderboard.store.blobs import digest_of
from tests.support.parts import Parts
from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN

FOLDER = CONTESTS / IN_PHASES


def run_from_the_terminal(stage, jinbang, here):
    key = load_contest(FOLDER / "phases/b")
    rows = ({"id": item.id, "answer": item.answer_text} for _, item in key.items())
    (here / "owls.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (here / "report.txt").write_text("how we did it")
    with listening(stage.http.app) as address:
        owner = partial(
            jinbang, "admin", JINBANG_SERVER=address, JINBANG_ADMIN_TOKEN=ORGANISER_TOKEN
        )
        assert "Added the phase words.b" in owner("create", "words", FOLDER)
        assert "words.b Board B open" in owner("phases", "words")
        assert "words.b@open Open track 3" in owner("tracks", "words.b")
        stage.tokens["Ada"] = re.search(
            r"jb_\S+", owner("give-token", "words", "Ada", "organiser")
        )[0]
        chair = partial(owner, JINBANG_ADMIN_TOKEN=stage.tokens["Ada"])
        stage.team("words", "Owls", members=["甲", "乙"])
        team = partial(jinbang, JINBANG_SERVER=address, JINBANG_TOKEN=stage.tokens["Owls"])

        said = team("download", "words.b@open")
        assert "--track TRACK" in said and "closed, open" in said
        assert load_contest(here / "words.b").tasks["choice"].items[0].id == "b01"
        assert "Choose one" in team("submit", "words.b", "owls.jsonl", "--wait", 0, status=1)
        team("submit", "words.b", "owls.jsonl", "--track", "open", "--wait", 0)
        team("hand-in", "words", "report", "report.txt")
        stage.score()
        chair("publish", "words.b")
        chair("review", "words.b", "Owls", "passed")
        chair("accept-hand-in", "words", "report", "Owls", "--version", 1)


def survey(stage):
    parts = Parts(stage)
    page, files = parts.get("words", "/page", False), parts.get("words", "/files", "Owls")["files"]
    [certificate] = parts.get("words", "/certificates", "Owls")["rows"]
    [image] = parts.get("words", "/page/source", "Ada")["images"]
    return {
        "contest": parts.get("words.b@open"),
        "page": (page, parts.get("words", f"/page/images/{image['url'].rpartition('/')[2]}")),
        "files": {one["name"]: parts.get("words", f"/files/{one['id']}", "Owls") for one in files},
        "report": parts.get("words", "/hand-ins/report/file", "Owls"),
        "boards": [parts.board(f"words.b@{track}") for track in ("closed", "open")],
        "audit": parts.get("words", "/audit", "Ada"),
        "verified": stage.http.get(f"/api/v1/certificates/{certificate['code']}").json(),
    }


def stored_facts(stage):
    """Of the survey, what no later release may change: no wording, and nothing by the clock."""
    found = survey(stage)
    (page, image), verified = found["page"], found["verified"]
    rules = ("name", "title", "daily_limit")
    facts = {
        "phases": [[phase["id"], phase["opens"]] for phase in found["contest"]["phases"]],
        "tracks": [[track[rule] for rule in rules] for track in found["contest"]["tracks"]],
        "page": [page["markdown"], image],
        "audit": [[row["at"], row["actor"], row["action"]] for row in found["audit"]["rows"]],
        "certificate": [verified["status"], verified["certificate"]["code"], verified["award"]],
    }
    facts |= {name: found[name] for name in ("files", "report", "boards")}
    return json.loads(json.dumps(facts, default=digest_of))
