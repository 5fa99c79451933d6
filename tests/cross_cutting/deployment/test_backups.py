"""`jinbang backup` and `restore`, and the data of every release."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from evaluators.errors import JinbangError
from leaderboard.store.bucket import FolderBucket
from leaderboard.store.scratch import clear_scratch, scratch_folder
from tests.support import whole_contest
from tests.support.operated import ORGANISERS, operated, play_season, survey
from tests.support.site import quiz, quiz_upload

RELEASES = sorted((Path(__file__).parents[2] / "fixtures").glob("release-*"))
KINDS = ["sqlite", "postgresql"]


def expected_of(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def require_whole(stage, expected):
    assert survey(stage.http, expected["tokens"]) == expected["survey"]
    if whole := expected.get("whole"):
        stage.tokens = dict(whole["tokens"])
        assert whole_contest.stored_facts(stage) == whole["survey"]
    stage.score()
    late = expected["late"]
    headers = {"Authorization": f"Bearer {late['token']}"}
    found = stage.http.get(f"/api/v1/contests/late/submissions/{late['id']}", headers=headers)
    assert found.json()["score"] == late["score"]
    # New rows take numbers that no restored row has.
    stage.open(quiz("next"))
    stage.submit("next", stage.team("next", "Newcomers"), quiz_upload(5))
    stage.score()
    assert stage.http.get("/api/v1/contests/next/boards/A").json()["rows"][0]["score"] == 50


@pytest.mark.parametrize("source", [*KINDS, "bucket"])
def test_a_live_site_is_restored_to_either_database(
    source, place, jinbang, tmp_path, scoring_children
):
    backup = tmp_path / "site.zip"
    with operated(tmp_path / "live", scoring_children, place(source)) as stage:
        play_season(stage)
        expected = {"tokens": dict(stage.tokens), "survey": survey(stage.http, stage.tokens)}
        stage.open(quiz("late"))
        stage.site.durability.save()
        sent = stage.submit("late", stage.team("late", "Late"), quiz_upload(6))
        expected["late"] = {"token": stage.tokens["Late"], "id": sent.id, "score": 60}
        assert "keep it private" in jinbang("backup", backup, "--data-dir", tmp_path / "live")
    for target in KINDS:
        place(target)
        jinbang("restore", backup, "--data-dir", tmp_path / target)
        with operated(tmp_path / target, scoring_children) as restored:
            require_whole(restored, expected)


@pytest.mark.parametrize("kind", KINDS)
def test_a_backup_taken_amid_uploads_has_each_whole(kind, place, jinbang, tmp_path):
    place(kind)
    sent, stop, flowing = [], threading.Event(), threading.Event()
    with operated(tmp_path / "live", {}) as stage:
        stage.open(quiz())

        def upload():
            while not stop.is_set():
                name = f"Team {len(sent)}"
                content = quiz_upload(5) + b"\n" * len(sent)
                stage.submit("quiz", stage.team("quiz", name), content)
                sent.append(content)
                flowing.set()

        (thread := threading.Thread(target=upload)).start()
        try:
            assert flowing.wait(30)
            before = len(sent)
            jinbang("backup", tmp_path / "site.zip", "--data-dir", tmp_path / "live")
        finally:
            stop.set()
            thread.join()
    place("sqlite")
    jinbang("restore", tmp_path / "site.zip", "--data-dir", tmp_path / "restored")
    with operated(tmp_path / "restored", {}) as restored:
        path, found = "/api/v1/contests/quiz/submissions", []
        for name in stage.tokens:
            history = restored.http.get(path, headers=stage.bearer(name)).json()
            for upload in history.get("submissions", ()):
                file = restored.http.get(f"{path}/{upload['id']}/file", headers=ORGANISERS)
                found.append(file.content)
        assert found == sent[: len(found)]
        assert before <= len(found) == len(restored.due())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
class TestEveryRelease:
    def test_its_data_folder_opens_whole(self, release, tmp_path, scoring_children):
        with operated(shutil.copytree(release / "data", tmp_path / "d"), scoring_children) as stage:
            require_whole(stage, expected_of(release))

    def test_its_bucket_opens_whole_with_a_receipt(self, release, tmp_path, scoring_children):
        bucket = FolderBucket(shutil.copytree(release / "bucket", tmp_path / "bucket"))
        with operated(tmp_path / "data", scoring_children, bucket) as stage:
            require_whole(stage, expected_of(release))

    @pytest.mark.parametrize("kind", [*KINDS, "bucket"])
    def test_its_backup_is_restored_once(
        self, release, kind, place, jinbang, tmp_path, scoring_children
    ):
        bucket, command = place(kind), ("restore", release / "backup.zip", "--data-dir")
        jinbang(*command, tmp_path / "data")
        written = sorted((tmp_path / "bucket").rglob("*"))
        assert "never replaces" in jinbang(*command, tmp_path / "data", status=2)
        assert sorted((tmp_path / "bucket").rglob("*")) == written
        with operated(tmp_path / "data", scoring_children, bucket) as stage:
            require_whole(stage, expected_of(release))


def test_a_damaged_backup_restores_nothing(jinbang, tmp_path):
    whole = RELEASES[-1] / "backup.zip"
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-200])
    shutil.copyfile(whole, tmp_path / "altered.zip")
    with zipfile.ZipFile(tmp_path / "altered.zip", "a") as archive:
        archive.writestr(f"blobs/{'0' * 64}", b"other bytes")
    for name in ("cut.zip", "altered.zip"):
        told = jinbang("restore", tmp_path / name, "--data-dir", tmp_path / "data", status=2)
        assert "Nothing was restored" in told
    with operated(tmp_path / "data", {}) as stage:
        assert stage.http.get("/api/v1/contests").json()["contests"] == []
    jinbang("restore", whole, "--data-dir", tmp_path / "data")


def test_a_backup_needs_a_site_and_overwrites_no_file(jinbang, tmp_path):
    command = ("backup", tmp_path / "site.zip", "--data-dir", tmp_path / "data")
    assert "no site" in jinbang(*command, status=2)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "site.zip").write_bytes(b"earlier")
    shutil.copytree(RELEASES[-1] / "data", tmp_path / "data")
    jinbang(*command, status=2)
    assert (tmp_path / "site.zip").read_bytes() == b"earlier"


# The command, which kills itself as it is about to rename a finished file into place.
KILLED = """
import signal, sys
from leaderboard.cli.main import main

