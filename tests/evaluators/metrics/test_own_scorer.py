"""Real scripts in real processes."""

import json
import pickle
import re
import runpy
import shutil

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from evaluators import ContestError, Rejected, ScorerFailed, load_contest, score
from evaluators.contest.folder import write_contest
from evaluators.explaining.explanation import explain_item
from evaluators.processes.limited import LimitedCall
from evaluators.scoring.fingerprint import Fingerprint
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from evaluators.statistics.bootstrap import Bootstrap
from leaderboard.cli.main import app
from tests.support.own_scorer import BY_ITEM, SECRET, answers, key_file, scored_by, upload
from tests.support.server import ROOT, eventually

COMBINED = """
def score_item(record, answer):
    return answer == record["Gold"], answer != ""

def combine(sums, count):
    hits, given = sums
    return {"hit": hits / given, "blanks": count - given}
"""
BY_BOARD = """
seen = []

def score_board(records, answers):
    seen.extend(record["gold"] == answer for record, answer in zip(records, answers))
    return {"hit": sum(seen) / len(seen), "unlisted": "anything"}
"""
TWO_FIGURES = {"hit": {"out_of": 1}, "blanks": {"better": "lower", "weight": 0}}


def measured(contest, given=None):
    return measure_answers(contest, {"words": answers() if given is None else given})


def totals(contest, measures):
    return [board_scores(contest, measures, b)["corrected"].total for b in ("A", "B", "all")]


def by_item(body):
    imports = "import os, sys, time\nfrom evaluators import InvalidAnswer"
    return f"{imports}\ndef score_item(record, answer):\n    {body}\n"


def failure_of(contest, given=None):
    with pytest.raises(ScorerFailed) as failed:
        measured(contest, given)
    return failed.value


@pytest.mark.parametrize("script", [BY_ITEM, BY_BOARD], ids=["by item", "by board"])
def test_each_board_is_scored_on_its_own_items(script):
    contest = scored_by(script)
    assert totals(contest, measured(contest, answers(right=[0, 2, 4, 1]))) == [75, 25, 50]
    assert contest.has_intervals == (script == BY_ITEM)


def test_means_get_the_intervals_of_a_built_in_metric():
    own, built_in = scored_by(), scored_by(scorer=None, metrics=["em"])
    first, second = (
        next(Bootstrap(contest, "all", "corrected").totals([measured(contest, answers([0, 3]))]))
        for contest in (own, built_in)
    )
    assert np.array_equal(first.draws, second.draws)


def test_combined_figures_are_stored_and_only_resamples_run_the_script_again(monkeypatch):
    contest = scored_by(COMBINED, metrics=TWO_FIGURES)
    task, measures = contest.tasks["words"], measured(contest, answers([0, 1], {2: "", 4: ""}))
    total = next(Bootstrap(contest, "A", "corrected").totals([measures]))
    assert (total.value, total.interval()) == (50, (0, 100))

    monkeypatch.delattr(LimitedCall, "run")
    on_a = board_scores(contest, measures, "A")["corrected"]
    assert (on_a.total, on_a.tasks["words"].metrics) == (50, {"hit": 0.5, "blanks": 2})
    assert measures["words"].item_scores(task, "corrected").tolist() == [1, 1, 0, 0, 0, 0, 0, 0]
    told = explain_item(contest.spec, task, task.items[0], f"{SECRET}-0", measures["words"])
    assert told.readings["corrected"].outcome == "right"


@pytest.mark.parametrize(
    ("options", "total"), [({}, 4), ({"out_of": 5}, 80), ({"out_of": 2, "better": "lower"}, 200)]
)
def test_the_full_mark_sets_the_scale(options, total):
    contest = scored_by(by_item("return 4"), metrics={"stars": options})
    assert totals(contest, measured(contest)) == [total] * 3
    assert contest.direction == (-1 if "better" in options else 1)


def test_it_finds_its_files_and_none_of_the_sites_secrets(monkeypatch):
    monkeypatch.setenv("JINBANG_ADMIN_TOKEN", "token")
    script = """
import os
from pathlib import Path
from official import score_item

assert "JINBANG_ADMIN_TOKEN" not in os.environ
assert open("data/words.txt").read() == "词"
assert (Path(__file__).parent / "data/words.txt").exists()
"""
    official = b"def score_item(r, a):\n    return 'PROMPT' in r and r.get('gold') == r['GOLD']"
    files = {"official.py": official, "words.txt": "词".encode()}
    contest = scored_by(script, files, scorer_files=["official.py", "data/words.txt"])
    assert totals(contest, measured(contest)) == [100] * 3


