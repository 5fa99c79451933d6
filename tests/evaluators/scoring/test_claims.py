import io

import pytest
from openpyxl import Workbook

from evaluators.scoring.claims import compare_claims
from evaluators.scoring.report import ProfileScore, TaskScore
from evaluators.uploads.claims import read_claims
from tests.support.tiny_contests import contest_of, zhengming_files

CONTEST = contest_of({"preset": "zhengming"}, zhengming_files())
TASKS = {
    "ReadCom": TaskScore(39.4567, {"em": 0.394567}),
    "LitNRE": TaskScore(0.9, {"entity_f1": 0.009}),
    "ClaTrans": TaskScore(-244.4, {"bertscore_f1": 0.7, "bartscore": -5.588}),
}
PROFILES = {"official": ProfileScore(-29.149, "", TASKS), "corrected": ProfileScore(50, "", {})}


def sheet(**cells):
    book, buffer = Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(buffer)
    return buffer.getvalue()


def checks_of(sheets):
    return compare_claims(CONTEST, read_claims(CONTEST, sheets), PROFILES)


def test_both_sheets_are_read_in_the_organisers_layout():
    metrics = sheet(
        **{"A3": "InternLM2-7B", "C1": "古代文学知识理解", "K1": "文学语言理解", "M1": "ReadCom"},
        **{"C3": "ACC", "E3": "F1", "G3": "macro-F1", "I3": "mcc", "K3": "entity_f1", "M3": "ACC"},
        **{"C4": 0.1, "E4": 0.2, "G4": 0.3, "I4": "-", "K4": 0.5, "M4": 0.6},
    )
    means = sheet(C1="文学阅读理解", E1="文学语言风格转换", C3=0.7, E3=-2.4, C5=0.8)
    claims = read_claims(CONTEST, {"metrics_Avg.xlsx": means, "metrics.xlsx": metrics})
    assert [(f.task, f.metric, f.value) for f in claims.figures] == [
        ("ACLUE", "acc", 0.1),
        ("ACLUE", "weighted_f1", 0.2),
        ("ACLUE", "macro_f1", 0.3),
        ("LitNRE", "entity_f1", 0.5),
        ("ReadCom", "em", 0.6),
        ("ReadCom", None, 0.7),
        ("ClaTrans", None, -2.4),
        (None, None, 0.8),
    ]
    assert (claims.model, claims.findings) == ("InternLM2-7B", ())


@pytest.mark.parametrize(
    ("task", "heading", "written", "claimed", "differs"),
    [
        *(("ReadCom", "ACC", w, 0.395, False) for w in (0.395, 39.5, "39.5%", "０．３９５")),
        ("ReadCom", "ACC", 0.39, 0.39, False),
        ("ReadCom", "ACC", 39, 0.39, False),
        ("ReadCom", "ACC", 0.3947, 0.3947, True),
        ("ReadCom", "ACC", "0.390", 0.39, True),
        ("ReadCom", "ACC", 0.4, 0.4, True),
        ("ReadCom", "ACC", 95, 0.95, True),
        ("LitNRE", "entity_f1", 0.9, 0.009, False),
        ("LitNRE", "entity_f1", 1, 1, True),
        ("ClaTrans", "BARTScore", "−5.588", -5.588, False),
        ("ClaTrans", "BARTScore", -5.58805, -5.58805, False),
        ("ClaTrans", "BARTScore", -558.8, -5.588, False),
        ("ClaTrans", "BARTScore", -3.1, -3.1, True),
        ("CritPred", "ACC", 0, 0, False),
        ("CritPred", "ACC", 0.7, 0.7, True),
    ],
)
def test_a_claim_is_judged_at_its_own_precision(task, heading, written, claimed, differs):
    (check,) = checks_of({"metrics.xlsx": sheet(C1=task, C3=heading, C4=written)})
    assert (check.claimed, check.differs) == (pytest.approx(claimed), differs)


def test_means_and_the_total_are_compared_out_of_100():
    checks = checks_of({"metrics_Avg.xlsx": sheet(C1="ClaTrans", C3=-2.444, C5=61.5)})
    assert [(c.task, c.claimed, c.computed, c.differs) for c in checks] == [
        ("ClaTrans", pytest.approx(-244.4), pytest.approx(-244.4), False),
        (None, 61.5, pytest.approx(-29.149), True),
    ]


@pytest.mark.parametrize(
    ("labels", "model"),
    [
        ({"A1": "任务名称", "A3": "各任务平均指标", "A5": "所有任务的平均指标"}, None),
        ({"A3": "GLM"}, "GLM"),
    ],
    ids=["template", "release 0.1.0"],
)
def test_the_means_are_read_with_the_templates_labels_or_without(labels, model):
    claims = read_claims(CONTEST, {"metrics_Avg.xlsx": sheet(C1="ReadCom", C3=39, C5=6, **labels)})
    assert [(f.task, f.value) for f in claims.figures] == [("ReadCom", 39), (None, 6)]
    assert (claims.model, claims.findings) == (model, ())


@pytest.mark.parametrize(("labels", "figures"), ["BD", "CE"])
def test_the_total_is_found_in_a_table_that_was_moved(labels, figures):
    cells = {f"{labels}2": "任务名称", f"{labels}6": "所有任务的平均指标"}
    moved = sheet(**cells, **{f"{figures}2": "ReadCom", f"{figures}4": 39, f"{figures}6": 6})
    assert [check.claimed for check in checks_of({"metrics_Avg.xlsx": moved})] == [39, 6]


def test_a_title_above_the_tasks_does_no_harm():
    data = sheet(A1="评测结果", C3="ReadCom", C5="ACC", C6=0.39)
    assert [check.differs for check in checks_of({"metrics.xlsx": data})] == [False]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"not a workbook", "unreadable-sheet"),
        (sheet(C1="ReadCom")[:900], "unreadable-sheet"),
        (sheet(), "no-tasks-in-sheet"),
        (sheet(C1="别的任务", C3="ACC", C4=1), "no-tasks-in-sheet"),
        (sheet(C1="ReadCom", C2="ACC", C3=0.39), "no-figures"),
        *((sheet(C1="ReadCom", C3="ACC", C4=v), "not-numbers") for v in ("高", "nan", True, 1e300)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_is_a_warning_and_never_a_rejection(data, code):
    claims = read_claims(CONTEST, {"metrics.xlsx": data})
    assert [(f.level, f.code, f.file) for f in claims.findings] == [
        ("warning", code, "metrics.xlsx")
    ]
    assert claims.figures == ()
