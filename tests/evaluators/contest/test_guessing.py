"""A contest.yaml proposed from a key alone. All items here are model-written."""

import csv
import io
import json

import pytest

from evaluators import ContestError
from evaluators.contest.folder import contest_from
from evaluators.contest.importers.entrant_view import entrant_view
from evaluators.contest.importers.guessing.guess import guess_contest
from evaluators.contest.settings import spec_from
from evaluators.formats.yaml_file import read_yaml
from evaluators.scoring.score import measure_upload, report_on
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.upload import read_upload
from evaluators.uploads.writing import upload_files

NUMBERS = range(24)
MOODS = ("glad", "cross", "calm")


def lines(texts):
    return "".join(f"{text}\n" for text in texts).encode()


def jsonl(fields_of):
    """Each record has an id and a text, unless `fields_of` sets them to `...`."""
    records = ({"id": n, "text": f"Note {n * 7} of the day."} | fields_of(n) for n in NUMBERS)
    kept = ({name: v for name, v in record.items() if v is not ...} for record in records)
    return lines(json.dumps(record, ensure_ascii=False) for record in kept)


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def moods(more=lambda n: {}):
    return jsonl(lambda n: {"label": MOODS[n % 3]} | more(n))


class Guessed:
    def __init__(self, files, language="en"):
        self.guess = guess_contest(files, language)
        self.settings = read_yaml(self.guess.yaml.encode(), "contest.yaml")
        self.contest = contest_from("c", spec_from(self.settings), files)
        self.task = next(iter(self.settings["tasks"].values()))
        self.seen = entrant_view(next(iter(self.contest.tasks.values())))
        self.codes = {found.code: found for found in self.guess.findings}

    def total_of_the_key(self):
        contest = self.contest
        answers = {n: {i.id: i.answer for i in task.items} for n, task in contest.tasks.items()}
        files = upload_files(contest, answers, "team")
        one_file = contest.spec.upload.one_file
        name, data = next(iter(files.items())) if one_file else ("team.zip", flat_zip(files))
        measures = measure_upload(contest, read_upload(contest, data, name))
        return report_on(contest, measures, "all", []).total


OPTIONS = ["owl", "ant", "eel"]
KINDS = {
    "letters": (lambda n: {"options": OPTIONS, "answer": "ABC"[n % 3]}, {"kind": "single_choice"}),
    "lists of letters": (
        lambda n: {"选项": dict(zip("ABC", OPTIONS, strict=True)), "答案": ["A", "C"][n % 2 :]},
        {"kind": "multiple_choice"},
    ),
    "options with letters of their own": (
        lambda n: {"choices": {"text": OPTIONS, "label": list("ABC")}, "answerKey": "ABC"[n % 3]},
        {"kind": "single_choice"},
    ),
    "positions": (lambda n: {"choices": OPTIONS, "answer": n % 3}, {"index_from": 0}),
    "option texts": (lambda n: {"candidates": OPTIONS, "gold": OPTIONS[n % 3]}, {"kind": "label"}),
    "labels that YAML would misread": (
        lambda n: {"label": ["no", "1.10", "a: #b"][n % 3]},
        {"labels": ["1.10", "a: #b", "no"]},
    ),
    "whole labels": (lambda n: {"label": float(n % 3)}, {"labels": [0, 1, 2]}),
    "booleans": (lambda n: {"is_kind": n % 2 == 0}, {"labels": [False, True]}),
    "scores": (lambda n: {"score": n % 5}, {"kind": "number", "metrics": ["spearman"]}),
    "sums": (lambda n: {"answer": n * 1.5}, {"kind": "number", "metrics": ["within"]}),
    "short texts": (lambda n: {"answer": f"lake {n}"}, {"metrics": ["em"]}),
    "references": (lambda n: {"answers": [f"lake {n}", f"pond {n}"]}, {"metrics": ["em"]}),
    "spans": (
        lambda n: {"answers": {"text": [f"Note {n * 7}"], "answer_start": [0]}},
        {"metrics": ["em"]},
    ),
    "summaries": (
        lambda n: {"summary": f"It rained for {n} days and then the river rose again."},
        {"metrics": {"rouge_l": {"tokens": "words"}}},
    ),
    "translations": (
        lambda n: {"ref1": f"这是第{n}天的笔记。", "ref2": f"第{n}天写下的记录。"},
        {"metrics": {"bleu": {"tokenizer": "zh"}, "chrf": {"weight": 0}}},
    ),
    "label sets": (lambda n: {"labels": list(MOODS[: n % 3 + 1])}, {"kind": "set"}),
    "indicators": (lambda n: {"topic_labels": [n % 2, 1, 0]}, {"indicators": True}),
    "delimited sets": (
        lambda n: {"answer": ";".join(MOODS[n % 3 :][: n % 2 + 1])},
        {"kind": "set", "separator": ";"},
    ),
    "tuples": (lambda n: {"triples": [[n, "near", "sea"]] * (n % 2)}, {"kind": "tuples"}),
    "objects": (
        lambda n: {"spo_list": [{"subject": f"town {n}", "object": "sea"}]},
        {"parts": ["subject", "object"]},
    ),
    "delimited tuples": (
        lambda n: {"output": " [SEP] ".join([f"town {n} | sea", "a | b"][: n % 2 + 1]) + " [END]"},
        {"separator": " [SEP] ", "part_separator": " | ", "end": " [END]"},
    ),
    "tags": (
        lambda n: {"text": f"我在{chr(0x4E00 + n)}山", "tags": ["O", "O", "B-LOC", "I-LOC"]},
        {"entity_types": ["LOC"]},
    ),
    "anything else": (lambda n: {"output": {"plan": [n, {"then": 1}]}}, {"kind": "json"}),
}


