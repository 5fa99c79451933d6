import io
import json
import zipfile

import pytest
from sqlalchemy import delete, update
from sqlalchemy.exc import DBAPIError

from evaluators import load_contest
from evaluators.contest.key_records import public_item
from evaluators.fields import Text
from examples.cast import CONTESTS
from leaderboard.rules.provinces import province_named
from leaderboard.service import audit
from leaderboard.service.access import VISITOR, viewer_of
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import announcements, closing
from leaderboard.service.contests.editing import change_settings
from leaderboard.service.contests.questions import question_archive
from leaderboard.service.errors import Forbidden, Invalid, NotSignedIn, TooOften
from leaderboard.service.submissions import moderating
from leaderboard.service.submissions.history import own_history
from leaderboard.service.teams import roster, teams
from leaderboard.service.views import Paging
from leaderboard.store.tables import AuditRow
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.tiny_contests import one_task


@pytest.mark.parametrize(
    ("written", "province"),
    [
        ("云南省", "云南"),
        (" yunnan Province", "云南"),
        ("北京市", "北京"),
        ("广西壮族自治区", "广西"),
        ("新疆维吾尔自治区", "新疆"),
        ("内蒙古自治区", "内蒙古"),
        ("中国香港特别行政区", "香港"),
        ("Shaanxi", "陕西"),
        ("Shanxi", "山西"),
        ("Singapore", "Singapore"),
    ],
)
def test_a_province_has_one_spelling(written, province):
    assert province_named(written) == province


def test_the_window_and_the_required_fields(stage):
    window = {"opens": "2027-03-02", "closes": "2027-03-02", "required": ["captain", "email"]}
    stage.open(quiz(registration=window))
    with pytest.raises(Forbidden, match="opens at 2027-03-02 00:00"):
        stage.team("quiz", "甲队")
    stage.clock.advance(days=1)
    with pytest.raises(Invalid, match=r"\(captain\), E-mail \(email\)"):
        stage.team("quiz", "甲队")
    with pytest.raises(Invalid, match="not an e-mail"):
        stage.team("quiz", "甲队", captain="队长", email="nobody")
    team = stage.team(
        "quiz", "甲队", captain="队长", email="captain@example.org", members=["队员", " "]
    )
    assert teams.own_team(stage.site, team, "quiz").members == ["队员"]
    stage.clock.advance(days=1)
    with pytest.raises(Forbidden, match="closed"):
        stage.team("quiz", "乙队", captain="队长", email="captain@example.org")
    stage.submit("quiz", team, quiz_upload(1))
    stage.score()
    assert "example.org" not in board_page(stage.site, VISITOR, "quiz", "A").as_json()


def test_questions_need_approval_and_the_agreement_as_it_stands(stage):
    stage.open(quiz(registration={"approval": True, "agreement": "仅限研究使用"}))
    site, team = stage.site, stage.team("quiz", "甲队")
    with pytest.raises(NotSignedIn):
        question_archive(site, VISITOR, "quiz")
    with pytest.raises(Forbidden, match="approval"):
        stage.submit("quiz", team, quiz_upload(1))
    with pytest.raises(Forbidden, match="approval"):
        question_archive(site, team, "quiz")
    roster.set_status(site, stage.organiser, "quiz", "甲队", "active")
    with pytest.raises(Forbidden, match="agreement"):
        question_archive(site, team, "quiz")
    teams.accept_agreement(site, team, "quiz")
    assert question_archive(site, team, "quiz").name == "quiz-questions.zip"
    change_settings(site, stage.organiser, "quiz", {"registration": {"agreement": "新条款"}})
    with pytest.raises(Forbidden, match="agreement"):
        question_archive(site, team, "quiz")


@pytest.mark.parametrize(("name", "open_splits"), [("power-qa", ()), ("zhengming", ("A",))])
def test_the_download_is_a_contest_without_hidden_answers(stage, tmp_path, name, open_splits):
    whole = load_contest(CONTESTS / name)
    team = stage.team(stage.open(whole), "甲队")
    if whole.spec.answers == "public":
        closing.publish(stage.site, stage.organiser, name)
    archive = zipfile.ZipFile(io.BytesIO(question_archive(stage.site, team, name).content))
    archive.extractall(tmp_path)
    given = load_contest(tmp_path / name)
    for (_, item), (_, original) in zip(given.items(), whole.items(), strict=True):
        assert (item.id, item.question()) == (original.id, original.question())
        if original.split in ("practice", *open_splits):
            assert item == original
        else:
            assert (item.answer, item.tags, item.split, item.extra) == (None, (), None, {})
    files = [json.loads(archive.read(f)) for f in archive.namelist() if f.endswith(".json")]
    assert all("answer" in record or "gold" not in record for file in files for record in file)


