import json

import pytest
from sqlalchemy import func, select

from evaluators import load_contest
from evaluators.contest.fixing import Fix, with_fixes
from evaluators.contest.folder import key_files, write_contest
from evaluators.errors import ContestError
from examples.cast import CONTESTS
from leaderboard.server.folders import FolderWatch, import_and_tell
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import editing, proposals
from leaderboard.service.contests.setting_up import Draft, preview_draft
from leaderboard.service.errors import Conflict, Forbidden, Invalid
from leaderboard.store.tables import ResultRow
from tests.support.site import quiz, quiz_upload


@pytest.fixture
def asking(stage):
    """A contest with one scored upload: 6 of 10 right on A."""
    stage.open(quiz(deadline="2027-03-01"))
    stage.entrant = stage.team("quiz", "甲队")
    stage.submit("quiz", stage.entrant, quiz_upload(6, 3))
    stage.score()
    return stage.site, stage.organiser, "quiz"


def score(asking):
    return round(board_page(*asking, "A").rows[0].score, 4)


def in_force(stage):
    with stage.site.read_transaction("quiz") as (_, live):
        return live.contest


def test_moving_a_deadline_rescores_nothing(stage, asking):
    stage.clock.advance(days=1)
    with pytest.raises(Forbidden):
        stage.submit("quiz", stage.entrant, quiz_upload(7))
    assert editing.change_settings(*asking, {"deadline": "2027-03-09"}).proposal is None
    assert (stage.due(), score(asking)) == ([], 60)
    stage.submit("quiz", stage.entrant, quiz_upload(7))
    stage.score()
    assert score(asking) == 70
    editing.change_settings(*asking, {"deadline": "2027-03-01"})
    assert score(asking) == 60
    with pytest.raises(Invalid, match="nothing"):
        editing.change_settings(*asking, {"deadline": "2027-03-01"})
    with pytest.raises(ContestError, match="daily_limit"):
        editing.change_settings(*asking, {"daily_limit": 0})


def test_a_fix_is_previewed_then_applied_and_the_old_results_are_kept(stage, asking):
    splits = [item.split for _, item in in_force(stage).items()]
    first = editing.fix_items(*asking, [Fix(id=18, answer="b")]).proposal
    editing.fix_items(*asking, [Fix(id="0", withdrawn=True)])
    stage.score()
    proposal = proposals.proposal_status(*asking).proposal
    assert [(c.id, c.change) for c in proposal.items] == [("0", "withdrawn"), ("18", "answer")]
    assert (round(proposal.preview["A"][0].new_score, 4), score(asking)) == (66.6667, 60)
    with pytest.raises(Conflict):
        proposals.apply(*asking, first.version)

    editing.change_settings(*asking, {"daily_limit": 9})
    proposals.apply(*asking)
    assert (score(asking), in_force(stage).spec.daily_limit) == (66.6667, 9)
    assert [item.split for _, item in in_force(stage).items()] == splits
    with stage.site.store.read_transaction() as session:
        assert session.scalar(select(func.count()).where(ResultRow.state == "scored")) == 2


def test_a_discarded_fix_leaves_no_work_behind(stage, asking):
    editing.fix_items(*asking, [Fix(id=0, answer="D")])
    proposals.discard(*asking)
    assert (stage.due(), score(asking)) == ([], 60)
    editing.fix_items(*asking, [Fix(id=0, answer="D")])
    proposals.apply(*asking)
    stage.score()
    assert score(asking) == 50


def test_new_key_files_keep_the_split(stage, asking):
    records = json.loads(key_files(quiz())["questions.json"])
    bare = json.dumps([record | {"split": None, "answer": "B"} for record in records]).encode()
    editing.replace_key_files(*asking, {"新答案.txt": bare})
    proposals.apply(*asking)
    stage.score()
    assert score(asking) == 40


def test_a_folder_changed_on_disk_is_noticed_and_undoes_no_edit(stage, tmp_path):
    folder, told = tmp_path / "quiz", []
    write_contest(quiz(), folder)
    watch = FolderWatch([folder])
    import_and_tell(stage.site, load_contest(folder), told.append)
    asking = stage.site, stage.organiser, "quiz"
    editing.fix_items(*asking, [Fix(id=0, answer="D")])
    editing.change_settings(*asking, {"daily_limit": 7})
    stage.submit("quiz", stage.team("quiz", "甲队"), quiz_upload(6))
    stage.score()

    def save(*fixes, **settings):
        write_contest(with_fixes(quiz(**settings), fixes), folder)
        for _ in range(2):
            watch.import_changes(stage.site, told.append)

    save(Fix(id=2, answer="C"), daily_limit=1, title="新标题")
    save(Fix(id=2, answer="C"), Fix(id=4, answer="C"), daily_limit=1, title="新标题")
    proposal = proposals.proposal_status(*asking).proposal
    assert (proposal.source, list(proposal.settings)) == ("folder", ["title"])
    assert ([change.id for change in proposal.items], score(asking)) == (["2", "4"], 50)
    proposals.apply(*asking)
    stage.score()
    assert (score(asking), in_force(stage).spec.daily_limit) == (30, 7)

    (folder / "contest.yaml").write_text("preset: nothing", encoding="utf-8")
    for _ in range(2):
        watch.import_changes(stage.site, told.append)
    assert [message.key for message in told][-2:] == ["serve.folder-changed", "serve.folder-wrong"]


def test_entities_are_fixed_by_naming_them():
    contest = load_contest(CONTESTS / "zhengming")
    item = contest.tasks["LitNRE"].items[0]
    fixed = with_fixes(contest, [Fix(id=item.id, answer=f"{item.text[2:4]},事物")])
    assert fixed.tasks["LitNRE"].items[0].tags[1:5] == ("O", "B_事物", "I_事物", "O")
    wrong = [
        Fix(id=item.id, answer="不在文中,事物"),
        Fix(id="ACLUE0", answer="E"),
        Fix(id="ACLUE99"),
    ]
    with pytest.raises(ContestError) as refused:
        with_fixes(contest, wrong)
    assert len(refused.value.findings) == 3


def test_a_draft_is_previewed_without_being_stored(stage):
    records = [r | {"split": None} for r in json.loads(key_files(quiz())["questions.json"])]
    draft = Draft("new", {"preset": "power-qa"}, {"../题目.json": json.dumps(records).encode()}, 4)
    preview = preview_draft(stage.site, stage.organiser, draft)
    assert preview.tasks[0].split == {"A": 8, "B": 8, "practice": 4}
    assert (preview.contest.daily_limit, stage.http.get("/api/v1/contests").json()) == (
        3,
        {"contests": []},
    )
    broken = json.dumps([records[0] | {"answer": "Z"}]).encode()
    with pytest.raises(ContestError, match=r"^题目\.json.*answer"):
        preview_draft(
            stage.site, stage.organiser, Draft("new", draft.settings, {"题目.json": broken})
        )
