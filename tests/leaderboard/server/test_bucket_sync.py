"""A site kept in a bucket, on a disk that may be wiped at any moment."""

import functools
import itertools
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from huggingface_hub import HfApi

from evaluators.errors import JinbangError
from leaderboard.server import bucket_sync, save_queue
from leaderboard.service.access import viewer_of
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import TooOften
from leaderboard.store import time_limits
from leaderboard.store.bucket import FolderBucket, HubBucket
from tests.support.hub import BUCKET_ID, local_hub
from tests.support.operated import ORGANISERS, QUIZ, operated
from tests.support.pages import Pages
from tests.support.records import record_of
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload


class Bucket(FolderBucket):
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        super().__init__(folder)
        self.folder, self.failing, self.after_receipt = folder, set(), lambda: None

    def put(self, files):
        for call in ("put", *(name.partition("/")[0] for name in files)):
            self._fail_if(call)
        super().put(files)
        if any(name.startswith("receipts/") for name in files):
            self.after_receipt()

    def delete(self, names):
        self._fail_if("delete")
        super().delete(names)

    def _fail_if(self, call):
        if call in self.failing:
            raise OSError("the bucket does not answer")


@pytest.fixture
def bucket(tmp_path):
    return Bucket(tmp_path / "bucket")


@pytest.fixture
def start(tmp_path, bucket, scoring_children, monkeypatch):
    """Starts a site on a new disk. Snapshots are taken only when the test says so."""
    monkeypatch.setattr(bucket_sync, "SNAPSHOT_EVERY_SECONDS", 3600)
    disks = (tmp_path / f"disk-{n}" for n in itertools.count())

    def started(bucket=bucket):
        return stack.enter_context(operated(next(disks), scoring_children, bucket))

    with ExitStack() as stack:
        yield started


@pytest.fixture
def after_a_crash(start, bucket, tmp_path):
    """Starts a site on a copy of the bucket as it is at this moment."""
    copies = (tmp_path / f"copy-{n}" for n in itertools.count())
    return lambda: start(Bucket(shutil.copytree(bucket.folder, next(copies))))


@pytest.fixture
def site(start):
    stage = start()
    stage.open(quiz(daily_limit=2))
    stage.team("quiz", "Owls")
    stage.site.durability.save()
    return stage


def history(stage, headers):
    return stage.http.get(f"{QUIZ}/submissions", headers=headers).raise_for_status().json()


def ids(stage, headers):
    return [sent["id"] for sent in history(stage, headers)["submissions"]]


def teams(stage):
    rows = stage.http.get(f"{QUIZ}/teams", headers=ORGANISERS).json()["rows"]
    return sorted(row["name"] for row in rows)


def register(stage, name):
    return stage.http.post(f"{QUIZ}/teams", json={"name": name})


def signs_in(stage, token):
    return stage.http.get(f"{QUIZ}/team", headers={"Authorization": f"Bearer {token}"}).is_success


def racing(site, bucket, *uploads, **fields):
    """Each has its receipt in the bucket before any is committed. Gives the accepted ones' ids."""
    stored = len(bucket.names("receipts")) + len(uploads)
    sync, together = site.site.durability, threading.Barrier(len(uploads), timeout=30)

    @contextmanager
    def write_ahead(*rows):
        with type(sync).write_ahead(sync, *rows):
            together.wait()
            assert len(bucket.names("receipts")) == stored
            yield

    sync.write_ahead = write_ahead
    # Past the routes, which take a team's uploads one at a time.
    owls = viewer_of(site.site, site.tokens["Owls"])
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(site.submit, "quiz", owls, upload, **fields) for upload in uploads]
    del sync.write_ahead
    return [each.result().id for each in sent if not isinstance(each.exception(), TooOften)]


