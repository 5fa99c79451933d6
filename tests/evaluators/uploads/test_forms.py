"""Every way of saving the same answers gives the same answers."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.formats import json_scanner, text
from evaluators.scoring.score import measure_upload
from evaluators.scoring.totals import board_scores
from evaluators.uploads.upload import read_upload
from tests.support.uploads import (
    POWER_ANSWERS,
    as_array,
    as_csv,
    as_lines,
    as_table,
    as_xlsx,
    as_zip,
    codes,
)

ROWS = [{"ID": n, "answer": answer} for n, answer in POWER_ANSWERS.items()]
CLEAN = as_lines(ROWS)
TITLE = [["电力问答 第二次提交, 终稿"], []]


def by_id(rows):
    return {row["ID"]: row["answer"] for row in rows}


LAYOUTS = {
    "lines": as_lines,
    "escaped": lambda rows: as_lines(rows, ensure_ascii=True),
    "array": as_array,
    "indented array": lambda rows: as_array(rows, indent=4),
    "indented objects": lambda rows: as_lines(rows, indent=2),
    "no line breaks": lambda rows: b"".join(map(as_array, rows)),
    "commas after lines": lambda rows: b"".join(as_array(row) + b",\n" for row in rows),
    "comma ends array": lambda rows: as_array(rows)[:-1] + b",\n]",
    "an array a batch": lambda rows: as_array(rows[:3]) + b"\n" + as_array(rows[3:]),
    "id to answer": lambda rows: as_array(by_id(rows), indent=1),
    "id to answer a line": lambda rows: as_lines(by_id([row]) for row in rows),
    "id to object": lambda rows: as_array({r["ID"]: {"answer": r["answer"]} for r in rows}),
    "wrapped": lambda rows: as_array({"team": "x", "results": rows}),
    "columns": lambda rows: as_array({k: dict(enumerate(r[k] for r in rows)) for k in rows[0]}),
    "row label to record": lambda rows: as_array(dict(enumerate(rows, 100))),
    "str(dict)": lambda rows: "\n".join(map(str, rows)).encode(),
    "str(list)": lambda rows: str(rows).encode(),
    "str(id to answer)": lambda rows: str(by_id(rows)).encode(),
    "csv": lambda rows: as_csv(as_table(rows)),
    "tsv": lambda rows: as_csv(as_table(rows), "\t"),
    "semicolons": lambda rows: b"sep=;\n" + as_csv(as_table(rows), ";"),
    "bars, all quoted": lambda rows: as_csv(as_table(rows), "|", quoting=csv.QUOTE_ALL),
    "title": lambda rows: as_csv([*TITLE, *as_table(rows), ["", ""]], ";"),
    "index column": lambda rows: as_csv([n or "", *r] for n, r in enumerate(as_table(rows))),
    "Chinese header": lambda rows: as_csv([["题号", "答案"], *as_table(rows)[1:]]),
    "no header": lambda rows: as_csv(as_table(rows)[1:]),
}
RESAVED = {
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "two files with a bom joined": 2 * (b"\xef\xbb\xbf" + CLEAN),
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "blank lines": b"\n \n" + CLEAN.replace(b"\n", b"\n\n"),
    "fence and comments": b"```json\n// run 2\n" + CLEAN + b"# done\n```",
    "csv fence": b"```csv\n" + as_csv(as_table(ROWS)) + b"```\n",
    "NUL padding": CLEAN.replace(b'220"', b'220\0"') + bytes(20),
    "run twice": CLEAN * 2,
    "csv run twice": as_csv(as_table(ROWS)) * 2,
    "csv crlf": as_csv(as_table(ROWS)).replace(b"\n", b"\r\n"),
    "csv with spaces": as_csv(as_table(ROWS)).replace(b",", b", "),
    "raw line break": CLEAN.replace(b"\\n", b"\n"),
    "reversed": as_lines(ROWS[::-1]),
    "stray spaces": as_lines({" id ": r["ID"], "ANSWER\t": r["answer"]} for r in ROWS),
    "text ids": as_lines(r | {"ID": f" {r['ID']}"} for r in ROWS),
    "float ids": as_lines(r | {"ID": float(r["ID"])} for r in ROWS),
    "padded ids": as_lines(r | {"ID": f"00{r['ID']}"} for r in ROWS),
    "numpy ids": "\n".join(
        f"{{'ID': np.int64({n}), 'answer': {a!r}}}" for n, a in POWER_ANSWERS.items()
    ).encode(),
    "number": CLEAN.replace(b'"220"', b"220"),
    "list": CLEAN.replace('"A、C"'.encode(), b'["A","C"]'),
    "xlsx": as_xlsx(as_table(ROWS)),
    "xlsx title, empty rows": as_xlsx([*TITLE, *as_table(ROWS[:6]), [], [6.0, 220]]),
    "xlsx, several sheets": as_xlsx([["notes"]], as_table(ROWS[:3]), as_table(ROWS[3:])),
    "zipped": as_zip({"out/team_result": CLEAN, "out/README.txt": "hello"}),
}
ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def flat(upload):
    return {int(key): text for answers in upload.answers.values() for key, text in answers.items()}


def total(contest, data):
    measures = measure_upload(contest, read_upload(contest, data, "f"))
    return board_scores(contest, measures, "all")["official"].total


def test_a_clean_file_has_no_findings(power):
    upload = read_upload(power, CLEAN, "team_result")
    assert (upload.findings, list(upload.answers)) == ([], ["single", "multi", "free"])
    assert total(power, CLEAN) == 100


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_layouts_and_encodings(power, layout, encoding):
    upload = read_upload(power, LAYOUTS[layout](ROWS).decode().encode(encoding), "result.txt")
    assert flat(upload) == POWER_ANSWERS
    assert set(codes(upload.findings)) <= {"encoding", "other-form"}


@pytest.mark.parametrize("form", RESAVED)
def test_other_ways_of_saving(power, form):
    upload = read_upload(power, RESAVED[form], "result.json")
    assert flat(upload) == POWER_ANSWERS
    assert codes(upload.findings) == codes(upload.findings, "note")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (CLEAN.decode().encode("gbk"), "encoding"),
        (as_array(ROWS), "other-form"),
        (CLEAN * 2, "repeated-rows"),
        (CLEAN.replace(b"answer", b"predict"), "answer-field"),
    ],
)
def test_a_departure_from_the_rules_gets_a_note(power, data, code):
    assert codes(read_upload(power, data, "f").findings, "note") == [code]


@pytest.mark.parametrize("written", ["AC", "c, a", "Ａ，Ｃ", ["A", "C"], "['C', 'A']"])
def test_options_in_any_spelling_earn_the_same(power, written):
    rows = [row | {"answer": written} if row["ID"] == 3 else row for row in ROWS]
    assert total(power, as_lines(rows)) == 100
    assert total(power, as_lines(rows + ROWS)) == 100


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("null", ""),
        ("NaN", ""),
        ("None", ""),
        ("[]", ""),
        ("0", "0"),
        ("3.50", "3.50"),
        ("1e999", "1e999"),
        ("9" * 5000, "9" * 5000),
        (r'"a\ud800b\u0000"', "a\ufffdb\ufffd"),
        (r"'a\ud800b\x00'", "a\ufffdb\ufffd"),
        (r'"\ud83d\ude00"', "😀"),
        ('"a\u2028b"', "a\u2028b"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_odd_values(power, written, read):
    data = CLEAN.replace(b'"220"', written.encode())
    assert read_upload(power, data, "f").answers["free"]["6"] == read


@pytest.mark.parametrize("header", ["id,answer", "id,answer,,"])
def test_options_with_unquoted_commas_are_joined(power, header):
    upload = read_upload(power, f"{header}\n0,A\n3,A,C\n".encode(), "f.csv")
    assert flat(upload) == {0: "A", 3: "A,C"}


def test_what_a_spreadsheet_did_to_typed_text_is_undone(power):
    def as_percentage(book):
        book.active["B3"].number_format = "0%"

    data = as_xlsx([["id", "answer"], [5, "=IR"], [6, 0.07]], change=as_percentage)
    assert flat(read_upload(power, data, "f.xlsx")) == {5: "=IR", 6: "7%"}


def test_an_object_longer_than_any_row_is_read_piece_by_piece(power, monkeypatch):
    monkeypatch.setattr(type(power.spec.limits), "row_chars", 150)
    monkeypatch.setattr(json_scanner, "_LOOKAHEAD", 30)
    monkeypatch.setattr(text, "CHUNK", 8)
    for value in (by_id(ROWS), {"results": ROWS}):
        assert (
            flat(read_upload(power, as_array(value, separators=(" " * 30 + ",", ":")), "f"))
            == POWER_ANSWERS
        )


FREE_TEXT = st.text("电压频率，。、 \n\t,;|\"'\\{}[]:aA1$😀é", max_size=30).map("测量电压{}".format)


@given(
    free=st.tuples(FREE_TEXT, FREE_TEXT),
    order=st.permutations(range(7)),
    layout=st.sampled_from(sorted(LAYOUTS)),
    encoding=st.sampled_from(ENCODINGS),
    line_end=st.sampled_from(["\n", "\r\n"]),
    zipped=st.booleans(),
)
def test_saving_again_keeps_the_score(power, free, order, layout, encoding, line_end, zipped):
    rows = [*ROWS[:5], {"ID": 5, "answer": free[0]}, {"ID": 6, "answer": free[1]}]
    saved = LAYOUTS[layout]([rows[n] for n in order]).decode()
    data = saved.replace("\n", line_end).encode(encoding)
    data = as_zip({"folder/result": data}) if zipped else data
    assert flat(read_upload(power, data, "f")) == by_id(rows)
    assert total(power, data) == total(power, as_lines(rows))


@given(
    free=FREE_TEXT,
    layout=st.sampled_from(["lines", "escaped", "indented array", "str(dict)", "csv"]),
    encoding=st.sampled_from(["utf-8-sig", "utf-16"]),
    chunk=st.integers(40, 90),
)
def test_where_a_stream_is_cut_does_not_matter(power, free, layout, encoding, chunk):
    rows = [*ROWS[:6], {"ID": 6, "answer": free * 9}]
    data = LAYOUTS[layout](rows).decode().replace("\n", "\r\n").encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "CHUNK", chunk)
        patch.setattr(json_scanner, "_LOOKAHEAD", 8)
        assert flat(read_upload(power, data, "f")) == by_id(rows)


def test_a_real_entrants_file_passes_against_questions_without_answers(shared):
    from evaluators.contest.folder import contest_from
    from evaluators.contest.settings import spec_from

    folder = shared / "data/sources/power-contest/set-a"
    files = {"questions.json": (folder / "question.json").read_bytes()}
    contest = contest_from("real", spec_from({"preset": "power-qa"}), files)
    upload = read_upload(contest, (folder / "output.jsonl").read_bytes(), "output.jsonl")
    assert [len(answers) for answers in upload.answers.values()] == [200, 100, 20]
