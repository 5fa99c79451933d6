import json

import pytest
from typer.testing import CliRunner

from leaderboard.cli.main import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Compares files in a folder with a contest of 20 questions, whose answer is always A."""
    monkeypatch.chdir(tmp_path)
    question = {"question": "?", **dict(zip("ABCD", "甲乙丙丁", strict=True))}
    key = [{"id": n, **question, "type": "单选", "answer": "A"} for n in range(20)]
    (tmp_path / "quiz/data").mkdir(parents=True)
    (tmp_path / "quiz/data/questions.json").write_text(json.dumps(key), encoding="utf-8")
    settings = "preset: power-qa\ntasks: {multi: null, free: null}"
    (tmp_path / "quiz/contest.yaml").write_text(settings, encoding="utf-8")
    for name, letters in {
        "[red]good": "A" * 20,
        "poor": "A" * 8 + "B" * 12,
        "extra": "A" * 21,
    }.items():
        rows = (json.dumps({"ID": n, "answer": letter}) for n, letter in enumerate(letters))
        (tmp_path / name).write_text("\n".join(rows), encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(app, ["compare", "quiz", *arguments])


def test_the_table_and_the_sentence(run, monkeypatch):
    result = run("poor", "[red]good")
    assert result.exit_code == 0
    assert "[red]good is ahead of poor by 60.0; this is unlikely to be chance." in result.stdout
    assert "-60.0000" in result.stdout
    monkeypatch.setenv("JINBANG_LANG", "zh")
    assert "[red]good 领先 poor 60.0 分" in run("poor", "[red]good").stdout


def test_json(run):
    result = json.loads(run("[red]good", "poor", "--json").stdout)
    assert result["total"]["difference"] == result["tasks"]["single"]["difference"] == 60
    assert result["items"]["single"]["only_a_right"] == [str(n) for n in range(8, 20)]
    assert json.loads(run("poor", "poor", "--json").stdout)["total"]["p"] == 1


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["extra"], 1, "extra cannot be scored"),
        (["nowhere"], 2, "no file nowhere"),
        (["poor", "--profile", "corrected"], 2, "no corrected profile. Use: official."),
        (["poor", "--board", "A"], 2, "split"),
    ],
)
def test_failures_name_their_cause(run, arguments, code, said):
    result = run("poor", *arguments, "--json")
    assert result.exit_code == code
    assert said in result.stderr
    assert said in json.loads(result.stdout)["findings"][0]["message"]
