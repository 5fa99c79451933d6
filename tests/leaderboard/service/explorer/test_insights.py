import threading

import pytest

from leaderboard.jobs import analyses, statistics_work
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests import proposals
from leaderboard.service.explorer.insights import InsightQuery, insights
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz
from tests.support.suspicious_field import QUESTIONS, suspicious_uploads


def enter(site, contest, uploads, first=0):
    for number, upload in enumerate(uploads, first):
        site.submit(contest, site.team(contest, f"Team {number}"), upload)
    site.score()


def look(site, contest, **query):
    return insights(site.site, ORGANISER, contest, InsightQuery(**query))


def ready(site, contest, **query):
    eventually(lambda: look(site, contest).state == "ready")
    return look(site, contest, **query).findings


@pytest.fixture(scope="module")
def suspicious(site):
    enter(site, site.open(quiz("suspicious", QUESTIONS)), suspicious_uploads())
    return "suspicious"


def test_only_the_organiser_gets_insights(hidden):
    hidden.get("insights", None, 401)
    hidden.get("insights", "Mine", 403)
    assert "for the organiser" in hidden.show("insights", "Mine").text
    assert hidden.get("insights", "organiser")["state"] in ("working", "ready")


def test_the_wrong_key_the_copy_and_the_hardest_item_are_found(site, suspicious):
    found = ready(site, suspicious, limit=1)
    assert [(d.id, d.key, d.rival) for d in found.doubts] == [("0", "A", "C")]
    assert [set(pair.teams) for pair in found.pairs] == [{"Team 4", "Team 5"}]
    assert (found.difficulty[0].id, found.difficulty[0].difficulty) == ("0", 1)
    assert sum(found.histogram) == found.total == QUESTIONS
    assert ready(site, suspicious, order="easiest").difficulty[0].difficulty == 0

    (pair,) = found.pairs
    query = dict(zip(("submission", "against"), pair.submissions, strict=True), versus="same-error")
    url = f"/api/v1/contests/{suspicious}/items"
    assert site.http.get(url, params=query, headers=site.bearer()).json()["total"] == pair.identical


def test_the_button_proposes_the_fix_and_applying_it_clears_the_doubt(site, suspicious):
    def press(token):
        args = {"task": "single", "id": "0", "answer": "C"}
        return site.pages.call("insights.propose_fix", contest=suspicious, token=token, args=args)

    assert not press(site.tokens["Team 0"]).ok
    assert not ready(site, suspicious).doubts[0].proposed
    assert press(ORGANISER_TOKEN).ok
    (change,) = proposals.proposal_status(site.site, ORGANISER, suspicious).proposal.items
    assert (change.id, change.before, change.after) == ("0", "A", "C")
    assert ready(site, suspicious).doubts[0].proposed
    proposals.apply(site.site, ORGANISER, suspicious)
    site.score()
    assert ready(site, suspicious).doubts == []


def test_it_loads_once_is_kept_and_is_renewed_by_a_new_score(site, monkeypatch):
    uploads, runs, go_on = suspicious_uploads(3), [], threading.Event()
    item_difficulty = statistics_work.item_difficulty

    def held_up(*arguments):
        runs.append(go_on.wait(60))
        return item_difficulty(*arguments)

    monkeypatch.setattr(statistics_work, "item_difficulty", held_up)
    enter(site, site.open(quiz("kept", QUESTIONS)), uploads[:2])
    loading = site.pages.call("insights.show", contest="kept", token=ORGANISER_TOKEN)
    assert "Reading every team" in loading.text and "data-every" in loading.html
    go_on.set()
    assert ready(site, "kept").teams == 2
    site.team("kept", "Registered only")
    assert (look(site, "kept").state, len(runs)) == ("ready", 1)
    enter(site, "kept", uploads[2:], 2)
    meanwhile = look(site, "kept")
    assert (meanwhile.state, meanwhile.findings.teams) == ("working", 2)
    assert meanwhile.findings.checks["copies"].state == "partly"
    assert ready(site, "kept").teams == 3


def test_a_check_that_could_not_run_does_not_look_passed(site):
    def shown():
        found = ready(site, "few")
        text = site.pages.call("insights.show", contest="few", token=ORGANISER_TOKEN).text
        unrun = [name for name, check in found.checks.items() if check.state == "not-run"]
        assert not any(found.checks[name].clear for name in unrun)
        assert text.count("Not checked") == len({*unrun} - {"near_misses"})
        assert (found.doubts_checked, found.pairs_checked) == (
            "doubts" not in unrun,
            "pairs" not in unrun,
        )
        return unrun

    uploads = suspicious_uploads(4)
    enter(site, site.open(quiz("few", QUESTIONS)), uploads[:1])
    assert shown() == ["copies", "rings", "pairs", "doubts", "near_misses"]
    enter(site, "few", uploads[1:2], 1)
    assert shown() == ["rings", "pairs", "doubts", "near_misses"]
    enter(site, "few", uploads[2:3], 2)
    assert shown() == ["rings", "doubts", "near_misses"]
    enter(site, "few", uploads[3:], 3)
    assert shown() == []


def test_a_field_too_large_to_analyse_whole_says_so(site, suspicious, monkeypatch):
    assert ready(site, suspicious).teams_left_out == 0
    monkeypatch.setattr(analyses, "_MOST_ANSWERS", 4 * QUESTIONS)
    found = ready(site, suspicious)
    assert (found.teams, found.teams_left_out) == (4, 2)
    page = site.pages.call("insights.show", contest=suspicious, token=ORGANISER_TOKEN)
    assert "the other 2 were not checked" in page.text
    assert [check.state for check in found.checks.values()] == ["ran"] * 2 + ["partly"] * 3


def test_a_failure_is_reported_and_then_tried_again(site, monkeypatch):
    site.open(quiz("failing"))
    with monkeypatch.context() as patch:
        patch.setattr(statistics_work, "item_difficulty", lambda *_: 1 / 0)
        eventually(lambda: look(site, "failing").state == "failed")
    assert ready(site, "failing").teams == 0
