"""A contest's own scorer, from its arrival on a site to its failures and their mending."""

import io
import zipfile

import pytest
import yaml

from evaluators.contest.folder import write_contest
from leaderboard.server.backing_up import back_up, restore
from leaderboard.server.folders import FolderWatch
from leaderboard.service.contests import closing, proposals
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.errors import Conflict
from leaderboard.service.submissions import history
from tests.support.own_scorer import BY_ITEM, SECRET, key_file, scored_by, settings, upload
from tests.support.pages import Pages
from tests.support.site import ORGANISER_TOKEN, Stage

OWN = "/api/v1/contests/own"
FRAGILE = """
from evaluators import InvalidAnswer

def score_item(record, answer):
    print("<b>", record["Gold"])
    if answer == "crash":
        raise ValueError(record["Gold"])
    if answer == "invalid":
        raise InvalidAnswer("<i>not a word</i>")
    return answer == record["Gold"]
"""
ON_BOTH_DATABASES = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


def own_view(stage):
    return stage.http.get(f"{OWN}/submissions", headers=stage.bearer("甲队"))


def queue(stage):
    return stage.http.get(f"{OWN}/queue", headers=stage.bearer()).json()


def send_key_files(stage, files):
    parts = [("file", file) for file in files.items()]
    return stage.http.post(f"{OWN}/key", headers=stage.bearer(), files=parts)


def change_task(stage, **changes):
    body = {"changes": {"tasks": {"words": changes}}}
    return stage.http.post(f"{OWN}/settings", headers=stage.bearer(), json=body)


@ON_BOTH_DATABASES
def test_a_failure_costs_nothing_leaks_nothing_and_is_scored_once_mended(stage, caplog, capfd):
    team = stage.team(stage.open(scored_by(FRAGILE)), "甲队")
    receipt = stage.submit("own", team, upload(right=[0], other={1: "crash"}))
    stage.score(["quick"])
    assert [due.lane for due in stage.due()] == ["bulky"]
    stage.score()

    own = own_view(stage)
    (shown,) = own.json()["submissions"]
    assert (shown["state"], shown["can_retry"], own.json()["tries_left"]) == ("failed", False, 3)
    pages = Pages(stage)
    drawn = [
        pages.call(name, contest="own", token=stage.tokens["甲队"]).html
        for name in pages.handlers
        if name.startswith("submit.show") and name != "submit.show_claims"
    ]
    assert "used none of your tries" in "".join(drawn)
    for public in (own.text, *drawn, caplog.text, *capfd.readouterr()):
        assert SECRET not in public
        assert "ValueError" not in public

    (job,) = queue(stage)["rows"]
    assert f"on item 1: it raised ValueError: {SECRET}-1" in job["reason"]
    assert f"<b> {SECRET}-0" in job["scorer_output"]
    asked = {"contest": "own", "token": ORGANISER_TOKEN, "params": {"section": "queue"}}
    assert f"&lt;b&gt; {SECRET}-0" in pages.call("organiser.show", **asked).html
    with pytest.raises(Conflict):
        closing.publish(stage.site, stage.organiser, "own")

    assert import_folder(stage.site, stage.organiser, scored_by(BY_ITEM)) == "proposed"
    proposals.apply(stage.site, stage.organiser, "own")
    stage.score()
    mended = history.describe_submission(stage.site, team, "own", receipt.id)
    assert (mended.state, mended.score, mended.charged) == ("scored", 25, False)


@ON_BOTH_DATABASES
def test_a_refused_file_is_explained_costs_nothing_and_holds_nothing_up(stage):
    team = stage.team(stage.open(scored_by(FRAGILE)), "甲队")
    stage.submit("own", team, upload(right=[0, 2]))
    stage.submit("own", team, upload(other={5: "invalid"}))
    assert queue(stage)["total"] == 2
    stage.score()

    own = own_view(stage).json()
    refused, earlier = own["submissions"]
    assert refused["reason"].endswith("item 5 of words: <i>not a word</i>")
    assert (refused["state"], own["tries_left"]) == ("failed", 2)
    assert (earlier["score"], earlier["counts_on"]) == (50, ["A", "B"])
    assert queue(stage)["total"] == 0
    assert closing.publish(stage.site, stage.organiser, "own").phase == "published"


