"""Contests of a few model-written items, for the tests of scoring, packing and importing."""

import io
import json
import zipfile

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores

TYPES = ["时间", "人物", "地点"]
OPTIONS = {"A": "铜", "B": "铝", "C": "橡胶", "D": "陶瓷"}


def as_json(value):
    return json.dumps(value, ensure_ascii=False).encode()


def contest_of(settings, files):
    return contest_from("tiny", spec_from(settings), {n: as_json(r) for n, r in files.items()})


def one_task(task, records, **settings):
    """A contest whose only task is T. Records are numbered from 0."""
    numbered = [{"id": n, "text": f"第{n}题"} | record for n, record in enumerate(records)]
    settings = {"tasks": {"T": task}, "profiles": ["corrected", "official"]} | settings
    return contest_of(settings, {"T.json": numbered})


def scores_of(contest, answers, board="all"):
    return board_scores(contest, measure_answers(contest, answers), board)


def metrics_of(task, records, answers, profile="corrected"):
    given = {"T": {str(n): answer for n, answer in enumerate(answers)}}
    return scores_of(one_task(task, records), given)[profile].tasks["T"].metrics


def label_records(task, choices, answers):
    return [
        {"id": f"{task}{n}", "text": f"{task}的第{n}段文字", "choices": choices, "answer": answer}
        for n, answer in enumerate(answers)
    ]


def text_records(task, answers):
    return [
        {"id": f"{task}{n}", "text": f"{task}的第{n}段文字", "answer": answer}
        for n, answer in enumerate(answers)
    ]


def zhengming_files():
    tags = ["B_时间", "I_时间", "B_人物", "I_人物", "O", "O"]
    return {
        "CritBias.json": label_records("CritBias", ["消极", "中性", "积极"], ["消极", "积极"] * 2),
        "CritPred.json": text_records("CritPred", ["《边城》", "《子夜》", "《围城》", "《家》"]),
        "ACLUE.json": label_records("ACLUE", list("ABCD"), "ABCDCB"),
        "ReadCom.json": text_records("ReadCom", ["月亮", "松鼠", "小河", "风筝"]),
        "LitNRE.json": [
            {"id": f"LitNRE{n}", "text": text, "label": tags}
            for n, text in enumerate(["清晨母亲出门", "傍晚哥哥回家", "深夜祖父读书"])
        ],
        "AuthIDE.json": label_records("AuthIDE", ["鲁迅", "莫言"], ["鲁迅", "莫言"] * 2),
        "ClaTrans.json": text_records("ClaTrans", ["学了又按时温习。", "家里很穷。"]),
    }


# Without the one task that needs a model.
SIX_TASKS = {"preset": "zhengming", "tasks": {"ClaTrans": None}}


def six_tasks(**settings):
    return contest_of(SIX_TASKS | settings, zhengming_files())


def power_records():
    kinds = [("单选", "A"), ("单选", "C"), ("多选", "AB"), ("多选", "BCD")]
    kinds += [("问答", "先断开电源"), ("问答", "防止触电")]
    return [
        {"id": n, "question": f"第{n}题", "type": kind, "answer": answer, "split": "AB"[n % 2]}
        | ({} if kind == "问答" else OPTIONS)
        for n, (kind, answer) in enumerate(kinds)
    ]


def power_qa(records=None, **settings):
    files = {"questions.json": power_records() if records is None else records}
    return contest_of({"preset": "power-qa"} | settings, files)


def without(records, *fields):
    return [{name: value for name, value in r.items() if name not in fields} for r in records]


def gold_answers(contest):
    return {n: {i.id: i.answer for i in task.items} for n, task in contest.tasks.items()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
