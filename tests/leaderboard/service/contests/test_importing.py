import json

from evaluators.contest.folder import contest_from, key_files
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.contests import describe_contest
from leaderboard.service.contests.importing import import_folder
from tests.support.site import quiz, quiz_upload


def undealt(**settings):
    contest = quiz(questions=200, **settings)
    records = json.loads(key_files(contest)["questions.json"])
    bare = json.dumps([record | {"split": None} for record in records]).encode()
    return contest_from("quiz", contest.spec, {"questions.json": bare})


def splits(stage):
    with stage.site.read_transaction("quiz") as (_, live):
        return [item.split for _, item in live.contest.items()]


def test_the_split_is_dealt_once_and_kept(stage):
    assert import_folder(stage.site, ORGANISER, undealt()) == "created"
    dealt = splits(stage)
    assert (dealt.count("A"), dealt.count("B")) == (100, 100)
    assert import_folder(stage.site, ORGANISER, undealt()) == "unchanged"
    assert import_folder(stage.site, ORGANISER, undealt(daily_limit=5)) == "updated"
    assert splits(stage) == dealt
    assert describe_contest(stage.site, ORGANISER, "quiz").daily_limit == 5


def test_a_folder_changed_after_the_first_upload_is_only_proposed(stage):
    stage.open(quiz())
    stage.submit("quiz", stage.team("quiz", "甲队"), quiz_upload(1))
    assert import_folder(stage.site, ORGANISER, quiz(daily_limit=5, b_answer="C")) == "proposed"
    assert describe_contest(stage.site, ORGANISER, "quiz").daily_limit == 3
    assert import_folder(stage.site, ORGANISER, quiz()) == "updated"
