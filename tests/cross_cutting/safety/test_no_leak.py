"""Two sites look the same to everyone but the organiser, though they differ in what is sealed.

That is B's answers, which items are decoys, and the fields that entrants do not get.
"""

from collections import Counter
from dataclasses import replace

import pytest
from gradio.context import Context
from sqlalchemy import update

from leaderboard.service.access import ORGANISER, VISITOR, token_hash
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.contests import closing
from leaderboard.service.contests.contests import describe_contest
from leaderboard.store.tables import TeamRow
from tests.support.mixed_contest import LABELS, TASKS, answer_of, mixed_contest, mixed_upload
from tests.support.pages import Pages
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, Stage
from tests.support.surface import Surface, seeded_secrets
from tests.support.weighted_contest import weighted_contest, weighted_upload

CONTESTS = ("hidden", "public")
RIVAL_OUTPUT = "对手的原始输出"
B_REFERENCES = [answer_of(task, n) for task in ("Word", "Essay") for n in (1, 3, 5, 7)]
ODD_ONE_OUT = {task: dict.fromkeys(range(9), "无") for task in ("Word", "Essay")}
# The two keys would choose different submissions for B, and rank the teams differently there.
UPLOADS = {
    "baseline": ("Baseline", "baseline", mixed_upload(wrong=(0, 1, 2), **ODD_ONE_OUT)),
    "simulated": ("Simulated", "simulated", mixed_upload(wrong=(3, 4, 8), **ODD_ONE_OUT)),
    "own-best": ("Mine", "entrant", mixed_upload(wrong=(0, 1, 3, 5, 7))),
    "own-last": ("Mine", "entrant", mixed_upload(wrong=(0, 2), **ODD_ONE_OUT)),
    "rival-best": ("Rival", "entrant", mixed_upload(Word=dict.fromkeys((0, 1, 8), RIVAL_OUTPUT))),
    "rival-last": ("Rival", "entrant", mixed_upload((2, 4, 6), 1, Word={8: RIVAL_OUTPUT})),
}
UPLOAD = UPLOADS["own-best"][2]
WITHHELD = ("withheld-first", "withheld-second")


def with_secrets(contest, b_key):
    """Every record gets a withheld field. On the second site, one of B's items is a decoy."""

    def changed(item):
        item = replace(item, extra={"explanation": WITHHELD[b_key]})
        is_decoy = b_key and item.id.endswith("5")
        return replace(item, decoy=True, split=None, answer=None, tags=()) if is_decoy else item

    tasks = {n: replace(t, items=tuple(map(changed, t.items))) for n, t in contest.tasks.items()}
    return replace(contest, tasks=tasks)


class Twin:
    def __init__(self, folder, children, b_key):
        self.stage = stage = Stage(folder / "data", children)
        # Gradio numbers components from one counter for the whole process.
        Context.id = 0
        pages = Pages(stage)
        self.tokens, self.surfaces = {}, {}
        for contest in CONTESTS:
            stage.open(with_secrets(mixed_contest(contest, b_key, answers=contest), b_key))
            ids = self._enter(contest)
            self.tokens[contest] = stage.tokens["Mine"]
            self.surfaces[contest] = Surface(stage, contest, UPLOAD, pages, **values(ids))
        self._open_mapped(pages, b_key)
        stage.score()
        # One event loop for all requests, which halves their cost.
        stage.http.__enter__()

    def close(self):
        self.stage.http.__exit__(None, None, None)
        self.stage.site.store.close()

    def _open_mapped(self, pages, b_key):
        """Its first item is a decoy on one site, and on board B on the other."""
        decoys, upload = ((0, 4), (2,))[b_key], weighted_upload("pick")
        self.stage.open(weighted_contest("mapped", decoys, WITHHELD[b_key], answers="public"))
        with seeded_secrets("mapped"):
            ids = [
                self.stage.submit("mapped", self.stage.team("mapped", team, kind), sent).id
                for team, kind, sent in [
                    ("Baseline", "baseline", weighted_upload("word")),
                    ("Mine", "entrant", upload),
                ]
            ]
        self.tokens["mapped"] = self.stage.tokens["Mine"]
        named = {"submission": ids, "against": ids[::-1], "team": ["Mine"], "item": ["0", "2"]}
        self.surfaces["mapped"] = Surface(self.stage, "mapped", upload, pages, **named)

    def _enter(self, contest):
        viewers, ids = {}, {}
        for name, (team, kind, upload) in UPLOADS.items():
            with seeded_secrets(f"{contest} {name}"):
                viewers[team] = viewers.get(team) or self.stage.team(contest, team, kind)
                ids[name] = self.stage.submit(contest, viewers[team], upload, "result.zip").id
        return ids

    def walk(self, contest, token, thorough=True):
        """Whatever writes comes first, so that what it stored is then looked at too."""

        def visit(endpoint):
            return endpoint.explore(token) if thorough else [endpoint.call(token)]

        surface, seen = self.surfaces[contest], {}
        self.await_intervals(contest)
        for endpoint in surface.endpoints:
            if not endpoint.reads:
                seen[endpoint.name] = visit(endpoint)
                self._restore_token(contest)
        self.stage.score()
        self.await_intervals(contest)
        return seen | {e.name: visit(e) for e in surface.endpoints if e.reads}

    def await_intervals(self, contest):
        for profile in describe_contest(self.stage.site, VISITOR, contest).profiles:
            asking = (self.stage.site, VISITOR, contest, "A", BoardQuery(profile=profile))
            eventually(lambda asking=asking: board_page(*asking).intervals_ready)

    def _restore_token(self, contest):
        """A call may have replaced it, which would turn the entrant into a stranger."""
        mine = update(TeamRow).where(TeamRow.contest_id == contest, TeamRow.name == "Mine")
        with self.stage.site.store.write_transaction() as session:
            session.execute(mine.values(token_hash=token_hash(self.tokens[contest])))


