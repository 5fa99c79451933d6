"""Labels and options: their spellings, strict forms and positions."""

import pytest

from evaluators import ContestError
from evaluators.uploads.upload import read_upload
from tests.support.tiny_contests import OPTIONS, as_json, metrics_of, one_task

ACC = {"metrics": ["acc"]}
LABEL, SINGLE, MULTIPLE = (
    ACC | {"kind": kind} for kind in ("label", "single_choice", "multiple_choice")
)


def judged(task, record, answer, **settings):
    """Whether an uploaded answer is right, and the codes of its warnings."""
    contest = one_task(task, [record], **settings)
    upload = read_upload(contest, as_json([{"id": 0, "answer": answer}]), "T.json")
    value = metrics_of(task, [record], upload.answers["T"].values(), contest.spec.profile)["acc"]
    return bool(value), [found.code for found in upload.findings if found.level != "note"]


@pytest.mark.parametrize(
    ("labels", "key", "answer"),
    [
        ([0, 1, 2], 1, 1.0),
        ([0, 1, 2], 1.0, "1.00"),
        (["0", "1", "10"], "10", "1e1"),
        ([0.0, 0.5, 1.0], "0.50", 0.5),
        ([-1, 0, 1], -1, " -1.0"),
        ([0, 1, 2], 2, "答案：2.0"),
        (["01", "02"], "02", 2),
        ([0, 1], 1, True),
        ([True, False], False, "FALSE"),
        ([True, False], 1, 1.0),
        (["True", "False"], True, "true"),
    ],
)
def test_a_label_may_be_spelt_as_any_equal_value(labels, key, answer):
    assert judged(LABEL | {"labels": labels}, {"answer": key}, answer) == (True, [])


@pytest.mark.parametrize(
    ("labels", "answer"),
    [([0, 1, 2], 0.5), ([1, 0], 10), (["1.1", "1.10"], "1.100"), (["False", "True"], 0)],
)
def test_a_number_that_is_no_label_is_wrong_and_warned_of(labels, answer):
    record = {"answer": labels[0]}
    assert judged(LABEL | {"labels": labels}, record, answer) == (False, ["not-labels"])


def test_the_official_profile_keeps_its_reading_of_numbers_and_says_so():
    record = {"choices": ["0", "1"], "answer": "1"}
    assert judged(LABEL, record, 1.0, profile="official") == (False, ["misread-numbers"])


@pytest.mark.parametrize(
    ("task", "key", "answer", "right_in"),
    [
        (LABEL | {"labels": ["对", "错"]}, "对", "对", "any trimmed exact"),
        (LABEL | {"labels": ["对", "错"]}, "对", " 对\n", "any trimmed"),
        (LABEL | {"labels": ["对", "错"]}, "对", "答案：对", "any"),
        (LABEL | {"labels": ["对", "错"]}, "对", ["对"], "any"),
        (LABEL | {"labels": [True, False]}, True, True, "any trimmed exact"),
        (SINGLE, "B", "B ", "any trimmed"),
        (SINGLE, "B", "b", "any"),
        (SINGLE, "B", ["B"], "any"),
        (MULTIPLE, ["A", "C"], ["C", "A", "C"], "any trimmed exact"),
        (MULTIPLE, ["A", "C"], ["A", " C"], "any trimmed"),
        (MULTIPLE, ["A", "C"], ["a", "c"], "any"),
        (MULTIPLE, ["A", "C"], ["AC"], "any"),
        (MULTIPLE, ["A"], "A", "any"),
    ],
)
def test_a_strict_form_warns_of_what_it_loses_and_pack_mends_it(task, key, answer, right_in):
    record = ({} if "labels" in task else OPTIONS) | {"answer": key}
    for form in ("any", "trimmed", "exact"):
        formed = task | {"answer_form": form}
        expected = (True, []) if form in right_in else (False, ["wrong-form"])
        assert judged(formed, record, answer) == expected, form
    strict = one_task(formed, [record]).tasks["T"]
    kind, item = strict.kind, strict.items[0]
    assert kind.upload_value(item, kind.packed(item, answer, raw=False)) == key


@pytest.mark.parametrize("form", ["any", "exact"])
@pytest.mark.parametrize(
    ("task", "record", "read"),
    [
        (SINGLE | {"index_from": 0}, OPTIONS | {"answer": 0}, "A"),
        (SINGLE | {"index_from": 1}, OPTIONS | {"answer": 4}, "D"),
        (MULTIPLE | {"index_from": 0}, OPTIONS | {"answer": [0, 2]}, "AC"),
        (LABEL | {"index_from": 1, "labels": ["差", "好"]}, {"answer": 2}, "好"),
    ],
)
def test_answers_may_be_positions(task, record, read, form):
    task = task | {"answer_form": form}
    loaded = one_task(task, [record]).tasks["T"]
    assert loaded.items[0].answer == read
    assert judged(task, record, record["answer"]) == (True, [])
    extracted = loaded.extract(loaded.items[0], f"答案是{read}")
    assert loaded.kind.upload_value(loaded.items[0], extracted) == record["answer"]


@pytest.mark.parametrize("task", [LABEL, SINGLE])
@pytest.mark.parametrize(("letters", "answer"), [("TFUR", "F"), ("1234", 2.0)])
def test_options_may_have_any_letters(task, letters, answer):
    record = {"option": dict(zip(letters, "真假疑拒", strict=True)), "answer": letters[1]}
    task = task | {"key": {"options": "option"}}
    assert judged(task, record, answer) == (True, [])
    loaded = one_task(task, [record]).tasks["T"]
    assert loaded.kind.example(loaded.items[0]) in letters


@pytest.mark.parametrize(
    ("task", "record", "hint"),
    [
        (LABEL, {"answer": "好"}, "`labels`"),
        (LABEL | {"labels": ["a", "A"]}, {"answer": "a"}, "different labels"),
        (LABEL | {"labels": [True, False]}, {"answer": "yes"}, "need quotes"),
        (LABEL | {"labels": [3, 5], "index_from": 0}, {"answer": 1}, "itself a number"),
        (SINGLE, OPTIONS | {"answer": 2}, "index_from"),
        (SINGLE | {"index_from": 0}, OPTIONS | {"answer": 4}, "not allowed"),
        (SINGLE | {"key": {"options": "o"}}, {"o": {"yes": "是", "no": "否"}}, "kind label"),
    ],
)
def test_a_key_that_does_not_fit_is_told_what_to_set(task, record, hint):
    with pytest.raises(ContestError, match=hint):
        one_task(task, [record])


def test_the_same_words_choose_by_each_items_own_options_and_choices():
    metals = [{"A": "铜线", "B": "铝线"}, {"A": "铝线", "B": "铜线"}]
    records = [options | {"answer": answer} for options, answer in zip(metals, "AB", strict=True)]
    records += [{"choices": ["铜线", "铝线"], "answer": "铜线"}]
    assert metrics_of(LABEL, records, ["应当选用铜线。"] * 3, "corrected")["acc"] == 1
