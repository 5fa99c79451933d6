import pytest
from sqlalchemy import select

from evaluators.messages import say
from evaluators.solving.packing import pack_answers
from examples.cast import as_upload, samples_of
from leaderboard.jobs import results
from leaderboard.service import closing, history
from leaderboard.service.site import Sample
from leaderboard.store.tables import ResultRow
from tests.support.pages import Document
from tests.support.site import quiz, quiz_upload


@pytest.fixture
def owls(stage, pages):
    """Calls a handler as a team of the quiz."""
    stage.team(stage.open(quiz()), "Owls")
    return lambda name, *values, **place: pages.call(
        f"submit.{name}", *values, contest="quiz", token=stage.tokens["Owls"], **place
    )


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "Owls_result").write_bytes(content)
        return str(path)

    return save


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


def test_a_check_needs_no_team_and_a_submission_does(pages, owls, saved):
    path = saved(quiz_upload(5))
    assert "valid, and not submitted" in pages.call("submit.check_file", path).text
    assert "Register or sign in" in pages.call("submit.submit_file", path, "", "").text
    assert "3 / 3" in owls("show").text


def test_a_refused_file_is_kept_and_costs_nothing(owls, saved, tmp_path):
    reply = owls("submit_file", saved(quiz_upload(5) + b'\n{"ID": 999, "answer": "A"}'), "", "")
    assert "Errors (1) Owls_result · line 21" in reply.text
    assert reply.outputs[1:] == [{"__type__": "update"}] * 2
    assert "Choose a file" in owls("submit_file", None, "", "").text
    assert "Choose it again" in owls("submit_file", str(tmp_path / "swept"), "", "").text
    assert "3 / 3" in owls("show").text


def test_a_repeated_request_costs_one_try(owls, saved):
    path = saved(quiz_upload(5))
    first, second = (owls("submit_file", path, "", "", request_key="k") for _ in range(2))
    assert first.text == second.text and "Receipt" in first.text
    assert "2 / 3 Tries reset at 2027-03-02 00:00 (UTC+8)" in owls("show").text
    for key in ("next", "last"):
        assert owls("submit_file", path, "", "", request_key=key).ok
    assert "used today's 3" in owls("submit_file", path, "", "", request_key="more").text


def test_the_history_marks_what_counts_and_keeps_b_sealed(stage, owls, saved):
    for on_a, on_b in ((9, 2), (1, 3), (4, 7)):
        owls("submit_file", saved(quiz_upload(on_a, on_b)), "glm", f"try {on_a}")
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
    stage.site.samples["quiz"] = {"good": sample}
    assert pages.call("submit.try_sample", args={"key": "good"}).effect("signIn")
    for _ in range(2):
        assert not owls("try_sample", args={"key": "good"}, request_key="k").effect("signIn")
    assert "2 / 3" in owls("show").text


def test_while_model_metrics_run_the_other_tasks_show(stage, pages, demo_contest):
    contest = demo_contest("zhengming")
    viewer = stage.team(stage.open(contest), "Owls")
    receipt = stage.submit(contest.id, viewer, as_upload(contest, samples_of(contest)[0].answers))
    stage.score(lanes=("quick",))
    asking = {"contest": contest.id, "token": stage.tokens["Owls"]}
    with stage.site.store.writing() as session:
        progress = {"task": "ClaTrans", "fraction": 0.43, "seconds_left": 150, "status": None}
        session.scalars(select(ResultRow)).one().progress = progress
    so_far = history.describe_submission(stage.site, viewer, contest.id, receipt.id)
    text = pages.call("submit.show", **asking).text
    assert f"Authorship {so_far.boards['A']['corrected'].tasks['AuthIDE'].score:.4f}" in text
    assert "Classical translation 40% · about 3 min left" in text

    with stage.site.store.writing() as session:
        reason = say("common.verbatim", text="The hub is down.")
        results.wait(session.scalars(select(ResultRow)).one(), reason, stage.clock())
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
