"""A view is drawn once for each revision, for all who may see the same."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from leaderboard.jobs import intervals
from leaderboard.server import drawings
from leaderboard.service.access import VISITOR, viewer_of
from leaderboard.service.boards import boards
from leaderboard.service.contests import closing
from leaderboard.service.errors import DatabaseFailed
from leaderboard.service.submissions import moderating
from leaderboard.service.teams import roster
from tests.support.call_channel import call, site_client
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN, quiz_upload


@pytest.fixture
def drawn():
    """The names of the views whose functions ran."""
    return []


@pytest.fixture
def ask(stage, http, handlers, drawn):
    def counted(handler):
        def function(visit):
            drawn.append(handler.name)
            return handler.function(visit)

        return replace(handler, function=function) if handler.is_view else handler

    client = site_client(stage.site, {name: counted(h) for name, h in handlers.items()})
    with asyncio.Runner() as runner:

        def run(name, times=1, **state):
            async def together():
                return await asyncio.gather(*(call(client, name, **state) for _ in range(times)))

            return runner.run(together())[-1]

        yield run


def enter(stage, team, right, on_b=0):
    viewer = viewer_of(stage.site, stage.tokens[team])
    receipt = stage.submit("quiz", viewer, quiz_upload(right, on_b))
    stage.score()
    eventually(lambda: boards.board_page(stage.site, VISITOR, "quiz", "A").intervals_ready)
    return receipt


def test_a_board_is_drawn_once_for_a_revision_and_then_costs_no_bytes(stage, ask, drawn):
    enter(stage, "Owls", 7)
    first = ask("boards.show", times=20)
    assert first.headers["Content-Encoding"] == "gzip" and "70.0000" in first.text
    seen = first.headers["X-Jinbang-Tag"]
    for token in (None, stage.tokens["Owls"], "a dead token"):
        again = ask("boards.show", token=token, seen=seen)
        assert (again.status_code, again.content) == (204, b"")
    assert drawn == ["boards.show"]
    assert "总分" in ask("boards.show", seen=seen, lang="zh").text
    assert "70.0000" not in ask("boards.show", params={"q": "nobody"}).text.partition("<table")[2]
    enter(stage, "Ants", 9)
    assert "90.0000" in ask("boards.show", seen=seen).text


def test_clicks_that_come_at_any_moment_of_a_drawing_are_all_answered(http):
    async def stream_of_clicks():
        clicks = []
        for _ in range(300):
            clicks.append(asyncio.create_task(call(http, "boards.show")))
            await asyncio.sleep(0)
        return {reply.status_code for reply in await asyncio.gather(*clicks)}

    assert asyncio.run(stream_of_clicks()) == {200}


def test_a_refresh_may_get_a_recent_drawing_and_a_click_gets_a_current_one(stage, ask, monkeypatch):
    monkeypatch.setitem(drawings.OLDEST_SECONDS, "calm", 3600)
    ask("boards.show")
    enter(stage, "Owls", 7)
    assert "Owls" not in ask("boards.show", tick=True).text
    assert "Owls" in ask("boards.show").text and "Owls" in ask("boards.show", tick=True).text


def test_what_the_organiser_or_a_team_is_shown_reaches_nobody_else(stage, ask, monkeypatch):
    monkeypatch.setitem(drawings.OLDEST_SECONDS, "calm", 3600)
    receipt, sealed = enter(stage, "Owls", 7, on_b=3), {"params": {"board": "B"}, "tick": True}
    for view in ("boards.show", "charts.show"):
        for token in (ORGANISER_TOKEN, None, stage.tokens["Owls"], ORGANISER_TOKEN):
            is_sealed = "Board B is sealed" in ask(view, token=token, **sealed).text
            assert is_sealed == (token != ORGANISER_TOKEN)
    for token in (stage.tokens["Owls"], None, stage.tokens["Ants"], "a dead token"):
        is_shown = receipt.id in ask("submit.show", token=token, tick=True).text
        assert is_shown == (token == stage.tokens["Owls"])


def test_a_teams_page_is_drawn_again_for_its_own_news_and_not_for_others(stage, ask, drawn):
    receipt, site, organiser = enter(stage, "Owls", 7), stage.site, stage.organiser

    def shown():
        return ask("submit.show", token=stage.tokens["Owls"]).text

    shown()
    enter(stage, "Ants", 9)
    assert "Counts on A" in shown() and drawn == ["submit.show"]
    for change, words in (
        (lambda: moderating.refund(site, organiser, "quiz", receipt.id), None),
        (lambda: moderating.set_voided(site, organiser, "quiz", receipt.id, True, "x"), "Voided"),
        (lambda: stage.clock.advance(days=2), "not taking submissions"),
        (lambda: roster.set_status(site, organiser, "quiz", "Owls", "disqualified", "x"), "disq"),
        (lambda: closing.publish(site, organiser, "quiz"), "Board B"),
        (lambda: roster.replace_token(site, organiser, "quiz", "Owls"), "no longer valid"),
    ):
        drawn.clear()
        change()
        assert (words or "") in shown() and drawn == ["submit.show"]


def test_a_drawing_that_waits_for_something_is_not_kept(stage, ask, drawn):
    stage.submit("quiz", viewer_of(stage.site, stage.tokens["Owls"]), quiz_upload(1))
    for _ in range(2):
        assert "Queued" in ask("submit.show", token=stage.tokens["Owls"]).text
    assert len(drawn) == 2


def test_the_pages_are_told_of_a_crowd(ask, monkeypatch):
    monkeypatch.setattr(drawings, "_CROWD_SECONDS", 3600)
    assert ask("boards.show", tick=True).headers["X-Jinbang-Load"] == "calm"
    crowded = ask("boards.show", times=drawings.CROWD, tick=True)
    assert crowded.headers["X-Jinbang-Load"] == "crowded"


def test_a_database_that_is_down_replaces_nothing_that_the_page_shows(stage, ask, monkeypatch):
    def down():
        raise DatabaseFailed(in_doubt=False)

    monkeypatch.setattr(stage.site.store, "read_transaction", down)
    for view in ("boards.show", "shell.header"):
        reply = ask(view)
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")


def test_the_api_compresses_for_a_client_that_asks(http):
    async def encodings():
        asked = [{"Accept-Encoding": name} for name in ("gzip", "identity")]
        replies = [await http.get("/api/v1/contests/quiz", headers=headers) for headers in asked]
        return [(r.headers.get("Content-Encoding"), r.json()["id"]) for r in replies]

    assert asyncio.run(encodings()) == [("gzip", "quiz"), (None, "quiz")]


def test_a_board_says_when_its_intervals_could_not_be_computed(stage, ask, monkeypatch):
    monkeypatch.setattr(intervals, "work_out_intervals", partial(divmod, 1))
    stage.submit("quiz", viewer_of(stage.site, stage.tokens["Owls"]), quiz_upload(7))
    stage.score()
    eventually(lambda: "Intervals could not be computed" in ask("boards.show").text)
    assert "70.0000" in ask("boards.show").text