def test_uploads_after_the_snapshot_come_back_with_their_teams(site, bucket, after_a_crash):
    bucket.failing = {"put"}
    site.team("quiz", "Late", email="late@example.org")
    site.team("quiz", "Idle")
    bucket.failing = set()
    sent = {
        team: site.upload(team, quiz_upload(n)).json() for team, n in (("Owls", 3), ("Late", 8))
    }

    again = after_a_crash()
    again.score()
    # A team that was warned when it registered, and sent nothing, is what can be lost.
    assert teams(again) == ["Late", "Owls"]
    for team, score in (("Owls", 30), ("Late", 80)):
        found = history(again, site.bearer(team))
        [upload] = found["submissions"]
        assert (upload["id"], upload["received_at"]) == (
            sent[team]["id"],
            sent[team]["received_at"],
        )
        assert (upload["score"], found["tries_left"]) == (score, 1)
    late = site.bearer("Late")
    assert again.http.get(f"{QUIZ}/team", headers=late).json()["email"] == "late@example.org"
    file = again.http.get(f"{QUIZ}/submissions/{sent['Late']['id']}/file", headers=late)
    assert file.content == quiz_upload(8)
    again.site.durability.catch_up()
    assert ids(again, late) == [sent["Late"]["id"]]


def test_the_first_upload_to_a_new_contest_saves_the_contest(start, after_a_crash):
    site = start()
    site.open(quiz())
    site.team("quiz", "Owls", "baseline")
    sent = site.upload("Owls", quiz_upload(3)).json()
    assert ids(after_a_crash(), site.bearer("Owls")) == [sent["id"]]


def test_snapshots_wait_ten_seconds_and_for_a_change(site, bucket, monkeypatch):
    monkeypatch.undo()
    waits, counts = [], []

    class Ticks:
        def wait(self, seconds):
            waits.append(seconds)
            counts.append(int(bucket.names("snapshots")[-1].split("/")[1][:10]))
            for number in range(0 if len(waits) == 2 else 3):
                site.team("quiz", f"Team {len(waits)}.{number}", "baseline")
            return len(waits) == 6

    site.site.durability._keep_saving(Ticks())
    assert waits == [10] * 6
    assert counts == [1, 2, 2, 3, 4, 5]
    assert len(bucket.names("snapshots")) == 3


def test_a_failing_bucket_refuses_the_upload_and_charges_nothing(site, bucket, after_a_crash):
    bucket.failing = {"put", "delete"}
    assert site.upload("Owls", quiz_upload(3)).status_code == 507
    assert history(site, site.bearer("Owls"))["tries_left"] == 2
    bucket.failing = set()
    sent = site.upload("Owls", quiz_upload(3)).json()
    assert ids(after_a_crash(), site.bearer("Owls")) == [sent["id"]]


@pytest.mark.parametrize("failing", [set(), {"refused"}])
def test_an_upload_that_lost_the_last_try_is_not_replayed(site, bucket, after_a_crash, failing):
    first = site.upload("Owls", quiz_upload(1))
    bucket.failing = failing
    [winner] = racing(site, bucket, quiz_upload(2), quiz_upload(3))
    accepted = {first.json()["id"], winner}
    site.site.durability.catch_up()
    assert set(ids(site, site.bearer("Owls"))) == accepted
    if failing:
        bucket.failing = set()
        site.site.durability.save()
    assert set(ids(after_a_crash(), site.bearer("Owls"))) == accepted


def test_a_request_sent_twice_at_once_comes_back_under_its_one_id(site, bucket, after_a_crash):
    first, second = racing(site, bucket, quiz_upload(2), quiz_upload(2), request_key="once")
    assert ids(after_a_crash(), site.bearer("Owls")) == [first] == [second]


def test_a_damaged_snapshot_gives_way_to_the_one_before(site, bucket, after_a_crash, caplog):
    sent = site.upload("Owls", quiz_upload(3)).json()
    site.site.durability.save()
    older, newest = (bucket.folder / name for name in bucket.names("snapshots"))
    newest.write_bytes(newest.read_bytes()[:-100])
    bucket.put({"receipts/torn.json": b'{"format": 1, "sub', "snapshots/.DS_Store": b""})
    assert ids(after_a_crash(), site.bearer("Owls")) == [sent["id"]]
    assert "is damaged" in caplog.text and "torn.json cannot be read" in caplog.text
    older.write_bytes(b"")
    with pytest.raises(JinbangError, match="every snapshot in the bucket is damaged"):
        after_a_crash()


def test_a_start_that_fails_does_not_outrank_the_site_that_runs_on(site, start, after_a_crash):
    start().site.durability.save()
    site.team("quiz", "Afterwards")
    site.site.durability.save()
    assert teams(after_a_crash()) == ["Afterwards", "Owls"]


