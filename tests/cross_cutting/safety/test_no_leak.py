"""Two sites look the same to everyone but the organiser, though they differ in what is sealed.

That is B's answers, which items are decoys, the fields that entrants do not get, other teams'
addresses, contacts and run records, who copied whom, and a hidden contest. Under limited feedback,
it is also all that a score leaves unsaid.
"""

from collections import Counter
from dataclasses import replace

import pytest
from gradio.context import Context
from sqlalchemy import update

from leaderboard.service.access import ORGANISER, VISITOR, Viewer, token_hash, viewer_of
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.contests import closing, hiding
from leaderboard.service.contests.contests import describe_contest
from leaderboard.service.staff import give_token
from leaderboard.service.teams.teams import TeamForm, register
from leaderboard.store.tables import TeamRow
from tests.support.mixed_contest import LABELS, TASKS, answer_of, mixed_contest, mixed_upload
from tests.support.pages import Pages
from tests.support.records import record_of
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
# The second site's rival also sends a copy, which is neither its best nor its last.
COPIES = (mixed_upload(wrong=(0, 2, 4), Word={1: "别的"}), UPLOADS["own-last"][2])
RIVAL_PROMPTS = ("对手的提示词", "对手的另一条提示词")
WITHHELD = ("withheld-first", "withheld-second")

# One site scores the first 100 and the second 95, and the other site the reverse.
NEAR_TIE = mixed_upload(), mixed_upload(Word={0: answer_of("Word", 0, 1)})
POOR = mixed_upload(wrong=(2, 4, 6), Word={0: "无"})
LIMITED = {
    "rounded": {"feedback": "rounded", "feedback_step": 25, "total_limit": 50},
    "none": {"feedback": "none", "total_limit": 50},
    "rounded-public": {"feedback": "rounded", "feedback_step": 25, "answers": "public"},
}


def limited_contest(contest_id, second):
    """The second site has another key and split on A, as far as the scores shown stay alike."""
    contest = mixed_contest(contest_id, deadline="2027-03-05", **LIMITED[contest_id])

    def changed(task, item):
        if not second or contest_id == "rounded-public" or item.split == "practice":
            return item
        if task in ("Mood", "Pick", "Word") and (contest_id == "none" or item.id == "Word0"):
            item = replace(item, answer=answer_of(task, int(item.id[-1]), 1))
        moves = contest_id == "none" or item.id in ("Essay6", "Essay7")
        return replace(item, split="B" if item.split == "A" else "A") if moves else item

    tasks = {
        name: replace(task, items=tuple(changed(name, item) for item in task.items))
        for name, task in contest.tasks.items()
    }
    return replace(contest, tasks=tasks)


