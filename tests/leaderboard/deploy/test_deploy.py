"""`jinbang deploy` and the Hub's bucket, against a stand-in that checks the client's signatures."""

import shutil
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import httpx
import huggingface_hub
import pytest
import yaml
from huggingface_hub import (
    BucketFile,
    BucketFolder,
    BucketInfo,
    SpaceHardware,
    SpaceInfo,
    SpaceRuntime,
)
from huggingface_hub.errors import HfHubHTTPError
from packaging.requirements import Requirement

from evaluators.contest.folder import load_contest, write_contest
from evaluators.errors import JinbangError
from examples import cast
from leaderboard.deploy import building, hardware
from leaderboard.deploy.rehearsal import RecordingHub
from leaderboard.deploy.space_file import load_space_file
from leaderboard.server.bucket_sync import fetch_site_files
from leaderboard.store.bucket import open_bucket
from tests.support.operated import QUIZ, operated
from tests.support.own_scorer import scored_by
from tests.support.server import ROOT
from tests.support.site import quiz, quiz_upload

BUCKET = "hf://buckets/owner/site-data"
BUCKET_TOKEN = "hf_bucket-token-for-tests"
ADDRESS = "https://owner-site-1a2b.hf.space"
SETTINGS = yaml.safe_load((ROOT / "space.yaml").read_text(encoding="utf-8"))


