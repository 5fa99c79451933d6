"""The playground in contests with their own field names, scorers or marks."""

from dataclasses import replace

import pytest

from leaderboard.service.access import ORGANISER, VISITOR
from leaderboard.service.playground.drafts import offer
from leaderboard.service.playground.questions import OwnQuestion
from tests.support import own_scorer
from tests.support.marked_contest import PROMPTS, stories
from tests.support.playground import reply_to, saying, trial
from tests.support.weighted_contest import weighted_contest

pytestmark = pytest.mark.usefixtures("set_up")

QUOTES_THE_KEY = """
def score_item(record, answer):
    raise KeyError(record["Gold"])
"""
BY_BOARD = """
def score_board(records, answers):
    return {"hit": 1}
"""


def with_public_answers(contest):
    return replace(contest, spec=contest.spec.model_copy(update={"answers": "public"}))


def test_a_typed_question_has_the_tasks_inputs_and_its_prompt(stage, server):
    stage.open(weighted_contest())
    offered = offer(stage.site, VISITOR, "weighted", "pick")
    assert (offered.inputs, offered.questions) == (["story", "question"], {"6": "story 6"})
    server.script = saying("B")
    typed = OwnQuestion(text="A tale", inputs={"question": "Who?"}, options="x\ny", reference="B")
    reply = reply_to(stage, "weighted", trial("pick", typed))
    assert "Read: A tale\nAsked: Who?\nA. x\nB. y" in reply.prompt
    reading = reply.scored.readings["corrected"]
    assert (reading.score, reading.out_of) == (100, 100)


def test_no_decoy_is_offered_even_where_every_other_item_is(stage):
    stage.open(weighted_contest(answers="public", boards=1))
    assert sorted(offer(stage.site, VISITOR, "weighted").questions) == list("123456")


def test_a_scorer_scores_an_open_item_but_is_never_given_a_typed_one(stage, server):
    stage.open(with_public_answers(own_scorer.scored_by()))
    server.script = saying(f"{own_scorer.SECRET}-0")
    assert reply_to(stage, "own", trial("words", "0")).scored.readings["corrected"].score == 100
    typed = reply_to(stage, "own", trial("words", OwnQuestion(text="word", reference="x")))
    assert (typed.scored, typed.problem.key) == (None, "playground.typed-unscored")


@pytest.mark.parametrize(
    ("script", "problem"), [(QUOTES_THE_KEY, "scorer-failed"), (BY_BOARD, "scored-whole")]
)
def test_a_reply_that_a_scorer_cannot_score_is_still_shown(stage, server, caplog, script, problem):
    stage.open(with_public_answers(own_scorer.scored_by(script)))
    server.script = saying("a guess")
    reply = reply_to(stage, "own", trial("words", "0"), ORGANISER)
    assert (reply.state, reply.text, reply.scored) == ("done", "a guess", None)
    assert reply.problem.key == f"playground.{problem}" and not reply.problem.values
    assert own_scorer.SECRET not in caplog.text


def test_a_reply_gets_no_mark_and_an_item_without_an_answer_is_no_example(stage, server):
    contest = stage.open(stories(records=[*PROMPTS, {"id": 5, "text": "x", "split": "practice"}]))
    server.script = saying("下雨了")
    reply = reply_to(stage, contest, trial("story", "5", {"shots": 1}))
    assert (reply.state, reply.problem.key) == ("done", "playground.needs-marks")
