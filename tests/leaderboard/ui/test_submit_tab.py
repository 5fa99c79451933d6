import json

import pytest
from sqlalchemy import select

from evaluators.messages import say
from evaluators.solving.packing import pack_answers
from examples.cast import as_upload, samples_of
from leaderboard.jobs import results
from leaderboard.service.contests import closing
from leaderboard.service.site import Sample
from leaderboard.service.submissions import history
from leaderboard.store.tables import ResultRow
from tests.support.forms import Files
from tests.support.pages import Document
from tests.support.site import quiz, quiz_upload


@pytest.fixture
def owls(stage, pages):
    """Calls a handler as a team of the quiz."""
    stage.team(stage.open(quiz()), "Owls")
    return lambda name, **state: pages.call(
        f"submit.{name}", contest="quiz", token=stage.tokens["Owls"], **state
    )


def form(content, **fields):
    return {"file": Files(Owls_result=content), **fields}


def test_registering_shows_the_token_once_and_signs_in(stage, pages):
    stage.open(quiz())
    reply = pages.call("submit.register_team", args={"name": "<i>Owls</i>"})
    (token,) = [effect["token"] for effect in reply.effect("signIn")]
    assert token in reply.text and "<i>Owls</i>" in reply.text
    later = pages.call("submit.show", contest="quiz", token=token)
    assert "No submissions yet" in later.text and token not in later.html
    assert "i" not in Document(reply.html + later.html).tags
    again = pages.call("submit.register_team", args={"name": "<I>OWLS</I>"})
    assert not again.ok and "is taken" in again.text


def test_a_registration_or_renewal_that_is_sent_again_gives_the_same_token(stage, pages):
    stage.open(quiz())

    def token_from(action, key, **state):
        reply = pages.call(f"submit.{action}", contest="quiz", request_key=key, **state)
        return next((effect["token"] for effect in reply.effect("signIn")), None)

    owls, secret = {"args": {"name": "Owls"}}, "s" * 40
    first = token_from("register_team", secret, **owls)
    assert token_from("register_team", secret, **owls) == first
    assert token_from("register_team", "t" * 40, **owls) is None
    assert token_from("renew_token", secret, token=first, resumed=True) is None
    renewed = token_from("renew_token", secret, token=first)
    assert token_from("renew_token", secret, token=first, resumed=True) == renewed != first
    assert token_from("renew_token", "t" * 40, token=first) is None
    assert "Owls" in pages.call("shell.header", contest="quiz", token=renewed).text
    # A key that could be guessed would give the token to whoever guessed it.
    ants = {"args": {"name": "Ants"}}
    assert token_from("register_team", "1", **ants)
    assert token_from("register_team", "1", **ants) is None


def test_a_check_needs_no_team_and_a_submission_does(pages, owls):
    sent = form(quiz_upload(5))
    checked = pages.call("submit.check_file", args=sent).text
    assert "valid, and not submitted yet To submit it, register" in checked
    assert "Register or sign in" in pages.call("submit.submit_file", args=sent).text
    assert "3 / 3" in owls("show").text


def test_a_check_says_press_submit_only_when_that_would_work(stage, pages):
    owls = stage.team(stage.open(quiz(daily_limit=1, allowed_models=["GLM"])), "Owls")

    def advice(model):
        sent, token = form(quiz_upload(5), model=model), stage.tokens["Owls"]
        text = pages.call("submit.check_file", contest="quiz", token=token, args=sent).text
        return text.partition("not submitted yet ")[2].partition(" Task ")[0]

    assert advice("glm") == "Press Submit to have it scored."
    assert advice("").startswith("Say which model")
    assert advice("GPT").startswith("The model “GPT” is not allowed")
    stage.submit("quiz", owls, quiz_upload(1), model="GLM")
    assert advice("GLM").startswith("You have used today's 1")
    closing.close(stage.site, stage.organiser, "quiz")
    assert advice("GLM") == "The contest is closed and takes no more uploads."


def test_a_refused_file_is_kept_and_costs_nothing(owls):
    reply = owls("submit_file", args=form(quiz_upload(5) + b'\n{"ID": 999, "answer": "A"}'))
    assert "Errors (1) Owls_result · line 21" in reply.text
    assert not reply.effect("clear")
    assert "Choose a file" in owls("submit_file").text
    assert "3 / 3" in owls("show").text


def test_a_repeated_request_costs_one_try(owls):
    sent = form(quiz_upload(5))
    first, second = (owls("submit_file", args=sent, request_key="k") for _ in range(2))
    assert first.text == second.text and "Submitted" in first.text
    assert "2 / 3 Tries reset at 2027-03-02 00:00 (UTC+8)" in owls("show").text
    for right in (6, 5):
        assert "Submitted" in owls("submit_file", args=form(quiz_upload(right))).text
    assert "used today's 3" in owls("submit_file", args=form(quiz_upload(7))).text


def test_the_latest_answers_again_get_their_receipt_for_free_even_after_the_close(stage, owls):
    content = quiz_upload(5)
    receipt = owls("submit_file", args=form(content)).text.partition("Receipt")[2]
    saved_again = b"\r\n".join(reversed(content.splitlines()))
    for again in (content, saved_again):
        reply = owls("submit_file", args=form(again, note="new"), request_key="another")
        assert reply.text.startswith("Already submitted") and reply.text.endswith(receipt)
    assert "2 / 3" in owls("show").text
    closing.close(stage.site, stage.organiser, "quiz")
    assert owls("submit_file", args=form(saved_again)).text.endswith(receipt)
    for other in (quiz_upload(6), b"not answers"):
        assert "contest is closed" in owls("submit_file", args=form(other)).text