FAULTS = {
    "raises": (by_item("raise KeyError(record['Gold'])"), f"item 0: it raised KeyError: '{SECRET}"),
    "exits": (by_item("sys.exit(0)"), "SystemExit"),
    "dies": (by_item("os._exit(7)"), "exit code 7"),
    "imports": (f"import not_installed\n{BY_ITEM}", "while it was loaded"),
    "nan": (by_item("return float('nan')"), "gave nan for hit"),
    "huge": (by_item("return {'hit': -1e308}"), "finite number"),
    "text": (by_item("return '1'"), "gave '1' for hit"),
    "list": (by_item("return [1, 2]"), "finite number"),
    "lacks a figure": (by_item("return {'Hit': 1}"), "no figure named hit"),
    "percent for a share": (by_item("return 57"), "whose out_of is 1"),
    "dict to combine": (f"{BY_ITEM}\ndef combine(sums, count): ...", "a list of numbers"),
    "uneven": (by_item("return [0] * record['id']\ncombine = max"), "1 numbers, but 0"),
    "undefined board": (by_item("return 0\ncombine = lambda s, n: n / s[0]"), "ZeroDivisionError"),
    "inf by board": ("score_board = lambda records, answers: 1e999", "gave inf"),
    "memory": (by_item("held = b'x' * 200 * 2**20; time.sleep(30)"), "more than 128 MB"),
}