def test_a_change_that_refuses_a_ranked_upload_leaves_the_boards_as_they_are(stage):
    team = stage.team(stage.open(scored_by()), "甲队")
    stage.submit("own", team, upload(right=[0], other={5: "invalid"}))
    stage.score()
    import_folder(stage.site, stage.organiser, scored_by(FRAGILE))
    proposals.apply(stage.site, stage.organiser, "own")
    stage.score()
    (job,), (shown,) = queue(stage)["rows"], own_view(stage).json()["submissions"]
    assert (job["state"], job["rescoring"]) == ("failed", True)
    assert (shown["score"], shown["charged"]) == (25, True)


def test_a_new_contest_brings_code_only_from_the_organiser_of_a_site_that_allows_it(
    stage, tmp_path
):
    script = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{BY_ITEM}"
    files = [("file", ("dev.json", key_file())), ("file", ("scorer.py", script))]
    form = {"id": "own", "settings": yaml.safe_dump(settings())}

    def post(path, headers, *more):
        return stage.http.post(f"/api/v1/{path}", headers=headers, data=form, files=[*files, *more])

    refused = post("contests", stage.bearer())
    assert (refused.status_code, "--allow-scorers" in refused.text) == (403, True)
    post("drafts", stage.bearer(), ("trial", ("a.jsonl", upload())))
    stage.rebuild(allows_scorers=True)
    assert post("contests", {}).status_code == 401
    assert post("contests", stage.bearer()).status_code == 201
    assert not (tmp_path / "ran").exists()


def test_an_edit_brings_no_code_unless_the_site_allows_it(stage):
    stage.open(scored_by(files={"other.py": BY_ITEM.encode()}, scorer_files=["other.py"]))
    assert send_key_files(stage, {"scorer.py": FRAGILE}).status_code == 403
    assert send_key_files(stage, {"other.py": FRAGILE}).status_code == 403
    assert change_task(stage, scorer="other.py").status_code == 403
    assert change_task(stage, scorer_seconds=5).status_code == 200
    assert send_key_files(stage, {"dev.json": key_file().replace(b"-0", b"-9")}).status_code == 200
    stage.rebuild(allows_scorers=True)
    assert send_key_files(stage, {"scorer.py": FRAGILE}).status_code == 200


def test_a_key_file_that_the_script_reads_too_is_replaced_for_both(stage):
    script = """
from pathlib import Path
def score_item(record, answer):
    return answer == record["Gold"] and answer in Path("data/dev.json").read_text()
"""
    stage.rebuild(allows_scorers=True)
    team = stage.team(stage.open(scored_by(script, scorer_files="data/dev.json")), "甲队")
    corrected = key_file().replace(f"{SECRET}-0".encode(), b"corrected")
    assert send_key_files(stage, {"dev.json": corrected}).status_code == 200
    stage.submit("own", team, upload(other={0: "corrected"}))
    stage.score()
    assert [row["score"] for row in stage.http.get(f"{OWN}/boards/A").json()["rows"]] == [25]


def test_entrants_get_neither_the_script_nor_its_files(stage):
    stage.team(stage.open(scored_by(files={"w.txt": b"w"}, scorer_files="data/w.txt")), "甲队")
    download = stage.http.get(f"{OWN}/questions", headers=stage.bearer("甲队"))
    names = zipfile.ZipFile(io.BytesIO(download.content)).namelist()
    assert sorted(name.rpartition("/")[2] for name in names) == ["contest.yaml", "words.items.json"]


def test_a_script_that_changes_in_a_served_folder_is_noticed(stage, tmp_path):
    contest = scored_by(scorer="code/scorer.py")
    write_contest(contest, tmp_path / "own")
    stage.submit("own", stage.team(stage.open(contest), "甲队"), upload())
    watch, told = FolderWatch([tmp_path / "own"]), []
    (tmp_path / "own/code/scorer.py").write_text(FRAGILE, encoding="utf-8")
    for _ in range(2):
        watch.import_changes(stage.site, told.append)
    assert [message.key for message in told] == ["serve.folder-changed"]


def test_a_restored_site_scores_without_the_folder(tmp_path, scoring_children):
    before = Stage(tmp_path / "before", scoring_children)
    team = before.team(before.open(scored_by()), "甲队")
    receipt = before.submit("own", team, upload(right=[0]))
    before.site.store.close()
    back_up(tmp_path / "before", tmp_path / "site.zip")
    restore(tmp_path / "site.zip", tmp_path / "after")
    after = Stage(tmp_path / "after", scoring_children)
    after.score()
    assert history.describe_submission(after.site, team, "own", receipt.id).score == 25
    after.site.store.close()
