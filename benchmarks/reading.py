"""Reading uploads: `python -m benchmarks.reading speed|limits`."""

import argparse
import io
import json
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from benchmarks.scoring_inputs import answer_lines, at_official_size, framework_zip
from evaluators.contest.contest import Contest
from evaluators.contest.folder import load_contest
from evaluators.errors import Rejected
from evaluators.formats.limits import MEGABYTE
from evaluators.uploads.upload import read_upload, read_upload_file

CONTESTS = Path(__file__).parent.parent / "examples" / "contests"
_ROW = b'{"id": "ReadCom0", "answer": "'
_LONG_ROW = (_ROW, b"a" * 100_001, b'"}')


def speed(contests: Path) -> None:
    print("upload              rows  unpacked   read  json alone  peak memory")
    for preset, write in (("zhengming", framework_zip), ("power-qa", answer_lines)):
        for times in (1, 10):
            contest = _enlarged(load_contest(contests / preset), times)
            data = write(contest, random.Random(0))
            ours, peer = _best(lambda: read_upload(contest, data, "f")), _best(lambda: _bare(data))  # noqa: B023
            tracemalloc.start()
            rows = sum(map(len, read_upload(contest, data, "f").answers.values()))
            peak = tracemalloc.get_traced_memory()[1] / MEGABYTE
            tracemalloc.stop()
            size = sum(map(len, _texts(data))) / MEGABYTE
            print(
                f"{preset:10} x{times:<3} {rows:8} {size:6.1f} MB {ours * 1000:5.0f} ms "
                f"{peer * 1000:6.1f} ms {peak:8.1f} MB"
            )


def limits(contests: Path) -> None:
    """Each file is read by a process of its own, whose whole peak memory is reported."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ReadCom.json"
        for title, data in _hostile_files():
            path.write_bytes(data)
            command = [sys.executable, "-m", "benchmarks.reading", "one", "--file", str(path)]
            result = subprocess.check_output([*command, "--contests", str(contests)], text=True)
            print(f"{title:42} {result}", end="", flush=True)


def one(contests: Path, path: Path) -> None:
    contest, start = load_contest(contests / "zhengming"), time.process_time()
    try:
        outcome = f"accepted, {len(read_upload_file(contest, path).answers)} task"
    except Rejected as rejected:
        outcome = rejected.findings[0].code
    seconds = time.process_time() - start
    # Linux only. getrusage would report the parent's peak, which a child inherits.
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    peak = int(status.partition("VmHWM:")[2].split()[0]) // 1024
    print(f"{outcome:20} {seconds:5.2f} s {peak:4} MB")


def _hostile_files() -> Iterator[tuple[str, bytes]]:
    yield "101 MB upload", bytes(101 * MEGABYTE)
    yield "501 MB unpacked", _zip({"ReadCom.json": _run(b" ", 501)})
    yield "200,000 members", _zip({str(number): [] for number in range(200_000)})
    yield "99 MB of [", b"".join(_run(b"[", 99))
    yield "99 MB answer", b"".join([_ROW, *_run("电".encode(), 99), b'"}'])
    yield "99 MB answer as a list", b"".join([_ROW[:-1], b"[", *_run(b"[],", 99), b"0]}"])
    yield "99 MB of rows", b"".join(_run(_ROW + b'a"}\n', 99))
    yield "99 MB of broken rows", b"".join(_run(b"{oops}\n", 99))
    yield "99 MB of empty CSV rows", b"".join([b"id,answer\n", *_run(b",\n", 99)])
    yield "99 MB of blank lines", b"".join([_ROW, b'a"}', *_run(b"\n", 99)])
    yield "490 MB answer, zipped", _zip({"ReadCom.json": chain([_ROW], _run(b"a", 490))})
    cell = chain([b"id,answer\nReadCom0,"], _run(b"a", 490))
    yield "490 MB CSV cell, zipped", _zip({"ReadCom.json": cell})
    yield "99 MB of rows, then a long answer", b"".join([*_full_rows(99), *_LONG_ROW])
    yield (
        "490 MB, then a long answer, zipped",
        _zip({"ReadCom.json": chain(_full_rows(490), _LONG_ROW)}),
    )
    yield "501 MB inside metrics.xlsx", _zip({"metrics.xlsx": [_workbook(_run(b" ", 501))]})
    yield "490 MB of xlsx cells", _workbook(chain([b"<"], _run(b"<c/>", 490)))
    yield "490 MB xlsx cell", _workbook(chain([b"<t>"], _run(b"a", 490)))


def _run(unit: bytes, megabytes: int) -> Iterator[bytes]:
    return repeat(unit * (MEGABYTE // len(unit)), megabytes)


def _full_rows(megabytes: int) -> Iterator[bytes]:
    return _run(_ROW + "电".encode() * 87_000 + b'"}\n', megabytes)


def _workbook(sheet: Iterable[bytes]) -> bytes:
    return _zip({"[Content_Types].xml": [], "xl/worksheets/sheet1.xml": sheet})


def _zip(files: dict[str, Iterable[bytes]]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in files.items():
            with archive.open(name, "w") as member:
                member.writelines(chunks)
    return data.getvalue()


def _enlarged(contest: Contest, times: int) -> Contest:
    tasks = {}
    for name, task in contest.tasks.items():
        size = (task.spec.official_size or len(task.items)) * times
        tasks[name] = replace(task, spec=task.spec.model_copy(update={"official_size": size}))
    return at_official_size(replace(contest, tasks=tasks))


def _texts(data: bytes) -> list[bytes]:
    if not data.startswith(b"PK"):
        return data.splitlines()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [archive.read(name) for name in archive.namelist() if name.endswith(".json")]


def _bare(data: bytes) -> object:
    """The peer: unzip and parse, with no check of any kind."""
    return [json.loads(text) for text in _texts(data)]


def _best(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return min(seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "limits", "one"])
    parser.add_argument("--contests", type=Path, default=CONTESTS, help="holds the two contests")
    parser.add_argument("--file", type=Path, help="the upload for `one`")
    arguments = parser.parse_args()
    if arguments.what == "one":
        one(arguments.contests, arguments.file)
    else:
        {"speed": speed, "limits": limits}[arguments.what](arguments.contests)