def test_a_new_process_takes_over_what_the_old_one_accepted_meanwhile(site, start, after_a_crash):
    new = start()
    new.team("quiz", "Wrens")
    new.site.durability.save()
    site.clock.advance(seconds=1)
    site.team("quiz", "Wrens")
    sent = site.upload("Wrens", quiz_upload(5)).json()
    site.site.durability.save()
    new.site.durability.catch_up()
    for stage in (new, after_a_crash()):
        assert ids(stage, site.bearer("Wrens")) == [sent["id"]]
        assert ids(stage, new.bearer("Wrens")) == []


def test_another_sites_folder_never_replaces_the_buckets(site, bucket, tmp_path):
    with operated(tmp_path / "laptop", {}) as other:
        other.open(quiz("other"))
    before = bucket.names("snapshots")
    with (
        pytest.raises(JinbangError, match="not the bucket's latest"),
        operated(tmp_path / "laptop", {}, bucket),
    ):
        pass
    assert bucket.names("snapshots") == before


def test_a_disk_that_was_not_wiped_goes_on_from_its_own_database(bucket, tmp_path):
    for name in ("Owls", "Wrens"):
        with operated(tmp_path / "disk", {}, bucket) as stage:
            stage.open(quiz())
            stage.team("quiz", name)
    with operated(tmp_path / "other-disk", {}, bucket) as stage:
        assert teams(stage) == ["Owls", "Wrens"]


def test_a_bucket_folder_that_is_not_there_is_not_taken_for_an_empty_one(jinbang, tmp_path):
    bucket = str(tmp_path / "unmounted")
    told = jinbang("serve", "--data-dir", tmp_path / "data", status=2, JINBANG_BUCKET=bucket)
    assert "cannot be reached" in told


def test_a_token_is_in_the_bucket_before_it_is_handed_out(site, after_a_crash):
    registered = register(site, "Wrens").json()
    assert signs_in(after_a_crash(), registered["token"])
    renewed = site.http.post(f"{QUIZ}/team/token", headers=site.bearer("Owls")).json()
    again = after_a_crash()
    assert signs_in(again, renewed["token"]) and not signs_in(again, site.tokens["Owls"])
    assert registered["warning"] is renewed["warning"] is None


def test_a_token_that_could_not_be_saved_comes_with_a_warning(site, bucket, after_a_crash):
    bucket.failing = {"put"}
    renewed = site.http.post(f"{QUIZ}/team/token", headers=site.bearer("Owls"))
    replies = [register(site, "Wrens").json(), renewed.json()]
    assert all("not yet saved" in r["warning"] and signs_in(site, r["token"]) for r in replies)
    with pytest.raises(NotSaved):
        site.site.durability.save()
    bucket.failing = set()
    site.site.durability.save()
    again = after_a_crash()
    assert all(signs_in(again, reply["token"]) for reply in replies)


def test_an_upload_on_its_way_does_not_bring_back_a_replaced_token(site, bucket, after_a_crash):
    renew = functools.partial(site.http.post, f"{QUIZ}/team/token", headers=site.bearer("Owls"))
    replies = []
    bucket.after_receipt = lambda: replies.append(renew().json())
    sent = site.upload("Owls", quiz_upload(3)).json()
    again = after_a_crash()
    assert not signs_in(again, site.tokens["Owls"])
    assert ids(again, {"Authorization": f"Bearer {replies[0]['token']}"}) == [sent["id"]]


def test_a_late_snapshot_does_not_win_over_the_next_start(site, bucket, start, monkeypatch):
    late = {}

    def unanswered(files):
        late.update({name: path.read_bytes() for name, path in files.items()})
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(bucket, "put", unanswered)
        for name in ("Wrens", "Larks"):
            register(site, name)
    register(start(), "Later")
    assert len(late) == 2
    bucket.put(late)
    assert teams(start()) == ["Later", "Owls"]


def test_registrations_at_once_share_a_snapshot(site, bucket, after_a_crash, monkeypatch):
    put, puts, names = bucket.put, [], [f"Team {number:02}" for number in range(20)]

    def slow_put(files):
        puts.extend(name for name in files if name.startswith("snapshots/"))
        eventually(lambda: len(teams(site)) > len(names))
        put(files)

    monkeypatch.setattr(bucket, "put", slow_put)
    with ThreadPoolExecutor(len(names)) as pool:
        replies = list(pool.map(lambda name: register(site, name).json(), names))
    assert [reply["warning"] for reply in replies] == [None] * len(names)
    assert len(puts) <= 2
    assert teams(after_a_crash()) == ["Owls", *names]


