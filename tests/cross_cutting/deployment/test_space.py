"""The built folder, run as a Space runs it, with a folder as its bucket.

SPACE_PYTHON names an interpreter in which the folder's requirements.txt was installed.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from starlette.responses import Response

from evaluators.contest.folder import write_contest
from leaderboard.deploy.building import bucket_files, build_space
from leaderboard.deploy.space_file import load_space_file
from leaderboard.store.bucket import FolderBucket
from tests.support.operated import ORGANISERS
from tests.support.server import ROOT, Server, eventually, listening
from tests.support.site import quiz, quiz_upload


class Space(Server):
    """Each start is on a new disk, which holds the repository's files and nothing else."""

    def start_from(self, repository, **hardware):
        disk = self.data_dir
        shutil.rmtree(disk, ignore_errors=True)
        shutil.copytree(repository, disk)
        env = os.environ | self._env | {"SYSTEM": "spaces", "SPACE_ID": "owner/site"} | hardware
        env |= {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_SERVER_PORT": str(self.port)}
        env |= {"GRADIO_SSR_MODE": "True", "JINBANG_CACHE_DIR": str(disk / "cache")}
        command = [os.environ.get("SPACE_PYTHON", sys.executable), "app.py"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, cwd=disk, env=env, stdout=log, stderr=log)
        eventually(self._is_up, 300)


@contextmanager
def zero_gpu():
    """Gives the variables by which the real `spaces` package finds a scheduler, and its calls."""
    calls = []

    async def scheduler(scope, receive, send):
        if scope["type"] == "http":
            calls.append(scope["path"])
            await Response()(scope, receive, send)

    with listening(scheduler) as url:
        yield {"SPACES_ZERO_GPU": "true", "SPACES_ZERO_DEVICE_API_URL": url}, calls


def test_a_space_that_is_killed_and_wiped_finds_everything_again(tmp_path):
    settings, repository = load_space_file(ROOT / "space.yaml"), tmp_path / "repository"
    build_space(settings, repository, with_demo=False)
    write_contest(quiz(), tmp_path / "quiz")
    (bucket := tmp_path / "bucket").mkdir()
    FolderBucket(bucket).put(bucket_files(settings, tmp_path, [tmp_path / "quiz"]))
    variables = {name: str(value) for name, value in settings.variables.items()}
    space = Space(tmp_path / "disk", env=variables | {"JINBANG_BUCKET": str(bucket)})
    try:
        space.start_from(repository)
        assert space.http.get(f"{space.url}/healthz").json()["keeps_data"] is True
        owls, notice = space.register("quiz", "Owls"), {"text": {"en": "Welcome"}}
        space.http.post("/contests/quiz/announcements", json=notice, headers=ORGANISERS)
        snapshots = set(bucket.glob("snapshots/*.gz"))
        first = space.submit("quiz", owls, quiz_upload(3))
        eventually(lambda: set(bucket.glob("snapshots/*.gz")) - snapshots)
        wrens = space.register("quiz", "Wrens")
        last = space.submit("quiz", wrens, quiz_upload(8))
        space.kill()

        # On ZeroGPU this time, with no model that would have it report its start.
        FolderBucket(bucket).put({"site/playground.yaml": b"enabled: false"})
        # `spaces` runs with no PyTorch, but not with its CPU build.
        (repository / "torch.py").write_text("raise ImportError", encoding="utf-8")
        with zero_gpu() as (variables, calls):
            space.start_from(repository, **variables)
        assert calls == ["/startup-report"]
        assert space.scored("quiz", owls, first)["score"] == 30
        assert space.scored("quiz", wrens, last)["score"] == 80
        file = space.http.get(f"/contests/quiz/submissions/{last}/file", headers=wrens)
        assert file.content == quiz_upload(8)
        assert space.http.get("/contests/quiz/submissions", headers=wrens).json()["tries_left"] == 2
        rows = space.http.get("/contests/quiz/boards/A").json()["rows"]
        assert [row["team"] for row in rows] == ["Wrens", "Owls"]
        assert "Welcome" in space.http.get("/contests/quiz/announcements").text
        assert "jinbang.clientState" in space.http.get(space.url).text
        assert "Traceback" not in space.log.read_text(encoding="utf-8")
    finally:
        space.kill()
        space.http.close()
