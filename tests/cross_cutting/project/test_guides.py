"""The guides' files and commands, run from their own text in both languages."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from evaluators import load_contest, score
from tests.support.commands import jinbang  # noqa: F401
from tests.support.demo_copies import demo_copy
from tests.support.server import ROOT

POWER_QA = ROOT / "examples" / "contests" / "power-qa"
# A file's name ends the sentence before its text.
FILE = r"`(?P<name>[\w/]+\.\w+)`[:：]\n\n```\w+\n(?P<text>.*?)```"
INIT = r"```console\n\$ jinbang (?P<command>init [^\n]*)\n(?P<shown>.*?)```"


@pytest.fixture(params=["en", "zh"])
def follow(request, jinbang, tmp_path, monkeypatch):  # noqa: F811
    """Saves a guide's files and runs its `init` commands, in order. Returns its text."""
    monkeypatch.chdir(tmp_path)
    suffix = ".zh.md" if request.param == "zh" else ".md"

    def steps(name):
        guide = (ROOT / "docs" / "guides" / f"{name}{suffix}").read_text(encoding="utf-8")
        for step in re.finditer(f"(?s){FILE}|{INIT}", guide):
            if step["name"]:
                Path(step["name"]).write_text(step["text"], encoding="utf-8")
                continue
            printed = jinbang(*shlex.split(step["command"]), JINBANG_LANG=request.param)
            for passage in step["shown"].split("…"):
                assert " ".join(passage.split()) in printed
        return guide

    return steps


def test_the_hosts_rehearsal_scores_as_the_guide_says(follow):
    guide = follow("host")
    for board in "AB":
        assert f"{score(load_contest(POWER_QA), 'rehearsal.txt', board=board).total:.4f}" in guide


def test_an_own_contest_ends_with_the_total_that_its_rules_give(follow):
    follow("own-contest")
    assert score(load_contest("reviews"), "trial.csv").total == pytest.approx(
        100 * (12 / 13 + 2 / 3) / 2, abs=1e-4
    )


def test_the_entrants_script_scores_as_the_guide_says(follow, tmp_path):
    guide = follow("enter")
    folder = demo_copy("power-qa", tmp_path)
    runpy.run_path("answer.py")
    assert f"**{score(load_contest(folder), 'Owls_result', board='A').total:.4f}**" in guide
