"""Starting a later release on this one's data, and this release on a later one's."""

import gzip
import json
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, select, text
from sqlalchemy.exc import DBAPIError

from evaluators.errors import JinbangError
from leaderboard.server.runtime import open_store
from leaderboard.service.contests.importing import propose_scorer_upgrades
from leaderboard.store import revisions
from leaderboard.store.bucket import FolderBucket
from leaderboard.store.tables import ResultRow
from tests.support.operated import operated, survey
from tests.support.parts import LATER, Parts
from tests.support.site import quiz

# The oldest, which takes every migration.
RELEASE = min((Path(__file__).parents[2] / "fixtures").glob("release-*"))
EXPECTED = json.loads((RELEASE / "expected.json").read_text(encoding="utf-8"))
# On SQLite this makes the table anew, though others refer to it.
MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"

def upgrade():
    with op.batch_alter_table("teams") as teams:
        teams.add_column(sa.Column("motto", sa.Text()))
        teams.alter_column("name", nullable=True)
    {then}
"""


@pytest.fixture
def later_release(tmp_path):
    @contextmanager
    def installed(then=""):
        folder = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
        source = MIGRATION.format(head=ScriptDirectory(folder).get_current_head(), then=then)
        (folder / "versions" / "later.py").write_text(source, encoding="utf-8")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(revisions, "MIGRATIONS", folder)
            yield

    return installed


@pytest.fixture(params=["sqlite", "postgresql"])
def data(request, jinbang, tmp_path, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("JINBANG_DATABASE_URL", request.getfixturevalue("postgres_url"))
    jinbang("restore", RELEASE / "backup.zip", "--data-dir", tmp_path / "data")
    return tmp_path / "data"


def has_motto(store):
    return "motto" in {c["name"] for c in inspect(store.database.engine).get_columns("teams")}


def require_whole(data, upgraded, bucket=None):
    with operated(data, {}, bucket) as stage:
        assert has_motto(stage.site.store) == upgraded
        assert survey(stage.http, EXPECTED["tokens"]) == EXPECTED["survey"]
        with pytest.raises(DBAPIError), stage.site.store.write_transaction() as session:
            session.execute(text("DELETE FROM teams"))


def test_released_data_is_not_rescored_by_a_start_or_by_a_change_that_moves_no_score(data):
    def results():
        with stage.site.store.read_transaction() as session:
            return session.execute(select(ResultRow.id, ResultRow.state, ResultRow.scores)).all()

    with operated(data, {}) as stage:
        before = results(), stage.due()
        stage.open(quiz(awards={"counts": [1, 1]}))
        assert propose_scorer_upgrades(stage.site) == []
        stage.organise("settings", changes={"daily_limit": 9}, reason="more tries")
        status = stage.http.get("/api/v1/contests/quiz/proposal", headers=stage.bearer()).json()
        assert status["proposal"] is None and (results(), stage.due()) == before
        assert survey(stage.http, EXPECTED["tokens"])["B"] == EXPECTED["survey"]["B"]


def test_a_released_contest_stays_whole_when_it_gains_tracks_a_phase_and_the_rest(data):
    with operated(data, {}) as stage:
        parts, stage.tokens = Parts(stage), dict(EXPECTED["tokens"])
        parts.post("quiz", "/settings", changes={"tracks": {"first": {}, "second": {}}})
        parts.post("quiz", "/hand-ins/report/settings", changes={"takes": "confirmation"})
        parts.post("quiz", "/page", en="# Quiz")
        parts.add_phase(opens="2027-02-01")
        stage.tokens["Ada"] = parts.post("quiz", "/staff", name="Ada", role="reviewer")["token"]
        parts.call("POST", LATER, "/hand-ins/report", "Owls", files={"confirmed": (None, "true")})
        parts.post("quiz", "/hand-ins/report/accept", "Ada", versions={"Owls": 1})
        assert parts.upload(f"{LATER}@second", "Owls", 10)["track"] == "second"
        [won] = parts.get("quiz", "/certificates", "Owls")["rows"]
        assert won["members"] == ["甲", "乙"]
        now = survey(stage.http, EXPECTED["tokens"])
        assert now["audit"][-len(then := EXPECTED["survey"]["audit"]) :] == then
        assert now | {"audit": then} == EXPECTED["survey"]


def test_an_upgrade_saves_a_backup_that_the_earlier_release_restores(
    data, later_release, jinbang, tmp_path, monkeypatch
):
    with later_release():
        for _ in range(2):
            require_whole(data, upgraded=True)
    [backup] = (data / "backups").iterdir()
    monkeypatch.delenv("JINBANG_DATABASE_URL", raising=False)
    jinbang("restore", backup, "--data-dir", tmp_path / "back")
    require_whole(tmp_path / "back", upgraded=False)


def test_an_upgrade_that_fails_changes_nothing(data, later_release):
    with later_release('op.execute("DELETE FROM teams")'), pytest.raises(JinbangError):
        open_store(data)
    require_whole(data, upgraded=False)


def test_a_newer_database_is_refused_and_untouched(data, later_release, jinbang, tmp_path):
    def contents():
        with (
            closing(open_store(data, migrating=False)) as store,
            store.read_transaction() as session,
        ):
            tables = inspect(store.database.engine).get_table_names()
            return {name: session.execute(text(f"SELECT * FROM {name}")).all() for name in tables}

    with later_release():
        open_store(data).close()
        jinbang("backup", tmp_path / "newer.zip", "--data-dir", data)
    before = contents()
    for command in (
        ["worker"],
        ["backup", tmp_path / "b.zip"],
        ["restore", RELEASE / "backup.zip"],
    ):
        assert "newer Jinbang" in jinbang(*command, "--data-dir", data, status=2)
    assert contents() == before
    command = ("restore", tmp_path / "newer.zip", "--data-dir", tmp_path / "new")
    assert "newer Jinbang" in jinbang(*command, status=2, JINBANG_DATABASE_URL="")


def test_a_bucket_keeps_its_database_from_before_an_upgrade(later_release, tmp_path):
    folder = shutil.copytree(RELEASE / "bucket", tmp_path / "bucket")
    with later_release():
        require_whole(tmp_path / "upgraded", True, FolderBucket(folder))
    snapshots = sorted(folder.glob("snapshots/*"))
    with pytest.raises(JinbangError, match="newer Jinbang"):
        require_whole(tmp_path / "refused", False, FolderBucket(folder))
    assert sorted(folder.glob("snapshots/*")) == snapshots

    [saved] = folder.glob("backups/before-upgrade-*")
    assert gzip.decompress(saved.read_bytes()).startswith(b"SQLite format 3")
    for snapshot in snapshots:
        snapshot.unlink()
    shutil.copyfile(saved, folder / "snapshots" / "0000000001-back.sqlite.gz")
    require_whole(tmp_path / "back", False, FolderBucket(folder))
