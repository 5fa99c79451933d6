"""The metric, the sheet, and the import, with no site."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from evaluators.contest.folder import contest_from, key_files
from evaluators.errors import ContestError, Rejected
from evaluators.explaining.explanation import explain_reply
from evaluators.marking.answers import Entry, tasks_to_mark
from evaluators.marking.importing import read_sheets
from evaluators.marking.sheet import sheet_of
from leaderboard.service.marks.sheets import sheet_file
from tests.support.marked_contest import (
    ANTS,
    FLUENCY,
    OWLS,
    PROMPTS,
    as_csv,
    csv_rows,
    filled,
    json_lines,
    stories,
)
from tests.support.tiny_contests import contest_of, scores_of

ERRORS = {"metric": "marks", "out_of": 10, "better": "lower"}
JURY = {"metric": "marks", "by": "submission"}


def by_id(answers):
    return {str(n): answer for n, answer in enumerate(answers, 1)}


def entry(team, answers, submission=None, counts=True):
    return Entry(submission or f"s-{team}", team, counts, lambda task: by_id(answers))


ENTRIES = [entry("Owls", OWLS), entry("Ants", ANTS)]


def sheet(contest, entries=ENTRIES, form="csv", **options):
    table = sheet_of(tasks_to_mark(contest), entries, "en", **options)
    return sheet_file("s", form, table).content


def with_file(contest, content, spec=None):
    files = {name: data for name, data in key_files(contest).items() if name.endswith(".json")}
    return contest_from("tiny", spec or contest.spec, files | {"story.marks.csv": content})


def imported(contest, *sheets, entries=ENTRIES):
    new = read_sheets(contest, entries, {f"sheet{n}": one for n, one in enumerate(sheets)})
    return with_file(contest, *new.files(contest).values()), new


def scored(contest, answers, board="all"):
    scores = scores_of(contest, {"story": by_id(answers)}, board)
    return scores[contest.spec.profile].tasks["story"]


def owls_marks(*marks, column="fluency"):
    return json_lines(*({"team": "Owls", "id": n, column: m} for n, m in enumerate(marks, 1)))


def refusal(contest, content, entries=ENTRIES):
    with pytest.raises(Rejected) as refused:
        read_sheets(contest, entries, {"sheet": content})
    assert refused.value.render("zh") != refused.value.render("en")
    return [(f.code, f.line) for f in refused.value.findings if f.level == "error"]


def test_a_mark_belongs_to_the_answer_and_an_unmarked_one_is_flagged_on_its_own_board():
    assert scored(stories(), OWLS).unmarked
    contest, _ = imported(stories(), owls_marks(5, 4, 3, 2))
    owls = scored(contest, [f" {answer}\r\n" for answer in OWLS])
    assert (owls.score, owls.metrics, owls.unmarked) == (70, {"fluency": 3.5}, False)
    changed = [*OWLS[:3], "别的话"]
    assert [scored(contest, changed, board).unmarked for board in "AB"] == [False, True]
    assert scored(contest, changed).metrics == {"fluency": 3}
    assert scored(contest, [OWLS[1], OWLS[0], "", ""]).score == 0


def test_an_empty_answer_gets_the_worst_mark_unasked():
    contest, _ = imported(stories({"errors": ERRORS}), owls_marks(0, 2, column="errors"))
    score = scored(contest, [*OWLS[:2], " "])
    assert (score.score, score.unmarked, contest.direction) == (55, False, -1)
    assert scores_of(contest, {})[contest.spec.profile].total == 100


def test_metrics_with_the_same_options_keep_their_own_marks():
    contest = stories({"a": FLUENCY, "b": FLUENCY})
    contest, new = imported(contest, filled(sheet(contest), a=5, b=""))
    assert [found.code for found in new.findings] == ["blank-marks"]
    assert scored(contest, OWLS).unmarked
    assert {(row["a"], row["b"]) for row in csv_rows(sheet(contest))} == {("5", "")}
    contest, new = imported(contest, filled(sheet(contest), b=1))
    assert (new.added, new.replaced) == (6, 0)
    assert (scored(contest, OWLS).metrics, scored(contest, OWLS).score) == ({"a": 5, "b": 1}, 60)


def test_a_mark_by_submission_is_for_those_very_answers():
    contest = stories({"jury": JURY})
    assert not contest.has_intervals
    rows = csv_rows(sheet(contest, [*ENTRIES, entry("Idle", [""] * 4)]))
    assert [(row["team"], row["submission"]) for row in rows] == [
        ("Ants", "s-Ants"),
        ("Owls", "s-Owls"),
    ]
    contest, _ = imported(contest, json_lines({"team": "owls", "mark": 88}))
    assert [scored(contest, OWLS, board).score for board in "AB"] == [88, 88]
    assert scored(contest, [*OWLS[:3], "别的话"], "A").unmarked
    assert not scored(contest, [""] * 4).unmarked
    contest, _ = imported(contest, filled(sheet(contest), jury=61))
    assert scored(contest, ANTS).score == 61


def test_the_sheet_has_each_answer_that_counts_once_and_names_no_team():
    extra = [{"decoy": True}, {"split": "practice"}, {"split": "A", "withdrawn": True}]
    records = [prompt | {"answer": "范文"} for prompt in PROMPTS]
    records += [{"id": n, "text": "不计分"} | more for n, more in enumerate(extra, 5)]
    content = sheet(stories(records=records), [*ENTRIES, entry("Bees", [*OWLS, *"甲乙丙"])])
    rows = csv_rows(content)
    assert " ".join(rows[0]) == "task id digest question reference answer scale fluency"
    assert [row["id"] for row in rows] == list("122334")
    assert {row["answer"] for row in rows} == {*OWLS, "'=1+1", ANTS[2]}


def in_excel(contest):
    book = load_workbook(io.BytesIO(sheet(contest, form="xlsx")))
    assert {cell.data_type for row in book.active for cell in row} <= {"s", "n"}
    for row in book.active.iter_rows(min_row=2):
        row[1].value, row[-1].value = "1-Jan", 4.5
    book.active.insert_rows(1)
    book.active["A1"] = "第一轮评审"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def by_a_model(contest):
    rows = map(json.loads, sheet(contest, form="jsonl").splitlines())
    return json_lines(*({"digest": row["digest"], "Score": "4.5/5"} for row in rows))


def resaved(mark, *encoding, **dialect):
    return lambda c: as_csv(csv_rows(filled(sheet(c), fluency=mark))[::-1], *encoding, **dialect)


@pytest.mark.parametrize(
    "fill",
    [
        in_excel,
        by_a_model,
        resaved("４.５分", "gbk"),
        resaved("4,5", delimiter=";"),
        resaved(" 4.50", "utf-16", delimiter="\t"),
        lambda _: (
            "队伍,题号,流畅度\n".encode() + b"".join(b"OWLS,%d.0,4.5\n" % n for n in (1, 2, 3, 4))
        ),
    ],
)
def test_a_sheet_comes_back_as_people_and_models_save_it(fill):
    contest, new = imported(stories(), fill(stories()))
    assert (scored(contest, OWLS).score, new.findings) == (90, [])


@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), min_size=4, max_size=4))
def test_no_answer_can_spoil_the_sheet(answers):
    contest = stories()
    entries = [entry("Owls", [f"id\tanswer\n{answer}" for answer in answers])]
    marked, _ = imported(contest, filled(sheet(contest, entries), fluency=5), entries=entries)
    assert scored(marked, entries[0].answers("story").values()).score == 100


def test_one_import_averages_and_a_later_one_replaces_only_what_it_gives():
    contest, new = imported(stories(), owls_marks(5, 4), owls_marks(4, 4), owls_marks(4))
    assert [found.code for found in new.findings] == ["averaged"]
    assert scored(contest, OWLS, "A").metrics["fluency"] == pytest.approx((13 / 3 + 4) / 2, 1e-12)
    assert refusal(contest, sheet(contest, marked_too=True)) == [("nothing-new", None)]
    contest, new = imported(contest, owls_marks(None, 1, 2))
    assert (new.added, new.replaced) == (1, 1)
    assert scored(contest, OWLS).metrics["fluency"] == pytest.approx((13 / 3 + 1 + 2) / 4)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"fluency": 5.5}, "mark-out-of-range"),
        ({"fluency": -1}, "mark-out-of-range"),
        ({"fluency": "nan"}, "not-a-mark"),
        ({"fluency": "8/10"}, "not-a-mark"),
        ({"fluency": True}, "not-a-mark"),
        ({"fluency": [4]}, "not-a-mark"),
        ({"score": 3}, "wrong-column"),
        ({"digest": "a123"}, "unknown-digest"),
        ({"submission": "s-Cats"}, "unknown-submission"),
        ({"team": "Cats"}, "unknown-team"),
        ({"team": None}, "unnamed-rows"),
        ({"task": "poem"}, "unknown-task"),
        ({"id": 9}, "unknown-item"),
        ({"id": ""}, "rows-without-id"),
    ],
)
def test_one_wrong_row_refuses_the_import_and_is_named(change, code):
    row = {"team": "Owls", "id": 1, "fluency": 4}
    assert refusal(stories(), json_lines(row, row | change)) == [(code, 2)]


def test_what_is_left_out_is_said():
    rows = [{"team": "Ants", "id": n, "fluency": 3, "comment": "好"} for n in (1, 4)]
    _, new = imported(stories(), json_lines(*rows))
    assert (new.added, [f.code for f in new.findings]) == (1, ["needless-marks", "unused-columns"])
    assert refusal(stories(), owls_marks(4, 4, column="fluncy")) == [("no-mark-column", None)]
    assert refusal(stories(), sheet(stories())) == [("nothing-new", None)]
    assert refusal(stories({"jury": JURY}), owls_marks(4, column="jury")) == [("needless-id", 1)]


def test_a_team_stands_for_one_answer_or_the_row_is_refused():
    entries = [entry("Owls", ANTS, "old", counts=False), *ENTRIES]
    assert imported(stories(), owls_marks(1, 2), entries=entries)[1].added == 2
    entries.append(entry("Owls", ANTS, "new"))
    assert refusal(stories(), owls_marks(1, 2), entries) == [("several-submissions", 2)]


def test_ids_that_restart_need_a_task():
    task = {"kind": "text", "metrics": ["marks"], "out_of": 1}
    contest = contest_of({"tasks": {"a": task, "b": task}}, {"a.json": PROMPTS, "b.json": PROMPTS})
    assert refusal(contest, owls_marks(1, column="mark")) == [("several-tasks", 1)]
    row = json_lines({"task": "b", "team": "Owls", "id": 1, "marks": True})
    assert list(read_sheets(contest, ENTRIES, {"s": row}).files(contest)) == ["data/b.marks.csv"]


def test_marks_that_no_longer_fit_the_settings_are_never_passed_over():
    contest, _ = imported(stories(), owls_marks(5))
    (content,) = contest.attachments.values()
    for metrics in ({"style": FLUENCY}, {"fluency": FLUENCY | {"by": "submission"}}):
        assert [w.code for w in with_file(contest, content, stories(metrics).spec).warnings] == [
            "unused-marks"
        ]
    for wrong, code in [
        (lambda: with_file(contest, content.replace(b"5.0", b"6.0")), "stored-out-of-range"),
        (lambda: with_file(contest, filled(sheet(contest), fluency=1)), "damaged-marks"),
        (lambda: stories({"answer": FLUENCY}), "taken-key"),
    ]:
        with pytest.raises(ContestError) as refused:
            wrong()
        assert [found.code for found in refused.value.findings] == [code]


def test_an_item_is_explained_and_the_signature_tells_nothing_of_the_marks():
    contest, _ = imported(stories(), owls_marks(4))
    task, profile = contest.tasks["story"], contest.spec.profile
    marked, unmarked = (
        explain_reply(contest.spec, task, task.items[0], answer).readings[profile]
        for answer in OWLS[:2]
    )
    assert (marked.mark, str(marked.reason)) == (0.8, "Fluency: this answer was marked 4 out of 5.")
    assert "has no mark yet" in str(unmarked.reason)
    signatures = {scores_of(one, {}, "A")[profile].signature for one in (contest, stories())}
    assert len(signatures) == 1


def test_a_marks_file_is_a_sheet_too():
    unmarked = stories({"fluency": FLUENCY, "errors": ERRORS, "jury": JURY})
    rows = [{"id": 1, "fluency": 4, "errors": 2}, {"jury": 60}]
    marked, _ = imported(unmarked, json_lines(*({"team": "Owls"} | row for row in rows)))
    again, new = imported(unmarked, *marked.attachments.values())
    assert (again.attachments, new.added, new.findings) == (marked.attachments, 3, [])


def test_a_row_may_use_the_contests_own_name_for_an_id():
    records = [{"SID": prompt["id"], "text": prompt["text"]} for prompt in PROMPTS]
    contest = stories(records=records, key={"id": "SID"})
    new = read_sheets(contest, ENTRIES, {"s": b"team,SID,mark\nOwls,2,4\n"})
    assert [(marked[0], mark) for (*_, marked), mark in new.marks.items()] == [("2", 4)]


@pytest.mark.parametrize(("errors", "outcome"), [(0, "right"), (2, "partial"), (10, "wrong")])
def test_a_mark_between_the_best_and_the_worst_is_partly_right(errors, outcome):
    contest, _ = imported(stories({"errors": ERRORS}), owls_marks(errors, column="errors"))
    task = contest.tasks["story"]
    explained = explain_reply(contest.spec, task, task.items[0], OWLS[0])
    assert explained.readings[contest.spec.profile].outcome == outcome
