"""The commands against the real API, behind a stand-in for the Hub's proxy on loopback."""

from pathlib import Path

import httpx
import pytest
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse

from leaderboard.api.app import routes
from leaderboard.cli import spaces
from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

HUB_TOKEN = "hf_reader"
STARTING = [(206, "<html>Preparing Space</html>"), (503, "Your space is in error")]


class Proxy:
    def __init__(self, app):
        self.app, self.is_private, self.own_replies, self.seen = app, False, [], []

    async def __call__(self, scope, receive, send):
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            self.seen.append(f"{scope['method']} {headers.items()}")
            if self.is_private and headers.get("authorization") != f"Bearer {HUB_TOKEN}":
                app = HTMLResponse("<html>404</html>", 404)
            elif self.own_replies:
                status, text = self.own_replies.pop(0)
                app = (HTMLResponse if isinstance(text, str) else JSONResponse)(text, status)
        await app(scope, receive, send)


@pytest.fixture
def space(stage, monkeypatch):
    stage.team(stage.open(quiz()), "Owls")
    Path("Owls_result").write_bytes(quiz_upload(7))
    proxy = Proxy(Starlette(routes=routes(stage.site)))
    with listening(proxy) as url:
        monkeypatch.setattr(spaces, "is_space", lambda server: server == url)
        monkeypatch.setattr(spaces, "LOOK_EVERY_SECONDS", 0)
        monkeypatch.setenv("JINBANG_SERVER", url)
        monkeypatch.setenv("JINBANG_HUB_TOKEN", HUB_TOKEN)
        proxy.submit = ["submit", "quiz", "Owls_result", "--wait", 0]
        proxy.submit += ["--token", stage.tokens["Owls"]]
        yield proxy


def test_entrants_and_the_organiser_reach_a_private_space_as_it_wakes(space, jinbang, monkeypatch):
    space.is_private, space.own_replies = True, list(STARTING)
    told = jinbang(*space.submit).stderr
    assert told.count("asleep or starting") == 1 and "was accepted" in told
    assert sum(request.startswith("POST") for request in space.seen) == 1
    # With no token of ours, the Hub's must not be taken for a wrong one.
    jinbang("register", "quiz", "--team", "Wrens")
    space.own_replies = list(STARTING)
    monkeypatch.setenv("JINBANG_ADMIN_TOKEN", ORGANISER_TOKEN)
    assert "Wrens" in jinbang("admin", "teams", "quiz").stdout
    assert "refused" in jinbang(*space.submit, "--token", "wrong", code=2).stderr


def test_a_space_that_cannot_be_entered_is_sent_nothing(space, jinbang, monkeypatch):
    space.own_replies = [(503, "The space is paused, ask a maintainer to restart it")]
    assert "is paused" in jinbang(*space.submit, code=2).stderr
    space.own_replies = list(STARTING)
    monkeypatch.setattr(spaces, "WAKING_SECONDS", 0)
    assert "did not start in time" in jinbang(*space.submit, code=3).stderr
    space.is_private = True
    monkeypatch.setenv("HF_TOKEN", HUB_TOKEN)
    for token, said in [("", "If the Space is"), ("hf_other", "opens no"), ("令牌", "opens no")]:
        monkeypatch.setenv("JINBANG_HUB_TOKEN", token)
        assert said in " ".join(jinbang(*space.submit, code=2).stderr.split())
    assert all(request.startswith("GET") and HUB_TOKEN not in request for request in space.seen)


def test_only_a_private_space_is_sent_the_hubs_token(space, jinbang, monkeypatch):
    jinbang(*space.submit)
    space.is_private = True
    monkeypatch.setattr(spaces, "is_space", lambda server: False)
    jinbang(*space.submit, code=2)
    assert len(space.seen) == 4 and HUB_TOKEN not in str(space.seen)


def test_another_app_at_a_mistyped_address_is_sent_no_hub_token(space, jinbang):
    space.own_replies = [(404, {"detail": "Not Found"})] * 2
    told = " ".join(jinbang(*space.submit, code=2).stderr.split())
    assert HUB_TOKEN not in str(space.seen) and len(space.seen) == 1
    assert "HTTP 404" in told and "JINBANG_HUB_TOKEN" not in told


@pytest.mark.parametrize("drops", [2, 100])
def test_a_dropped_connection_does_not_end_the_wait(space, jinbang, monkeypatch, drops):
    space.is_private, space.own_replies = True, list(STARTING)
    faults, send = [httpx.ReadError("dropped")] * drops, httpx.Client.send

    def unsteadily(*arguments, **keywords):
        if faults:
            raise faults.pop()
        return send(*arguments, **keywords)

    monkeypatch.setattr(httpx.Client, "send", unsteadily)
    told = jinbang(*space.submit, code=0 if drops == 2 else 3).stderr
    assert ("was accepted" if drops == 2 else "dropped") in told


def test_a_spaces_address_is_told_from_its_lookalikes():
    assert spaces.is_space(spaces.address_of("My_Lab/cup.2027"))
    assert spaces.address_of("My_Lab/cup.2027") == "https://my-lab-cup-2027.hf.space"
    for other in (
        "http://a-b.hf.space",
        "https://a-b.hf.space:8443",
        "https://a-b.hf.space.example.org",
        "https://a-b.hf.space@example.org",
        "https://example.org/a-b.hf.space",
        "https://a-bhf.space",
    ):
        assert not spaces.is_space(other)
    with pytest.raises(spaces.JinbangError, match=r"usually https://owner-site\.hf\.space"):
        spaces.refuse_hub_page("https://huggingface.co/spaces/owner/site/settings")