def test_a_sealed_record_holds_nothing_that_hints_at_its_answer():
    record = {"choices": ["是", "否"], "gold": 1, "split": "B", "why": "否"}
    task = one_task({"kind": "label", "metrics": ["acc"]}, [record]).tasks["T"]
    assert set(task.record(public_item(task.items[0]))) == {"id", "text", "choices"}


def test_a_lost_token_is_replaced(stage):
    old = stage.team(stage.open(quiz()), "甲队")
    token = roster.replace_token(stage.site, stage.organiser, "quiz", "甲队", "遗失").token
    assert own_history(stage.site, viewer_of(stage.site, token), "quiz").team == "甲队"
    with pytest.raises(NotSignedIn):
        own_history(stage.site, old, "quiz")
    assert token not in audit.audit_log(stage.site, stage.organiser, "quiz", Paging()).as_json()


def test_a_campus_may_register_500_teams_a_minute(stage):
    stage.open(quiz())

    def register(name, address="campus"):
        form = teams.TeamForm(name=name)
        return teams.register(stage.site, viewer_of(stage.site, None, address), "quiz", form)

    for _ in range(499):
        assert stage.site.registrations.take("campus", stage.clock()) is None
    register("第 500 队")
    with pytest.raises(TooOften):
        register("第 501 队")
    register("别处", "elsewhere")
    stage.clock.advance(minutes=1)
    assert register("第 501 队").status == "active"


def test_guessing_tokens_shuts_out_no_team(stage):
    stage.team(stage.open(quiz()), "甲队")
    for _ in range(100):
        viewer_of(stage.site, "one stale token", "campus")
    assert viewer_of(stage.site, ORGANISER_TOKEN, "campus").is_owner
    for guess in range(59):
        viewer_of(stage.site, f"guess {guess}", "campus")
    for token in ("another guess", ORGANISER_TOKEN):
        with pytest.raises(TooOften):
            viewer_of(stage.site, token, "campus")
    assert viewer_of(stage.site, stage.tokens["甲队"], "campus").token_hash
    assert viewer_of(stage.site, ORGANISER_TOKEN, "office").is_owner


def test_refunding_voiding_and_disqualifying_are_logged(stage):
    site, team = stage.site, stage.team(stage.open(quiz()), "甲队")
    organiser = viewer_of(site, ORGANISER_TOKEN, name="秘书处")
    receipts = [stage.submit("quiz", team, quiz_upload(count)) for count in (2, 9, 5)]
    stage.score()

    def board():
        return [row.score for row in board_page(site, VISITOR, "quiz", "A").rows]

    moderating.refund(site, organiser, "quiz", receipts[0].id, "网络故障")
    with pytest.raises(Invalid, match="reason"):
        moderating.set_voided(site, organiser, "quiz", receipts[1].id, True)
    moderating.set_voided(site, organiser, "quiz", receipts[1].id, True, "传错文件")
    history = own_history(site, team, "quiz")
    assert (history.tries_left, history.submissions[1].void_reason, board()) == (
        1,
        "传错文件",
        [50],
    )
    roster.set_status(site, organiser, "quiz", "甲队", "disqualified", "人工作答")
    assert (board(), teams.own_team(site, team, "quiz").status_reason) == ([], "人工作答")
    roster.set_status(site, organiser, "quiz", "甲队", "active", "申诉成立")
    moderating.set_voided(site, organiser, "quiz", receipts[1].id, False)
    assert board() == [90]

    log = audit.audit_log(site, organiser, "quiz", Paging()).rows
    log = [entry for entry in log if entry.action != "move-awards"]
    assert [(entry.actor, entry.action, entry.reason) for entry in log[1:5]] == [
        ("秘书处", "approve", "申诉成立"),
        ("秘书处", "disqualify", "人工作答"),
        ("秘书处", "void", "传错文件"),
        ("秘书处", "refund", "网络故障"),
    ]
    for change in (update(AuditRow).values(reason=""), delete(AuditRow)):
        with (
            pytest.raises(DBAPIError, match="append-only"),
            site.store.write_transaction() as session,
        ):
            session.execute(change)


def test_announcements_are_dated_and_can_be_taken_down(stage):
    site, organiser = stage.site, stage.organiser
    stage.open(quiz())
    first = announcements.announce(site, organiser, "quiz", Text(en="", zh="截止日期\n延后"))
    announcements.announce(site, organiser, "quiz", Text(en="Second", zh="第二条"))
    assert (first.at, first.text.en) == (stage.clock(), "截止日期\n延后")
    announcements.retract(site, organiser, "quiz", first.id)
    assert [a.text.zh for a in announcements.announcements(site, VISITOR, "quiz").rows] == [
        "第二条"
    ]
