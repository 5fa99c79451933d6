"""A whole ZhengMing season, on the demo's items, with uploads whose totals are known by design."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from evaluators.contest.fixing import Fix
from evaluators.contest.folder import key_files, load_contest
from evaluators.metrics.neural.scorer import shared_scorer
from examples.cast import CONTESTS, as_upload
from examples.item_cache import shipped_entries
from leaderboard.service.access import VISITOR
from leaderboard.service.awards import reviews
from leaderboard.service.awards.awards import awards
from leaderboard.service.awards.results import export_results
from leaderboard.service.contests import closing, editing, proposals
from leaderboard.service.contests.setting_up import Draft, create_from_draft
from leaderboard.service.errors import Conflict, Forbidden
from leaderboard.service.submissions import moderating
from leaderboard.service.submissions.submitting import Sent
from leaderboard.service.teams import roster

DEMO = load_contest(CONTESTS / "zhengming")
MIDNIGHT = datetime(2027, 3, 6, tzinfo=ZoneInfo("Asia/Shanghai"))
COUNTED = [item.id for item in DEMO.tasks["ReadCom"].items if item.split != "practice"]
PERFECT_TASKS = ("CritBias", "CritPred", "ACLUE", "LitNRE", "AuthIDE")
MARKUP = "<script>alert(1)</script>"


def upload(right, tasks=PERFECT_TASKS, translations=False):
    """Right on all of `tasks`, and on the first so many ReadCom items."""
    names = (*tasks, "ReadCom", *(["ClaTrans"] if translations else []))
    gold = {name: {item.id: item.reference for item in DEMO.tasks[name].items} for name in names}
    gold["ReadCom"] |= dict.fromkeys(COUNTED[right:], "不详")
    if translations:
        gold["ClaTrans"] = {item.id: item.text for item in DEMO.tasks["ClaTrans"].items}
    return as_upload(DEMO, gold)


def test_a_season_from_registration_to_awards(stage):
    shared_scorer().import_cached(shipped_entries())
    site, organiser = stage.site, stage.organiser
    settings = {"preset": "zhengming", "boards": 1, "deadline": "2027-03-05"}
    create_from_draft(site, organiser, Draft("zm", settings, key_files(DEMO)))
    right = {
        MARKUP: 30,
        "乙": 29,
        "丙": 26,
        "丁": 26,
        "戊": 22,
        "己": 20,
        "庚": 18,
        "辛": 16,
        "壬": 14,
    }
    teams = {name: stage.team("zm", name) for name in (*right, "迟到", "邮件", "作弊", "退步")}

    for name, count in right.items():
        stage.submit("zm", teams[name], upload(count if name != "戊" else 1), "result.zip")
    stage.submit("zm", teams["作弊"], upload(30, translations=True), "result.zip")
    stage.submit("zm", teams["退步"], upload(30, translations=True), "result.zip")
    worse = stage.submit("zm", teams["退步"], upload(30, ["ACLUE"]), "result.zip")
    assert "ClaTrans" in next(f.message for f in worse.findings if f.code == "dropped-tasks")
    stage.score()
    roster.set_status(site, organiser, "zm", "作弊", "disqualified", "人工作答")

    stage.clock.now = MIDNIGHT - timedelta(seconds=1)
    stage.submit("zm", teams["戊"], upload(right["戊"]), "result.zip")
    stage.clock.now = MIDNIGHT
    with pytest.raises(Forbidden):
        stage.submit("zm", teams["迟到"], upload(30), "result.zip")
    stage.clock.advance(hours=9)
    with pytest.raises(Forbidden):
        late = Sent("result.zip", upload(30))
        moderating.enter_upload(site, organiser, "zm", "迟到", late, "2027-03-06 00:00")
    mailed = Sent("result.zip", upload(24))
    moderating.enter_upload(site, organiser, "zm", "邮件", mailed, "2027-03-05 23:58", "邮件提交")
    with pytest.raises(Conflict):
        closing.publish(site, organiser, "zm")
    stage.score()

    # Withdrawing the one item that parts the first two makes them tie for the single first prize.
    editing.fix_items(site, organiser, "zm", [Fix(id=COUNTED[29], withdrawn=True)], "题目有歧义")
    stage.score()
    preview = proposals.proposal_status(site, organiser, "zm").proposal.preview["A"]
    assert [(m.team, m.rank, m.new_rank) for m in preview[:2]] == [(MARKUP, 1, 1), ("乙", 2, 1)]
    assert proposals.apply(site, organiser, "zm").proposal is None
    closing.publish(site, organiser, "zm")

    def winners():
        return {row.team: row.award for row in awards(site, VISITOR, "zm").rows if row.award}

    totals = {name: (500 + 100 * min(n, 29) / 29) / 7 for name, n in (right | {"邮件": 24}).items()}
    rows = awards(site, VISITOR, "zm").rows
    assert {row.team: row.score for row in rows} == pytest.approx(totals | {"退步": 200 / 7})
    assert winners() == {MARKUP: 1, "乙": 1, "丙": 2, "丁": 2, "邮件": 3, "戊": 3}

    reviews.record_verdict(site, organiser, "zm", "丙", "failed", "结果不符")
    assert winners() == {MARKUP: 1, "乙": 1, "丁": 2, "邮件": 3, "戊": 3, "己": 3}
    reviews.record_verdict(site, organiser, "zm", "己", "failed", "未交模型")
    assert winners() == {MARKUP: 1, "乙": 1, "丁": 2, "邮件": 3, "戊": 3, "庚": 3}

    page = export_results(site, VISITOR, "zm", "html", "en").content.decode()
    assert "&lt;script&gt;alert(1)" in page
    assert not any(outside in page for outside in ("<script", "src=", "href="))
