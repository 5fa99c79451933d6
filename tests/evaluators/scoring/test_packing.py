import io
import json
import zipfile

import pytest
from openpyxl import load_workbook

from evaluators import Rejected
from evaluators.scoring.claims import compare_claims
from evaluators.scoring.report import ProfileScore
from evaluators.solving.packing import pack_answers
from evaluators.solving.sheets import write_sheets
from evaluators.uploads.claims import read_claims
from evaluators.uploads.upload import read_upload
from tests.support.tiny_contests import (
    SIX_TASKS,
    contest_of,
    gold_answers,
    one_task,
    power_qa,
    six_tasks,
    unzipped,
    without,
    zhengming_files,
)

GOLD = gold_answers(six_tasks())


def rows_of(packed, task):
    return json.loads(unzipped(packed.data)[f"{task}.json"])


def cells_of(data):
    return load_workbook(io.BytesIO(data)).active


def test_a_zhengming_upload_is_flat_clean_and_agrees_with_its_own_sheets():
    contest, answers = six_tasks(), GOLD | {"ACLUE": GOLD["ACLUE"] | {"ACLUE2": "Answer: C"}}
    packed = pack_answers(contest, answers, "青藤", "InternLM2")
    assert (packed.name, packed.findings) == ("青藤result.zip", [])
    names = [*(f"{task}.json" for task in contest.tasks), "metrics.xlsx", "metrics_Avg.xlsx"]
    assert list(unzipped(packed.data)) == names
    assert list(rows_of(packed, "ACLUE")[0]) == ["doc_id", "prompt_0", "logit_0", "truth"]
    upload = read_upload(contest, packed.data, packed.name)
    assert upload.answers == answers
    claims = read_claims(contest, upload.sheets)
    checks = compare_claims(contest, claims, packed.report.profiles)
    assert (claims.model, [check.differs for check in checks]) == ("InternLM2", [False] * 22)


def test_the_sheets_have_the_organisers_layout():
    contest = contest_of({"preset": "zhengming"}, zhengming_files())
    sheets = write_sheets(contest, ProfileScore(12.34567, "", {}), "GLM")
    metrics, means = cells_of(sheets["metrics.xlsx"]), cells_of(sheets["metrics_Avg.xlsx"])
    labels = ["ACC", "F1", "macro-F1", "mcc"]
    headings = [*labels, "ACC", *labels, "ACC", "entity_f1", *labels, "BERTScore-F1", "BARTScore"]
    assert [cell.value for cell in metrics[3][2::2]] == headings
    assert (metrics.title, means.title) == ("Sheet1", "Sheet1")
    corners = [means[at].value for at in ("A1", "A3", "A5")]
    assert corners == ["任务名称", "各任务平均指标", "所有任务的平均指标"]
    assert [metrics[at].value for at in ("A1", "A3", "C1", "W1")] == [
        "Model/任务名称",
        "GLM",
        "现代文学批评倾向",
        "文学语言理解",
    ]
    assert {"C3:D3", "C4:D4", "AI4:AJ4"} <= set(map(str, metrics.merged_cells.ranges))
    assert (means["K1"].value, means["C5"].value) == ("文学语言理解", 12.3457)


def test_the_same_answers_give_the_same_bytes_at_any_time():
    backwards = {task: dict(reversed(given.items())) for task, given in reversed(GOLD.items())}
    data = pack_answers(six_tasks(), GOLD, "队").data
    assert data == pack_answers(six_tasks(), backwards, "队").data
    sheet = unzipped(data)["metrics.xlsx"]
    for archive in (data, sheet):
        assert {m.date_time[0] for m in zipfile.ZipFile(io.BytesIO(archive)).infolist()} == {1980}
    assert load_workbook(io.BytesIO(sheet)).properties.modified.year == 1980


@pytest.mark.parametrize(
    ("answers", "shown"), [("hidden", {"小河"}), ("public", {"月亮", "小河", "风筝"})]
)
def test_truth_holds_only_answers_that_entrants_may_know(answers, shown):
    files = zhengming_files()
    for record, split in zip(files["ReadCom.json"], ["A", "B", "practice", "A"], strict=True):
        record["split"] = split
    contest = contest_of(SIX_TASKS | {"answers": answers}, files)
    packed = pack_answers(contest, {"ReadCom": dict.fromkeys(GOLD["ReadCom"], "云")}, "队")
    assert {row["truth"] for row in rows_of(packed, "ReadCom")} == shown | {""}


def test_users_text_is_never_a_formula_or_a_path():
    packed = pack_answers(six_tasks(), GOLD, "../a\\b:c", "=SUM(1,2)\x07")
    assert packed.name == "_a_b_cresult.zip"
    cell = cells_of(unzipped(packed.data)["metrics.xlsx"])["A3"]
    assert (cell.value, cell.data_type) == ("=SUM(1,2) ", "s")


def test_without_the_key_there_are_no_sheets_and_no_report():
    files = {name: without(r, "answer", "label") for name, r in zhengming_files().items()}
    packed = pack_answers(contest_of(SIX_TASKS, files), GOLD, "队")
    assert (packed.report, len(unzipped(packed.data))) == (None, 6)
    assert [(found.level, found.code) for found in packed.findings] == [("note", "no-key")]


def test_the_answers_are_kept_when_a_scoring_model_cannot_be_had(tmp_path):
    settings = {"preset": "zhengming", "bartscore": {"weights": str(tmp_path / "absent.pth")}}
    settings["tasks"] = {"ClaTrans": {"metrics": ["bartscore"]}}
    contest = contest_of(settings, zhengming_files())
    packed = pack_answers(contest, {"ClaTrans": {"ClaTrans0": "温习"}}, "队")
    assert (packed.report, rows_of(packed, "ClaTrans")[0]["logit_0"]) == (None, "温习")
    assert "absent.pth" in next(f.message for f in packed.findings if f.code == "not-scored")


def test_power_answers_become_lines_of_letters():
    answers = {
        "free": {"4": "<think>想一想</think>先断开电源", "5": ""},
        "multi": {"3": "d, b", "2": "正确答案是A和B。"},
        "single": {"0": "答案：A. 铜", "1": "我不知道"},
    }
    packed = pack_answers(power_qa(), answers, "闪电")
    assert packed.name == "闪电_result"
    assert packed.data.decode().splitlines() == [
        f'{{"ID": {number}, "answer": "{answer}"}}'
        for number, answer in enumerate(["A", "", "A、B", "B、D", "先断开电源", ""])
    ]
    unread = next(found for found in packed.findings if found.code == "unread-answers")
    assert unread.message.startswith("Single choice (single): ")
    assert unread.message.endswith(": 1, such as ids 1.")
    assert packed.report.total == pytest.approx(100 * (1 + 2 + 4 / 3 + 5) / 16)


def test_a_contest_of_ones_own_gets_plain_rows():
    contest = one_task({"kind": "text", "metrics": ["em"]}, [{"answer": "对"}])
    packed = pack_answers(contest, {"T": {"0": "对"}}, "队")
    assert (packed.name, rows_of(packed, "T")) == ("队.zip", [{"id": 0, "answer": "对"}])


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"single": {}}, "no answers to pack"),
        ({"singel": {"0": "A"}}, "Did you mean single"),
        ({"single": {"0": "A", "77": "A"}}, "such as 77"),
    ],
)
def test_answers_are_never_dropped_silently(answers, expected):
    with pytest.raises(Rejected, match=expected):
        pack_answers(power_qa(), answers, "队")
