"""`jinbang score`, `check`, `pack` and `init`, called as a user calls them."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from evaluators import load_contest
from evaluators.contest.folder import write_contest
from leaderboard.cli.main import app
from tests.support.tiny_contests import (
    as_json,
    contest_of,
    power_qa,
    power_records,
    six_tasks,
    unzipped,
    without,
    zhengming_files,
    zipped,
)

READCOM = as_json([{"id": "ReadCom0", "answer": "月亮。"}, {"id": "ReadCom1", "answer": "松鼠"}])


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_contest(six_tasks(), tmp_path / "zm")
    write_contest(power_qa(), tmp_path / "power")
    write_contest(power_qa(without(power_records(), "answer", "split")), tmp_path / "questions")
    (tmp_path / "up.zip").write_bytes(zipped({"ReadCom.json": READCOM}))
    (tmp_path / "up.jsonl").write_text('{"ID": 0, "answer": "A"}\n', encoding="utf-8")
    (tmp_path / "bad.jsonl").write_text('{"ID": 99, "answer": "A"}\n', encoding="utf-8")
    (tmp_path / "raw").mkdir()
    return tmp_path


def jinbang(line, code=0, **environment):
    result = CliRunner().invoke(app, line.split(), env=environment, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def row(result, start):
    return next(line for line in result.stdout.splitlines() if line.startswith(start)).split()


def test_the_table_has_both_profiles_and_missing_tasks_as_zero():
    result = jinbang("score zm up.zip")
    assert row(result, "Task") == ["Task", "corrected", "official"]
    assert row(result, "ReadCom")[-2:] == ["50.0000", "25.0000"]
    assert " ".join(row(result, "ACLUE")).endswith("0.0000 0.0000 not in the file")
    assert row(result, "Total") == ["Total", "8.3333", "4.1667"]
    assert "warning: ReadCom.json: " in result.stdout


def test_the_json_has_the_documented_shape():
    report = json.loads(jinbang("score zm up.zip --json").stdout)
    assert list(report) == ["profile", "total", "profiles", "findings"]
    assert list(report["profiles"]["official"]) == ["total", "signature", "tasks"]
    assert report["profiles"]["official"]["tasks"] == {
        "ReadCom": {"score": 25, "metrics": {"em": 0.25}}
    }
    assert list(report["findings"][0]) == ["level", "code", "file", "line", "message"]


@pytest.mark.parametrize(("board", "total"), [("all", 6.25), ("A", 12.5), ("B", 0)])
def test_boards(board, total):
    report = json.loads(jinbang(f"score power up.jsonl --board {board} --json").stdout)
    assert (list(report["profiles"]), report["total"]) == (["official"], total)


@pytest.mark.parametrize("command", ["score", "check"])
def test_a_rejected_file_exits_1_and_still_prints_findings(command):
    assert "error: bad.jsonl:1: " in jinbang(f"{command} power bad.jsonl", 1).stderr
    findings = json.loads(jinbang(f"{command} power bad.jsonl --json", 1).stdout)["findings"]
    assert (findings[0]["level"], findings[0]["line"]) == ("error", 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("score power absent.jsonl", "no file absent.jsonl"),
        ("check power absent.jsonl --json", "no file absent.jsonl"),
        ("check power raw", "jinbang pack"),
        ("score nowhere up.zip", "no contest.yaml"),
        ("score zm up.zip --board B", "no board B"),
        ("score zm up.zip --board C", "--board"),
        ("score questions up.jsonl", "answer key"),
        ("score zm", "FILE"),
        ("pack zm absent --team T", "no file or folder absent"),
        ("pack power up.jsonl --team T --out up.jsonl --force", "raw outputs"),
        ("pack power up.jsonl --team T --out bad.jsonl/x", "cannot be read or written"),
        ("init new --preset power", "Did you mean power-qa"),
        ("init new --preset power-qa", "--key"),
        ("init new --preset power-qa --key absent", "no file or folder absent"),
        ("init new --preset power-qa --key power --size few", "--size few"),
        ("init new --preset power-qa --key power --profile corrected", "Allowed: official"),
        ("init new --preset power-qa --key power --practice 1", "too few items"),
        ("init new --preset zhengming --key up.jsonl", "TASK=PATH"),
        ("init zm --preset power-qa --key power", "never replaces"),
    ],
)
def test_a_wrong_call_exits_2_and_writes_nothing(here, line, expected):
    assert expected in jinbang(line, 2).stderr
    assert not (here / "new").exists()


def test_a_model_that_cannot_be_had_exits_3_without_a_score(here):
    settings = {"preset": "zhengming", "bartscore": {"weights": "absent.pth"}}
    settings["tasks"] = {"ClaTrans": {"metrics": ["bartscore"]}}
    write_contest(contest_of(settings, zhengming_files()), here / "model")
    (here / "ClaTrans.json").write_bytes(as_json([{"id": "ClaTrans0", "answer": "温习"}]))
    result = jinbang("score model ClaTrans.json", 3)
    assert (result.stdout, "absent.pth" in result.stderr) == ("", True)
    jinbang("check model ClaTrans.json")


def test_check_needs_no_key_and_speaks_chinese():
    result = jinbang("check questions up.jsonl", JINBANG_LANG="zh")
    assert row(result, "single") == ["single", "1", "2"]
    assert "格式有效" in result.stdout


def test_check_does_not_count_practice_items_among_those_to_answer(here):
    records = power_records()
    records[1]["split"] = "practice"
    write_contest(power_qa(records), here / "practising")
    assert row(jinbang("check practising up.jsonl"), "single") == ["single", "1", "1"]


def test_check_accepts_a_real_entrants_file(shared):
    folder = shared / "data/sources/power-contest/set-a"
    for call in (
        ["init", "real", "--preset", "power-qa", "--key", str(folder)],
        ["check", "real", str(folder / "output.jsonl")],
        ["pack", "real", str(folder), "--team", "T"],
        ["check", "real", "T_result", "--json"],
    ):
        result = CliRunner().invoke(app, call)
        assert result.exit_code == 0, result.output
    assert [f for f in json.loads(result.stdout)["findings"] if f["level"] != "note"] == []


def test_pack_then_score_shows_forged_claims(here):
    (here / "raw" / "ZM_readcom_write_out_info.json").write_bytes(READCOM)
    (here / "raw" / "run.py").write_text("print()", encoding="utf-8")
    assert "青藤result.zip" in jinbang("pack zm raw --team 青藤 --model GLM").stdout
    assert "All 3 figures" in jinbang("score zm 青藤result.zip").stdout
    files = unzipped((here / "青藤result.zip").read_bytes())
    files["ReadCom.json"] = as_json([{"id": "ReadCom0", "answer": "太阳"}])
    (here / "forged.zip").write_bytes(zipped(files))
    lines = [line.split() for line in jinbang("score zm forged.zip").stdout.splitlines()]
    assert ["ReadCom", "em", "0.2500", "0.0000"] in lines
    assert "--force" in jinbang("pack zm raw --team 青藤", 2).stderr
    jinbang("pack zm raw --team 青藤 --force")


def test_pack_without_the_key_keeps_the_entrants_own_sheets(here):
    files = {name: without(r, "answer", "label") for name, r in zhengming_files().items()}
    write_contest(contest_of({"preset": "zhengming"}, files), here / "open")
    jinbang("pack zm up.zip --team T")
    first = unzipped((here / "Tresult.zip").read_bytes())
    for name, content in first.items():
        (here / "raw" / name).write_bytes(content)
    jinbang("pack open raw --team U --out packed/U.zip")
    assert unzipped((here / "packed" / "U.zip").read_bytes()) == first


def test_pack_joins_files_and_refuses_ones_that_disagree(here):
    (here / "raw" / "single.csv").write_bytes("id,output\n0,答案是A\n".encode("gbk"))
    (here / "raw" / "multi.jsonl").write_bytes(as_json({"id": 2, "predict": "BA"}))
    (here / "raw" / "question.json").write_bytes(as_json(without(power_records(), "answer")))
    assert "question.json: This file was left out" in jinbang("pack power raw --team T").stdout
    expected = '{"ID": 0, "answer": "A"}\n{"ID": 2, "answer": "A、B"}\n'
    assert (here / "T_result").read_text(encoding="utf-8") == expected
    (here / "raw" / "old.jsonl").write_bytes(as_json({"id": 2, "predict": "C"}))
    assert "other answers" in jinbang("pack power raw --team U", 1).stderr


def test_init_writes_its_options_and_the_split(here):
    options = "--profile official --boards 2 --practice 1 --answers public --title 秋季赛"
    sizes = "--size ACLUE=4 --size 2"
    result = jinbang(f"init new --preset zhengming --key zm {options} {sizes} --seed 1")
    assert (row(result, "ACLUE")[1:], row(result, "ReadCom")[1:]) == (list("4221"), list("2111"))
    assert "(ClaTrans), so contest.yaml drops" in result.stdout
    assert "reveal" not in result.stdout
    assert "`jinbang serve new`" in result.stdout
    contest = load_contest(here / "new")
    assert contest.spec.description is None
    assert (contest.spec.profile, contest.title.zh, contest.is_split) == (
        "official",
        "秋季赛",
        True,
    )


def test_init_takes_a_task_for_a_file_and_official_sizes(here):
    rows = "question,A,B,C,answer\n" + "".join(f"第{n}题,甲,乙,丙,AB\n" for n in range(120))
    (here / "多选.csv").write_text(rows, encoding="utf-8")
    result = jinbang("init new --preset power-qa --csv multi=多选.csv --size official")
    assert row(result, "multi")[1:] == ["100", "50", "50", "0"]


def test_a_gbk_pipe_gets_valid_json_and_no_crash(here):
    (here / "😀.jsonl").write_text('{"ID": "𠮷😀", "answer": "A"}', encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "leaderboard", "check", "power", "😀.jsonl", "--json"],
        env=os.environ | {"PYTHONIOENCODING": "gbk", "JINBANG_LANG": "zh"},
        capture_output=True,
    )
    assert result.returncode == 1
    assert json.loads(result.stdout)["findings"][0]["file"] == "😀.jsonl"
    assert "错误：\\U0001f600.jsonl" in result.stderr.decode("gbk")


def test_version():
    assert jinbang("--version").stdout.startswith("jinbang ")
