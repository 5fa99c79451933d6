"""A contest of model-written story prompts that is scored by imported marks."""

import csv
import io
import json

from tests.support.tiny_contests import contest_of

FLUENCY = {"metric": "marks", "title": {"en": "Fluency", "zh": "流畅度"}, "out_of": 5}
# Items 1 and 2 are on A, and 3 and 4 on B.
PROMPTS = [
    {"id": n, "text": f"写一段关于{topic}的话。", "split": split}
    for n, (topic, split) in enumerate(zip("雨雪风霜", "AABB", strict=True), 1)
]
OWLS = ["下雨了", "下雪了", "起风了", "结霜了"]
# The first is the Owls' answer too, and the last is empty.
ANTS = ["下雨了", "=1+1", '风, "很大"\n吹了一夜', ""]


def stories(metrics=None, records=PROMPTS, **settings):
    task = {"kind": "text", "metrics": metrics or {"fluency": FLUENCY}}
    settings = {"tasks": {"story": task}, "upload": {"format": "jsonl"}} | settings
    return contest_of({"selection": "last"} | settings, {"story.json": records})


def json_lines(*rows):
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode()


def story_upload(answers):
    return json_lines(*({"id": n, "answer": answer} for n, answer in enumerate(answers, 1)))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def as_csv(rows, encoding="utf-8-sig", **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding)


def filled(sheet, **marks):
    """A CSV sheet with each column's marks in row order, or one mark for all rows."""
    rows = csv_rows(sheet)
    for column, given in marks.items():
        cells = given if isinstance(given, list) else [given] * len(rows)
        rows = [row | {column: cell} for row, cell in zip(rows, cells, strict=True)]
    return as_csv(rows)
