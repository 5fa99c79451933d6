"""What is found among simulated teams, and what the checks say of themselves."""

import random

import numpy as np
import pytest

from benchmarks.made_up_fields import PLANTS, Entrants, enter
from benchmarks.made_up_teams import all_leads, suspected
from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest
from evaluators.contest.split import with_split
from leaderboard.rules.probes import Sketch, Tally
from leaderboard.service.access import Viewer, token_hash
from leaderboard.service.teams import evidence, teams
from leaderboard.service.teams.leads import TeamQuery, lead_teams, leads
from leaderboard.service.teams.removal import remove_teams
from leaderboard.service.views import Paging
from tests.support.site import quiz, quiz_upload


def entrants_of(stage, preset="power-qa", items=POWER_QA, **traits):
    contest = with_split(simulated_contest(preset, items), random.Random(0))
    stage.open(contest)
    return Entrants(Field(contest, np.random.default_rng(1)), **traits)


def register(stage, name, address=None, **fields):
    stage.clock.advance(hours=1)
    form = teams.TeamForm(name=name, **fields)
    return teams.register(stage.site, Viewer(address=address), "quiz", form).token


def groups(stage):
    found = all_leads(stage.site, "quiz")
    return {"".join(lead.teams): [sign.kind for sign in lead.signs] for lead in found.rows}


def notes(stage, contest="quiz"):
    return {note.key.removeprefix("leads.note-") for note in all_leads(stage.site, contest).notes}


def test_planted_teams_are_found_in_an_honest_field(stage):
    entrants = entrants_of(stage)
    enter(stage.site, "power-qa", entrants.honest(150))
    honest = all_leads(stage.site, "power-qa")
    assert not suspected(honest)
    kinds = {sign.kind for lead in honest.rows for sign in lead.signs}
    assert kinds >= {"address", "burst", "email", "hollow"}
    # The last leaves nothing to go by.
    for name, plant in list(PLANTS.items())[:-1]:
        enter(stage.site, "power-qa", made_up := plant(entrants))
        found, planted = all_leads(stage.site, "power-qa"), {team.name for team in made_up}
        lead = max(found.rows, key=lambda lead: len(planted.intersection(lead.teams)))
        assert len(planted.intersection(lead.teams)) >= 0.7 * len(planted), name
        assert lead.likely or name.startswith(("15 such", "49 teams with whole files")), name
        assert len(suspected(found) - planted) <= 3, name
        remove_teams(stage.site, stage.organiser, "power-qa", planted, "planted")


def test_teams_that_answer_only_some_tasks_are_not_suspected(stage):
    entrants = entrants_of(stage, "zhengming", dict.fromkeys(ZHENGMING, 100), quitters=1e-9)
    enter(stage.site, "zhengming", field := entrants.honest(60))
    assert any(len(team.uploads[-1]) == 1 for team in field)
    assert not suspected(all_leads(stage.site, "zhengming"))
    query = TeamQuery(among="all")
    rows = lead_teams(stage.site, stage.organiser, "zhengming", query).rows
    assert all(row.thin + row.constant < row.uploads for row in rows)


def test_files_that_are_all_but_right_are_no_run(stage):
    entrants = entrants_of(stage, items={"single": 200})
    files = (entrants.field.answers(4) for _ in range(40))
    enter(stage.site, "power-qa", entrants.made_up(40, files))
    assert not suspected(all_leads(stage.site, "power-qa"))


@pytest.mark.parametrize(
    ("answers", "key", "shape"),
    [
        ("A", "ABCD" * 25, "thin"),
        ("A", "A", "full"),
        ("", "ABCD" * 25, "thin"),
        ("A" * 95 + "BCDBC", "ABCD" * 25, "constant"),
        ("A" * 95 + "B" * 5, "A" * 92 + "B" * 8, "full"),
        ("A" * 100, "A" * 100, "full"),
        ("DCBA" * 10, "ABCD" * 25, "full"),
    ],
)
def test_a_file_is_judged_against_what_its_tasks_ask(answers, key, shape):
    sketch = Sketch.of({"task": {str(n): answer for n, answer in enumerate(answers)}})
    assert sketch.shape({"task": Tally.of(key)}) == shape


def test_teams_share_an_address_by_registering_or_uploading_from_it(stage):
    stage.open(quiz())
    register(stage, "a", "2001:db8:0:1::1")
    register(stage, "b", "2001:db8:0:1:ffff::2")
    register(stage, "c", "2001:db8:0:2::1")
    register(stage, "d", "192.0.2.1")
    token = register(stage, "e", "192.0.2.2")
    stage.submit("quiz", Viewer(token_hash(token), address="::ffff:192.0.2.1"), quiz_upload(5))
    assert groups(stage) == {"ab": ["address"], "de": ["address"]}
    assert "192.0.2" not in all_leads(stage.site, "quiz").as_json()


def test_contact_details_tie_teams_and_one_common_name_does_not(stage):
    stage.open(quiz())
    register(stage, "a", email="Li+1@example.org", phone="138 0013 8000")
    register(stage, "b", email="li@example.org", phone="+8613800138000")
    register(stage, "c", captain="张伟", institution="甲大学", members=["无"], phone="无")
    register(stage, "d", captain="张伟", institution="乙大学", members=["无"], phone="无")
    register(stage, "e", captain="张 伟", institution="乙大学")
    register(stage, "f", captain="李雷", members=["韩梅梅"])
    register(stage, "g", members=["韩梅梅", "林涛", "李雷"])
    assert groups(stage) == {"ab": ["email", "phone"], "de": ["people"], "fg": ["people"]}


@pytest.mark.parametrize("proxies", [1, 3])
def test_a_proxy_makes_no_lead_and_is_owned_up_to(stage, proxies):
    stage.open(quiz())
    for number in range(12):
        register(stage, f"Team {number}", f"10.0.0.{number % proxies}", captain=f"Li {number}")
    assert groups(stage) == {}
    assert notes(stage) == {"gateway", "few-items"}


def test_teams_without_an_address_or_a_contact_are_owned_up_to(stage):
    stage.open(quiz(questions=50))
    stage.team("quiz", "Baseline", "baseline")
    register(stage, "Owls", "192.0.2.1", email="li@example.org")
    assert notes(stage) == set()
    teams.register(stage.site, stage.organiser, "quiz", teams.TeamForm(name="Ants"))
    assert notes(stage) == {"no-address", "no-contact"}


def test_uploads_are_read_once_and_a_few_at_a_call(stage, monkeypatch):
    entrants = entrants_of(stage)
    made_up = entrants.made_up(2, entrants.guesses(), 12) + entrants.made_up(1, entrants.guesses())
    made_up[-1].uploads[0]["free"]["free0"] = "长" * 10_000
    enter(stage.site, "power-qa", made_up)
    read, answers = [], stage.site.store.answers
    monkeypatch.setattr(stage.site.store, "answers", lambda d: read.append(d) or answers(d))
    monkeypatch.setattr(evidence, "_BUDGET", 400_000)
    monkeypatch.setattr(evidence, "LONGEST_UPLOAD", 10_000)
    first = leads(stage.site, stage.organiser, "power-qa", Paging())
    assert 0 < len(read) < 20 and first.waiting == 20 - len(read)
    assert "leads.note-waiting" in {note.key for note in first.notes}
    assert notes(stage, "power-qa") == {"earlier", "too-long"}
    enter(stage.site, "power-qa", entrants.made_up(1, entrants.guesses()))
    all_leads(stage.site, "power-qa")
    assert len(read) == len(set(read)) == 21
