"""Two sites that differ in an unopened phase and in a file behind an agreement look the same."""

import io

import pytest
from gradio.context import Context

from leaderboard.service.access import ORGANISER
from leaderboard.service.files.offering import Terms, add_file
from leaderboard.service.staff import give_token
from leaderboard.service.traffic.sent_file import SentFile
from tests.support.pages import Pages
from tests.support.parts import LATER, TRACKS, Parts, later_key, later_upload
from tests.support.site import ORGANISER_TOKEN, Stage, quiz
from tests.support.surface import Surface, seeded_secrets

WORDS = ("复赛密题", "另一套密题")
# They would give the walker another standing than the one under test.
_LEFT_OUT = ("agreement", "/team/token", "renew_token")


class Twin:
    def __init__(self, folder, children, second):
        self.stage = stage = Stage(folder / "data", children)
        Context.id = 0
        word, pages = WORDS[second], Pages(stage)
        with seeded_secrets("set-up"):
            # With public answers, an open phase would show its key too.
            parts = Parts(stage, tracks=TRACKS, answers="public")
            parts.add_phase(key=later_key(word, "CD"[second]))
            self._offer("quiz", f"{word}.txt", word * (1 + second), Terms(True, LATER))
            stage.team("quiz", "Mine")
            stage.open(quiz("terms", registration={"agreement": "For this contest only."}))
            self._offer("terms", "train.txt", f"training data {second}", Terms(False))
            stage.team("terms", "Unsigned")
            for contest in ("quiz", "terms"):
                stage.tokens[contest] = give_token(
                    stage.site, ORGANISER, contest, "Ada", "reviewer"
                ).token
        values = {"file": [1, 2], "id": [1, 2], "item": ["0"], "task": ["single"], "search": WORDS}
        self.surfaces = {
            address: Surface(stage, address, later_upload(20), pages, **values)
            for address in ("quiz", f"{LATER}@open", "terms")
        }
        stage.http.__enter__()

    def _offer(self, contest, name, text, terms):
        add_file(
            self.stage.site, ORGANISER, contest, SentFile(name, io.BytesIO(text.encode())), terms
        )

    def walk(self, address, who, thorough=False):
        token = ORGANISER_TOKEN if who == "owner" else self.stage.tokens.get(who)
        return {
            endpoint.name: endpoint.explore(token) if thorough else [endpoint.call(token)]
            for endpoint in self.surfaces[address].endpoints
            if not endpoint.name.endswith(_LEFT_OUT)
        }

    def look(self, address, who, name, **arguments):
        token = ORGANISER_TOKEN if who == "owner" else self.stage.tokens.get(who)
        name = name.replace(" ", " /contests/{contest}/")
        endpoint = next(e for e in self.surfaces[address].endpoints if e.name == name)
        return endpoint.call(token, endpoint.usual() | arguments)


@pytest.fixture(scope="module")
def twins(tmp_path_factory, scoring_children):
    made = [Twin(tmp_path_factory.mktemp("sealed"), scoring_children, second) for second in (0, 1)]
    yield made
    for twin in made:
        twin.stage.http.__exit__(None, None, None)
        twin.stage.site.store.close()


@pytest.mark.parametrize(
    ("address", "who", "thorough"),
    [
        (f"{LATER}@open", "Mine", True),
        (f"{LATER}@open", None, False),
        (f"{LATER}@open", "quiz", False),
        ("quiz", "Mine", False),
        ("terms", "Unsigned", True),
        ("terms", None, False),
        ("terms", "terms", False),
        ("terms", "Mine", False),
    ],
)
def test_nothing_depends_on_what_is_not_open_yet(twins, address, who, thorough):
    """`who` is a team, the contest whose reviewer asks, or None for a visitor."""
    first, second = (twin.walk(address, who, thorough) for twin in twins)
    assert [name for name in first if first[name] != second[name]] == []
    for tab in ("about", "rules", "files", "submit", "playground", "boards"):
        assert first[f"{tab}.show"][0].status == 200, tab


def test_the_organiser_the_opening_and_the_agreement_tell_the_sites_apart(twins):
    def differs(address, who, name, **arguments):
        first, second = (twin.look(address, who, name, **arguments) for twin in twins)
        return first.status == 200 and first != second

    def phase_differs(who):
        names = ("GET questions", "GET files", "items.show", "playground.show", "files.download")
        return [differs(f"{LATER}@open", who, name) for name in names]

    assert all(phase_differs("owner")) and not any(phase_differs("Mine"))
    for twin in twins:
        twin.stage.clock.advance(days=9)
    assert all(phase_differs("Mine"))

    assert not differs("terms", "Unsigned", "GET files/{file}", file=2)
    for twin in twins:
        twin.look("terms", "Unsigned", "POST team/agreement")
    assert differs("terms", "Unsigned", "GET files/{file}", file=2)
