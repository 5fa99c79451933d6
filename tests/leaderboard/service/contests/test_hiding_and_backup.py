from contextlib import closing

from evaluators.contest.folder import key_files
from leaderboard.server.folders import import_and_tell
from leaderboard.service import backups
from leaderboard.service.boards.boards import board_page
from leaderboard.service.site import Site
from leaderboard.store.backups import restore_backup
from leaderboard.store.store import Store
from tests.support.season import ROUND, Season
from tests.support.site import quiz
from tests.support.surface import Surface


def test_a_hidden_contest_is_found_nowhere_and_comes_back_whole(stage):
    season = Season(stage)
    board, upload = season.get("/boards/B")["rows"], season.uploads["Hunan 0"]
    assert "teams (12)" in season.dry_run("/hide")["warnings"][0]
    assert [hidden["id"] for hidden in season.post("/hide")["contests"]] == [ROUND]
    assert stage.http.get("/api/v1/contests").json() == {"contests": []}
    surface = Surface(stage, ROUND, team=["Hunan 0"], submission=[upload])
    for endpoint in surface.endpoints:
        seen = endpoint.call(stage.tokens["Hunan 0"])
        assert "Hunan 1" not in seen.text and "Electric power" not in seen.text, endpoint.name
        is_its_route = "{contest}" in endpoint.name and not endpoint.name.endswith("samples")
        assert seen.status >= 400 or not is_its_route, endpoint.name

    told = []
    import_and_tell(stage.site, quiz(ROUND, daily_limit=9), told.append)
    assert "is hidden" in str(told[0])
    again = {
        "data": {"id": ROUND},
        "files": {"file": ("k.json", key_files(quiz())["questions.json"])},
    }
    assert (
        "A hidden contest"
        in stage.http.post("/api/v1/contests", **again, headers=stage.bearer()).text
    )

    assert season.post("/unhide") == {"contests": []}
    assert [row["team"] for row in season.get("/boards/B")["rows"]] == [r["team"] for r in board]


def test_a_downloaded_backup_restores_the_site(stage, tmp_path, monkeypatch):
    Season(stage)
    (file := tmp_path / "b.zip").write_bytes(
        stage.http.get("/api/v1/backup", headers=stage.bearer()).content
    )
    with closing(Store.open(tmp_path / "restored")) as store:
        restore_backup(file, store.database, store.blobs, tmp_path)
        assert board_page(Site(store), stage.organiser, ROUND, "B").teams == 12
    monkeypatch.setattr(backups, "MOST_MEGABYTES", 0)
    assert "jinbang backup" in stage.http.get("/api/v1/backup", headers=stage.bearer()).text
