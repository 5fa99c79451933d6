"""`run` and `pack` from the question download of a contest that keeps its own names and forms."""

import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import evaluators
from evaluators.contest.folder import write_contest
from evaluators.contest.key_records import public_item
from evaluators.kinds.registry import KINDS
from tests.support.every_kind import POOLS, quick_metric_of, task_of
from tests.support.marked_contest import stories
from tests.support.tiny_contests import contest_of, one_task
from tests.support.tool_outputs import factory, write

RIGHT = {"rain": "雨", "snow": "雪", "wind": "风", "cloud": "云"}
TEXT = {"kind": "text", "metrics": ["em"]}
FORMS = [
    {"format": "jsonl", "task_field": "set"},
    {"format": "json", "layout": "by_task"},
    {"format": "text", "join": "line"},
    {"format": "csv", "join": "text", "task_field": "set"},
    {"format": "zip", "missing": "refuse"},
]


def translating(upload, /, **wet):
    """Ids restart in each task, and the second task's last item is a decoy."""
    records = [
        {"n": n % 2, "en": f"It is {en}.", "zh": zh} for n, (en, zh) in enumerate(RIGHT.items())
    ]
    records[3]["decoy"] = True
    if upload["format"] == "text":
        records = [record | {"n": n} for n, record in enumerate(records)]
    tasks = {"wet": TEXT | wet, "dry": TEXT}
    settings = {
        "key": {"id": "n", "inputs": "en", "answer": "zh"},
        "upload": upload,
        "tasks": tasks,
    }
    return contest_of(settings, {"wet.json": records[:2], "dry.json": records[2:]})


def download(contest):
    tasks = {
        name: replace(task, items=tuple(map(public_item, task.items)))
        for name, task in contest.tasks.items()
    }
    write_contest(replace(contest, tasks=tasks, attachments={}), Path("questions"))
    return "questions"


def knowing(prompt):
    return RIGHT[max(RIGHT, key=prompt.rfind)]


@pytest.mark.parametrize("upload", FORMS, ids=lambda upload: upload["format"])
def test_run_and_pack_write_the_same_upload_in_the_contests_form(upload, script, jinbang):
    contest, script.reply = translating(upload), knowing
    folder = download(contest)
    jinbang("run", folder, *script.options, "--out", "run")
    assert len(script.prompts) == len(RIGHT)
    assert evaluators.score(contest, "run").total == 100

    by_prompt = factory(
        (prompt, f"<think>嗯</think>{knowing(prompt)}") for prompt in script.prompts
    )
    by_id = [{"task": t.name, "n": i.written_id, "output": i.answer} for t, i in contest.items()]
    for rows in (by_prompt, by_id):
        jinbang(
            "pack",
            folder,
            write(Path("raw.jsonl"), rows),
            "--team",
            "t",
            "--out",
            "packed",
            "--force",
        )
        assert Path("packed").read_bytes() == Path("run").read_bytes()


@pytest.mark.parametrize("upload", [FORMS[2], FORMS[4]], ids=["lines", "complete"])
def test_a_first_try_is_filled_in_where_every_row_is_required(upload, script, jinbang):
    contest, script.reply = translating(upload), knowing
    command = ["run", download(contest), *script.options, "--tasks", "wet", "--out", "run"]
    assert "given empty answers" in jinbang(*command).stdout
    assert evaluators.score(contest, "run").total == 50


def test_a_zips_members_are_named_after_the_team(script, jinbang):
    contest = translating({"format": "zip"}, upload={"file": "{team}_1.csv"})
    jinbang("run", download(contest), *script.options, "--team", "../青云", "--out", "run")
    assert zipfile.ZipFile("run").namelist() == ["_青云_1.csv", "dry.json"]


def test_examples_are_read_in_the_contests_own_field_names(script, jinbang):
    folder = download(translating(FORMS[0], prompt="Translate: {en}"))
    write(Path("own/train_wet.csv"), "en,zh\nIt is fog.,雾\n")
    options = ["--tasks", "wet", "--shots", 1, "--examples", "own"]
    jinbang("run", folder, *script.options, *options)
    assert min(script.prompts) == "Translate: It is fog.\n雾\n\nTranslate: It is rain."


@pytest.mark.parametrize("task", [{}, {"prompt": "{en}"}])
def test_a_task_with_no_words_of_its_own_is_told_the_answers_form(task, script, jinbang):
    jinbang("run", download(translating(FORMS[0], **task)), *script.options, "--tasks", "wet")
    instruction, *rest = min(script.prompts).split("\n")
    assert str(KINDS["text"].label) in instruction
    assert rest == ["It is rain.", "Answer:"]


def test_an_answer_that_is_too_long_costs_only_its_item(jinbang):
    contest = translating(FORMS[0])
    rows = [
        {"task": "wet", "n": n, "output": text} for n, text in enumerate(["雨" * 100_001, "雪"])
    ]
    raw = write(Path("raw.jsonl"), rows)
    assert "longer than" in jinbang("pack", download(contest), raw, "--team", "t").stdout
    lines = Path("t.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["zh"] for line in lines] == ["", "雪"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_reply_is_run_and_packed(kind, script, jinbang):
    contest = one_task(task_of(kind, quick_metric_of(kind)), [record for record, _ in POOLS[kind]])
    task = contest.tasks["T"]
    replies = {
        i.text: f"<think>嗯</think><answer>{task.kind.written(i)}</answer>" for i in task.items
    }
    script.reply = lambda prompt: next(replies[text] for text in replies if text in prompt)
    folder = download(contest)
    jinbang("run", folder, *script.options, "--choices", "text", "--out", "run")
    raw = write(Path("raw.jsonl"), factory(replies.items()))
    jinbang("pack", folder, raw, "--team", "t", "--out", "packed")
    totals = [evaluators.score(contest, upload).total for upload in ("run", "packed")]
    assert totals == pytest.approx([100, 100] if contest.direction == 1 else [0, 0])


def test_a_sets_labels_are_in_its_prompt(script, jinbang):
    task = task_of("set", "f1") | {"labels": ["雨", "雪", "雷"]}
    script.reply = lambda prompt: "雨"
    jinbang("run", download(one_task(task, [{"answer": ["雨"]}])), *script.options)
    assert "雨、雪、雷" in script.prompts[0]


def test_a_task_that_people_will_mark_is_said_to_await_them(script, jinbang):
    result = jinbang("run", download(stories()), *script.options)
    assert re.search("warning: .*mark", result.stdout)