class Hub(RecordingHub):
    """It also remembers what it is sent, and answers with the client's own types."""

    endpoint = "https://hub.invalid"

    def __init__(self):
        super().__init__()
        self.files, self.secrets, self.is_down = {}, {}, False
        self.replies |= {"get_space_secrets": self.secrets}
        self.replies["space_info"] = SpaceInfo(id="owner/site", host=ADDRESS, private=False)
        # The status with which it refuses each kind of hardware.
        self.refuses, self.has_bucket = {}, True
        running = {"stage": "RUNNING", "hardware": {"requested": "cpu-basic"}}
        self.replies |= dict.fromkeys(
            ("wait_for_space", "get_space_runtime"), SpaceRuntime(running)
        )

    def made(self):
        return [call.partition("(")[0] for call in self.calls]

    def create_repo(self, repo_id, **options):
        self.request_space_hardware(repo_id, options["space_hardware"], is_new=True)
        self._check("create_repo", repo_id, **options)

    def request_space_hardware(self, repo_id, wanted, is_new=False):
        if status := self.refuses.get(wanted):
            self._refuse(status)
        if not is_new:
            self._check("request_space_hardware", repo_id, wanted)

    def add_space_secret(self, repo_id, key, value):
        self._check("add_space_secret", repo_id, key, value=value)
        self.secrets[key] = value

    def batch_bucket_files(self, bucket_id, **changes):
        self._check("batch_bucket_files", bucket_id, **changes)
        for source, name in changes.get("add", ()):
            self.files[name] = source if isinstance(source, bytes) else source.read_bytes()
        for name in changes.get("delete", ()):
            self.files.pop(name, None)

    def download_bucket_files(self, bucket_id, files, **options):
        self._check("download_bucket_files", bucket_id, files, **options)
        for name, path in files:
            path.write_bytes(self.files[name])

    def list_bucket_tree(self, bucket_id, prefix, **options):
        self._check("list_bucket_tree", bucket_id, prefix, **options)
        yield BucketFolder(type="directory", path=f"{prefix}folder")
        for name in self.files:
            if name.startswith(prefix):
                yield BucketFile(type="file", path=name, size=1, xetHash="0")

    def bucket_info(self, bucket_id):
        found = self.__getattr__("bucket_info")(bucket_id)
        return found if self.has_bucket or "create_bucket" in self.made() else self._refuse(404)

    def _refuse(self, status):
        response = httpx.Response(status, request=httpx.Request("POST", self.endpoint))
        raise HfHubHTTPError(f"{status}", response=response, server_message="Not for you")

    def _check(self, method, *arguments, **keywords):
        self.__getattr__(method)(*arguments, **keywords)
        if self.is_down:
            raise RuntimeError("503 Service Unavailable")


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    """No test here can reach the real client."""
    stand_in = Hub()

    class Client(huggingface_hub.HfApi):
        def __new__(cls, token=None):
            return stand_in

    monkeypatch.setattr(huggingface_hub, "HfApi", Client)
    monkeypatch.setenv("JINBANG_BUCKET_TOKEN", BUCKET_TOKEN)
    monkeypatch.chdir(tmp_path)
    write_contest(quiz(), tmp_path / "quiz")
    return stand_in


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A small one, in which an organiser has been at work."""
    root = tmp_path / "checkout"
    shutil.copytree(cast.CONTESTS, root / "examples" / "contests")
    for name in ("app.py", "requirements.txt", "LICENSE", "evaluators/a.py", "leaderboard/a.py"):
        write(root / name, "public")
    shutil.copy(ROOT / "space.yaml", root)
    monkeypatch.setattr(building, "_ROOT", root)
    monkeypatch.setattr(cast, "CONTESTS", root / "examples" / "contests")
    return root


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def built():
    folder = Path("build/space")
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_dry_run_lists_the_calls_and_makes_none(jinbang, hub):
    told = jinbang("deploy", "owner/site", "quiz", "--dry-run")
    assert "create_bucket(bucket_id=owner/site-data, private=True" in told
    assert "site/contests/quiz/data/questions.json" in told
    assert BUCKET_TOKEN not in told and "on a free account" in told
    assert hub.calls == []
    front = yaml.safe_load(built()["README.md"].decode().split("---\n")[1])
    assert front == SETTINGS["card"] | {"sdk": "gradio", "app_file": "app.py", "pinned": False}


def test_a_scorer_goes_to_the_private_bucket_and_its_packages_to_the_space(jinbang, hub, tmp_path):
    contest = scored_by(files={"words.txt": b"words"}, scorer_files=["lists/words.txt"])
    write_contest(contest, tmp_path / "own")
    write("space.yaml", yaml.safe_dump(SETTINGS | {"requirements": ["nltk>=3"]}))
    jinbang("deploy", "owner/site", "own")
    assert built()["requirements.txt"].decode().splitlines()[-1] == "nltk>=3"
    assert contest.attachments["scorer.py"] not in built().values()
    (folder,) = fetch_site_files(open_bucket(BUCKET, BUCKET_TOKEN), tmp_path / "space")
    assert load_contest(folder).attachments == contest.attachments


def test_a_call_that_the_client_would_not_take_is_caught():
    with pytest.raises(TypeError):
        RecordingHub().create_bucket("owner/site", secret=True)
    with pytest.raises(AttributeError):
        RecordingHub().make_bucket("owner/site")
    assert "private" in {field.name for field in fields(BucketInfo)}


def test_the_spaces_settings_agree_with_the_requirements():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    # A Space installs them before it has the code, so each must be a plain requirement.
    needs = [Requirement(line) for line in lines if line and not line.startswith("#")]
    space = load_space_file(ROOT / "space.yaml")
    assert space.card.sdk_version in next(n for n in needs if n.name == "gradio").specifier
    assert {hardware.CPU, hardware.ZERO_GPU} <= set(SpaceHardware)


def test_the_demos_keys_are_the_ones_that_may_be_published():
    assert building.demo_digest() == building.DEMO_DIGEST, "after editing the demo, update it"


def test_the_keys_reach_the_bucket_before_the_code_starts(jinbang, hub, checkout, tmp_path):
    write("space.yaml", yaml.safe_dump(SETTINGS | {"private_files": ["playground.yaml"]}))
    write("playground.yaml", "models: []")
    told = jinbang("deploy", "owner/site", "quiz")
    assert hub.made()[2:5] == ["create_repo", "create_bucket", "bucket_info"]
    assert hub.made()[-4:-1] == ["upload_folder", "restart_space", "wait_for_space"]
    assert f"running at {ADDRESS} " in told and "hub.invalid/spaces/owner/site" in told
    assert "space_hardware=cpu-basic" in hub.calls[2] and "ZeroGPU" not in told
    assert (
        f"add_space_variable(repo_id=owner/site, key=JINBANG_BUCKET, value={BUCKET})" in hub.calls
    )
    assert hub.secrets["JINBANG_BUCKET_TOKEN"] == BUCKET_TOKEN
    assert hub.secrets["JINBANG_ADMIN_TOKEN"] in told
    [folder] = fetch_site_files(open_bucket(BUCKET), tmp_path / "data")
    key = "data/questions.json"
    assert (folder / key).read_bytes() == Path("quiz", key).read_bytes()
    assert (tmp_path / "data" / "playground.yaml").is_file()


def test_deploying_again_keeps_the_tokens_and_the_sites_data(jinbang, hub, checkout):
    write("quiz/data/old.json", "[]")
    jinbang("deploy", "owner/site", "quiz")
    secrets, hub.files["receipts/1.json"] = dict(hub.secrets), b"{}"
    hub.replies["repo_exists"] = True
    Path("quiz/data/old.json").unlink()
    write("space.yaml", yaml.safe_dump(SETTINGS | {"hardware": "t4-small", "private": True}))
    hub.replies["space_info"].private = True
    told = jinbang("deploy", "owner/site", "quiz", JINBANG_BUCKET_TOKEN="")
    assert hub.secrets["JINBANG_ADMIN_TOKEN"] not in told and "need JINBANG_HUB_TOKEN" in told
    assert hub.secrets == secrets
    assert sorted(hub.files) == [
        "receipts/1.json",
        "site/contests/quiz/contest.yaml",
        "site/contests/quiz/data/questions.json",
    ]
    assert {"request_space_hardware", "update_repo_settings"} <= set(hub.made())


def test_a_free_account_gets_zero_gpu_and_keeps_it(jinbang, hub, checkout):
    hub.refuses, hub.has_bucket = {"cpu-basic": 402}, False
    told = jinbang("deploy", "owner/site", "quiz")
    assert "needs a paid plan" in told and "BARTScore run on the CPU" in told
    assert "space_hardware=zero-a10g" in hub.calls[2]
    runtime = SpaceRuntime({"stage": "RUNNING", "hardware": {"requested": "zero-a10g"}})
    hub.replies |= {"repo_exists": True, "get_space_runtime": runtime}
    assert "BARTScore run on the CPU" in jinbang("deploy", "owner/site", "quiz")
    assert "request_space_hardware" not in hub.made()
    told = jinbang("deploy", "owner/site", "quiz", "--hardware", "cpu-basic", status=2)
    assert "add --hardware zero-a10g" in told and "change it there too" in told


@pytest.mark.parametrize(
    ("status", "options", "advice"),
    [
        (402, ["--hardware", "t4-small"], "add --hardware zero-a10g"),
        (402, [], "may have two"),
        (401, [], "hf auth login"),
        (500, [], "repeated safely"),
    ],
)
def test_a_space_that_is_refused_leaves_no_bucket(jinbang, hub, checkout, status, options, advice):
    hub.refuses = dict.fromkeys(("cpu-basic", "zero-a10g", "t4-small"), status)
    told = jinbang("deploy", "owner/site", "quiz", *options, status=2)
    assert advice in told and ("hf auth login" in told) == (status == 401)
    assert ("The Hub said: Not for you" in told) == (status == 402)
    assert hub.made() == ["repo_exists", "bucket_info"]


def test_a_public_bucket_is_sent_nothing_and_keeps_no_site(jinbang, hub, checkout):
    hub.replies["bucket_info"] = SimpleNamespace(private=False)
    assert "is public" in jinbang("deploy", "owner/site", "quiz", status=2)
    assert hub.files == {} and "create_repo" not in hub.made()
    with pytest.raises(JinbangError, match="is public"):
        open_bucket(BUCKET)


def test_a_deployment_that_cannot_work_says_why(jinbang, hub, checkout):
    def refusal(*arguments, **env):
        return jinbang("deploy", *arguments, status=2, **env)

    assert "owner/name" in refusal("site")
    assert "JINBANG_BUCKET_TOKEN" in refusal("owner/site", JINBANG_BUCKET_TOKEN="")
    assert "holds other files" in refusal("owner/site", "--out", "quiz")
    write("open.yaml", yaml.safe_dump(SETTINGS | {"variables": {"JINBANG_ADMIN_TOKEN": "mine"}}))
    assert "the public can read" in refusal("owner/site", "--settings", "open.yaml")
    assert hub.made() == ["repo_exists"]
    hub.replies["wait_for_space"] = SpaceRuntime({"stage": "BUILD_ERROR"})
    assert "BUILD_ERROR" in refusal("owner/site")
    hub.is_down = True
    assert "503" in refusal("owner/site", "quiz")
    write("build/space/jinbang-data/jinbang.sqlite", "a site that was served from here")
    assert "holds other files" in refusal("owner/site")


def test_no_key_token_or_database_enters_the_spaces_repository(jinbang, checkout):
    for name in (
        "examples/my-key.json",
        "examples/contests/unfinished/data/questions.json",
        "examples/playground.yaml",
        "leaderboard/.env",
        "leaderboard/jinbang-data/jinbang.sqlite",
        "evaluators/answers.md",
    ):
        write(checkout / name, "sealed")
    write_contest(quiz(description="sealed"), checkout / "examples" / "contests" / "mine")
    jinbang("deploy", "owner/site", JINBANG_ADMIN_TOKEN="sealed")
    assert "examples/contests/power-qa/data/questions.json" in built()
    assert [name for name, content in built().items() if content.endswith(b"sealed")] == []
    assert not any("/mine/" in name or BUCKET_TOKEN.encode() in built()[name] for name in built())

    write(checkout / "examples/contests/zhengming/data/ACLUE.json", "sealed")
    assert "have been changed" in jinbang("deploy", "owner/site", status=2)
    jinbang("deploy", "owner/site", "quiz")
    assert [name for name in built() if "/contests/" in name] == []


def test_a_site_is_kept_through_the_buckets_api(hub, tmp_path, scoring_children):
    with operated(tmp_path / "first", scoring_children, open_bucket(BUCKET)) as stage:
        stage.open(quiz())
        stage.team("quiz", "Owls")
        stage.site.durability.save()
        hub.calls.clear()
        sent = stage.upload("Owls", quiz_upload(3)).json()
        assert hub.made() == ["batch_bucket_files"]
        at_the_crash, hub.is_down = dict(hub.files), True
        assert stage.upload("Owls", quiz_upload(4)).status_code == 507
    hub.files, hub.is_down = at_the_crash, False
    with operated(tmp_path / "second", scoring_children, open_bucket(BUCKET)) as again:
        again.score()
        found = again.http.get(f"{QUIZ}/submissions/{sent['id']}", headers=stage.bearer("Owls"))
        assert found.json()["score"] == 30