def test_the_history_marks_what_counts_and_keeps_b_sealed(stage, owls):
    for on_a, on_b in ((9, 2), (1, 3), (4, 7)):
        owls("submit_file", args=form(quiz_upload(on_a, on_b), model="glm", note=f"try {on_a}"))
    assert "Queued" in owls("show").text
    stage.score()
    text = owls("show").text
    assert "10:00 Counts on A Candidate for B Owls_result · glm · try 9 Board A 90.0000" in text
    assert "10:00 Owls_result · glm · try 1" in text
    assert "10:00 Candidate for B Owls_result · glm · try 4" in text
    assert "70.0000" not in text
    closing.publish(stage.site, stage.organiser, "quiz")
    assert "Counts on B Owls_result · glm · try 4 Board A 40.0000 Board B 70" in owls("show").text


def test_only_its_team_downloads_an_upload(stage, pages, owls):
    ants = stage.team("quiz", "Ants")
    args = {"id": stage.submit("quiz", ants, quiz_upload(5)).id}
    assert not owls("download_upload", args=args).downloads
    own = pages.call(
        "submit.download_upload", contest="quiz", token=stage.tokens["Ants"], args=args
    )
    assert own.downloads == {"team_result": quiz_upload(5)}


def test_a_sample_makes_a_guest_team_and_a_repeat_costs_one_try(stage, pages, owls):
    title = quiz().title
    sample = Sample(title=title, file_name="s_result", content=quiz_upload(7), model="m")
    stage.rebuild(samples={"quiz": {"good": sample}})
    assert pages.call("submit.try_sample", args={"key": "good"}).effect("signIn")
    for _ in range(2):
        assert not owls("try_sample", args={"key": "good"}, request_key="k").effect("signIn")
    assert "2 / 3" in owls("show").text


def test_a_sample_is_not_sent_under_a_dead_token_and_asks_before_it_drops_a_task(
    stage, pages, demo_contest
):
    contest = demo_contest("zhengming")
    answers = samples_of(contest)[0].answers
    part = as_upload(contest, {"ACLUE": answers["ACLUE"]})
    stage.rebuild(samples={contest.id: {"part": Sample(contest.title, "part.zip", part, "m")}})
    stage.submit(contest.id, stage.team(stage.open(contest), "Owls"), as_upload(contest, answers))

    def tried(token, **args):
        return pages.call("submit.try_sample", token=token, args={"key": "part", **args})

    dead = tried("jb_renewed-since")
    assert "no longer valid" in dead.text and not dead.effect("signIn")
    asked = tried(stage.tokens["Owls"])
    assert "This file drops a task" in asked.text and "Receipt" not in asked.text
    (anyway,) = [
        json.loads(a["data-args"]) for tag, a in Document(asked.html).elements if tag == "button"
    ]
    assert "Receipt" in tried(stage.tokens["Owls"], **anyway).text


def test_while_model_metrics_run_the_other_tasks_show(stage, pages, demo_contest):
    contest = demo_contest("zhengming")
    viewer = stage.team(stage.open(contest), "Owls")
    receipt = stage.submit(contest.id, viewer, as_upload(contest, samples_of(contest)[0].answers))
    stage.score(lanes=("quick",))
    asking = {"contest": contest.id, "token": stage.tokens["Owls"]}
    with stage.site.store.write_transaction() as session:
        progress = {"task": "ClaTrans", "fraction": 0.43, "seconds_left": 150, "status": None}
        session.scalars(select(ResultRow)).one().progress = progress
    so_far = history.describe_submission(stage.site, viewer, contest.id, receipt.id)
    text = pages.call("submit.show", **asking).text
    assert f"Authorship {so_far.boards['A']['corrected'].tasks['AuthIDE'].score:.4f}" in text
    assert "Classical translation 40% · about 3 min left" in text

    with stage.site.store.write_transaction() as session:
        reason = say("common.verbatim", text="The hub is down.")
        results.wait(session.scalars(select(ResultRow)).one(), reason, stage.clock(), 30)
    assert "The hub is down. Retry now" in pages.call("submit.show", **asking).text
    assert pages.call("submit.retry", args={"id": receipt.id}, **asking).ok
    assert "The hub is down" not in pages.call("submit.show", **asking).text


def test_claims_stand_beside_computed_figures(stage, pages, demo_contest):
    contest = demo_contest("zhengming")
    packed = pack_answers(contest, {"ACLUE": samples_of(contest)[0].answers["ACLUE"]}, "Owls")
    viewer = stage.team(stage.open(contest), "Owls")
    receipt = stage.submit(contest.id, viewer, packed.data, packed.name)
    stage.score()
    asking = {"contest": contest.id, "token": stage.tokens["Owls"]}
    assert "Claimed and computed" in pages.call("submit.show", **asking).text
    shown = pages.call("submit.show_claims", args={"id": receipt.id}, **asking).text
    assert "board A alone" in shown and "Classical knowledge Accuracy 0." in shown
