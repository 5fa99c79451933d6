import pytest

from evaluators import ContestError, load_contest
from evaluators.contest.folder import key_files, write_contest
from tests.support.tiny_contests import (
    OPTIONS,
    TYPES,
    as_json,
    one_task,
    power_qa,
    power_records,
    six_tasks,
    without,
)

TEXT = {"kind": "text", "metrics": ["em"]}
LABEL = {"kind": "label", "metrics": ["acc"]}
SINGLE = {"kind": "single_choice", "metrics": ["credit"]}
ENTITIES = {"kind": "entities", "metrics": ["entity_f1"], "entity_types": TYPES}
YES_NO = {"choices": ["是", "否"]}


@pytest.mark.parametrize(
    ("task", "record", "field", "expected"),
    [
        (TEXT, {"id": None}, "id", "needs an id"),
        (TEXT, {"id": 1.5}, "id", "needs an id"),
        (TEXT, {"text": " "}, "text", "needs a text"),
        (TEXT, {"answer": [["a"]]}, "answer", "not a list"),
        (TEXT, {"split": "test"}, "split", "A, B, practice"),
        (TEXT, {"withdrawn": "perhaps"}, "withdrawn", "true, false"),
        (LABEL, {}, "choices", "two or more"),
        (LABEL, {"choices": ["a", "A"]}, "choices", "different labels"),
        (LABEL, YES_NO | {"answer": "对"}, "answer", "是, 否"),
        (LABEL, YES_NO | {"gold": 2}, "gold", "0, 1"),
        (LABEL, YES_NO | {"gold": 1, "answer": "是"}, "gold", "counts from 0"),
        (SINGLE, {"A": "铜"}, "A", "two or more options"),
        (SINGLE, OPTIONS | {"answer": "E"}, "answer", "A, B, C, D"),
        (SINGLE, OPTIONS | {"answer": "A、B"}, "answer", "single-choice"),
        (ENTITIES, {"text": "清晨", "label": ["O"]}, "label", "list of 2 tags"),
        (ENTITIES, {"text": "清晨", "answer": "清晨,时间"}, "label", "list of 2 tags"),
        (ENTITIES, {"text": "清", "label": ["B_Time"]}, "label", "时间, 人物, 地点"),
    ],
)
def test_a_wrong_record_is_named_with_its_field(task, record, field, expected):
    with pytest.raises(ContestError) as raised:
        one_task(task, [record])
    (found,) = raised.value.findings
    assert found.file == "data/T.json"
    assert f"field {field}: " in found.message
    assert expected in found.message


def test_many_wrong_records_give_three_examples_and_a_count():
    with pytest.raises(ContestError) as raised:
        one_task(TEXT, [{"split": "C"}] * 10)
    assert [f.code for f in raised.value.findings] == ["bad-record"] * 3 + ["more-bad-records"]
    assert raised.value.findings[-1].message.endswith(": 7.")


def test_one_id_in_two_spellings_is_a_repeat():
    with pytest.raises(ContestError, match="same id"):
        one_task(TEXT, [{"id": 7}, {"id": "7.0"}])


def test_an_unknown_type_lists_the_known_ones():
    with pytest.raises(ContestError, match="单选, 多选, 问答"):
        power_qa([power_records()[0] | {"type": "判断"}])


@pytest.mark.parametrize(
    ("records", "expected"), [([], "no records"), ([{"split": "practice"}], "nothing could be")]
)
def test_a_key_must_have_something_to_score(records, expected):
    with pytest.raises(ContestError, match=expected):
        one_task(TEXT, records)


def test_gold_alone_gives_the_answer():
    assert one_task(LABEL, [YES_NO | {"gold": 1}]).tasks["T"].items[0].answer == "否"


def test_questions_without_answers_load_but_cannot_score():
    contest = power_qa(without(power_records(), "answer"))
    with pytest.raises(ContestError, match=r"data/questions.json: .* no answer \(6,"):
        contest.require_key()


@pytest.mark.parametrize("make", [six_tasks, power_qa])
def test_a_contest_survives_being_written_and_loaded(make, tmp_path):
    contest = make()
    write_contest(contest, tmp_path / "秋季赛")
    loaded = load_contest(tmp_path / "秋季赛")
    assert (loaded.id, loaded.spec) == ("秋季赛", contest.spec)
    assert [item for _, item in loaded.items()] == [item for _, item in contest.items()]


def test_a_folder_saved_on_chinese_windows_loads(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "contest.yaml").write_bytes("preset: power-qa\r\ntitle: 电力\r\n".encode("gbk"))
    key = as_json(power_records()).decode().encode("utf-16")
    (tmp_path / "data" / "questions.json").write_bytes(key)
    contest = load_contest(tmp_path / "contest.yaml")
    assert (contest.title.zh, key_files(contest)) == ("电力", key_files(power_qa()))


def test_a_missing_folder_and_a_misnamed_file_are_explained(tmp_path):
    with pytest.raises(ContestError, match="jinbang init"):
        load_contest(tmp_path)
    write_contest(power_qa(), tmp_path)
    (tmp_path / "data" / "questions.json").rename(tmp_path / "data" / "question.json")
    with pytest.raises(ContestError, match=r"data/questions.json: .*Did you mean question.json"):
        load_contest(tmp_path)


@pytest.mark.parametrize("file", ["contest.yaml", "data/questions.json"])
def test_a_broken_file_is_the_contests_fault_and_not_an_uploads(tmp_path, file):
    write_contest(power_qa(), tmp_path)
    (tmp_path / file).write_text('[{"id": 0,', encoding="utf-8")
    with pytest.raises(ContestError) as raised:
        load_contest(tmp_path)
    assert raised.value.findings[0].file == file