def values(ids):
    """The usual submissions are those whose outputs even a visitor may open."""
    return {
        "submission": list(ids.values()),
        "against": [ids["simulated"], ids["own-best"], ids["rival-best"], ids["rival-last"]],
        "team": ["Rival", "Mine"],
        "task": list(TASKS),
        "item": ["Word0", "Word1"],
        "split": ["A", "B"],
        "gold": LABELS[:1],
        # Each is in one key's B answers, and none is a whole reference.
        "search": ["乙词1", "甲词1", "杭州,地点"],
    }


@pytest.fixture(scope="module")
def twins(tmp_path_factory, scoring_children):
    made = [Twin(tmp_path_factory.mktemp("twin"), scoring_children, b_key) for b_key in (0, 1)]
    yield made
    for twin in made:
        twin.close()


def differing(first, second):
    assert first.keys() == second.keys()
    return [name for name in first if first[name] != second[name]]


@pytest.mark.parametrize("who", ["entrant", "visitor"])
@pytest.mark.parametrize("contest", CONTESTS)
def test_nothing_depends_on_the_answers_of_b(twins, contest, who):
    """An entrant may do all that a visitor may, so only the entrant varies every argument."""
    entrant = who == "entrant"
    walks = [t.walk(contest, t.tokens[contest] if entrant else None, entrant) for t in twins]
    for name in differing(*walks):
        for first, second in zip(walks[0][name], walks[1][name], strict=False):
            assert first == second, name
    assert differing(*walks) == []

    answered = Counter(name for name, seen in walks[0].items() for s in seen if s.status < 300)
    for name in ("boards", "charts", "compare", "items"):
        assert answered[f"{name}.show"] > 2 * entrant
    for path in ("boards/{board}", "boards/{board}/export.{form}", "compare", "items"):
        assert answered[f"GET /contests/{{contest}}/{path}"] > 2 * entrant
    assert answered["boards.download"] and answered["GET /healthz"]
    if entrant:
        assert answered["POST /contests/{contest}/submissions"]
        assert answered["GET /contests/{contest}/questions"]


def test_nothing_tells_a_mapped_contests_decoys_or_withheld_fields(twins):
    walks = [twin.walk("mapped", twin.tokens["mapped"], thorough=False) for twin in twins]
    assert differing(*walks) == []
    for name in ("rules.show", "items.show", "submit.check_file", "submit.download_questions"):
        assert walks[0][name][0].status == 200, name

    key = "GET /contests/{contest}/key"
    first, second = (next(e for e in t.surfaces["mapped"].routes if e.name == key) for t in twins)
    assert first.call(ORGANISER_TOKEN) != second.call(ORGANISER_TOKEN)


def test_naming_an_item_of_b_together_with_its_task_opens_nothing(twins):
    """The walk varies one argument at a time, and an item is found only within its task."""

    def look(twin):
        named, token = {"task": "Word", "item": "Word1"}, twin.tokens["public"]
        twin.await_intervals("public")
        reading = [endpoint for endpoint in twin.surfaces["public"].endpoints if endpoint.reads]
        return {e.name: e.call(token, e.usual() | named) for e in reading}

    first, second = map(look, twins)
    assert differing(first, second) == []
    assert first["playground.show"].status == first["items.show"].status == 200


def test_the_pages_configuration_is_the_same_and_holds_no_contest(twins):
    first, second = (twin.surfaces["hidden"].config() for twin in twins)
    assert first == second
    assert not [text for text in ("Rival", ORGANISER_TOKEN, *B_REFERENCES) if text in first]


def test_the_same_look_tells_the_sites_apart_for_the_organiser(twins):
    names = ("boards.show", "charts.show", "compare.show", "items.show", "boards.download")
    paths = ("boards/{board}", "boards/{board}/export.{form}", "compare", "items", "key")
    names += tuple(f"GET /contests/{{contest}}/{path}" for path in paths)
    for name in names:
        first, second = (
            next(e for e in twin.surfaces["hidden"].endpoints if e.name == name) for twin in twins
        )
        on_b = first.usual() | {"board": "B"}
        seen = first.call(ORGANISER_TOKEN, on_b), second.call(ORGANISER_TOKEN, on_b)
        assert seen[0].status == 200 and seen[0] != seen[1], name


@pytest.mark.parametrize("contest", CONTESTS)
def test_publishing_opens_neither_references_nor_outputs_and_releasing_does(twins, contest):
    twin, secrets = twins[0], (RIVAL_OUTPUT, *B_REFERENCES)

    def found_in(seen):
        return {secret for one in seen for secret in secrets if secret in one.text}

    closing.publish(twin.stage.site, ORGANISER, contest)
    seen = twin.walk(contest, twin.tokens[contest], thorough=contest == "public")
    assert {name: found for name in seen if (found := found_in(seen[name]))} == {}
    assert [name for name in seen if any(WITHHELD[0] in one.text for one in seen[name])] == []

    closing.release(twin.stage.site, ORGANISER, contest)
    items = next(e for e in twin.surfaces[contest].routes if e.name.endswith("/items"))
    rival = twin.surfaces[contest].known("against")[2]
    assert found_in([items.call(None, {"contest": contest, "submission": rival, "limit": 50})]) == {
        *secrets
    }
