"""Damage valid files at random, and read them: `python -m benchmarks.fuzz_reading`.

A reader may accept or reject. It may not raise anything else, take long, or return a text
that cannot be stored.
"""

import argparse
import csv
import faulthandler
import io
import json
import random
import sys
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import openpyxl

from benchmarks.reading import CONTESTS
from benchmarks.scoring_inputs import answer_lines, framework_zip
from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from, key_files, load_contest
from evaluators.contest.settings import settings_yaml, spec_from
from evaluators.errors import FileError
from evaluators.findings import Finding
from evaluators.formats.limits import Limits
from evaluators.formats.workbook import read_cells
from evaluators.formats.yaml_file import read_yaml
from evaluators.items import as_text
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.upload import Upload, read_upload
from evaluators.uploads.writing import upload_files

Reader = Callable[[bytes], object]

_HANG_SECONDS = 20
_PIECES = [
    *(bytes([byte]) for byte in b"{}[]()\"',:;\\\n\r\t\0\xff\x80-.0&*!|<>#="),
    *(rb"\ud800", rb"\u0000", rb"\U00110000", b"NaN", b"None", b"null", b"true", b"1e999"),
    *(b"9" * 5000, b"[" * 2000, b"[]", b"{}", b'""', b"\xef\xbb\xbf", b"\xff\xff\xff\x7f"),
    *(b'"id"', b'"doc_id"', b'"answer"', b"!!binary ", b"!!int ", b"<<: ", b"&a ", b"*a"),
    *("：".encode(), "²".encode(), "电".encode("gbk"), b"2027-02-30", b"../"),
]
_VALUES: list[object] = [
    *(None, True, -1, 1.5, 10**40, "", "\ud800", "²", "x" * 9999),
    *([0], [[0]], [{"a": 1}, 1], {"a": [0]}),
]
_UPLOADS: list[dict[str, Any]] = [
    *({"format": form, "join": "line"} for form in ("zip", "text", "json", "jsonl", "csv")),
    *({"format": form, "join": "text"} for form in ("zip", "json", "csv")),
    {"format": "text", "join": "text", "columns": ["text", "answer"], "repeats": "first"},
    {"format": "csv", "columns": ["id", "answer"], "unknown_ids": "ignore"},
    {"format": "jsonl", "task_field": "task", "id_field": "a.id", "answer_field": "b.text"},
    {"format": "json", "layout": "by_task", "missing": "refuse"},
    {"format": "zip", "layout": "by_id", "answer_field": "prediction"},
]
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def fuzz(seconds: float, seed: int, keep: Path) -> int:
    seeds = list(_seeds())
    chance, ends, slowest = random.Random(seed), time.monotonic() + seconds, 0.0
    outcomes: Counter[str] = Counter()
    while time.monotonic() < ends:
        read, valid = chance.choice(seeds)
        data, start = _damaged(valid, chance), time.process_time()
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        try:
            outcomes[_outcome(read, data)] += 1
        except Exception:
            outcomes["crashed"] += 1
            if outcomes["crashed"] <= 10:
                traceback.print_exc(limit=-3)
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{seed}-{outcomes.total()}").write_bytes(data)
        slowest = max(slowest, time.process_time() - start)
    faulthandler.cancel_dump_traceback_later()
    print(f"{outcomes.total()} files: {dict(outcomes)}; the slowest took {slowest:.2f} s")
    return outcomes["crashed"]


def _outcome(read: Reader, data: bytes) -> str:
    try:
        result = read(data)
    except FileError as refused:
        assert any(finding.level == "error" for finding in refused.findings)
        _check(refused.findings)
        return "rejected"
    if isinstance(result, Upload):
        _check(result.findings)
        text = "".join(as_text(a) for task in result.answers.values() for a in task.values())
        assert b"\0" not in text.encode()
    return "accepted"


def _check(findings: list[Finding]) -> None:
    assert len(findings) < 200
    for finding in findings:
        json.dumps(finding.dump(), ensure_ascii=False, allow_nan=False).encode()
        text = (finding.located("en") + finding.located("zh")).encode()
        assert len(text) < 6000 and b"\0" not in text, finding.code


