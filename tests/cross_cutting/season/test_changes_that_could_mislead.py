"""Changes to a running or finished contest that must neither lose nor reveal anything."""

import json

import pytest
from sqlalchemy import select

from evaluators.contest.fixing import Fix
from evaluators.contest.folder import contest_from, key_files
from evaluators.contest.settings import spec_from
from evaluators.errors import ContestError
from evaluators.messages import say
from evaluators.metrics.bertscore import BertScoreSettings
from leaderboard.jobs import results
from leaderboard.service.audit import audit_log
from leaderboard.service.awards import reviews
from leaderboard.service.awards.advancing import RoundWatch
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing, editing, proposals
from leaderboard.service.contests.importing import create_contest, import_folder
from leaderboard.service.contests.questions import question_archive
from leaderboard.service.contests.rulebook import rulebook
from leaderboard.service.errors import Conflict
from leaderboard.service.submissions import checking
from leaderboard.service.submissions.history import describe_submission
from leaderboard.service.teams import roster
from leaderboard.service.views import Paging
from leaderboard.store.tables import ResultRow
from tests.support.site import quiz, quiz_upload
from tests.support.surface import readable

QUIZ = "/api/v1/contests/quiz"


@pytest.fixture
def asking(stage):
    return stage.site, stage.organiser, "quiz"


def words(task_settings=(), **settings):
    """Two text tasks, whose settings are the defaults."""
    task = {"kind": "text", "metrics": ["em"], **dict(task_settings)}
    spec = spec_from({"tasks": {"one": task, "two": task}, "upload": {"format": "jsonl"}}, settings)
    records = {name: [{"id": name, "text": "问", "answer": "答"}] for name in spec.tasks}
    files = {f"{name}.json": json.dumps(rows).encode() for name, rows in records.items()}
    return contest_from("quiz", spec, files)


def answering(*ids):
    return json.dumps([{"id": key, "answer": "答"} for key in ids]).encode()


def in_force(stage):
    with stage.site.read_transaction("quiz") as (_, live):
        return live.contest


def quiz_key(change):
    records = json.loads(key_files(quiz())["questions.json"])
    return {"questions.json": json.dumps([row | change(row["id"]) for row in records]).encode()}


def test_a_deadline_moves_at_once_where_points_are_left_at_their_default(stage, asking):
    stage.submit(stage.open(words()), stage.team("quiz", "甲队"), answering("one"))
    assert editing.change_settings(*asking, {"deadline": "2027-04-01"}).proposal is None
    assert audit_log(*asking, Paging()).rows[0].details["before"] == {"deadline": None}


def test_practice_items_do_not_come_to_count_through_a_key_without_splits(stage, asking):
    marked = quiz_key(lambda number: {"split": "practice"} if number < 2 else {})
    stage.open(contest_from("quiz", quiz().spec, marked))
    editing.replace_key_files(*asking, quiz_key(lambda number: {"split": None, "answer": "B"}))
    splits = [item.split for _, item in in_force(stage).items()]
    assert splits == ["practice", "practice", *"AB" * 9]


def test_a_published_board_is_not_ranked_anew_without_a_preview(stage, asking):
    team = stage.team(stage.open(quiz()), "甲队")
    stage.submit("quiz", team, quiz_upload(9, 8))
    stage.submit("quiz", team, quiz_upload(1, 2))
    stage.score()
    closing.publish(*asking)
    assert editing.change_settings(*asking, {"title": "决赛"}).proposal is None
    [moved] = editing.change_settings(*asking, {"selection": "last"}).proposal.preview["B"]
    assert (moved.score, moved.new_score) == (80, 20)
    assert board_page(*asking, "B").rows[0].score == 80
    proposals.apply(*asking)
    assert board_page(*asking, "B").rows[0].score == 20


def test_results_are_not_published_past_a_fix_that_was_never_applied(stage, asking):
    stage.submit(stage.open(quiz()), stage.team("quiz", "甲队"), quiz_upload(1, 2))
    editing.fix_items(*asking, [Fix(id=3, answer="B")])
    stage.score()
    with pytest.raises(Conflict, match="not in force yet"):
        closing.publish(*asking)
    proposals.discard(*asking)
    assert closing.publish(*asking).phase == "published"


def test_the_final_follows_a_key_fix_that_a_worker_puts_in_force(stage, asking):
    def finalists():
        watch.admit_advanced(stage.site)
        rows = roster.roster(stage.site, stage.organiser, "final", roster.RosterQuery()).rows
        return {team.name: team.status for team in rows}

    stage.open(quiz(awards={"counts": [1, 1], "advance": 1}))
    stage.open(quiz("final", follows="quiz"))
    for name, right_on_b in (("甲队", 2), ("乙队", 1)):
        stage.submit("quiz", stage.team("quiz", name), quiz_upload(1, right_on_b))
        reviews.record_verdict(*asking, name, "passed")
    stage.score()
    closing.publish(*asking)
    editing.fix_items(*asking, [Fix(id=3, answer="B")])
    proposals.apply(*asking)
    watch = RoundWatch()
    assert finalists() == {"甲队": "active"}
    stage.score()
    assert finalists() == {"甲队": "unqualified", "乙队": "active"}