@pytest.mark.parametrize(("script", "said"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_to_the_organiser_and_to_nobody_else(script, said):
    failure = pickle.loads(pickle.dumps(failure_of(scored_by(script, scorer_memory_mb=128))))
    assert said in failure.problem.render("en")
    assert "scorer.py" in failure.problem.render("zh")
    assert str(failure) == "The contest's scorer failed."
    assert SECRET not in repr(failure)


def test_a_hang_is_ended_with_the_processes_that_it_started():
    script = """
import re, subprocess, sys

def score_item(record, answer):
    print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
    re.match("(a+)+$", "a" * 99 + "b")
"""
    failure = failure_of(scored_by(script, scorer_seconds=1.5))
    assert "more than 1.5 s" in str(failure.problem)
    assert 'File "scorer.py", line 6' in failure.output
    assert "child.py" not in failure.output

    def has_ended():
        try:
            return psutil.Process(int(failure.output.split()[0])).status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    assert eventually(has_ended, 10)


def test_only_the_end_of_what_it_printed_is_kept_and_any_database_can_hold_it():
    failure = failure_of(scored_by(by_item("print('x' * 10**6, '\\0'); raise OSError('\\ud800')")))
    assert len(failure.output) < 7_000
    assert "\0" not in failure.output
    assert failure.output.endswith("OSError: \\ud800")
    assert "\\ud800" in str(failure.problem)


def test_a_refusal_names_the_item_in_the_entrants_language():
    refusal = "raise InvalidAnswer('no {marks}', zh='不要问号')"
    script = by_item(f"if answer == '?': {refusal}\n    return 0")
    with pytest.raises(Rejected) as refused:
        measured(scored_by(script), answers(other={3: "?", 4: "?"}))
    assert [found.code for found in refused.value.findings] == ["invalid-answer"]
    assert "item 3 of words: no {marks}" in refused.value.render("en")
    assert "不要问号" in refused.value.render("zh")


def test_a_refusal_by_board_says_nothing_of_the_split():
    script = """
from evaluators import InvalidAnswer

def score_board(records, answers):
    if "?" in answers:
        raise InvalidAnswer(f"item {records[answers.index('?')]['id']}")
    if len(set(answers)) == 1:
        raise InvalidAnswer("all are the same")
    return 0
"""
    with pytest.raises(Rejected, match="item 1"):
        measured(scored_by(script), answers(other={1: "?", 2: "?"}))
    failure = failure_of(scored_by(script), answers(other={1: "else"}))
    assert "board A" in str(failure.problem)


def test_check_answer_treats_a_decoy_as_any_other_item():
    check = "def check_answer(r, answer):\n    if answer == '?': raise InvalidAnswer(sorted(r))"
    contest, said = scored_by(by_item("return 0") + check, decoys=1), []
    for item in (7, 8):
        with pytest.raises(Rejected) as refused:
            measured(contest, answers(other={item: "?"}))
        said.append(str(refused.value).replace(str(item), "N"))
    assert said[0] == said[1]
    assert said[0].endswith("['Prompt', 'id']")
    assert "scorer-decoys" not in [found.code for found in contest.warnings]


def test_a_refusal_that_no_decoy_could_cause_is_withheld():
    contest = scored_by(by_item("raise InvalidAnswer('too long')"), decoys=1)
    assert "scorer-decoys" in [found.code for found in contest.warnings]
    assert "check_answer" in str(failure_of(contest).problem)


@pytest.mark.parametrize(
    ("script", "task", "said"),
    [
        ("def score_item(:", {}, "scorer.py:1: This is not valid Python"),
        ("def score(): ...", {}, "must define either"),
        (BY_ITEM + BY_BOARD, {}, "and not both"),
        (BY_ITEM, {"scorer": "../scorer.py"}, "inside the contest's folder"),
        (BY_ITEM, {"scorer_files": ["/words.txt"]}, "inside the contest's folder"),
        (BY_ITEM, {"scorer_files": "C:\\words.txt"}, "inside the contest's folder"),
        (BY_ITEM, {"scorer": "dev.json"}, "ends in .py"),
        (BY_ITEM, {"scorer": None, "metrics": ["scorer"]}, "needs `scorer`"),
        (BY_ITEM, {"scorer_files": ["words.txt"]}, "words.txt"),
    ],
)
def test_what_is_wrong_with_it_is_said_before_any_upload(script, task, said):
    with pytest.raises(ContestError, match=re.escape(said)):
        scored_by(script, **task).require_key()


def test_loading_runs_nothing_and_warns_of_a_function_that_is_never_called():
    contest = scored_by(f"raise SystemExit\n{BY_BOARD}\ndef combine(sums, count): ...")
    assert "scorer-combine-unused" in [found.code for found in contest.warnings]


def test_the_script_and_its_files_are_in_the_signature():
    contests = [
        scored_by(script, {"words.txt": words}, scorer_files="words.txt")
        for script, words in ((BY_ITEM, b"a"), (BY_ITEM, b"b"), (BY_ITEM + "#", b"a"))
    ]
    assert len({Fingerprint(c).signature("corrected", "A", {}) for c in contests}) == 3


def test_every_field_that_the_script_sees_is_in_the_signature_of_its_board_alone():
    def signatures(note):
        first, *others = json.loads(key_file())
        contest = scored_by(files={"dev.json": json.dumps([first | {"n": note}, *others]).encode()})
        return [Fingerprint(contest).signature("corrected", board, {}) for board in "AB"]

    (a, b), (other_a, other_b) = signatures("one"), signatures("two")
    assert a != other_a and b == other_b


def test_the_command_keeps_stdout_for_json_and_shows_the_cause_beside_it(tmp_path, capfd):
    script = by_item("print(record['Gold']); os.write(1, b'raw'); return 1 / (answer != '?')")
    write_contest(scored_by(script), tmp_path / "own")
    replies = []
    for content in (upload(), upload(other={1: "?"})):
        (tmp_path / "a.jsonl").write_bytes(content)
        command = ["score", str(tmp_path / "own"), str(tmp_path / "a.jsonl"), "--json"]
        replies.append(CliRunner().invoke(app, command))
    assert (replies[0].exit_code, json.loads(replies[0].stdout)["total"]) == (0, 100)
    assert (replies[1].exit_code, len(json.loads(replies[1].stdout)["findings"])) == (2, 1)
    assert SECRET not in replies[1].stdout + "".join(capfd.readouterr())
    assert f"{SECRET}-1" in replies[1].stderr
    assert "on item 1: it raised ZeroDivisionError" in replies[1].stderr


def test_the_manuals_examples_give_what_it_says(tmp_path):
    manual = (ROOT / "docs/own-scorer.md").read_text(encoding="utf-8")
    settings, key, means, given, micro, _, check = re.findall(r"(?s)```\w+\n(.*?)```", manual)
    (tmp_path / "data").mkdir()
    for name, text in {"contest.yaml": settings, "data/dev.jsonl": key, "a.jsonl": given}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for script, total in ((means, "70"), (micro + check, "66.67")):
        (tmp_path / "scorer.py").write_text(script, encoding="utf-8")
        assert f"{score(load_contest(tmp_path), tmp_path / 'a.jsonl').total:.4g}" == total
        assert total in manual


@pytest.fixture(scope="module")
def lawbench_rouge():
    return runpy.run_path(str(ROOT / "examples/recipes/lawbench/scorer.py"))["score_item"]


_PIECES = st.sampled_from([*"法院。！？?” \n…aA", "判决", "......", "......."])
_TEXTS = st.lists(_PIECES, max_size=12).map("".join)


@given(_TEXTS.filter(str.strip), _TEXTS.filter(str.strip))
def test_the_lawbench_recipe_agrees_with_rouge_chinese(lawbench_rouge, answer, reference):
    import jieba
    from rouge_chinese import Rouge

    cut = (" ".join(jieba.cut(text)) for text in (answer, reference))
    expected = Rouge(["rouge-l"]).get_scores(*cut)[0]["rouge-l"]["f"]
    assert lawbench_rouge({"answer": reference}, answer) == pytest.approx(expected)


def test_the_spelling_recipe_counts_a_missing_line_as_unedited_and_checks_lengths(tmp_path):
    shutil.copytree(ROOT / "examples/recipes/spelling2023", tmp_path / "c")
    (tmp_path / "c/data").mkdir(exist_ok=True)
    (tmp_path / "c/data/data.txt").write_text("天汽\t天气\n在见\t再见\n你好\t你好\n", "utf-8")
    contest, file = load_contest(tmp_path / "c"), tmp_path / "a.txt"
    file.write_text("你好\t你号\n天汽\t天气\n天汽\t天七\n", "utf-8")
    figures = score(contest, file).profiles["corrected"].tasks["spelling"].metrics
    assert (figures["char_correct_F1"], figures["sentence_FPR"]) == (50, 100)
    file.write_text("你好\t你好啊\n", "utf-8")
    with pytest.raises(Rejected, match="it has 3 characters"):
        score(contest, file)
