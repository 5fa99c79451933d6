"""A folder with all that is around the board goes through the terminal, a backup and a restart."""

import shutil

import pytest

from leaderboard.store.bucket import FolderBucket
from tests.support.operated import operated
from tests.support.whole_contest import FOLDER, run_from_the_terminal, survey


@pytest.mark.parametrize(("source", "target"), [("bucket", "postgresql"), ("postgresql", "sqlite")])
def test_all_of_it_outlives_a_backup_and_a_restart(
    source, target, place, jinbang, tmp_path, scoring_children, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with operated(tmp_path / "live", scoring_children, bucket := place(source)) as stage:
        run_from_the_terminal(stage, jinbang, tmp_path)
        expected = survey(stage)
        # As a crash would leave it.
        crashed = bucket and FolderBucket(shutil.copytree(tmp_path / "bucket", tmp_path / "copy"))
        jinbang("backup", "site.zip", "--data-dir", tmp_path / "live")
    assert expected["files"]["train.jsonl"] == (FOLDER / "files/train.jsonl").read_bytes()
    assert expected["page"][1] == (FOLDER / "images/words.png").read_bytes()
    assert (expected["report"], expected["boards"]) == (b"how we did it", [[], [("Owls", 100)]])
    assert expected["verified"]["status"] == "valid"

    def require_whole(folder, bucket=None):
        with operated(tmp_path / folder, scoring_children, bucket) as again:
            again.tokens = stage.tokens
            assert survey(again) == expected

    if crashed:
        require_whole("restarted", crashed)
    place(target)
    jinbang("restore", "site.zip", "--data-dir", tmp_path / "restored")
    require_whole("restored")