def test_one_setting_can_be_taken_out_of_a_proposal(stage, asking):
    stage.submit(stage.open(quiz()), stage.team("quiz", "甲队"), quiz_upload(1))
    editing.change_settings(*asking, {"total": "mean", "tasks": {"single": {"points": 3}}})
    proposal = editing.change_settings(*asking, {"total": "points"}).proposal
    assert proposal.settings == {"tasks": {"single": {"points": 3}}}


def test_a_renamed_task_keeps_its_items(stage, asking):
    stage.open(quiz())
    renamed = quiz().spec.tasks["single"].model_dump(mode="json")
    editing.change_settings(*asking, {"tasks": {"single": None, "choice": renamed}})
    assert [item.split for item in in_force(stage).tasks["choice"].items] == [*"AB" * 10]


def test_no_item_changes_its_task_once_there_are_uploads(stage, asking):
    stage.submit(stage.open(quiz()), stage.team("quiz", "甲队"), quiz_upload(1))
    retyped = quiz_key(lambda number: {"type": "多选"} if number == 4 else {})
    with pytest.raises(Conflict, match=r"Item 4 would move from .*\(single\) to .*\(multi\)"):
        editing.replace_key_files(*asking, retyped)
    assert import_folder(*asking[:2], contest_from("quiz", quiz().spec, retyped)) == "proposed"
    with pytest.raises(Conflict, match="would move"):
        proposals.apply(*asking)


def test_no_team_is_warned_of_dropping_a_task_that_the_contest_dropped(stage, asking):
    team = stage.team(stage.open(words()), "甲队")
    stage.submit("quiz", team, answering("one", "two"))
    editing.change_settings(*asking, {"tasks": {"two": None}})
    proposals.apply(*asking)
    checked = checking.check(stage.site, team, "quiz", "甲队.jsonl", answering("one"))
    assert checked.valid
    assert "dropped-tasks" not in [found.code for found in checked.findings]


def test_a_folder_does_not_replace_a_contest_made_on_the_site_unasked(stage, asking):
    create_contest(stage.site, stage.organiser, quiz(daily_limit=7))
    for limit in (1, 2):
        assert import_folder(stage.site, stage.organiser, quiz(daily_limit=limit)) == "proposed"
    assert in_force(stage).spec.daily_limit == 7
    proposals.apply(*asking)
    assert in_force(stage).spec.daily_limit == 2


def test_entrants_see_no_path_on_the_server(stage):
    contest = words({"metrics": ["bertscore_f1"]}, bertscore={"model": "/srv/private/bert"})
    team = stage.team(stage.open(contest), "甲队")
    receipt = stage.submit("quiz", team, answering("one"))
    stage.score(["quick"])
    with stage.site.store.write_transaction() as session:
        reason = say("neural.no-weights", path="/srv/private/bart.pth")
        results.wait(session.scalars(select(ResultRow)).one(), reason, stage.clock(), 30)
    seen = [
        describe_submission(stage.site, team, "quiz", receipt.id).as_json(),
        rulebook(stage.site, team, "quiz").as_json(),
        readable(question_archive(stage.site, team, "quiz").content),
    ]
    assert [("bert" in text, "private" in text) for text in seen] == [(True, False)] * 3
    assert describe_submission(stage.site, stage.organiser, "quiz", receipt.id).reason == reason


@pytest.mark.parametrize(
    ("model", "name"),
    [("owner/bert", "owner/bert"), (r"D:\models\bert", "bert"), ("~/bert", "bert")],
)
def test_a_models_public_name(model, name):
    assert BertScoreSettings(model=model).public_name == name


def test_values_that_would_break_later_calls_are_refused(stage):
    stage.team(stage.open(quiz()), "甲队")
    headers = stage.bearer() | {"Content-Type": "application/json"}
    for changes in [
        {"title": "a\ud800"},
        {"registration": {"agreement": {"zh": "a\x00"}}},
        {"a\ud800": 1},
        {"preset": "zhengming"},
        {"follows": "quiz"},
        {"follows": "nothing"},
        {"opens": "9999-12-31T23:00:00Z"},
        {"deadline": "0001-01-01"},
        {"limits": {"upload_mb": 1e308}},
        {"tasks": {"single": {"points": 1e308}}},
    ]:
        body = json.dumps({"changes": changes})
        assert stage.http.post(f"{QUIZ}/settings", content=body, headers=headers).status_code == 422
    body = json.dumps({"fixes": [{"id": "a\ud800", "answer": "B"}]})
    assert stage.http.post(f"{QUIZ}/key/fixes", content=body, headers=headers).status_code == 422
    entered = stage.http.post(
        f"{QUIZ}/teams/submissions",
        data={"team": "甲队", "arrived": "0001-01-01"},
        files={"file": ("x", quiz_upload(1))},
        headers=stage.bearer(),
    )
    assert entered.status_code == 422
    with pytest.raises(ContestError, match="deadline"):
        quiz(deadline="9999-12-31")


def test_a_team_is_edited_without_naming_it_again_and_the_log_keeps_what_was(stage, asking):
    stage.team(stage.open(quiz()), "Team A", province="云南", phone="123")
    body = {"team": "teama", "fields": {"province": "湖北省", "phone": "456"}}
    edited = stage.http.post(f"{QUIZ}/teams/edit", json=body, headers=stage.bearer()).json()
    assert (edited["name"], edited["province"]) == ("Team A", "湖北")
    assert audit_log(*asking, Paging()).rows[0].details["before"] == {"province": "云南"}