def test_saves_beyond_a_burst_are_spaced_out_except_the_last():
    saves = []
    pace = save_queue.Pace(3600)
    queue, other = (save_queue.SaveQueue("test", saves.append, pace) for _ in range(2))
    for _ in range(save_queue.BURST // 2):
        queue.ask().result(30)
        other.ask().result(30)
    with pytest.raises(TimeoutError):
        queue.ask("early").result(0.1)
    queue.ask("late", last=True).result(30)
    assert saves[save_queue.BURST :] == [["early", "late"]]


def test_the_pace_of_saves_keeps_within_a_free_accounts_calls():
    def most(seconds):
        return save_queue.BURST + 300 / seconds

    snapshots = most(bucket_sync.SNAPSHOT_SPACING_SECONDS)
    prunings = 300 / bucket_sync.SNAPSHOT_EVERY_SECONDS
    assert 5 * snapshots + prunings + 2 * most(bucket_sync.UPLOAD_SPACING_SECONDS) < 1000


@pytest.mark.parametrize("fails", [False, True])
def test_uploads_at_once_share_a_call_and_its_outcome(site, bucket, after_a_crash, fails):
    names, queue = [f"Team {number}" for number in range(6)], site.site.durability._uploads
    for name in names:
        site.team("quiz", name)
    site.site.durability.save()
    calls, under_way = [], threading.Event()

    def hold_the_first():
        calls.append(len(bucket.names("receipts")))
        if not under_way.is_set():
            under_way.set()
            eventually(lambda: len(queue._items) == len(names))
            bucket.failing = {"receipts"} if fails else set()

    bucket.after_receipt = hold_the_first
    with ThreadPoolExecutor(1 + len(names)) as pool:
        first = pool.submit(site.upload, "Owls", quiz_upload(9))
        assert under_way.wait(30)
        replies = list(pool.map(site.upload, names, map(quiz_upload, range(6))))
    assert calls == ([1] if fails else [1, 7])
    assert {reply.status_code for reply in replies} == {507 if fails else 202}
    again = after_a_crash()
    assert ids(again, site.bearer("Owls")) == [first.result().json()["id"]]
    for name, reply in zip(names, replies, strict=True):
        expected = [] if fails else [reply.json()["id"]]
        assert ids(site, site.bearer(name)) == ids(again, site.bearer(name)) == expected


def test_a_large_file_holds_up_no_small_one(site, bucket, after_a_crash, monkeypatch):
    monkeypatch.setattr(bucket_sync, "LARGE_UPLOAD_BYTES", 5_000)
    site.team("quiz", "Wrens")
    under_way, released = threading.Event(), threading.Event()

    def hold_the_first():
        if not under_way.is_set():
            under_way.set()
            released.wait()

    bucket.after_receipt = hold_the_first
    with ThreadPoolExecutor(2) as pool:
        try:
            large = pool.submit(site.upload, "Owls", quiz_upload(9) + b" " * 5_000)
            assert under_way.wait(30)
            small = pool.submit(site.upload, "Wrens", quiz_upload(3)).result(10)
            assert not large.done()
        finally:
            released.set()
    again = after_a_crash()
    assert ids(again, site.bearer("Wrens")) == [small.json()["id"]]
    assert ids(again, site.bearer("Owls")) == [large.result().json()["id"]]


def test_the_organiser_sees_the_snapshots_age_and_a_failing_bucket(site, bucket):
    overview = functools.partial(
        Pages(site).call, "organiser.show", contest="quiz", token=ORGANISER_TOKEN
    )
    assert "The last snapshot in the bucket was taken" in overview().text
    assert "cannot save to its bucket" not in overview().text
    bucket.failing = {"put"}
    register(site, "Wrens")
    assert "cannot save to its bucket" in overview().text


def test_an_organisers_action_is_in_the_bucket_before_the_reply(site, after_a_crash):
    for action, phase in (("close", "closed"), ("publish", "published")):
        site.organise(action)
        assert after_a_crash().http.get(QUIZ).json()["phase"] == phase
    site.organise("reviews", team="Owls", verdict="failed")
    owls = after_a_crash().http.get(f"{QUIZ}/team", headers=site.bearer("Owls"))
    assert owls.json()["verdict"] == "failed"


def test_the_organiser_is_told_of_an_action_that_is_not_saved(site, bucket, after_a_crash):
    bucket.failing = {"put"}
    closed = site.http.post(f"{QUIZ}/close", json={}, headers=ORGANISERS)
    assert closed.status_code == 503 and "in force, but is not yet saved" in closed.text
    assert site.http.get(QUIZ).json()["phase"] == "closed"
    replaced = site.http.post(f"{QUIZ}/teams/token", json={"team": "Owls"}, headers=ORGANISERS)
    assert replaced.json()["warning"] and signs_in(site, replaced.json()["token"])
    bucket.failing = set()
    site.organise("close")
    assert after_a_crash().http.get(QUIZ).json()["phase"] == "closed"


class TestThroughTheHubsClient:
    @pytest.fixture
    def hub(self, tmp_path, monkeypatch):
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)
        with local_hub(tmp_path / "hub") as hub:
            yield hub

    @pytest.fixture
    def bucket(self, hub):
        return HubBucket(BUCKET_ID, HfApi(endpoint=hub.url, token="hf_for-tests"))

    @pytest.fixture
    def failing(self, hub, monkeypatch):
        """For a block, the Hub stalls or refuses some requests, and calls give up in a second."""

        @contextmanager
        def block(how, requests, seconds=1.0):
            with monkeypatch.context() as patch:
                patch.setattr(time_limits, "CALL_SECONDS", seconds)
                patch.setattr(hub, how, requests)
                yield

        return block

    def test_an_unanswered_snapshot_stops_no_later_one_and_never_wins(
        self, site, hub, failing, start
    ):
        def health():
            found = site.http.get("/healthz").json()
            return found["bucket"], found["keeps_data"], found["snapshot_age_seconds"] >= 0

        assert health() == ("ok", True, True)
        with failing("stalls", '"snapshots/'):
            assert register(site, "Wrens").json()["warning"]
        assert health() == ("failing", False, True) and hub.held
        assert register(site, "Later").json()["warning"] is None
        assert health() == ("ok", True, True)
        hub.land()
        assert teams(start()) == ["Later", "Owls", "Wrens"]

    def test_a_refused_upload_stays_refused_when_its_receipt_lands(self, site, hub, failing, start):
        with failing("stalls", '"receipts/'):
            assert site.upload("Owls", quiz_upload(3)).status_code == 507
        assert site.http.get("/healthz").json()["bucket"] == "failing"
        sent = site.upload("Owls", quiz_upload(3)).json()
        hub.land()
        assert len(hub.names("receipts/")) == 2
        assert ids(start(), site.bearer("Owls")) == [sent["id"]]

    def test_a_call_that_was_abandoned_during_a_503_sends_no_more(self, site, hub, failing):
        with failing("refuses", '"receipts/', 0.4):
            assert site.upload("Owls", quiz_upload(3)).status_code == 507
        eventually(lambda: not time_limits._abandoned)
        assert hub.names("receipts/") == []

    def test_a_stop_does_not_wait_for_the_bucket(
        self, bucket, failing, tmp_path, monkeypatch, caplog
    ):
        monkeypatch.setattr(bucket_sync, "WAIT_AT_STOP_SECONDS", 0.01)
        with ExitStack() as site:
            site.enter_context(operated(tmp_path / "disk", {}, bucket)).open(quiz())
            with failing("stalls", "/tree/"):
                site.close()
                assert "uploads are safe: the bucket did not answer in time" in caplog.text
                eventually(lambda: "The snapshot was not saved" in caplog.text)


def test_a_runs_record_is_as_safe_as_its_upload(site, after_a_crash):
    record = record_of(quiz_upload(3))
    owls = viewer_of(site.site, site.tokens["Owls"])
    receipt = site.submit("quiz", owls, quiz_upload(3), record=record)
    path = f"{QUIZ}/submissions/{receipt.id}/record"
    assert after_a_crash().http.get(path, headers=site.bearer("Owls")).content == record
