import hashlib
import random
from contextlib import closing

import pytest

from leaderboard.service import streams
from leaderboard.service.access import VISITOR
from leaderboard.service.contests import hiding
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.files import listing, offering
from leaderboard.service.site import Site
from leaderboard.service.staff import give_token
from leaderboard.service.teams.roster import set_status
from leaderboard.store.backups import restore_backup, write_backup
from leaderboard.store.bucket import FolderBucket
from leaderboard.store.store import Store
from tests.support.offers import FILES, offer, open_two_phases, sent
from tests.support.operated import operated

DATA = random.Random(0).randbytes(40_500)


def fetch(stage, file, headers=None):
    return stage.http.get(f"{FILES}/{file.id}", headers=headers)


def post(stage, path="", name="train.bin", content=DATA, **fields):
    files = {"file": (name, content)}
    return stage.http.post(FILES + path, files=files, data=fields, headers=stage.bearer())


def test_a_file_is_behind_the_agreement_unless_it_is_made_public(quiz):
    assert post(quiz, description_zh="训练集").json()["description"] == "训练集"
    [file] = listing.offered_files(quiz.site, quiz.organiser, "quiz").files
    reviewer = give_token(quiz.site, quiz.organiser, "quiz", "Reviewer", "reviewer").token
    refused = [None, quiz.bearer("Wrens"), {"Authorization": f"Bearer {reviewer}"}]
    assert [fetch(quiz, file, headers).status_code for headers in refused] == [401, 403, 403]
    assert fetch(quiz, file, quiz.bearer("Owls")).content == DATA
    assert file.sha256 == hashlib.sha256(DATA).hexdigest()
    listed = quiz.http.get(FILES, headers=quiz.bearer("Wrens"))
    assert "train.bin" in listed.text and file.sha256 not in listed.text
    assert "agreement" in listed.json()["locked"]

    set_status(quiz.site, quiz.organiser, "quiz", "Owls", "disqualified", "copied")
    assert fetch(quiz, file, quiz.bearer("Owls")).status_code == 403
    edit = f"{FILES}/{file.id}/edit"
    edited = quiz.http.post(edit, json={"public": True}, headers=quiz.bearer()).json()
    assert "becomes public" in edited["consequences"]["warnings"][0]
    assert edited["description"] == "训练集" and fetch(quiz, file).content == DATA


def test_nothing_tells_of_a_sealed_file_until_its_phase_opens(quiz):
    file, owls = offer(quiz, "test-b.bin", DATA, public=True, phase="b"), quiz.bearer("Owls")
    for address in ("quiz", "quiz.b"):
        path = FILES.replace("quiz", address)
        assert quiz.http.get(path, headers=owls).json()["files"] == []
        sealed, absent = (quiz.http.get(f"{path}/{n}", headers=owls) for n in (file.id, 99))
        assert (sealed.status_code, sealed.text) == (404, absent.text)
    assert not listing.has_files(quiz.site, VISITOR, "quiz")
    assert file.sealed and fetch(quiz, file, quiz.bearer()).content == DATA

    quiz.clock.advance(days=4)
    assert fetch(quiz, file).content == DATA
    hiding.hide(quiz.site, quiz.organiser, "quiz.b")
    assert fetch(quiz, file).status_code == 404


def test_a_download_resumes_unless_the_file_has_been_replaced(quiz):
    file = offer(quiz, "训练.bin", DATA, public=True)
    whole = fetch(quiz, file)
    assert whole.headers["content-length"] == "40500" and "content-encoding" not in whole.headers
    for asked, part in (("999-", DATA[999:]), ("1000-2999", DATA[1000:3000]), ("-7", DATA[-7:])):
        reply = fetch(quiz, file, {"Range": f"bytes={asked}", "If-Range": whole.headers["etag"]})
        assert (reply.status_code, reply.content) == (206, part)
    assert reply.headers["content-range"] == "bytes 40493-40499/40500"
    assert fetch(quiz, file, {"Range": "bytes=40500-"}).status_code == 416

    assert post(quiz, f"/{file.id}/replace", "v2.bin", b"shorter").json()["public"]
    again = fetch(quiz, file, {"Range": "bytes=3-", "If-Range": whole.headers["etag"]})
    assert (again.status_code, again.content) == (200, b"shorter")
    assert quiz.http.post(f"{FILES}/{file.id}/remove", headers=quiz.bearer()).json()["files"] == []
    assert fetch(quiz, file, quiz.bearer()).status_code == 404


def test_a_mistake_or_a_dry_run_stores_nothing(quiz):
    offer(quiz, "Train.bin")
    stored = quiz.site.store.blobs.digests()
    for name in ("../up", "a\\b", "nul.txt", ".hidden", "a\u202etxt.exe", "长" * 67, "\ud800"):
        with pytest.raises(Invalid, match="every system"):
            offer(quiz, name)
    with pytest.raises(Conflict, match="already"):
        offer(quiz, "train.BIN", DATA)
    for said, wrong in {
        "no phase": {"phase": "c"},
        "no opening time": {"phase": "quiz"},
        "phaze": {"phaze": "b"},
        "public": {"public": "perhaps"},
        "empty": {"content": b""},
    }.items():
        assert said in post(quiz, name="new.bin", **wrong).json()["detail"]
    assert "code" in post(quiz, "?dry_run", "new.bin").json()["consequences"]
    assert quiz.site.store.blobs.digests() == stored
    assert offer(quiz, "Train.bin", phase="quiz.b").sealed


def test_an_offered_file_is_never_read_as_the_key(quiz):
    def version():
        with quiz.site.read_transaction("quiz") as (_, live):
            return live.row.version_id, live.row.proposed_version_id

    before = version()
    file = offer(quiz, "questions.json", b'[{"id": 1, "answer": "D"}]')
    offering.replace_file(quiz.site, quiz.organiser, "quiz", file.id, sent("contest.yaml", b"a: 1"))
    assert version() == before


def test_files_come_back_from_a_backup(quiz, tmp_path):
    file, store = offer(quiz, "train.bin", DATA, public=True), quiz.site.store
    write_backup(store.database, store.blobs, tmp_path / "backup.zip")
    with closing(Store.open(tmp_path / "restored")) as other:
        restore_backup(tmp_path / "backup.zip", other.database, other.blobs, tmp_path)
        assert listing.offered_file(Site(other), VISITOR, "quiz", file.id).content == DATA


def test_files_come_back_from_a_bucket(tmp_path, scoring_children, monkeypatch):
    monkeypatch.setattr(streams, "PART_BYTES", 1_000)
    (tmp_path / "bucket").mkdir()
    bucket = FolderBucket(tmp_path / "bucket")
    with operated(tmp_path / "first", scoring_children, bucket) as stage:
        open_two_phases(stage)
        file = offer(stage, "train.bin", DATA, public=True)
    with operated(tmp_path / "second", scoring_children, bucket) as stage:
        assert fetch(stage, file, {"Range": "bytes=2500-"}).content == DATA[2500:]