def _seeds() -> Iterator[tuple[Reader, bytes]]:
    power, zhengming = (_small(load_contest(CONTESTS / name)) for name in ("power-qa", "zhengming"))
    rows = [json.loads(line) for line in answer_lines(power, random.Random(0)).splitlines()]
    for data in _forms(rows):
        yield partial(read_upload, power, name="result"), data
    packed = framework_zip(zhengming, random.Random(0))
    for data in (packed, packed, *_members(packed).values()):
        yield partial(read_upload, zhengming, name="result"), data
    yield from _mapped_seeds()
    for contest, name in (
        (power, "questions.json"),
        (zhengming, "LitNRE.json"),
        (zhengming, "ACLUE.json"),
    ):
        files = key_files(contest)
        for data in _forms(json.loads(files[name])):
            yield partial(_read_key, contest, files, name), data
    yield partial(read_cells, name="f", limits=Limits()), _members(packed)["metrics.xlsx"]
    settings = settings_yaml(power.spec.model_copy(update={"preset": None}))
    for text in (settings, "preset: power-qa\ndeadline: 2027-05-20\ntitle: {zh: 电力}\n"):
        yield lambda data: spec_from(read_yaml(data, "contest.yaml")), text.encode()


def _mapped_seeds() -> Iterator[tuple[Reader, bytes]]:
    """Each contest also reads the files that were written for the others."""
    tasks = {"a": {"kind": "text", "metrics": ["em"]}, "b": {"kind": "json", "metrics": ["marks"]}}
    keys = {
        f"{task}.json": json.dumps(
            [{"id": n, "text": f"第{n // 2}句{task}", "answer": "甲"} for n in ids]
        ).encode()
        for task, ids in (("a", range(3)), ("b", range(3, 6)))
    }
    answers: dict[str, Any] = {
        "a": dict.fromkeys("012", "甲, 乙"),
        "b": {n: [{"丙": [1]}] for n in "345"},
    }
    contests = [contest_from("f", spec_from({"tasks": tasks, "upload": u}), keys) for u in _UPLOADS]
    for contest, other in zip(contests, [*contests[3:], *contests[:3]], strict=True):
        files = upload_files(contest, answers, "team")
        data = files.popitem()[1] if contest.spec.upload.one_file else flat_zip(files)
        yield from ((partial(read_upload, c, name="result"), data) for c in (contest, other))


def _small(contest: Contest) -> Contest:
    tasks = {name: replace(task, items=task.items[:4]) for name, task in contest.tasks.items()}
    return replace(contest, tasks=tasks)


def _read_key(contest: Contest, files: dict[str, bytes], name: str, data: bytes) -> object:
    return key_files(contest_from("fuzz", contest.spec, files | {name: data}))


def _forms(rows: list[dict[str, Any]]) -> Iterator[bytes]:
    header = list(dict.fromkeys(name for row in rows for name in row))
    table = [header, *([str(row.get(name, "")) for name in header] for row in rows)]
    text, book, saved = io.StringIO(), openpyxl.Workbook(), io.BytesIO()
    csv.writer(text).writerows(table)
    for cells in table:
        book.active.append(cells)
    book.save(saved)
    lines = "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    yield from (lines.encode(encoding) for encoding in ("utf-8", "gb18030", "utf-16"))
    yield from (json.dumps(rows, indent=1).encode(), "\n".join(map(str, rows)).encode())
    yield json.dumps({row[header[0]]: row for row in rows}).encode()
    yield from (text.getvalue().encode(), saved.getvalue())


def _members(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _damaged(data: bytes, chance: random.Random) -> bytes:
    if data.startswith(b"PK"):
        # Most damage to the packed bytes fails a checksum, and reaches nothing inside.
        data = _with_damaged_member(data, chance)
        if chance.random() < 0.7:
            return data
    elif data.startswith(b"[\n") and data.endswith((b"}\n]", b"}\n]\n")) and chance.random() < 0.5:
        rows = json.loads(data)
        row = chance.choice(rows)
        row[chance.choice(list(row))] = chance.choice(_VALUES)
        return json.dumps(rows).encode()
    for _ in range(chance.choice((1, 1, 2, 5))):
        at, span = chance.randint(0, len(data)), chance.choice((0, 1, 1, 4, 30, len(data)))
        copied = data[chance.randint(0, len(data)) :][:60]
        new = chance.choice((b"", chance.choice(_PIECES), chance.randbytes(1), copied))
        data = data[:at] + new + data[at + (len(new) if chance.random() < 0.4 else span) :]
    return data


def _with_damaged_member(data: bytes, chance: random.Random) -> bytes:
    members, packed = _members(data), io.BytesIO()
    name = chance.choice(sorted(members))
    renamed = chance.choice((name, name, name, f"a/{name}", name[1:], "x.zip", "."))
    members[renamed] = _damaged(members.pop(name), chance)
    with zipfile.ZipFile(packed, "w", chance.choices(_METHODS, (8, 8, 2, 1))[0]) as archive:
        for path, content in members.items():
            archive.writestr(zipfile.ZipInfo(path), content, archive.compression)
    return packed.getvalue()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("crashes"), help="for files that crash")
    arguments = parser.parse_args()
    sys.exit(bool(fuzz(arguments.seconds, arguments.seed, arguments.keep)))
