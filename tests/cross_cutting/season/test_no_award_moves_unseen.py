"""Random actions on a published season. Whatever changes was named by the action's dry run."""

import random
from collections import Counter

import pytest

from leaderboard.service.awards.advancing import RoundWatch
from tests.support.season import FINAL, ROUND, TEAMS, Season
from tests.support.site import quiz_upload

STEPS = 45
SETTINGS = [
    *({"awards": {"by_province": flag}} for flag in (True, False)),
    *({"awards": {"min_pool": size}} for size in (3, 4, 5, 6)),
    *({"awards": {"advance": level}} for level in (1, 2, 3)),
    *({"awards": {"shares": shares}} for shares in ([0.1, 0.2, 0.3], [0.3, 0.1])),
    *({"awards": {"defence_weight": weight}} for weight in (0.1, 0.3, 0.9)),
    *({"deadline": day} for day in ("2026-03-20", "2027-03-20", "2027-04-20")),
    {"awards": {"counts": [1, 2]}},
    {"selection": "last"},
]


def some_action(chance, season):
    """The contest, the route, and what is sent to it."""
    contest, team = chance.choice([ROUND, ROUND, FINAL]), chance.choice(list(TEAMS))
    finalist = chance.choice(sorted(season.admitted()) or [team])
    team = finalist if contest == FINAL or chance.random() < 0.3 else team
    fix = {"id": chance.randrange(1, 20, 2)} | chance.choice(
        [{"answer": "A"}, {"answer": "B"}, {"withdrawn": True}]
    )
    if chance.random() < 0.08:
        file = {"file": ("mailed", quiz_upload(chance.randrange(11), chance.randrange(11)))}
        return FINAL, "/teams/submissions", {"files": file, "data": {"team": finalist}}
    contest, path, body = chance.choice(
        [
            (ROUND, f"/submissions/{season.uploads[team]}/{chance.choice(['void', 'unvoid'])}", {}),
            (contest, "/teams/status", {"status": chance.choice(["active", "disqualified"])}),
            (contest, f"/teams/{chance.choice(['remove', 'restore'])}", {"teams": [team]}),
            (ROUND, "/teams/edit", {"fields": {"province": chance.choice(["湖南", "湖北"])}}),
            *[(contest, "/reviews", {"verdict": v}) for v in ("passed", "failed", "open")],
            *[(contest, "/settings", {"changes": chance.choice(SETTINGS)})] * 2,
            (contest, "/key/fixes", {"fixes": [fix]}),
            *[(contest, "/proposal/apply", {})] * 2,
            (FINAL, "/defence", {"team": finalist, "mark": chance.uniform(0, 100)}),
            (FINAL, chance.choice(["/close", "/reopen", "/publish", "/close"]), {}),
        ]
    )
    return contest, path, {"json": {"team": team, "reason": "drawn at random"} | body}


def prize_in(contest, row):
    if not (row and row["award"]):
        return None
    is_board_rank = contest == ROUND and row["pool"] == "all"
    return row["pool"], row["award"], row["advances"], is_board_rank or row["rank"]


def state_of(season):
    """By contest, subject and team."""
    state = {(FINAL, "entry", team): True for team in season.admitted()}
    for contest in (ROUND, FINAL):
        for row in season.get("/awards", contest)["rows"]:
            state[contest, "award", row["team"]] = prize_in(contest, row)
        for board in "AB":
            rows = season.get(f"/boards/{board}", contest)["rows"]
            state |= {(contest, board, row["team"]): row["rank"] for row in rows}
    return {key: value for key, value in state.items() if value}


def as_named(state, consequences):
    """The state that the preview promises."""
    state = dict(state)
    for moves in consequences["moves"]:
        contest = moves["contest"]
        for change in moves["awards"] + moves["places"]:
            state[contest, "award", change["team"]] = prize_in(contest, change["after"])
        for board, rows in moves["ranks"].items():
            state |= {(contest, board, row["team"]): row["new_rank"] for row in rows}
        for entry in moves["entries"]:
            state[contest, "entry", entry["team"]] = entry["change"] == "admitted"
    return {key: value for key, value in state.items() if value}


@pytest.mark.parametrize("seed", range(3))
def test_nothing_moves_but_what_a_preview_named(stage, seed):
    chance, season, watch = random.Random(seed), Season(stage).publish(), RoundWatch()
    season.hold_final()
    state, moved = state_of(season), Counter()
    for _ in range(STEPS):
        stage.clock.advance(minutes=1)
        contest, path, sent = some_action(chance, season)
        if path == "/proposal/apply":
            season.request("/proposal/preview", contest)
            stage.score()
        preview = season.request(path, contest, {"dry_run": True}, **sent)
        if not preview.is_success:
            assert preview.status_code in (403, 404, 409, 422), preview.text
            continue
        named = preview.json()["consequences"]
        if named["moves"]:
            # As a page first sends it.
            assert season.request(path, contest, {"confirm": ""}, **sent).status_code == 409
        assert season.request(path, contest, {"confirm": named["code"]}, **sent).is_success
        stage.score()
        watch.admit_advanced(stage.site)
        promised, before, state = as_named(state, named), state, state_of(season)
        assert state == promised, (path, sent)
        moved.update({key[:2] for key in {*before, *state} if before.get(key) != state.get(key)})
    assert all(moved[key] for key in [(ROUND, "award"), (FINAL, "award"), (FINAL, "entry")])
