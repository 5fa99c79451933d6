import json

import pytest

from evaluators.messages import say
from leaderboard.service.errors import Invalid
from leaderboard.ui import app
from leaderboard.ui.shell.tab import TabEntry
from leaderboard.ui.shell.visit import ClientState, Visit
from tests.support.pages import Document, Pages
from tests.support.site import ORGANISER_TOKEN, quiz


def header_of(html):
    return next(attributes for tag, attributes in Document(html).elements if tag == "header")


def test_a_link_without_contest_or_language_gets_the_first_and_the_browsers(stage, pages):
    stage.open(quiz("first"))
    stage.open(quiz("second"))

    def drawn(state):
        visit = Visit(stage.site, ClientState.read(state), "zh-CN,zh;q=0.9")
        found = header_of(pages.handlers["shell.header"].reply(visit).drawn["jb-header"])
        return found["data-contest"], found["data-lang"]

    assert drawn("{}") == ("first", "zh")
    assert drawn(json.dumps({"contest": "second", "lang": "en"})) == ("second", "en")


def test_the_picker_tells_contests_of_one_title_apart(stage, pages):
    for contest in (quiz("spring"), quiz("autumn"), quiz("final", title="The final")):
        stage.open(contest)
    shown = pages.call("shell.header", contest="final").text
    assert "spring · Electric power" in shown and "autumn · Electric power" in shown
    assert "final · " not in shown


@pytest.mark.parametrize("state", [None, "", "[1]", '{"tokens": 3}', '{"is_owner": true}'])
def test_a_malformed_client_state_is_a_visitor(stage, pages, state):
    stage.open(quiz())
    reply = pages.handlers["shell.header"].reply(Visit(stage.site, ClientState.read(state)))
    assert "Sign in" in reply.drawn["jb-header"]


def test_a_token_is_kept_for_its_contest_and_the_organisers_for_all(stage, pages):
    stage.team(stage.open(quiz()), "Owls")
    stage.open(quiz("other"))
    token = stage.tokens["Owls"]

    def scopes(contest, token):
        reply = pages.call("shell.sign_in", contest=contest, args={"token": f" {token}\n"})
        return [effect["scope"] for effect in reply.effect("signIn")]

    assert scopes("quiz", token) == ["quiz"]
    assert scopes("quiz", ORGANISER_TOKEN) == ["*"]
    assert scopes("quiz", "guess") == scopes("quiz", "") == []
    elsewhere = pages.call("shell.sign_in", contest="other", args={"token": token})
    assert [effect["scope"] for effect in elsewhere.effect("signIn")] == ["quiz"]
    assert [effect["contest"] for effect in elsewhere.effect("go")] == ["quiz"]
    assert "Owls" in pages.call("shell.header", contest="quiz", token=token).text
    assert "Owls" not in pages.call("shell.header", contest="other", token=token).text


@pytest.mark.parametrize("tab", ["boards", "charts", "submit", "rules"])
def test_a_missing_contest_is_explained(stage, pages, tab):
    assert "no contest here yet" in pages.call(f"{tab}.show").text
    stage.open(quiz())
    assert "没有名为“gone”的比赛" in pages.call(f"{tab}.show", contest="gone", lang="zh").text
    assert "电力" in pages.call("shell.header", contest="gone", lang="zh").text


def test_the_organiser_can_sign_in_to_an_empty_site(pages):
    assert pages.call("shell.sign_in", args={"token": ORGANISER_TOKEN}).effect("signIn")
    assert "Sign out" in pages.call("shell.header", token=ORGANISER_TOKEN).text


def test_the_page_configuration_is_plain_data_and_holds_no_contest(stage):
    stage.team(stage.open(quiz(title="Hidden title")), "Owls")
    config = json.dumps(Pages(stage).config(), default=str)
    assert "Owls" not in config and "Hidden title" not in config and ORGANISER_TOKEN not in config


@pytest.fixture
def toy(stage, monkeypatch):
    def build(tab):
        first, second = tab.panel(), tab.panel()

        @tab.shows(first, second)
        def show(visit):
            raise Invalid(say("ui.choose-file"))

        @tab.action(outputs=[first])
        def stream(visit):
            yield "<b>so far</b>"
            raise Invalid(say("ui.choose-file"))

        @tab.action()
        def buggy(visit):
            raise KeyError("a secret")

    monkeypatch.setattr(app, "TABS", (TabEntry("toy", "ui.name", build),))
    return Pages(stage)


def test_a_refusal_replaces_all_that_was_shown(toy):
    first, second = toy.call("toy.show", lang="zh").outputs
    assert "请先选择文件" in first and second == ""


def test_a_stream_that_is_refused_keeps_what_it_sent(toy):
    reply = toy.call("toy.stream")
    assert not reply.ok and reply.text == "<b>so far</b> Choose a file first."


def test_a_bug_is_logged_and_not_shown(toy, caplog):
    sent = toy.handlers["toy.buggy"].reply(Visit(toy.site, ClientState())).as_json().decode()
    assert "went wrong" in sent and "a secret" not in sent and "a secret" in caplog.text
