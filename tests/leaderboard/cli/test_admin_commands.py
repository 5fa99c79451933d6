import json
import zipfile

import pytest
from typer.testing import CliRunner

from evaluators.contest.folder import key_files
from leaderboard.cli.main import app
from tests.support.idioms import FOLDER
from tests.support.marked_contest import OWLS, filled, stories, story_upload
from tests.support.own_keys import SCORER, as_lines, couplet_upload, couplets, with_scorer
from tests.support.season import Season
from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload


@pytest.fixture
def admin(stage, tmp_path, monkeypatch):
    with listening(stage.http.app) as address:
        monkeypatch.chdir(tmp_path)
        env = {"JINBANG_SERVER": address, "JINBANG_ADMIN_TOKEN": ORGANISER_TOKEN}

        def run(command, *arguments, code=0):
            result = CliRunner().invoke(
                app, ["admin", "--as", "秘书处", *command.split(), *arguments], env=env
            )
            assert result.exit_code == code, result.output
            stage.score()
            return result.output

        yield run


def test_a_contest_is_run_from_the_command_line(admin, tmp_path):
    (tmp_path / "key.json").write_bytes(key_files(quiz())["questions.json"])
    (tmp_path / "mailed").write_bytes(quiz_upload(6, 8))
    create = "create quiz key.json --set preset=power-qa --set awards.counts=[1]"
    assert "A=10, B=10" in admin(create, "--dry-run")
    assert "phase: open" in admin(create)
    admin("settings quiz", "deadline=2027-03-09 18:00", "daily_limit=5")
    assert "2027-03-09T18:00:00+08:00" in admin("settings quiz")
    assert "Did you mean daily_limit?" in admin("settings quiz dialy_limit=5", code=2)
    admin("announce quiz Welcome --zh 欢迎")
    assert "Welcome" in admin("announcements quiz")
    assert "none" in admin("retract quiz 1")

    assert "token: jb_" in admin("add-team quiz [red]甲队 --province 云南省")
    assert "province: 云南" in admin("edit-team quiz [red]甲队 --name 甲队 --captain 队长")
    assert "token: jb_" in admin("new-token quiz 甲队")
    assert "reason" in admin("disqualify quiz 甲队", code=2)
    admin("disqualify quiz 甲队 --reason 误判")
    assert "甲队" in admin("teams quiz --status disqualified")
    admin("approve quiz 甲队")
    entered = admin("--json enter quiz 甲队 mailed --arrived", "2027-03-01 08:00")
    submission = json.loads(entered)["id"]
    assert "charged: False" in admin(f"refund quiz {submission}")
    assert "voided: True" in admin(f"void quiz {submission} --reason 核查")
    admin(f"unvoid quiz {submission}")
    admin(f"save-upload quiz {submission} --out saved")
    assert (tmp_path / "saved").read_bytes() == quiz_upload(6, 8)
    assert "60.0000" in admin("history quiz 甲队")
    assert "none" in admin("queue quiz")

    admin("fix quiz 1 --answer C")
    assert "80.0000   70.0000" in admin("proposal quiz")
    assert "in force" in admin("apply quiz")
    assert [
        admin(f"{step} quiz").strip() for step in ("close", "reopen", "publish", "release")
    ] == [f"phase: {phase}" for phase in ("closed", "open", "published", "released")]
    admin("reproduce quiz 甲队 mailed")
    assert "difference: 0.0000\nagreement: 1.0000" in admin("reproduce quiz 甲队")
    assert "passed" in admin("review quiz 甲队 passed")
    [row] = json.loads(admin("--json awards quiz"))["rows"]
    assert (row["award"], row["provisional"], row["score"]) == (1, False, 70)

    for command, name in (("results", "r.html"), ("results", "r.xlsx"), ("key", "k.zip")):
        admin(f"save-{command} quiz --out {name}")
    assert "甲队" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "xlsx" in admin("save-results quiz --out r.csv", code=2)
    assert "already exists" in admin("save-teams quiz --out r.xlsx", code=2)
    log = json.loads(admin("--json audit quiz"))["rows"]
    assert {entry["actor"] for entry in log} == {"秘书处", "jinbang"}