@pytest.mark.parametrize("name", KINDS)
def test_a_guess_loads_and_gives_the_key_itself_full_marks(name):
    fields_of, expected = KINDS[name]
    guessed = Guessed({"key.jsonl": jsonl(fields_of)})
    assert expected.items() <= guessed.task.items()
    assert guessed.total_of_the_key() == pytest.approx(100)
    assert guessed.contest.warnings == []
    assert "check the metric" in guessed.codes["kind"].message


@pytest.mark.parametrize(
    ("field", "value_of"),
    [
        ("explanation", lambda n: f"See line {n}."),
        ("edit_sentence", lambda n: f"Note {n}, put kindly."),
        ("target_text", lambda n: f"Note {n}"),
        ("sentences", lambda n: [{"text": f"Note {n}.", "label": n}]),
        ("anything", lambda n: n * 11),
        ("source", lambda n: ["diary", "letter", "memo"][n % 3]),
        ("prompt", lambda n: f"How does writer {n} feel? {MOODS[n % 3]}"),
        ("context", lambda n: f"Of glad, cross and calm, the answer is {MOODS[n % 3]} for {n}."),
        ("title", lambda n: f"A {MOODS[n % 3]} morning, part {n}"),
    ],
)
def test_a_field_that_may_give_the_answer_away_is_withheld_and_named(field, value_of):
    guessed = Guessed({"key.jsonl": moods(lambda n: {field: value_of(n)})})
    assert guessed.seen.record == {"id": 0, "text": "Note 0 of the day."}
    assert set(guessed.seen.withheld) == {field, "label"}
    assert field in guessed.codes["withheld"].message
    assert f"Withheld: {field}" in guessed.guess.yaml


def test_a_prompt_that_lists_every_label_and_a_passage_that_holds_the_span_are_given():
    listing = moods(lambda n: {"instruction": "Say glad, cross or calm."})
    assert Guessed({"key.jsonl": listing}).task["key"]["inputs"] == ["text", "instruction"]
    spans = Guessed(
        {"key.jsonl": jsonl(lambda n: {"question": "Which?", "answer": f"Note {n * 7}"})}
    )
    assert spans.task["key"]["inputs"] == ["text", "question"]
    assert "piece of text" in spans.codes["holding"].message


