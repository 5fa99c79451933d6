"""A file that is slow or fatal to read harms no other file, page or deadline."""

import asyncio
import gc
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import httpx
import psutil
import pytest
from leaderboard.ui.shell.chosen_file import ChosenFile

from evaluators.errors import Rejected
from leaderboard.api.app import build_api
from leaderboard.jobs.contest_process import Crashed
from leaderboard.server.readers import Readers
from leaderboard.service.errors import Invalid, StorageFailed
from leaderboard.service.history import own_history
from tests.support.fragile_reader import fragile_reader
from tests.support.pages import Pages
from tests.support.site import quiz, quiz_upload
from tests.support.uploads import as_zip

# More than the threads that all other requests share.
CROWD = 45


@pytest.fixture(scope="module")
def readers():
    with closing(Readers(fragile_reader)) as pool:
        yield pool


def answers_read(readers, name, questions=20):
    try:
        upload = readers.read(quiz(questions=questions), quiz_upload(1, 0, questions), name)
    except StorageFailed as refusal:
        return str(refusal)
    return len(upload.answers["single"])


@pytest.mark.parametrize("fault", ["dies", "dies-replying", "outgrows-memory"])
def test_a_file_that_its_reader_fails_on_is_refused_alone(readers, fault):
    with ThreadPoolExecutor(5) as pool:
        bad, *good = pool.map(partial(answers_read, readers), [fault, *"abcd"])
    assert "No try was used" in bad
    assert good == [20] * 4


def test_a_reader_that_hangs_is_given_up():
    with closing(Readers(partial(fragile_reader, silence_seconds=0.2))) as impatient:
        assert "No try was used" in answers_read(impatient, "hangs")


def test_a_bug_in_the_reader_is_not_blamed_on_memory_or_tried_twice(readers, caplog):
    assert "A fault in the server" in answers_read(readers, "finds-a-bug")
    assert [record.levelname for record in caplog.records] == ["ERROR"]


def test_a_reader_that_freezes_before_a_large_file_is_given_up():
    others = set(psutil.Process().children())
    with closing(fragile_reader()) as reader:
        reader.carry_out(quiz(), (quiz_upload(1), "f"))
        reader._silence_seconds = 0.2
        for child in set(psutil.Process().children()) - others:
            if "spawn_main" in " ".join(child.cmdline()):
                child.suspend()
        with pytest.raises(Crashed, match="timeout"):
            reader.carry_out(quiz(), (b" " * 4_000_000, "f"))


def test_a_rejected_file_leaves_memory_without_a_collection(readers):
    content = b'{"ID": 99, "answer": "A"}' + b" " * len("not a constant")
    holders = sys.getrefcount(content)
    gc.disable()
    try:
        with suppress(Rejected):
            readers.read(quiz(), content, "f")
        assert sys.getrefcount(content) == holders
    finally:
        gc.enable()


def test_a_rejection_comes_back_with_its_findings(readers):
    with pytest.raises(Rejected) as rejected:
        readers.read(quiz(), b'{"ID": 99, "answer": "A"}', "f")
    assert "99" in str(rejected.value)


def test_each_file_is_read_for_its_own_contest_however_many_there_are(readers):
    contests = [quiz(questions=n) for n in range(2, 8)]
    for contest in [*contests, *reversed(contests), *contests[::2]]:
        size = len(contest.tasks["single"].items)
        upload = readers.read(contest, quiz_upload(1, 0, size), "f")
        assert (len(upload.answers["single"]), upload.findings) == (size, [])


@pytest.fixture
def zips_may_be_read(stage, monkeypatch):
    allowed, read = threading.Event(), stage.site.read_upload

    def held_up(contest, content, name):
        assert not content.startswith(b"PK") or allowed.wait(60)
        return read(contest, content, name)

    monkeypatch.setattr(stage.site, "read_upload", held_up)
    yield allowed
    allowed.set()


def test_waiting_zips_hold_up_neither_boards_nor_small_files(stage, zips_may_be_read):
    stage.team(stage.open(quiz(daily_limit=None)), "甲队")
    transport = httpx.ASGITransport(build_api(stage.site))
    http = httpx.AsyncClient(transport=transport, base_url="http://site/contests/quiz")

    def send(route, content):
        return http.post(route, files={"file": content}, headers=stage.bearer("甲队"))

    async def rush():
        zipped = as_zip({"result": quiz_upload(1)})
        routes = ["/check", "/submissions"]
        waiting = [asyncio.create_task(send(route, zipped)) for route in routes * CROWD]
        await asyncio.sleep(1)
        others = [http.get("/boards/A"), *(send(route, quiz_upload(2)) for route in routes)]
        replies = await asyncio.gather(*others)
        assert not any(task.done() for task in waiting)
        zips_may_be_read.set()
        return [reply.status_code for reply in (*replies, *await asyncio.gather(*waiting))]

    assert asyncio.run(rush()) == [200, 200, 202, *[200, 202] * CROWD]


def test_waiting_zips_hold_up_no_small_file_from_the_page(stage, zips_may_be_read, tmp_path):
    stage.open(quiz())
    (zipped := tmp_path / "result.zip").write_bytes(as_zip({"result": quiz_upload(1)}))
    (small := tmp_path / "result").write_bytes(quiz_upload(1))
    check = partial(Pages(stage.site).handlers["submit.check_file"].fn, None, '{"contest": "quiz"}')

    async def rush():
        waiting = [asyncio.create_task(check(zipped)) for _ in range(3)]
        await asyncio.sleep(0)
        wire, _ = await check(small)
        assert json.loads(wire)["ok"]
        assert not any(task.done() for task in waiting)
        zips_may_be_read.set()
        await asyncio.gather(*waiting)

    asyncio.run(rush())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_waiting_files_keep_only_so_much_of_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("leaderboard.ui.shell.chosen_file._MOST_BYTES_KEPT", 5)
    for _ in range(2):
        (path := tmp_path / "result").write_bytes(b"1234")
        first, second = ChosenFile(path), ChosenFile(path)
        with first.kept(), second.kept():
            path.unlink()
            assert first.read() == b"1234"
            with pytest.raises(Invalid):
                second.read()


def test_a_page_submission_that_waits_outlasts_the_deadline_and_a_sweep(
    stage, zips_may_be_read, tmp_path
):
    team = stage.team(stage.open(quiz(daily_limit=None, deadline="2027-03-01")), "甲队")
    (file := tmp_path / "result.zip").write_bytes(as_zip({"result": quiz_upload(1)}))
    submit = Pages(stage.site).handlers["submit.submit_file"].fn
    place = json.dumps({"contest": "quiz", "tokens": {"quiz": stage.tokens["甲队"]}})

    async def rush():
        waiting = [asyncio.create_task(submit(None, place, file, "", "")) for _ in range(CROWD)]
        await asyncio.sleep(0)
        stage.clock.advance(days=2)
        with suppress(PermissionError):  # Windows keeps an open file.
            file.unlink()
        zips_may_be_read.set()
        await asyncio.gather(*waiting)

    asyncio.run(rush())
    assert len(own_history(stage.site, team, "quiz").submissions) == CROWD
