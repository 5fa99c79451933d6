"""Small inputs of the kinds that go wrong in the field, each run as its case.json says."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import evaluators
from leaderboard.cli.main import app

CASES = Path(__file__).resolve().parents[3] / "shared" / "field-cases"
ABSENT = pytest.mark.skip(reason="the field cases are not beside this checkout")
FOLDERS = [
    pytest.param(case.parent, id=case.parent.name) for case in sorted(CASES.glob("*/case.json"))
] or [pytest.param(None, marks=ABSENT)]


def total_after(command, result):
    if command[0] == "pack":
        packed = command[command.index("--out") + 1]
        return evaluators.score(evaluators.load_contest(command[1]), packed).total
    return json.loads(result.stdout)["total"]


def complaints_in(result):
    findings = json.loads(result.stdout)["findings"]
    return " ".join(found["message"] for found in findings if found["level"] != "note")


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_field_case_gives_its_right_result(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "case", copy_function=shutil.copyfile))
    for copied in (Path(), *filter(Path.is_dir, Path().rglob("*"))):
        copied.chmod(0o755)
    case = json.loads(Path("case.json").read_bytes())
    command, right = case["command"], dict(case["right"])
    result = CliRunner().invoke(app, command, catch_exceptions=False)

    if "works_or_says" in right:
        says = right.pop("works_or_says")
        assert result.exit_code == 0 or says in result.output
    elif "warns_or_rejects_naming" in right:
        assert right.pop("warns_or_rejects_naming") in complaints_in(result)
    else:
        assert result.exit_code == right.pop("exit", 0), result.output
    if "total" in right:
        assert total_after(command, result) == pytest.approx(right.pop("total"))
    if "file" in right:
        written = Path(right.pop("file")).read_text(encoding="utf-8")
        assert [text for text in right.pop("holds") if text not in written] == []
    assert right == {}, "the case expects something that this test does not check"