def test_ids_and_an_order_that_tell_the_answer_are_pointed_out():
    key = jsonl(lambda n: {"id": f"{MOODS[n // 8]}-{n}", "label": MOODS[n // 8]})
    assert {"telling-ids", "sorted"} <= Guessed({"key.jsonl": key}).codes.keys()
    assert not {"telling-ids", "sorted"} & Guessed({"key.jsonl": moods()}).codes.keys()


def test_only_the_test_set_becomes_a_task_and_every_other_file_is_accounted_for():
    files = dict.fromkeys(
        ["train.jsonl", "dev.jsonl", "test.jsonl", "sample_submission.json"], moods()
    )
    files |= {"broken.json": b'[{"id": 1', "rules.pdf": b"%PDF", "scorer.py": b"", "w.txt": b"a\nb"}
    guessed = Guessed(files)
    assert list(guessed.contest.tasks) == ["test"]
    assert {found.file for found in guessed.guess.findings} == {*files, None} - {"test.jsonl"}


def test_a_training_set_alone_is_taken_with_a_warning_that_stays_in_the_file():
    guessed = Guessed({"train.jsonl": moods()})
    assert guessed.codes["only-training"].level == "warning"
    assert "# CHECK: train.jsonl: Its name is that of a training set" in guessed.guess.yaml


def test_a_development_set_is_the_key_where_the_test_has_no_answers():
    guessed = Guessed({"dev.jsonl": moods(), "test.jsonl": jsonl(lambda n: {"label": ""})})
    assert list(guessed.contest.tasks) == ["dev"]
    assert guessed.codes["no-answers"].file == "test.jsonl"


@pytest.mark.parametrize(
    ("files", "record", "upload"),
    [
        (
            {
                "k.csv": table(
                    ["PairID", "Text", "Score"], *([f"p{n}", f"a\n{n}", n / 9] for n in NUMBERS)
                )
            },
            {"PairID": "p0", "Text": "a\n0"},
            {"format": "csv"},
        ),
        (
            {
                "k.csv": table(
                    ["题号", "题目", "A", "B", "答案"],
                    *([n, f"问{n}", "是", "否", "AB"[n % 2]] for n in NUMBERS),
                )
            },
            {"题号": "0", "题目": "问0", "A": "是", "B": "否"},
            {"format": "csv"},
        ),
        (
            {
                "k.csv": table(
                    ["id", "text", "answer"], *([n, f"q{n}?", [f"lake {n}"]] for n in NUMBERS)
                )
            },
            {"id": 0, "text": "q0?"},
            {"format": "csv"},
        ),
        (
            {"k.txt": lines(f"{n % 2}\tNote {n}, in full." for n in NUMBERS)},
            {"id": 1, "source": "Note 0, in full."},
            {"format": "text", "join": "line", "columns": ["label", "source"]},
        ),
        (
            {
                "a.ref.zh": lines(f"这是第{n}天的笔记。" for n in NUMBERS),
                "a.src.en": lines(f"Day {n}." for n in NUMBERS),
            },
            {"id": 1, "source": "Day 0."},
            {"format": "text", "join": "line"},
        ),
        (
            {"asked.jsonl": jsonl(lambda n: {}), "gold.jsonl": moods(lambda n: {"text": ...})},
            {"id": 0, "text": "Note 0 of the day."},
            {"format": "jsonl"},
        ),
        (
            {
                "k.jsonl": jsonl(
                    lambda n: {"qas": [{"Question": q, "answer": f"{q}{n}"} for q in "xy"]}
                )
            },
            {"id": 1, "text": "Note 0 of the day.", "Question": "x"},
            {"format": "jsonl"},
        ),
        (
            {"a.jsonl": moods(), "b.jsonl": moods(lambda n: {"id": n + 100})},
            {"id": 0, "text": "Note 0 of the day."},
            {"format": "jsonl"},
        ),
        (
            {"a.jsonl": moods(), "b.jsonl": moods()},
            {"id": 0, "text": "Note 0 of the day."},
            {"format": "zip"},
        ),
    ],
)
def test_a_key_is_read_in_the_form_that_it_has(files, record, upload):
    guessed = Guessed(files)
    assert (guessed.seen.record, guessed.settings["upload"]) == (record, upload)
    assert guessed.total_of_the_key() == pytest.approx(100)
    assert ("total" in guessed.codes) == (len(guessed.contest.tasks) > 1)


def test_questions_are_found_in_nested_lists():
    def paragraph(n):
        answers = [{"text": f"lake {n}", "answer_start": 4}]
        return {
            "context": f"The lake {n} froze.",
            "qas": [{"id": f"q{n}", "question": "What froze?", "answers": answers}],
        }

    key = {"version": "1", "data": [{"paragraphs": [paragraph(n)]} for n in NUMBERS]}
    guessed = Guessed({"k.json": json.dumps(key).encode()})
    assert guessed.seen.record == {
        "id": "q0",
        "context": "The lake 0 froze.",
        "question": "What froze?",
    }
    assert guessed.total_of_the_key() == pytest.approx(100)


def test_fields_with_unknown_names_are_guessed_by_place_and_length_with_a_warning():
    guessed = Guessed(
        {
            "k.csv": table(
                ["day", "said", "mood"], *([n, f"Note {n} in full.", MOODS[n % 3]] for n in NUMBERS)
            )
        }
    )
    assert (guessed.seen.record, guessed.seen.withheld) == (
        {"id": 1, "said": "Note 0 in full."},
        ["day", "mood"],
    )
    assert {"answer-by-place", "input-by-length", "no-ids"} <= guessed.codes.keys()


def test_files_alike_without_answers_are_labels_whose_order_tells_nothing():
    files = {
        f"{m}.jsonl": jsonl(lambda n, m=m: {"id": ..., "text": f"{len(m)}/{n}"}) for m in MOODS[:2]
    }
    guessed = Guessed(files)
    answers = [item.answer for _, item in guessed.contest.items()]
    assert set(answers[:24]) == {"glad", "cross"} and guessed.seen.withheld == ["label"]


def test_odd_names_cannot_break_the_file_in_either_language():
    odd = "x\ntotal: points #"
    files = {"第 1 题, a #b.jsonl": moods(lambda n: {odd: n})}
    assert Guessed(files, "zh").settings == Guessed(files).settings
    assert "total" not in Guessed(files).settings and "核对" in Guessed(files, "zh").guess.yaml


@pytest.mark.parametrize("content", [b"", b"[]", b"just words\n", b"\x00\xff", jsonl(lambda n: {})])
def test_files_without_a_key_are_refused(content):
    with pytest.raises(ContestError, match="can be proposed"):
        guess_contest({"k.txt": content})


def test_no_published_key_is_proposed_with_a_field_that_tells_its_answer(shared):
    telling = {"explanation", "interpretation", "edit_sentence", "targets", "aspects", "opinions"}
    folders = sorted(shared.glob("contests/*/data"))
    assert folders
    for folder in folders:
        guessed = Guessed({file.name: file.read_bytes() for file in folder.iterdir()})
        assert guessed.contest.has_key
        for name, task in guessed.contest.tasks.items():
            answers = guessed.contest.spec.key_of(name).answer_fields
            assert not entrant_view(task).record.keys() & {*telling, *answers, "type"}


def test_two_tasks_that_count_their_ids_alike_are_not_questions_and_answers():
    pairs = table(["id", "s1", "s2", "score"], *([n, f"a {n}", f"b {n}", n / 7] for n in NUMBERS))
    files = {"emo.jsonl": jsonl(lambda n: {"feelings": [MOODS[n % 3]]}), "sim.csv": pairs}
    assert set(Guessed(files).contest.tasks) == {"emo", "sim"}


@pytest.mark.parametrize(("name", "kinds"), [("gt.csv", 2), ("参考答案.csv", 24), ("refs.csv", 24)])
def test_an_answers_file_may_have_more_fields_and_another_name_for_the_id(name, kinds):
    rows = ([n, MOODS[n % 3], n % kinds] for n in NUMBERS[::-1])
    answers = table(["id", "label", "batch"], *rows)
    files = {"test.jsonl": jsonl(lambda n: {"id": ..., "Idx": n}), name: answers}
    items = [item for _, item in Guessed(files).contest.items()]
    assert [(item.written_id, item.answer) for item in items] == [
        (n, MOODS[n % 3]) for n in NUMBERS
    ]
