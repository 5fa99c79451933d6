"""Contests without item scores still rank, and each page says what it cannot show."""

import json

from evaluators.contest.folder import write_contest
from tests.support import own_scorer
from tests.support.commands import jinbang  # noqa: F401
from tests.support.marked_contest import ANTS, OWLS, stories, story_upload
from tests.support.site import ORGANISER_TOKEN

BY_BOARD = """
def score_board(records, answers):
    return {"errors": sum(a != r["Gold"] for r, a in zip(records, answers))}
"""
# An item, a board and the whole key have 1, 4 and 8 items.
FAILS_ON_RESAMPLES = f"""
def score_item(record, answer):
    return [answer == record["Gold"]]

def combine(sums, count):
    if count not in (1, 4, 8):
        raise KeyError("{own_scorer.SECRET}")
    return {{"hit": sums[0] / count}}
"""
UPLOADS = {"Owls": own_scorer.upload(right=(0, 2, 4)), "Ants": own_scorer.upload(right=(0,))}


def counting_errors():
    return own_scorer.scored_by(BY_BOARD, metrics={"errors": {"better": "lower"}})


def entered(stage, contest, uploads):
    stage.open(contest)
    for team, upload in uploads.items():
        stage.submit(contest.id, stage.team(contest.id, team), upload)
    stage.score()


def board_of(stage, contest_id):
    return stage.http.get(f"/api/v1/contests/{contest_id}/boards/A").json()


def test_a_figure_by_board_ranks_without_intervals(stage, pages):
    entered(stage, counting_errors(), UPLOADS)
    board = board_of(stage, "own")
    assert [(row["team"], row["score"]) for row in board["rows"]] == [("Owls", 1), ("Ants", 3)]
    assert board["intervals_ready"] and not board["intervals_failed"]
    pair = {side: row["submission"] for side, row in zip("ab", board["rows"], strict=True)}
    compared = stage.http.get("/api/v1/contests/own/compare", params=pair).json()
    assert [compared["total"][name] for name in ("difference", "interval", "p")] == [-2, None, None]
    for tab, words in {
        "boards": "There are no intervals or ranges of ranks.",
        "charts": "the lowest total ranks first",
        "compare": "Owls is ahead of Ants by 2. A figure that ranks is given only for a whole",
        "items": "their answers are shown without scores",
        "insights": "There are no item scores to analyse",
        "rules": "no item scores and no intervals",
    }.items():
        text = pages.call(f"{tab}.show", contest="own", token=ORGANISER_TOKEN).text
        assert words in text and not {"Wrong", "Empty", "95%"} & set(text.split()), tab


def test_a_scorer_that_fails_on_resamples_leaves_the_scores_to_compare(stage, pages, caplog):
    entered(stage, own_scorer.scored_by(FAILS_ON_RESAMPLES), UPLOADS)
    text = pages.call("compare.show", contest="own").text
    assert "Owls is ahead of Ants by 50. The organiser's scorer failed" in text
    for_organiser = pages.call("compare.show", contest="own", token=ORGANISER_TOKEN).text
    assert own_scorer.SECRET in for_organiser and "failed in a comparison" in caplog.text
    assert own_scorer.SECRET not in text + caplog.text


def test_the_terminal_compares_without_a_test(tmp_path, jinbang):  # noqa: F811
    write_contest(counting_errors(), tmp_path / "own")
    files = [tmp_path / f"{team}.jsonl" for team in UPLOADS]
    for file, content in zip(files, UPLOADS.values(), strict=True):
        file.write_bytes(content)
    command = "compare", tmp_path / "own", *files
    assert "Owls.jsonl is ahead of Ants.jsonl by 2." in jinbang(*command)
    total = json.loads(jinbang(*command, "--json"))["total"]
    assert total == {"a": 5, "b": 7, "difference": -2, "low": None, "high": None, "p": None}


def test_answers_that_await_marks_are_not_called_wrong(stage, pages):
    contest = stories()
    entered(stage, contest, {"Owls": story_upload(OWLS), "Ants": story_upload(ANTS)})
    assert [row["unmarked"] for row in board_of(stage, contest.id)["rows"]] == [True, True]
    for tab in ("boards", "submit", "items", "awards"):
        token = stage.tokens["Owls"] if tab == "submit" else ORGANISER_TOKEN
        text = pages.call(f"{tab}.show", contest=contest.id, token=token).text
        assert "awaiting marks" in text and "Wrong" not in text, tab
    assert "still awaits marks" in pages.call("compare.show", contest=contest.id).text
    sheet = stage.http.get(f"/api/v1/contests/{contest.id}/boards/A/export.csv").text
    assert [line.rpartition(",")[2] for line in sheet.splitlines()][:2] == [
        "Awaiting marks",
        "story",
    ]