def limited_uploads(contest_id, second):
    """With a public key, it is the other teams' answers that differ."""
    first, other = NEAR_TIE
    theirs = NEAR_TIE[::-1] if second and contest_id == "rounded-public" else NEAR_TIE
    return {
        "baseline": ("Baseline", "baseline", first),
        "other-baseline": ("Other baseline", "baseline", other),
        "simulated": ("Simulated", "simulated", other),
        "own-best": ("Mine", "entrant", first),
        "own-rival": ("Mine", "entrant", other),
        "own-last": ("Mine", "entrant", POOR),
        "rival-best": ("Rival", "entrant", theirs[0]),
        "rival-last": ("Rival", "entrant", theirs[1]),
        "third": ("Third", "entrant", theirs[0]),
    }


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
        self.tokens, self.surfaces, self.second = {}, {}, b_key
        for contest in CONTESTS:
            stage.open(with_secrets(mixed_contest(contest, b_key, answers=contest), b_key))
            *earlier, last = UPLOADS.items()
            copy = ("rival-copy", ("Rival", "entrant", COPIES[b_key]))
            self._enter(contest, dict([*earlier, copy, last]), UPLOAD, pages)
        for contest in LIMITED:
            stage.open(limited_contest(contest, b_key))
            self._enter(contest, limited_uploads(contest, b_key), NEAR_TIE[0], pages)
        self._open_mapped(pages, b_key)
        self._hide_one(pages)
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

    def _enter(self, contest, uploads, sent, pages):
        viewers, ids = {}, {}
        for name, (team, kind, upload) in uploads.items():
            with seeded_secrets(f"{contest} {name}"):
                viewers[team] = viewers.get(team) or self._register(contest, team, kind)
                sent_with = {"model": "a-model", "record": self._record(contest, team, upload)}
                receipt = self.stage.submit(contest, viewers[team], upload, "a.zip", **sent_with)
                ids[name] = receipt.id
        self.tokens[contest] = self.stage.tokens["Mine"]
        self.surfaces[contest] = Surface(self.stage, contest, sent, pages, **values(ids))

    def _register(self, contest, team, kind):
        """On the second site, the rival has the entrant's address and phone number."""
        own = 1 if team == "Mine" or (team == "Rival" and self.second) else 10 + len(team)
        address, form = f"192.0.2.{own}", TeamForm(name=team, phone=f"1380000{own:04}")
        by = Viewer(address=address) if kind == "entrant" else ORGANISER
        self.stage.tokens[team] = token = register(self.stage.site, by, contest, form, kind).token
        return viewer_of(self.stage.site, token, address)

    def _record(self, contest, team, upload):
        """On the second site, the rival's contradicts the model that it declares."""
        if team != "Rival":
            return record_of(upload, "a-model")
        return record_of(upload, ("a-model", "another")[self.second], RIVAL_PROMPTS[self.second])

    def _hide_one(self, pages):
        """The first site never had it."""
        if self.second:
            self.stage.open(mixed_contest("mistake", answers="public"))
            hiding.hide(self.stage.site, ORGANISER, "mistake")
        self.surfaces["mistake"] = Surface(self.stage, "mistake", UPLOAD, pages)

    def endpoint(self, contest, name):
        """A route is named without the contest's part of its path."""
        name = name.replace(" ", " /contests/{contest}/")
        return next(e for e in self.surfaces[contest].endpoints if e.name == name)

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
        rules = describe_contest(self.stage.site, VISITOR, contest)
        for profile in rules.profiles if rules.feedback == "full" else ():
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


def assert_alike(*walks):
    for name in differing(*walks):
        for first, second in zip(walks[0][name], walks[1][name], strict=False):
            assert first.text.split() == second.text.split(), (name, first.arguments)
    assert differing(*walks) == []


@pytest.mark.parametrize("who", ["entrant", "visitor"])
@pytest.mark.parametrize("contest", CONTESTS)
def test_nothing_depends_on_the_answers_of_b(twins, contest, who):
    """An entrant may do all that a visitor may, so only the entrant varies every argument."""
    entrant = who == "entrant"
    walks = [t.walk(contest, t.tokens[contest] if entrant else None, entrant) for t in twins]
    assert_alike(*walks)

    answered = Counter(name for name, seen in walks[0].items() for s in seen if s.status < 300)
    for name in ("boards", "charts", "compare", "items"):
        assert answered[f"{name}.show"] > 2 * entrant
    for path in ("boards/{board}", "boards/{board}/export.{form}", "compare", "items"):
        assert answered[f"GET /contests/{{contest}}/{path}"] > 2 * entrant
    assert answered["boards.download"] and answered["GET /healthz"]
    if entrant:
        assert answered["POST /contests/{contest}/submissions"]
        assert answered["GET /contests/{contest}/questions"]
        assert answered["GET /contests/{contest}/submissions/{submission}/record"]


@pytest.mark.parametrize(
    ("contest", "who", "thorough"),
    [
        ("rounded", "entrant", True),
        ("rounded", "visitor", False),
        ("none", "entrant", True),
        ("none", "visitor", False),
        ("rounded-public", "entrant", False),
    ],
)
def test_nothing_depends_on_what_limited_feedback_hides(twins, contest, who, thorough):
    token = twins[0].tokens[contest] if who == "entrant" else None
    walks = [twin.walk(contest, token, thorough) for twin in twins]
    assert_alike(*walks)
    for name in ("boards", "charts", "compare", "items", "submit", "rules", "playground"):
        assert walks[0][f"{name}.show"][0].status == 200, name
    for path in ("boards/{board}", "items", *(["submissions"] if token else [])):
        assert walks[0][f"GET /contests/{{contest}}/{path}"][0].status == 200, path


