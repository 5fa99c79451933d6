import json
import re
from dataclasses import replace

import pytest

from examples.cast import as_upload, demo_contests, teams_of
from leaderboard.jobs import analyses
from leaderboard.service.access import ORGANISER
from leaderboard.service.explorer.insights import InsightQuery, insights
from leaderboard.service.teams.roster import set_status
from tests.support import own_scorer
from tests.support.pages import Document
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.suspicious_field import QUESTIONS, suspicious_uploads


def enter(site, contest, uploads):
    """By team name, each with its files in order. Returns the submissions' ids in the same form."""
    sent = {}
    for name, files in uploads.items():
        team = site.team(contest, name)
        sent[name] = [site.submit(contest, team, file).id for file in files]
    site.score()
    return sent


def ready(site, contest, **query):
    def look():
        found = insights(site.site, ORGANISER, contest, InsightQuery(**query))
        return found.state == "ready" and found.findings

    return eventually(look)


def page(site, contest, **state):
    return site.pages.call("insights.show", contest=contest, token=ORGANISER_TOKEN, **state)


def members(group):
    return [(member.team, member.use) for member in group.members]


def test_a_copy_of_a_perfect_file_is_listed_and_nothing_about_teams_is_green(site):
    perfect, (*honest, _) = quiz_upload(60, 60, QUESTIONS), suspicious_uploads(5)
    enter(site, site.open(quiz("perfect", QUESTIONS)), {f"H{n}": [f] for n, f in enumerate(honest)})
    before = ready(site, "perfect").checks
    assert all(before[name].clear for name in ("copies", "rings", "pairs"))
    assert "No two teams share more" in page(site, "perfect").text

    enter(site, "perfect", {"Winner": [perfect], "<b>Second</b>": [perfect]})
    found = ready(site, "perfect")
    (group,) = found.copies
    assert members(group) == [("Winner", "counts"), ("<b>Second</b>", "counts")]
    assert (group.same_file, group.same, group.wrong, group.caveat) == (True, 120, 0, "right")
    assert not any(found.checks[name].clear for name in ("copies", "rings", "pairs"))
    shown = page(site, "perfect")
    assert "Winner ↔ <b>Second</b>" in shown.text and "No two teams" not in shown.text
    assert shown.html.count("jb-notice jb-good") == sum(c.clear for c in found.checks.values())
    assert "只有复现才能分辨" in page(site, "perfect", lang="zh").text


def test_a_copy_that_no_longer_counts_or_is_voided_is_still_listed(site, monkeypatch):
    first, second, third, _ = suspicious_uploads(4)
    better = quiz_upload(60, 55, QUESTIONS)
    uploads = {
        "Author": [first, first],
        "Copier": [first, better],
        "Third": [second],
        "Void": [second, third],
    }
    sent = enter(site, site.open(quiz("earlier", QUESTIONS)), uploads)
    path = f"/api/v1/contests/earlier/submissions/{sent['Void'][0]}/void"
    site.http.post(path, json={"reason": "Sent in error"}, headers=site.bearer()).raise_for_status()
    found = ready(site, "earlier")
    assert (found.submissions, found.pairs) == (7, [])
    assert [members(group)[1] for group in found.copies] == [
        ("Copier", "other"),
        ("Void", "voided"),
    ]
    assert [member.submission for member in found.copies[0].members] == [
        sent["Author"][0],
        sent["Copier"][0],
    ]
    one = ready(site, "earlier", listed=1)
    assert (len(one.copies), one.checks["copies"].found) == (1, 2)

    monkeypatch.setattr(analyses, "_MOST_SUBMISSIONS", 6)
    site.submit("earlier", site.team("earlier", "Late"), quiz_upload(9, 40, QUESTIONS))
    assert "still to be scored" in str(ready(site, "earlier").checks["copies"].limits[0])
    site.score()
    check = ready(site, "earlier").checks["copies"]
    assert check.state == "partly" and "2 earlier ones were not checked" in str(check.limits[0])


