"""An upload is parsed once, and what is kept of it serves nothing else."""

import pytest

from evaluators.errors import Rejected
from evaluators.uploads.upload import read_upload
from leaderboard.service.access import viewer_of
from leaderboard.service.contests.editing import change_settings
from leaderboard.service.site import FileWork
from leaderboard.service.submissions.checking import check
from leaderboard.service.submissions.history import own_history
from leaderboard.service.submissions.parsed_uploads import ParsedUploads
from tests.support.forms import Files
from tests.support.pages import Document
from tests.support.parts import TRACKS
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.tiny_contests import gold_answers, six_tasks

NAME, UPLOAD = "team_result", quiz_upload(7, 6)


@pytest.fixture
def parses(stage):
    """The names of the files that the site has parsed."""
    names = []

    def counted(contest, content, name):
        names.append(name)
        return read_upload(contest, content, name)

    stage.rebuild(files=FileWork(counted, counted))
    return names


@pytest.fixture
def page(stage, built_pages):
    built_pages.stage = stage

    def send(action, content, name=NAME, contest="quiz", **fields):
        args = {"file": Files({name: content}), **fields}
        return built_pages.call(action, contest=contest, token=stage.tokens["Owls"], args=args)

    return send


def test_a_page_upload_is_parsed_once_from_its_check_to_its_score(stage, parses, page):
    owls = stage.team(stage.open(quiz()), "Owls")
    for count, upload in enumerate([UPLOAD, quiz_upload(3).partition(b"\n")[2]], 1):
        checked = [page("submit.check_file", upload, model=model).text for model in ("", "GLM")]
        assert page("submit.submit_file", upload).ok and checked[0] == checked[1]
        stage.score()
        assert len(parses) == count
    latest, first = own_history(stage.site, owls, "quiz").submissions
    assert (first.findings, [found.code for found in latest.findings]) == ([], ["missing-items"])
    assert [one.score for one in (first, latest)] == [70, 20]


def test_a_file_that_drops_a_task_is_not_parsed_again_when_it_is_confirmed(stage, parses, page):
    contest = six_tasks()
    owls = stage.team(stage.open(contest), "Owls")
    rows = {
        task: f'{{"id": "{next(iter(given))}", "answer": "A"}}'.encode()
        for task, given in gold_answers(contest).items()
    }
    stage.submit(contest.id, owls, rows["ACLUE"], "ACLUE.json")
    sent = "submit.submit_file", rows["ReadCom"], "ReadCom.json", contest.id
    (anyway,) = [a for _, a in Document(page(*sent).html).elements if "form" in a]
    assert page(*sent, drops=anyway["value"]).ok
    assert len(own_history(stage.site, owls, contest.id).submissions) == 2
    assert parses == ["ACLUE.json", "ReadCom.json"]


def test_an_upload_that_the_organiser_previews_and_enters_is_parsed_once(
    stage, parses, built_pages
):
    built_pages.stage = stage
    stage.submit("quiz", stage.team(stage.open(quiz()), "Ants"), quiz_upload(1), "first")
    owls = stage.team("quiz", "Owls")
    stage.score()
    args = {"file": Files({NAME: UPLOAD}), "team": "Owls", "reason": "By mail"}
    call = {"contest": "quiz", "token": ORGANISER_TOKEN, "args": args}
    code = built_pages.call("organiser.enter_upload", **call).code
    assert code and built_pages.call("organiser.enter_upload", **call, confirmed=code).ok
    assert len(own_history(stage.site, owls, "quiz").submissions) == 1
    assert parses == ["first", NAME]


def test_a_rejected_file_is_parsed_once(stage, parses):
    owls = stage.team(stage.open(quiz()), "Owls")
    checked = check(stage.site, owls, "quiz", NAME, b'{"ID": 99, "answer": "A"}')
    with pytest.raises(Rejected) as rejected:
        stage.submit("quiz", owls, b'{"ID": 99, "answer": "A"}')
    assert [f.code for f in rejected.value.findings] == [f.code for f in checked.findings] != []
    assert parses == [NAME]


@pytest.mark.parametrize("other", [None, "content", "name", "version", "track", "team", "visitor"])
def test_a_check_serves_only_the_same_file_version_track_and_team(stage, parses, other):
    owls = stage.team(stage.open(quiz(tracks=TRACKS)), "Owls")
    checkers = {"team": stage.team("quiz", "Ants"), "visitor": viewer_of(stage.site, None)}
    first, second = TRACKS
    check(stage.site, checkers.get(other, owls), f"quiz@{first}", NAME, UPLOAD)
    if other == "version":
        change_settings(stage.site, stage.organiser, "quiz", {"limits": {"upload_mb": 1}})
    content = quiz_upload(6, 7) if other == "content" else UPLOAD
    name, track = "renamed" if other == "name" else NAME, second if other == "track" else first
    stage.submit("quiz", owls, content, name, track=track)
    assert len(parses) == (2 if other else 1)


def test_what_is_kept_is_bounded_and_goes_once_it_is_submitted(stage, parses):
    stage.rebuild(parsed_uploads=ParsedUploads(capacity=8_000))
    stage.open(quiz())
    teams = [stage.team("quiz", f"Team {number}") for number in range(12)]

    def parses_of(team, content=UPLOAD):
        before = len(parses)
        assert check(stage.site, team, "quiz", NAME, content).valid
        return len(parses) - before

    too_long = b'{"ID": 0, "answer": "%s"}' % (b"A" * 2_000)
    assert [parses_of(teams[0], too_long) for _ in range(2)] == [1, 1]
    assert [parses_of(teams[0]) for _ in range(2)] == [1, 0]
    stage.submit("quiz", teams[0], UPLOAD)
    assert [parses_of(team) for team in teams] == [1] * 12
    # An entry takes more than 1,000 bytes, so at most seven are left.
    assert sum(map(parses_of, teams)) >= 5