@pytest.mark.parametrize("contest", LIMITED)
def test_the_organiser_and_the_close_tell_those_sites_apart(twins, contest):
    names = ["boards.show", "charts.show", "boards.download"]
    names += [
        f"GET /contests/{{contest}}/{path}" for path in ("boards/{board}", "compare/candidates")
    ]

    def look(twin, token):
        chosen = (e for e in twin.surfaces[contest].endpoints if e.name in names)
        return {endpoint.name: endpoint.call(token) for endpoint in chosen}

    assert set(differing(*(look(twin, ORGANISER_TOKEN) for twin in twins))) == {*names}
    for twin in twins:
        closing.close(twin.stage.site, ORGANISER, contest)
    assert set(differing(*(look(twin, None) for twin in twins))) == {*names}
    for twin in twins:
        closing.reopen(twin.stage.site, ORGANISER, contest)
    assert differing(*(look(twin, None) for twin in twins)) == []


@pytest.mark.parametrize(("contest", "role"), [("hidden", "reviewer"), ("public", "organiser")])
def test_nor_does_anything_for_a_reviewer_or_another_contests_organiser(twins, contest, role):
    def walk(twin):
        with seeded_secrets(role):
            given = give_token(twin.stage.site, ORGANISER, contest, f"The {role}", role)
        return twin.walk("hidden", given.token, thorough=False)

    walks = list(map(walk, twins))
    assert_alike(*walks)
    assert ("Hand-ins" in walks[0]["organiser.show"][0].text) == (role == "reviewer")


def test_nothing_tells_a_mapped_contests_decoys_or_withheld_fields(twins):
    walks = [twin.walk("mapped", twin.tokens["mapped"], thorough=False) for twin in twins]
    assert differing(*walks) == []
    for name in ("rules.show", "items.show", "submit.check_file", "submit.download_questions"):
        assert walks[0][name][0].status == 200, name

    key = "GET /contests/{contest}/key"
    first, second = (next(e for e in t.surfaces["mapped"].routes if e.name == key) for t in twins)
    assert first.call(ORGANISER_TOKEN) != second.call(ORGANISER_TOKEN)


def test_a_hidden_contest_looks_like_one_that_never_was(twins):
    for token in (None, twins[0].tokens["hidden"]):
        walks = [{e.name: [e.call(token)] for e in t.surfaces["mistake"].endpoints} for t in twins]
        assert_alike(*walks)
    hidden = (t.stage.http.get("/api/v1/hidden-contests", headers=t.stage.bearer()) for t in twins)
    assert ["mistake" in reply.text for reply in hidden] == [False, True]


def test_only_the_organiser_gets_a_preview_and_it_tells_the_sites_apart(twins):
    for twin in twins:
        for route in (r for r in twin.surfaces["hidden"].routes if r.method == "POST"):
            for token in (None, twin.tokens["hidden"]):
                seen = route.call(token, route.usual() | {"dry_run": True})
                assert seen.status in (401, 403) and "consequences" not in seen.text, route.name

    def preview(twin):
        route = twin.endpoint("hidden", "POST teams/remove")
        return route.call(ORGANISER_TOKEN, route.usual() | {"dry_run": True})

    first, second = map(preview, twins)
    assert first.status == 200 and "new_score" in first.text and first != second


def test_leads_records_and_copies_tell_the_sites_apart_for_the_organiser(twins):
    def look(twin, name):
        route, rival = twin.endpoint("hidden", name), twin.surfaces["hidden"].known("against")[2]
        asked = route.usual() | ({"submission": rival} if "record" in name else {})
        eventually(lambda: '"state":"working"' not in route.call(ORGANISER_TOKEN, asked).text)
        return route.call(ORGANISER_TOKEN, asked)

    for name in ("GET leads", "GET submissions/{submission}/record", "GET insights"):
        first, second = (look(twin, name) for twin in twins)
        assert first.status == 200 and first != second, name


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
    for secret in (WITHHELD[0], RIVAL_PROMPTS[0], "192.0.2.", "13800000015"):
        assert [name for name in seen if any(secret in one.text for one in seen[name])] == []

    closing.release(twin.stage.site, ORGANISER, contest)
    items = next(e for e in twin.surfaces[contest].routes if e.name.endswith("/items"))
    rival = twin.surfaces[contest].known("against")[2]
    assert found_in([items.call(None, {"contest": contest, "submission": rival, "limit": 50})]) == {
        *secrets
    }