target = sys.argv.pop(1)

def watch(event, arguments):
    if event == "os.rename" and target in str(arguments[1]):
        signal.raise_signal(signal.SIGKILL)

sys.addaudithook(watch)
main()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")


def killed(target, *arguments):
    command = [sys.executable, "-c", KILLED, target, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=120).returncode


def leftovers(folder):
    return [path.name for path in folder.rglob(".*")]


@posix
def test_a_killed_backup_leaves_nothing_once_it_is_run_again(jinbang, tmp_path, monkeypatch):
    (out := tmp_path / "out").mkdir()
    data = shutil.copytree(RELEASES[-1] / "data", tmp_path / "data")
    command = ("backup", out / "site.zip", "--data-dir", data)
    assert killed("site.zip", *command) == -signal.SIGKILL
    assert leftovers(out) and not (out / "site.zip").exists()

    # This run is ended too, by a signal that lets it clear up after itself.
    monkeypatch.setattr(zipfile.ZipFile, "write", lambda *_: signal.raise_signal(signal.SIGTERM))
    before = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        jinbang(*command, status=130)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert list(out.iterdir()) == []


@posix
@pytest.mark.parametrize("kind", ["sqlite", "bucket"])
def test_a_site_whose_restore_was_killed_does_not_start_empty(
    kind, place, jinbang, tmp_path, monkeypatch
):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    bucket, data = place(kind), tmp_path / "data"
    command = ("restore", RELEASES[-1] / "backup.zip", "--data-dir", data)
    assert killed("/blobs/", *command) == -signal.SIGKILL
    assert leftovers(tmp_path)

    (tmp_path / "damaged.zip").write_bytes(b"")
    jinbang("restore", tmp_path / "damaged.zip", "--data-dir", data, status=2)
    with pytest.raises(JinbangError, match="has not finished"), operated(data, {}, bucket):
        pass
    assert "has not finished" in jinbang("backup", tmp_path / "b.zip", "--data-dir", data, status=2)

    jinbang(*command)
    assert leftovers(tmp_path) == []
    expected = expected_of(RELEASES[-1])
    with operated(tmp_path / "new-disk" if bucket else data, {}, bucket) as stage:
        assert survey(stage.http, expected["tokens"]) == expected["survey"]


def test_a_folder_in_use_is_not_cleared_away(tmp_path):
    with scratch_folder(tmp_path) as folder:
        clear_scratch(tmp_path)
        assert folder.is_dir()
    assert list(tmp_path.iterdir()) == []
