import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from benchmarks.live_site import Client, LiveSite, eventually
from benchmarks.power_night import CONTEST, answers, write_contest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs tmpfs or prlimit")


@contextmanager
def filled(folder, _web):
    ballast = folder / "ballast"
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        for _ in range(64):
            file.write(bytes(2**20))
    yield
    ballast.unlink()


@contextmanager
def forbidden_to_write(_folder, web):
    processes = [psutil.Process(web.pid), *web.workers()]
    before = processes[0].rlimit(psutil.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.fixture
def full_disk(tmp_path):
    """A small real disk where one may be mounted, and otherwise a limit on the size of files."""
    folder = tmp_path / "data"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        yield forbidden_to_write
        return
    yield filled
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_refuses_uploads_for_free_and_the_site_recovers(tmp_path, full_disk):
    with LiveSite(tmp_path) as site:
        web = site.serve(write_contest(tmp_path)).ready()
        client = Client(web.port, CONTEST)
        token = client.register("甲队")
        [child] = web.scoring_children()
        child.suspend()
        assert client.upload(token, answers(1))[0] == 202
        with closing(sqlite3.connect(site.data_dir / "queue.sqlite")) as queue:
            taken = "SELECT 1 FROM workflow_status WHERE status = 'PENDING'"
            eventually(lambda: queue.execute(taken).fetchall())
            # Else the queue's log has room of its own to go on in.
            queue.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        with full_disk(site.data_dir, web):
            child.resume()
            # New bytes fail as a file, and known ones as a row.
            for seed in (2, 1):
                status, refusal = client.upload(token, answers(seed))
                assert (status, "no try was used" in refusal["detail"]) == (507, True)
            assert client.get("submissions", token)["tries_left"] == 2
            assert client.get("boards/A")["rows"] == []
            if full_disk is filled:
                eventually(lambda: "waits for storage" in web.output())
            # For the job to end, which the queue cannot write down either.
            time.sleep(0.5)

        assert client.upload(token, answers(2))[1]["tries_left"] == 1
        eventually(lambda: not client.unscored(), 30)
        history = client.get("submissions", token)["submissions"]
        assert [(s["state"], s["charged"]) for s in history] == [("scored", True)] * 2
        assert list(site.data_dir.rglob("*.partial")) == []
