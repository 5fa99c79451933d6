"""Rows reach their items by id, by a text or by line, or are refused."""

import pytest

from evaluators.uploads.upload import read_upload
from tests.support.upload_settings import quiz, read, records
from tests.support.uploads import as_array, as_lines, as_xlsx, codes, errors_of, refusal

KEY = records("a")
XYZ = {"a": {"0": "x", "1": "y", "2": "z"}}
ROWS = [{"id": n, "answer": answer} for n, answer in enumerate("xyz")]
BY_LINE = {"format": "text", "join": "line"}
BY_TEXT = {"format": "json", "join": "text"}


@pytest.mark.parametrize(
    ("data", "notes"),
    [
        (b"x\ny\nz", []),
        (b"\xef\xbb\xbfx\r\ny\r\nz\r\n", []),
        (b"x\ry\rz\r", []),
        ("x\r\ny\r\nz\r\n".encode("utf-16"), ["encoding"]),
        (b"x\ny\nz\n\n \n", ["blank-end"]),
        (b"prediction\nx\ny\nz\n", ["header-line"]),
        (as_lines(ROWS[::-1]), ["other-form", "joined-by-id"]),
        (as_array({"2": "z", "1": "y", "0": "x"}), ["other-form", "joined-by-id"]),
        (
            {"out/hyp.zh": "x\ny\nz\n", "README.txt": "Run it."},
            ["only-file", "in-folder", "ignored-files"],
        ),
    ],
)
def test_lines(data, notes):
    assert read(quiz(BY_LINE), data) == (XYZ, notes)


def test_only_a_line_feed_ends_a_line_and_a_blank_line_is_an_empty_answer():
    answers, notes = read(quiz(BY_LINE), "\nx\ry\u2028\x0c\x85z\n\n".encode())
    assert (answers["a"], notes) == (
        {"0": "", "1": "x\ry\u2028\x0c\x85z", "2": ""},
        ["empty-answers"],
    )


@pytest.mark.parametrize(("data", "count"), [(b"x\ny\n", 2), (b"x\n\ny\nz\n", 4), (b"x\n" * 9, 9)])
def test_a_wrong_count_of_lines_is_refused_with_both_counts(data, count):
    error = refusal(quiz(BY_LINE), data)
    assert error.code == "line-count"
    assert f"has {count} lines" in error.message and "has 3 questions" in error.message


def test_lines_follow_the_key_and_a_withdrawn_item_keeps_its_line():
    key = [KEY[2], KEY[0] | {"withdrawn": True}, KEY[1]]
    assert read(quiz(BY_LINE, {"a": key}), b"z\nx\ny\n") == (XYZ, [])


def test_an_answer_may_quote_the_damage_in_its_question():
    key = [record | {"text": "外国\ufffd"} for record in KEY]
    assert read(quiz(BY_LINE, {"a": key}), "国\ufffd\ny\nz".encode())[1] == []


def test_lines_that_hold_more_than_the_answer():
    assert refusal(quiz(BY_LINE), b"1\tx\n2\ty\n3\tz\n").code == "numbered-lines"
    assert read(quiz(BY_LINE), as_lines([{"mt": "x"}] * 3))[1] == ["objects-as-lines"]


@pytest.mark.parametrize("data", [b'["x", "y", "z"]', b'"x"\n"y"\n"z"', as_array(ROWS)])
def test_json_values_by_their_place(data):
    assert read(quiz({"format": "json", "join": "line"}), data)[0] == XYZ


def test_rows_by_their_place_must_not_show_another_order():
    contest = quiz({"format": "json", "join": "line"})
    assert refusal(contest, as_array(ROWS[::-1])).code == "other-order"
    rows = [{"text": record["text"], "answer": "x"} for record in KEY[::-1]]
    assert refusal(contest, as_array(rows)).code == "other-version"


@pytest.mark.parametrize(
    ("data", "notes"),
    [
        (b"2\tz\n\n0\tx\n1\ty\n", []),
        (b'sep=,\n0,"x"\n1,y\n2,z', []),
        (b'```tsv\n"0"\t"x"\n"1"\t"y"\n"2"\t"z"\n```', []),
        (b"ID\tAnswer\n0\tx\n1\ty\n2\tz", ["header-line"]),
        (b"answer\tid\nx\t0\ny\t1\nz\t2", ["header-line"]),
        ("句子\t译文\n0\tx\n1\ty\n2\tz".encode(), ["header-line"]),
        (as_xlsx([[0, "x"], [1, "y"], [2, "z"]]), ["other-form"]),
        (as_lines(ROWS), ["other-form"]),
    ],
)
def test_columns(data, notes):
    assert read(quiz({"format": "text", "columns": ["id", "answer"]}), data) == (XYZ, notes)


def test_quotation_marks_between_tabs_are_text_unless_they_are_doubled():
    contest = quiz({"format": "text", "columns": ["id", "answer"]})
    answers, _ = read(contest, b'0\t"x\n1\t"y"\n2\t"a ""z"""')
    assert answers["a"] == {"0": '"x', "1": '"y"', "2": 'a "z"'}


def test_a_first_sentence_that_is_unknown_is_no_header():
    contest = quiz({"format": "text", "join": "text", "columns": ["text", "answer"]})
    data = f"天气很好。\t天气很好。\n{KEY[1]['text']}\ty".encode()
    assert refusal(contest, data).code == "unknown-texts"


