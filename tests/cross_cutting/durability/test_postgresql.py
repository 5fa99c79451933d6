"""What could differ on PostgreSQL. `pytest --database postgresql` runs every staged test on it."""

import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, event, func, select, update
from sqlalchemy.exc import DBAPIError

from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing
from leaderboard.service.submissions.history import own_history
from leaderboard.service.submissions.submitting import Sent, accept
from leaderboard.store import database
from leaderboard.store.database import DatabaseFailed
from leaderboard.store.tables import AuditRow, Base, TeamRow
from tests.support.site import quiz, quiz_upload

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def test_the_migrations_make_the_tables_and_an_append_only_audit_log(stage):
    store = stage.site.store
    with store.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
    stage.open(quiz())
    for change in (delete(AuditRow), update(AuditRow).values(actor="nobody")):
        with pytest.raises(DBAPIError, match="append-only"), store.write_transaction() as session:
            session.execute(change)


def test_a_contest_runs_to_publication_with_text_that_postgresql_refuses(stage):
    team = stage.team(stage.open(quiz()), "甲队")
    odd = "a\x00b\ud800"
    stage.submit("quiz", team, quiz_upload(5, 8), name=odd, note=odd, model=odd, request_key=odd)
    stage.score()
    closing.close(stage.site, stage.organiser, "quiz")
    closing.publish(stage.site, stage.organiser, "quiz")
    assert [board_page(stage.site, team, "quiz", b).rows[0].score for b in "AB"] == [50, 80]
    assert own_history(stage.site, team, "quiz").submissions[0].note.startswith("a")
    assert stage.http.get("/api/v1/contests/%00/boards/A").status_code == 404


def test_a_reader_sees_one_moment(stage):
    stage.open(quiz())
    teams = select(func.count()).select_from(TeamRow)
    with stage.site.read_transaction("quiz") as (session, _):
        stage.team("quiz", "甲队")
        assert session.scalar(teams) == 0


def test_a_writer_that_freezes_loses_the_contests_lock(stage, monkeypatch):
    team = stage.team(stage.open(quiz()), "甲队")
    monkeypatch.setattr(database, "STALLED_WRITE_SECONDS", 0.3)
    with pytest.raises(DatabaseFailed), stage.site.write_transaction("quiz"):
        monkeypatch.undo()
        upload = threading.Thread(target=stage.submit, args=("quiz", team, quiz_upload(1)))
        upload.start()
        upload.join(60)
        assert len(own_history(stage.site, team, "quiz").submissions) == 1


def test_an_upload_whose_commit_is_cut_off_is_not_said_to_be_uncharged(stage):
    stage.team(stage.open(quiz()), "甲队")
    engine = stage.site.store.database.engine

    def lose_the_connection(site_session, _submission):
        backend = site_session.scalar(select(func.pg_backend_pid()))

        @event.listens_for(site_session.connection(), "commit")
        def terminate(_):
            with engine.connect() as other:
                other.scalar(select(func.pg_terminate_backend(backend, 5000)))

    with pytest.raises(DatabaseFailed, match="may or may not"):
        sent = Sent("team_result", quiz_upload(1))
        accept(stage.site, "quiz", 1, sent, stage.clock(), lose_the_connection)
