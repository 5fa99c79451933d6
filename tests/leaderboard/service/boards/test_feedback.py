import pytest

from evaluators.contest.probing import idle_limits, is_open_to_probing
from evaluators.contest.settings import spec_from
from leaderboard.rules.feedback import Precision
from leaderboard.service.access import VISITOR
from leaderboard.service.boards.boards import BoardQuery, board_page
from leaderboard.service.boards.charts import timeline
from leaderboard.service.boards.exports import export_board
from leaderboard.service.contests import closing
from leaderboard.service.contests.revisions import contest_revision, own_revision
from leaderboard.service.errors import Forbidden
from leaderboard.service.explorer.comparing import Pairing, compare_submissions
from leaderboard.service.submissions.claims import claimed_and_computed
from leaderboard.service.submissions.history import own_history
from tests.support.mixed_contest import mixed_contest, mixed_upload
from tests.support.site import quiz, quiz_upload
from tests.support.tiny_contests import one_task

# Right answers out of ten. To the nearest 25, both 4 and 6 are 50.
UPLOADS = [("甲", 4), ("乙", 6), ("甲", 5), ("丙", 9), ("甲", 1)]


def played(stage, **settings):
    stage.open(quiz(**settings))
    teams = {name: stage.team("quiz", name) for name in "甲乙丙"}
    ids = [stage.submit("quiz", teams[name], quiz_upload(right)).id for name, right in UPLOADS]
    stage.score()
    return teams["甲"], ids


def rows(stage, viewer=VISITOR):
    return [(r.rank, r.team, r.score) for r in board_page(stage.site, viewer, "quiz", "A").rows]


def own(stage, team):
    past = own_history(stage.site, team, "quiz").submissions[::-1]
    return [(one.score, "".join(one.counts_on)) for one in past]


EXACT = [(1, "丙", 90), (2, "乙", 60), (3, "甲", 50)]
ROUNDED = [(1, "丙", 100), (2, "甲", 50), (2, "乙", 50)]


@pytest.mark.parametrize(
    ("total", "step", "shown", "decimals"),
    [
        (62.4999, 5, 60, 0),
        (62.5, 5, 65, 0),
        (62.49999999, 5, 65, 0),
        (0.15, 0.1, 0.2, 1),
        (0.31, 0.1, 0.3, 1),
        (-3.3, 0.25, -3.25, 2),
        (-0.2, 10, 0, 0),
        (33.33333, 1e-300, 33.3333, 4),
    ],
)
def test_a_rounded_total_is_the_nearest_multiple(total, step, shown, decimals):
    precision = Precision("rounded", step)
    assert (repr(precision.shown(total)), precision.decimals) == (repr(float(shown)), decimals)


def test_rounded_totals_choose_rank_and_order_the_board(stage):
    team, ids = played(stage, feedback="rounded", feedback_step=25)
    assert rows(stage) == rows(stage, team) == ROUNDED
    assert rows(stage, stage.organiser) == EXACT
    page = board_page(stage.site, team, "quiz", "A")
    row = page.rows[1]
    assert (row.submission, row.tasks, row.totals) == (ids[0], {}, {"official": 50})
    assert (row.interval, page.signature, page.intervals_ready) == (None, None, True)
    assert own(stage, team) == [(50, "AB"), (50, "AB"), (0, "B")]
    assert [r.score for r in timeline(stage.site, VISITOR, "quiz").best] == [50, 100]
    lines = export_board(stage.site, VISITOR, "quiz", "A", "csv", "en").content.splitlines()
    assert b"Total, rounded to the nearest 25" in lines[0] and lines[1].count(b",") == 7


def test_with_no_feedback_every_submission_may_count(stage):
    team, _ = played(stage, feedback="none", deadline="2027-03-05")
    page = board_page(stage.site, team, "quiz", "A")
    assert (page.rows, page.teams, page.feedback) == ([], 3, "none")
    assert "2027-03-05 23:59" in page.hidden.render("en")
    assert own(stage, team) == [(None, "AB")] * 3
    for route in ("timeline", "boards/A/export.csv"):
        reply = stage.http.get(f"/api/v1/contests/quiz/{route}")
        assert reply.status_code == 403 and "hidden until" in reply.text


def test_the_last_submission_is_known_to_count(stage):
    team, _ = played(stage, feedback="none", selection="last")
    assert own(stage, team) == [(None, ""), (None, ""), (None, "AB")]


@pytest.mark.parametrize(("feedback", "before"), [("rounded", ROUNDED), ("none", [])])
def test_the_close_reveals_and_a_reopening_hides_again(stage, feedback, before):
    team, _ = played(stage, feedback=feedback, feedback_step=25, deadline="2027-03-01 12:00")
    closing.close(stage.site, stage.organiser, "quiz")
    assert rows(stage) == EXACT
    closing.reopen(stage.site, stage.organiser, "quiz")
    assert rows(stage) == before

    versions = (contest_revision, own_revision)
    drawn = [version(stage.site, team, "quiz") for version in versions]
    stage.clock.advance(hours=3)
    assert rows(stage) == EXACT
    assert own(stage, team) == [(40, ""), (50, "AB"), (10, "B")]
    assert all(version(stage.site, team, "quiz") not in drawn for version in versions)


def test_a_new_score_reaches_the_rounded_board(stage):
    played(stage, feedback="rounded", feedback_step=25)
    assert rows(stage) == ROUNDED
    stage.submit("quiz", stage.team("quiz", "丁"), quiz_upload(7))
    stage.score()
    assert rows(stage)[1] == (2, "丁", 75)


def test_what_needs_exact_scores_is_refused_with_the_reason(stage):
    team = stage.team(stage.open(mixed_contest(feedback="rounded", answers="public")), "甲")
    sent = stage.submit("mixed", team, mixed_upload(), "result.zip").id
    stage.score()
    for call, *arguments in [
        (board_page, "A", BoardQuery(sort="Mood")),
        (board_page, "A", BoardQuery(profile="official")),
        (compare_submissions, Pairing(a=sent, b=sent)),
        (claimed_and_computed, sent),
    ]:
        with pytest.raises(Forbidden, match="hidden until the organiser closes"):
            call(stage.site, team, "mixed", *arguments)
        call(stage.site, stage.organiser, "mixed", *arguments)


def test_a_rounded_board_says_once_that_marks_may_move_it(stage):
    task = {"kind": "text", "metrics": ["marks"]}
    stage.open(one_task(task, [{"answer": "甲"}] * 2, feedback="rounded"))
    assert "imports marks" in board_page(stage.site, VISITOR, "tiny", "A").hidden.render("en")


@pytest.mark.parametrize(
    ("settings", "warned", "is_open"),
    [
        ({"feedback": "rounded", "feedback_step": 5}, [], True),
        ({"feedback": "none", "feedback_step": 5}, ["feedback_step has no effect"], False),
        ({"daily_limit": 3, "total_limit": 3}, ["daily_limit has no effect"], False),
        ({"total_limit": 3}, [], False),
        ({"feedback": "none", "answers": "public"}, ["`feedback: none` hides only"], False),
    ],
)
def test_a_limit_that_does_less_than_it_says_is_pointed_out(settings, warned, is_open):
    spec = spec_from({"preset": "power-qa", "daily_limit": None} | settings)
    told = [found.text.render("en") for found in idle_limits(spec)]
    assert len(told) == len(warned) and all(map(str.startswith, told, warned))
    assert is_open_to_probing(spec) == is_open