def test_rows_that_do_not_fit_the_columns():
    contest = quiz({"format": "text", "columns": ["id", "answer"]})
    assert refusal(contest, b"0\tx\ty\n").code == "extra-columns"
    assert errors_of(read_upload, contest, b"0 x\n1 y\n", "f")[0].code == "one-column"


def test_a_text_is_found_whatever_its_spaces():
    rows = [{"Text": " ".join(r["text"]), "answer": a} for r, a in zip(KEY, "xyz", strict=True)]
    assert read(quiz(BY_TEXT), as_array(rows[::-1])) == (XYZ, [])
    assert read(quiz(BY_TEXT), as_array(ROWS)) == (XYZ, ["joined-by-id"])


def test_a_text_that_is_unknown_or_absent():
    rows = [{"text": KEY[0]["text"], "answer": "x"}, {"text": "别的句子", "answer": "y"}]
    assert refusal(quiz(BY_TEXT), as_array(rows)).code == "unknown-texts"
    _, found = read(quiz(BY_TEXT | {"unknown_ids": "ignore"}), as_array(rows))
    assert found == ["missing-items", "ignored-rows"]
    assert refusal(quiz(BY_TEXT), b'[{"answer": "x"}, {"answer": "y"}]').code == "no-text"


TWINS = {"a": [record | {"text": "同一句"} for record in KEY]}


@pytest.mark.parametrize(
    ("given", "repeats", "expected", "found"),
    [
        ("x", "refuse", "xxx", []),
        ("xxx", "refuse", "xxx", []),
        ("xyz", "refuse", "xyz", ["shared-texts"]),
        ("xyz", "first", "xxx", ["kept-first"]),
        ("xyz", "last", "zzz", ["kept-last"]),
    ],
)
def test_items_that_share_a_text(given, repeats, expected, found):
    contest = quiz(BY_TEXT | {"repeats": repeats}, TWINS)
    answers, notes = read(contest, as_array([{"text": "同一句", "answer": a} for a in given]))
    assert ("".join(answers["a"][key] for key in "012"), notes) == (expected, found)
    assert codes(contest.warnings) == ["shared-texts-in-key"]


@pytest.mark.parametrize(
    ("given", "code"), [("xy", "unpaired-texts"), ("xyzy", "conflicting-answers")]
)
def test_rows_that_cannot_be_paired_with_such_items(given, code):
    rows = [{"text": "同一句", "answer": answer} for answer in given]
    assert refusal(quiz(BY_TEXT, TWINS), as_array(rows)).code == code


def test_another_input_tells_such_items_apart():
    key = {"a": [record | {"ask": f"问{n}"} for n, record in enumerate(TWINS["a"])]}
    contest = quiz(BY_TEXT, key, a={"key": {"inputs": ["text", "ask"]}})
    rows = [{"text": "同一句", "ask": f"问{n}", "answer": "xyz"[n]} for n in (2, 0, 1)]
    assert read(contest, as_array(rows)) == (XYZ, [])


def test_unknown_ids_may_be_ignored_but_not_all_and_not_a_shift():
    contest = quiz({"format": "jsonl", "unknown_ids": "ignore"})
    assert read(contest, as_lines([*ROWS, {"id": 9, "answer": "w"}])) == (XYZ, ["ignored-rows"])
    assert refusal(contest, b'{"id": "q9", "answer": "w"}').code == "other-contest"
    shifted = read_upload(contest, as_lines(row | {"id": row["id"] + 1} for row in ROWS), "f")
    assert "ignored-rows" in codes(shifted.findings, "warning")


@pytest.mark.parametrize(("repeats", "kept"), [("first", "x"), ("last", "w")])
def test_the_rules_may_say_which_repeat_counts(repeats, kept):
    rows = as_lines([*ROWS, {"id": 0, "answer": "w"}])
    answers, notes = read(quiz({"format": "jsonl", "repeats": repeats}), rows)
    assert (answers["a"]["0"], notes) == (kept, [f"kept-{repeats}"])


def test_the_rules_may_refuse_missing_items_and_tasks():
    contest = quiz({"missing": "refuse"}, {"a": KEY, "b": records("b")})
    for files in (
        {"a.json": as_array(ROWS)},
        {"a.json": as_array(ROWS), "b.json": as_array(ROWS[1:])},
    ):
        assert codes(errors_of(read, contest, files)) == ["missing-items"]


@pytest.mark.parametrize("missing", ["wrong", "refuse"])
@pytest.mark.parametrize("rows", [ROWS[:1], ROWS[1:2], [ROWS[0], {"id": 1, "answer": "????"}]])
def test_findings_do_not_show_which_item_is_a_decoy(rows, missing):
    def findings(decoy):
        key = [record | ({"decoy": True} if record["id"] == decoy else {}) for record in KEY]
        contest = quiz({"format": "jsonl", "missing": missing}, {"a": key}, a={"key": {"id": "id"}})
        if missing == "refuse":
            return errors_of(read_upload, contest, as_lines(rows), "f")
        return read_upload(contest, as_lines(rows), "f").findings

    assert findings(None) == findings(0) == findings(1) == findings(2) != []
