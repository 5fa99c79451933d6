import pytest

from leaderboard.service.contests.rulebook import rulebook
from leaderboard.service.submissions.checking import check
from tests.support.site import quiz


def test_the_rules_follow_the_settings(stage, pages):
    settings = {
        "deadline": "2027-04-01",
        "daily_limit": 5,
        "selection": "last",
        "allowed_models": ["GLM-6B"],
        "limits": {"upload_mb": 2},
    }
    stage.open(quiz(**settings))
    text = pages.call("rules.show").text
    expected = ["2027-04-01 23:59:59 (UTC+8)", "5 a team", "last valid submission", "GLM-6B"]
    expected += ["2 MB a file", "10%, 20%, 30%", "<team>_result"]
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize("name", ["zhengming", "power-qa"])
def test_every_task_is_described_in_both_languages(stage, pages, demo_contest, name):
    contest = demo_contest(name)
    stage.open(contest)
    for language in ("en", "zh"):
        text = pages.call("rules.show", lang=language).text
        assert all(contest.spec.title_of(task).render(language) in text for task in contest.tasks)


def test_the_example_is_a_valid_upload(stage, demo_contest):
    asking = stage.site, stage.organiser, stage.open(demo_contest("power-qa"))
    (example,) = rulebook(*asking).upload_examples.values()
    checked = check(*asking, "team_result", example.encode())
    assert checked.valid and checked.answered == {"single": 1, "multi": 1, "free": 1}
