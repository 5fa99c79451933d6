"""Rows that are read in runs give what they give one at a time."""

import json
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.errors import Rejected
from evaluators.formats import json_scanner, quoting, tables, text
from evaluators.uploads.upload import read_upload
from tests.support.upload_settings import quiz, read, records
from tests.support.uploads import as_array, framework_rows, literature_records

IDS = range(12)
KINDS = {
    "label": ({"kind": "label", "labels": ["0", "是"], "metrics": ["acc"]}, "是", '"是"'),
    "number": ({"kind": "number", "metrics": ["mae"]}, 1, "0.25"),
    "set": ({"kind": "set", "labels": ["是", "1"], "metrics": ["f1"]}, ["是"], '["是", "1"]'),
    "numbered": ({"kind": "set", "labels": [0, 1, 2], "metrics": ["f1"]}, [0], "[1, 0]"),
    "decimals": ({"kind": "set", "labels": [0, 2.5], "metrics": ["f1"]}, [0], "[2.5]"),
    "vector": (
        {"kind": "set", "labels": ["x", "y"], "indicators": True, "metrics": ["f1"]},
        [0, 1],
        "[1, 0]",
    ),
}
ODD_ANSWERS = [
    *("0", "1", "3.50", "1e999", "NaN", "null", "true", '""', '"0.5"', '"**是**"', '"#N/A"', "[]"),
    *('["是", "是"]', "[1.0, 0]", '[["是"]]', '{"a": 1}', "[" * 40 + "]" * 40, '"\\ud800"', "'是'"),
    *('"3,125"', "[true]", "[1, 1]", f'"{"长" * 120}"'),
]
ODD_IDS = ["0", '"3"', "4.0", '" 5"', "99", "true", "null", "[1]"]
ODD_ENDS = [', "answer": "0"}', ', "Answer": 1}', ', "note": 1}', ', "reply": "x"}', ",}", ""]


def contest_of(kind, tasks):
    task, answer, _ = KINDS[kind]
    keys = {
        name: [record | {"answer": answer} for record in records(name, IDS[start :: len(tasks)])]
        for start, name in enumerate(tasks)
    }
    return quiz({"format": "jsonl"}, keys, {"answer_chars": 100}, **dict.fromkeys(tasks, task))


def outcome(contest, data, name="team.jsonl"):
    try:
        upload = read_upload(contest, data, name)
    except Rejected as rejected:
        return rejected.findings
    return json.dumps(upload.answers), upload.findings


def odd_places(values):
    return st.dictionaries(st.sampled_from(IDS), st.sampled_from(values), max_size=2)


@pytest.mark.parametrize("tasks", ["a", "ab"])
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60)
@given(odd_places(ODD_IDS), odd_places(ODD_ANSWERS), odd_places(ODD_ENDS), st.booleans())
def test_answers_and_findings_are_those_of_single_rows(kind, tasks, ids, answers, ends, in_array):
    rows = [
        f'{{"ID": {ids.get(n, n)}, "answer": {answers.get(n, KINDS[kind][2])}{ends.get(n, "}")}'
        for n in IDS
    ]
    data = ("[\n" + ",\n\n".join(rows) + "\n]" if in_array else "\n".join(rows)).encode()
    contest = contest_of(kind, tasks)
    with patch.object(json_scanner, "LONGEST_RUN", 0):
        singly = outcome(contest, data)
    with patch.object(json_scanner, "LONGEST_RUN", 5):
        assert outcome(contest, data) == singly


ODD_FIELDS = [
    *({"doc_id": written} for written in (0, 1, 12, 99, -1, "3", 4.0, True, None)),
    *({"prompt_0": prompt} for prompt in ("", None, literature_records("AuthIDE")[0]["query"])),
    *({"logit_0": answer} for answer in ("", None, 1, ["鲁迅"], {}, "**莫言**", "³Ѹ", "????")),
]


@settings(max_examples=60)
@given(odd_places(ODD_FIELDS), st.sampled_from([0, 1]), st.booleans())
def test_so_are_those_of_the_frameworks_rows(literature, odd, first, backwards):
    rows = framework_rows(literature_records("AuthIDE"))
    rows = [row | {"doc_id": n + first} | odd.get(n, {}) for n, row in enumerate(rows)]
    data = as_array(rows[::-1] if backwards else rows, indent=4)
    with patch.object(json_scanner, "LONGEST_RUN", 0):
        singly = outcome(literature, data, "AuthIDE.json")
    assert outcome(literature, data, "AuthIDE.json") == singly


ODD_LINES = [
    *(
        "ID,answer",
        "\ufeffＩＤ,Answer",
        "",
        ",",
        "3,0",
        "4.0,1",
        "99,0",
        "5",
        "5,A,B",
        "6, 1",
        "7,",
    ),
    *(
        '8,"1,5"',
        '8,"是\n是"',
        '9,"',
        "9,['是']",
        "10,nan",
        "10,1e999",
        "11,**是**",
        "11," + "长" * 101,
    ),
]


@pytest.mark.parametrize("kind", ["label", "number", "set"])
@settings(max_examples=100)
@given(odd_places(ODD_LINES), st.sampled_from(["", "\n"]), st.sampled_from([20, 1_000]))
def test_so_are_those_of_a_table(kind, odd, end, chunk):
    rows = [odd.get(n, f"{n},{'是' if kind == 'label' else 1}") for n in IDS]
    data, contest = ("\n".join(["id,answer", *rows]) + end).encode(), contest_of(kind, "a")
    # Runs begin below the rows that are searched for a header.
    with patch.object(text, "CHUNK", chunk), patch.object(tables, "HEADER_WITHIN", 1):
        in_runs = outcome(contest, data)
        with patch.object(quoting.Lines, "plain_rows", return_value=([], 0)):
            assert in_runs == outcome(contest, data)


def test_ids_that_look_like_decimals_are_matched_as_they_are_written():
    contest = quiz({"format": "jsonl"}, {"a": records("a", ["1.1", "1.10", "1.2"])})
    rows = "".join(f'{{"id": {id}, "answer": {id}}}\n' for id in ("1.2", "1.10", "1.1"))
    assert read(contest, rows.encode()) == ({"a": {id: id for id in ("1.1", "1.10", "1.2")}}, [])


@pytest.mark.parametrize("written", ["1.5", "1.50", "15e-1"])
def test_an_escaped_emoji_leaves_the_numbers_of_a_key_and_an_upload_alone(written):
    rows = "".join(
        f'{{"id": {n}, "text": "\\ud83d\\ude00", "answer": {{"v": {written}}}}}\n' for n in range(3)
    ).encode()
    spec = spec_from({"tasks": {"a": {"kind": "json", "metrics": ["acc"]}}})
    contest = contest_from("quiz", spec, {"a.json": rows})
    assert [item.answer for _, item in contest.items()] == [{"v": 1.5}] * 3
    assert list(read(contest, rows)[0]["a"].values()) == [{"v": 1.5}] * 3


@pytest.mark.parametrize("cell", ["3,125", "1,5", "-0,625"])
def test_a_comma_that_may_be_a_decimal_point_is_pointed_out(cell):
    rows = "id;answer\n" + "".join(f"{n};{cell if n == 4 else '1,200.5'}\n" for n in IDS)
    assert "decimal-commas" in read(contest_of("number", "a"), rows.encode())[1]