def test_a_contest_is_created_from_its_folder_and_titled_in_plain_words(admin):
    admin("create idioms", str(FOLDER), "--set", "title.en=Cup #1", "--set", "title.zh=杯: 春")
    admin("settings idioms", "description={en: 'a #1', zh: b}")
    settings = json.loads(admin("--json settings idioms"))["settings"]
    assert settings["title"] == {"en": "Cup #1", "zh": "杯: 春"}
    assert settings["description"] == {"en": "a #1", "zh": "b"}
    assert list(settings["tasks"]) == ["meaning", "fill", "tone"]


def test_answers_are_marked_from_the_command_line(admin, stage, tmp_path):
    stage.submit(stage.open(stories()), stage.team("tiny", "Owls"), story_upload(OWLS), "a.jsonl")
    stage.score()
    assert "still await marks: 1" in admin("marks tiny")
    admin("marks-sheet tiny --out s.csv")
    sheet = tmp_path / "s.csv"
    sheet.write_bytes(filled(sheet.read_bytes(), fluency=[4, "", 4, 4]))
    said = admin("import-marks tiny s.csv")
    assert "s.csv:3: Rows with a blank mark" in said and "Marks added: 3" in said
    admin("apply tiny")
    assert json.loads(admin("--json marks tiny"))["rows"][0]["unmarked"] == 1


def test_a_folder_is_sent_with_its_scorer_and_without_its_training_set(stage, admin, tmp_path):
    settings = "upload: {format: jsonl}\ntasks:\n  test:\n    kind: text\n    metrics: [em]\n"
    settings = with_scorer(settings).replace("scorer.py", "code/s.py") + "    key: {id: qid}\n"
    files = {"contest.yaml": settings.encode(), "code/s.py": SCORER, "up.jsonl": couplet_upload()}
    files |= dict.fromkeys(["data/test.jsonl", "data/train.json"], as_lines(couplets()))
    for path, content in files.items():
        (tmp_path / "cup" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "cup" / path).write_bytes(content)
    assert "code/s.py" in admin("create cup cup", code=2)
    object.__setattr__(stage.site, "allows_scorers", True)
    tried = admin("create cup cup --dry-run --trial cup/up.jsonl")
    assert "87.5000" in tried and "Withheld: answer, explanation" in tried
    assert "left out (1): train.json" in admin("create cup cup")
    (tmp_path / "cup/data/test.jsonl").write_bytes(as_lines(couplets()[:4]))
    assert "left out (1): train.json" in admin("replace-key cup cup")


def test_a_dry_run_shows_what_moves_and_its_code_confirms_it(admin, stage, tmp_path):
    season = Season(stage).publish()
    season.hold_final()
    failing = ("review round", "Hunan 0", "failed")
    shown = " ".join(admin(*failing, "--dry-run").split())
    assert "Hunan 1 湖南 2 -> 1 2 -> 1 True" in shown and "Hunan 0 ejected" in shown
    assert "Hunan 0" in season.awards()
    assert "Nothing was done" in admin(*failing, "--confirm", "other", code=2)
    code = json.loads(admin("--json review round", *failing[1:], "--dry-run"))["consequences"][
        "code"
    ]
    assert f"--confirm {code}" in shown
    assert "Awards that change: 4" in " ".join(admin(*failing, "--confirm", code).split())
    assert "drop nothing" in admin("announce round Hello --dry-run")
    assert "is hidden" in admin("hide final") and "final" in admin("hidden")
    assert "shown again" in admin("unhide final")
    admin("save-backup --out site.zip")
    assert zipfile.is_zipfile(tmp_path / "site.zip")


def test_insights_names_a_copy_and_what_was_not_checked(admin, stage):
    stage.open(quiz())
    for team in ("Owls", "Ants"):
        stage.submit("quiz", stage.team("quiz", team), quiz_upload(6, 8))
    stage.score()
    said = admin("insights quiz")
    assert "Owls" in said and "byte for byte" in said and said.count("Not checked") == 4
    assert json.loads(admin("--json insights quiz"))["findings"]["checks"]["copies"]["found"] == 1
