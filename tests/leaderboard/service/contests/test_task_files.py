"""A Power QA key that was made from a spreadsheet for each task."""

import pytest

from evaluators.contest.importers.guessing.guess import guess_contest
from leaderboard.service.spreadsheets import as_csv, as_xlsx

OPTIONS = ["选项A", "选项B", "选项C", "选项D"]


def choices(first, answer, count=6, options=OPTIONS):
    rows = [[n, f"第 {n} 题", "甲", "乙", "丙", "丁", answer] for n in range(first, first + count)]
    return [["题号", "题目", *options, "答案"], *rows]


def sheets(single="A", multi="AB", free="电流"):
    written = [["题号", "题目", "答案"], *([n, f"第 {n} 题", free] for n in range(200, 204))]
    tables = {"单选题": choices(0, single), "多选题": choices(100, multi), "问答题": written}
    return {f"{name}.xlsx": as_xlsx({"key": table}) for name, table in tables.items()}


@pytest.fixture
def send(stage):
    def post(path, files, **fields):
        parts = [("file", pair) for pair in files.items()]
        return stage.http.post(f"/api/v1{path}", files=parts, data=fields, headers=stage.bearer())

    assert post("/contests", sheets(), id="cup", settings="preset: power-qa").status_code == 201
    return post


def key(stage):
    with stage.site.read_transaction("cup") as (_, live):
        return {item.id: (item.answer_text, item.split) for _, item in live.contest.items()}


def test_one_tasks_file_keeps_the_others_and_the_split(stage, send):
    before = key(stage)
    reply = send(
        "/contests/cup/key?confirm=", {"单选题 (1).xlsx": sheets(single="C")["单选题.xlsx"]}
    )
    assert "stay as they were: Multiple choice" in reply.json()["findings"][0]["message"]
    assert key(stage) == {n: ("C" if len(n) == 1 else a, split) for n, (a, split) in before.items()}


def test_all_three_files_are_taken(stage, send):
    before = key(stage)
    assert send("/contests/cup/key?confirm=", sheets("B", "CD", "电压")).json()["findings"] == []
    after = key(stage)
    assert {answer[-1] for answer, _ in after.values()} == {"B", "D", "压"}
    assert {n: split for n, (_, split) in after.items()} == {n: s for n, (_, s) in before.items()}


def test_items_that_a_file_lacks_are_named_before_they_go(stage, send):
    shorter = {"single.csv": as_csv(choices(2, "A", count=5))}
    asked = send("/contests/cup/key?confirm=", shorter).json()["consequences"]
    assert asked["moves"][0]["items"] == [{"task": "single", "ids": ["0", "1"]}]
    assert send(f"/contests/cup/key?confirm={asked['code']}", shorter).is_success
    assert [n for n in key(stage) if len(n) == 1] == list("23456") and len(key(stage)) == 15


def test_a_fault_is_told_by_the_file_that_has_it(send):
    wrong = send("/contests/cup/key", {"单选题.csv": as_csv(choices(0, "Z"))}).json()["findings"][0]
    assert (wrong["file"], wrong["line"]) == ("单选题.csv", 2)


@pytest.mark.parametrize("form", ["选项{}", "{}选项", "选项 {}", "Option {}"])
def test_options_are_known_by_their_usual_headings(send, form):
    file = {"single.csv": as_csv(choices(0, "B", options=[form.format(n) for n in "ABCD"]))}
    assert send("/contests/cup/key", file).is_success
    guessed = guess_contest(file, "en").yaml
    shown = send("/drafts", file, id="own", settings=guessed).json()
    assert "single_choice" in guessed and "丙" in shown["tasks"][0]["first_prompt"]
