import os

import pytest

from leaderboard.service.access import ORGANISER
from leaderboard.service.audit import audit_log
from leaderboard.service.files import importing, listing, offering
from leaderboard.service.views import Paging
from tests.support.offers import as_json, key_records, sent


class Folder:
    def __init__(self, stage, path):
        self.asking, self.path = (stage.site, ORGANISER, "quiz"), path

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content)

    def take_in(self):
        site, viewer, _ = self.asking
        places = {"quiz": self.path, "quiz.b": self.path / "phases" / "b"}
        return [
            str(problem)
            for phase, folder in places.items()
            for problem in importing.import_files(site, viewer, phase, folder)
        ]

    def offered(self):
        return [
            (f.name, f.public, f.phase, listing.offered_file(*self.asking, f.id).content)
            for f in listing.offered_files(*self.asking).files
        ]

    def id_of(self, name):
        return next(f.id for f in listing.offered_files(*self.asking).files if f.name == name)


@pytest.fixture
def folder(quiz, tmp_path):
    made = Folder(quiz, tmp_path / "quiz")
    made.write("files/train.txt", b"train")
    made.write("files/.DS_Store", b"litter")
    made.write("files/public/sample.txt", b"sample")
    made.write("phases/b/files/train.txt", b"more")
    assert made.take_in() == []
    return made


def test_a_folder_is_followed_and_not_read_again_while_unchanged(folder, monkeypatch):
    later = ("train.txt", False, "quiz.b", b"more")
    sample, train = ("sample.txt", True, None, b"sample"), ("train.txt", False, None, b"train")
    assert folder.offered() == [sample, train, later]
    assert [path.name for path in importing.watched_paths(folder.path)] == [sample[0], train[0]]
    logged = audit_log(*folder.asking, Paging()).total
    os.utime(folder.path / "files/train.txt", (1, 1))
    folder.take_in()
    with monkeypatch.context() as patch:
        patch.setattr(importing, "sha256_of", None)
        folder.take_in()
    assert audit_log(*folder.asking, Paging()).total == logged

    (folder.path / "files/public/sample.txt").rename(folder.path / "files/sample.txt")
    (folder.path / "files/train.txt").unlink()
    folder.take_in()
    assert folder.offered() == [("sample.txt", False, None, b"sample"), later]


def test_edits_in_the_browser_outlast_a_restart(folder):
    sample, train = folder.id_of("sample.txt"), folder.id_of("train.txt")
    offering.edit_file(*folder.asking, sample, offering.Terms(public=False, phase="b"))
    offering.replace_file(*folder.asking, sample, sent("v2.txt", b"mended"))
    offering.remove_file(*folder.asking, train)
    edited = folder.offered()
    for file in folder.path.rglob("*.txt"):
        os.utime(file, (1, 1))
    assert folder.take_in() == [] and folder.offered() == edited

    folder.write("files/public/sample.txt", b"newer")
    folder.take_in()
    assert folder.offered()[0] == ("sample.txt", False, "quiz.b", b"newer")


def test_a_key_or_a_folder_is_refused_and_the_rest_is_offered(folder):
    before = folder.offered()
    folder.write("files/train.txt", as_json(key_records(2)))
    folder.write("files/images/1.png", b"png")
    nested, key = folder.take_in()
    assert "Pack it as a zip" in nested and "A key belongs in data/" in key
    assert folder.offered() == before
