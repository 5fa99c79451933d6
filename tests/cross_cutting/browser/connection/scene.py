"""A contest, a page that shows it, and the line between them."""

import secrets
from contextlib import closing, contextmanager
from dataclasses import dataclass

import yaml
from playwright.sync_api import expect

from leaderboard.service.site import Site
from leaderboard.store.store import Store
from tests.support.bad_line import BadLine
from tests.support.browser import Reader, as_file
from tests.support.idioms import FOLDER, idiom_upload
from tests.support.site import ORGANISER_TOKEN

KEYS = sorted(FOLDER.glob("data/*"))
ANSWERS = as_file("answers.jsonl", idiom_upload())
# Over the size from which the page sends a file ahead of Check and Submit.
LARGE = as_file("large.jsonl", idiom_upload(["tone"]).replace(b"\n", b" " * 15_000 + b"\n"))

IN_DOUBT = "The page is asking again, and it will not be done twice"
UNREACHABLE = "The server cannot be reached. Trying again"
UNKNOWN = "Press the button again when the connection is back"


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


class Cup:
    """A contest, as its organiser sees it through the API."""

    def __init__(self, server, contest):
        self.server, self.id = server, contest

    @classmethod
    def new(cls, server, **changes):
        """An idiom quiz."""
        cup = cls(server, f"cup-{secrets.token_hex(4)}")
        settings = yaml.safe_load((FOLDER / "contest.yaml").read_bytes()) | {
            "title": cup.id,
            "registration": {"agreement": "No answering by hand."},
            "awards": {"counts": [1, 2], "advance": 1},
            "limits": {"upload_mb": 1},
        }
        form = {"id": cup.id, "settings": yaml.safe_dump(settings | changes)}
        files = [("file", (key.name, key.read_bytes())) for key in KEYS]
        cup._ask("POST", "/contests", data=form, files=files)
        return cup

    def get(self, path, **params):
        return self._ask("GET", f"/contests/{self.id}/{path}", params=params)

    def post(self, path, **body):
        return self._ask("POST", f"/contests/{self.id}/{path}", json=body)

    def team(self, name, **fields):
        """Registers it, and returns its token."""
        headers = self.server.register(self.id, name, accepts_agreement=True, **fields)
        return headers["Authorization"].removeprefix("Bearer ")

    def enter(self, token, content):
        headers = bearing(token)
        self.server.scored(self.id, headers, self.server.submit(self.id, headers, content))

    def holder(self, token):
        """The name of the token's team, if it has one."""
        reply = self.server.http.get(f"/contests/{self.id}/team", headers=bearing(token))
        return reply.json().get("name")

    def is_staff(self, token):
        path = f"/contests/{self.id}/settings"
        return self.server.http.get(path, headers=bearing(token)).is_success

    def submissions(self, team):
        return [one["id"] for one in self.get("teams/history", team=team)["history"]["submissions"]]

    def deeds(self):
        return [row["action"] for row in self.get("audit")["rows"] if row["actor"] != "jinbang"]

    def contests(self):
        return [contest["id"] for contest in self._ask("GET", "/contests")["contests"]]

    @contextmanager
    def rows(self):
        """A transaction beside the server's, for states that no request brings about."""
        with (
            closing(Store.open(self.server.data_dir)) as store,
            Site(store).write_transaction(self.id) as at,
        ):
            yield at

    def _ask(self, method, path, **sent):
        reply = self.server.http.request(method, path, headers=bearing(ORGANISER_TOKEN), **sent)
        assert reply.is_success, reply.text
        return reply.json()


@dataclass
class Scene:
    reader: Reader
    line: BadLine
    cup: Cup

    def __post_init__(self):
        self.page = self.reader.page
        self.dialog = self.page.locator(".jb-dialog[open]")
        self.outcome = self.page.locator("#submit-outcome")
        self.notes = self.page.locator(".jb-said, .jb-toast").locator("visible=true")

    def go(self, tab, **params):
        return self.reader.go(self.cup.id, tab, **params)

    def sign_in(self, token):
        scope = "*" if token == ORGANISER_TOKEN else self.cup.id
        self.page.evaluate("sent => jinbang.effects.signIn(sent)", {"scope": scope, "token": token})

    def as_team(self, name="Owls"):
        """Returns the Submit tab."""
        self.sign_in(self.cup.team(name))
        return self.go("submit")

    def as_organiser(self, section):
        self.sign_in(ORGANISER_TOKEN)
        return self.go("organiser", section=section)

    def choose(self, file):
        self.page.locator("#submit-file").set_input_files(file)

    def says(self, words):
        """Where the reader can see it, and so not behind a dialog."""
        within = self.dialog if self.dialog.count() else self.page
        said = within.get_by_text(words).locator("visible=true").first
        expect(said).to_be_visible()
        return said

    def at_rest(self):
        expect(self.page.locator("body")).to_have_attribute("data-calls", "")
        return self.reader.settled()
