"""A file that is slow or fatal to read harms no other file, page or deadline."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from evaluators.errors import Rejected
from evaluators.processes.parent import Crashed
from leaderboard.server.readers import Readers
from leaderboard.service.errors import StorageFailed
from tests.support.fragile_reader import fragile_reader
from tests.support.site import quiz, quiz_upload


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
    with closing(fragile_reader()) as reader:
        reader.carry_out(quiz(), (quiz_upload(1), "f"))
        reader._silence_seconds = 0.2
        psutil.Process(reader.pid).suspend()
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
