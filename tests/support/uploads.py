"""Small contests, and the ways in which people save their answers to them."""

import csv
import io
import json
import random
import zipfile

import pytest

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.errors import Rejected
from evaluators.uploads.upload import read_upload

POWER_ANSWERS = {0: "A", 1: "B", 2: "C", 3: "A、C", 4: "B、D", 5: '电压，"相位"\n频率', 6: "220"}
_TYPES = ["单选"] * 3 + ["多选"] * 2 + ["问答"] * 2


def power_records():
    options = {"A": "甲", "B": "乙", "C": "丙", "D": "丁"}
    return [
        {"id": n, "question": han(n, 20), "type": kind, "answer": POWER_ANSWERS[n]}
        | ({} if kind == "问答" else options)
        for n, kind in enumerate(_TYPES)
    ]


def power_contest(records=None, **settings):
    spec = spec_from({"preset": "power-qa"} | settings)
    return contest_from("power", spec, {"questions.json": as_array(records or power_records())})


def han(seed, length):
    level_one = (bytes([0xB0 + n // 94, 0xA1 + n % 94]) for n in _numbers(seed, length))
    return b"".join(level_one).decode("gbk")


def _numbers(seed, count):
    return random.Random(str(seed)).choices(range(3000), k=count)


def literature_records(task, size=12, version=""):
    def record(n):
        text = han(f"{task}{n}{version}", 60)
        own = {
            "ACLUE": {"choices": list("ABCD"), "answer": "ABCD"[n % 4], "gold": n % 4},
            "AuthIDE": {"choices": ["鲁迅", "莫言"], "answer": "鲁迅", "gold": 0},
            "ReadCom": {"answer": text[:2]},
            "LitNRE": {"label": ["B_人物"] + ["O"] * 59, "answer": f"{text[0]},人物"},
        }
        query = f"请阅读并完成{task}。\nText:{text}\nAnswer:"
        return {"id": f"{task}{n}", "query": query, "text": text} | own[task]

    return [record(n) for n in range(size)]


def literature_spec(**settings):
    dropped = dict.fromkeys(["CritBias", "CritPred", "ClaTrans"])
    return spec_from({"preset": "zhengming", "tasks": dropped} | settings)


def literature_contest(records=None, **settings):
    spec = literature_spec(**settings)
    tasks = {task: literature_records(task) for task in spec.tasks} | (records or {})
    return contest_from("zm", spec, {f"{task}.json": as_array(r) for task, r in tasks.items()})


def plain_rows(records):
    return [{"id": record["id"], "answer": record["answer"]} for record in records]


def framework_rows(records, prompt=lambda record: record["query"]):
    shuffled = list(records)
    random.Random(42).shuffle(shuffled)
    return [
        {"doc_id": n, "prompt_0": prompt(r) + "until", "logit_0": r["answer"], "truth": "?"}
        for n, r in enumerate(shuffled)
    ]


def as_array(rows, **options):
    return json.dumps(rows, **{"ensure_ascii": False} | options).encode()


def as_lines(rows, **options):
    return b"".join(as_array(row, **options) + b"\n" for row in rows)


def as_table(rows):
    header = list(dict.fromkeys(name for row in rows for name in row))
    cells = ([row.get(name) for name in header] for row in rows)
    return [header, *([str(c) if isinstance(c, list) else c for c in row] for row in cells)]


def as_csv(table, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", **options).writerows(table)
    return text.getvalue().encode()


def as_xlsx(*tables, change=lambda book: None):
    import openpyxl

    book, data = openpyxl.Workbook(), io.BytesIO()
    for number, table in enumerate(tables):
        sheet = book.create_sheet() if number else book.active
        for row in table:
            sheet.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


def as_zip(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_part(workbook, path, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return as_zip(parts | {path: change(parts.get(path))})


def codes(findings, level=None):
    check_presentable(findings)
    return [finding.code for finding in findings if level in (None, finding.level)]


def check_presentable(findings):
    for finding in findings:
        json.dumps(finding.dump(), ensure_ascii=False).encode()
        for language in ("en", "zh"):
            text = finding.located(language)
            assert len(text.encode()) < 3000 and "\0" not in text


def errors_of(read, *arguments):
    with pytest.raises(Rejected) as caught:
        read(*arguments)
    check_presentable(caught.value.findings)
    return [finding for finding in caught.value.findings if finding.level == "error"]


def refusal(contest, data, name="team_result"):
    """The one error that rejects the upload."""
    (error,) = errors_of(read_upload, contest, data, name)
    return error