def test_a_card_says_that_a_team_is_disqualified(site):
    file, contest = suspicious_uploads(4)[0], site.open(quiz("status", QUESTIONS))
    enter(site, contest, {"Author": [file], "Copier": [file]})
    set_status(site.site, ORGANISER, contest, "Copier", "disqualified", "Copied")
    (group,) = ready(site, contest).copies
    assert [member.status for member in group.members] == ["active", "disqualified"]
    assert "Disqualified" in page(site, contest).text


def test_every_link_lists_as_many_items_as_it_says(site):
    """The demo has practice items, which no count includes, and free text."""
    contest = replace(demo_contests()[1], id="linked")
    answers = [team.uploads[-1] for team in teams_of(contest)[3:]]
    spaced = {key: f" {text[:2]} {text[2:]}" for key, text in answers[-1]["free"].items()}
    single = answers[-1]["single"] | dict.fromkeys(list(answers[-1]["single"])[5:10], "")
    answers += [answers[-1] | {"free": spaced, "single": single}, answers[-2]]
    answers += [
        answers[0] | {"free": {key: f"{text}。" for key, text in answers[0]["free"].items()}}
    ]
    answers += [
        answers[1]
        | {"free": {}, "single": answers[1]["single"] | dict.fromkeys(list(single)[5:7], "")}
    ]
    enter(
        site, site.open(contest), {f"T{n}": [as_upload(contest, a)] for n, a in enumerate(answers)}
    )
    found = ready(site, "linked")
    assert {group.kind for group in found.copies} == {"identical", "near"} and found.pairs
    assert {m.team for m in found.copies[0].members} == {"T0", "T11"} and found.copies[0].exact_only
    shown = page(site, "linked")
    assert "only the tasks that have one right answer" in shown.text
    links = [json.loads(a["data-go"]) for _, a in Document(shown.html).elements if "data-go" in a]
    listed = []
    for link in (link for link in links if "versus" in link):
        items = site.pages.call("items.show", contest="linked", token=ORGANISER_TOKEN, params=link)
        listed.append(int(re.search(r"Items: (\d+)", items.text)[1]))
    said = re.findall(
        r"See (?:the identical wrong answers|where they differ) \((\d+)\)", shown.text
    )
    assert listed == list(map(int, said)) and len(listed) >= 4


def test_identical_answers_are_found_where_a_scorer_gives_no_item_scores(site):
    scorer = 'def score_board(records, answers):\n    return {"errors": len(records)}\n'
    contest = site.open(own_scorer.scored_by(scorer, metrics={"errors": {"better": "lower"}}))
    same, other = own_scorer.upload(right=(0, 2, 4)), own_scorer.upload(right=(1,))
    enter(
        site,
        contest,
        {"Owls": [same], "Ants": [same], "Bees": [other], "Cats": [own_scorer.upload(right=(3,))]},
    )
    found = ready(site, contest)
    assert [[member.team for member in group.members] for group in found.copies] == [
        ["Owls", "Ants"]
    ]
    assert [check.state for check in found.checks.values()] == ["partly"] + ["not-run"] * 4
    assert page(site, contest).text.count("Not checked") == 3


@pytest.mark.parametrize("feedback", ["full", "rounded", "none"])
def test_sealed_items_point_to_compare_only_while_it_is_open(site, feedback):
    contest = site.open(quiz(f"sealed-{feedback}", feedback=feedback))
    shown = site.pages.call("items.show", contest=contest).text
    assert "No item is open yet" in shown
    assert ("Compare scores meanwhile" in shown) == (feedback == "full")


def test_a_short_contest_is_never_cleared(site):
    uploads = {f"S{n}": [quiz_upload(2 * n + 1, 9 - 2 * n)] for n in range(4)}
    enter(site, site.open(quiz("short")), uploads)
    for name in ("copies", "rings", "pairs"):
        check = ready(site, "short").checks[name]
        assert not check.clear and "only 20 scored items" in str(check.limits[0])
