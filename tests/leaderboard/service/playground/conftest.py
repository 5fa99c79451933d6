import pytest

from leaderboard.service.playground.equipment import Playground
from leaderboard.service.playground.settings import PlaygroundSettings
from tests.support.scripted_server import ScriptedServer


@pytest.fixture
def server():
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture
def equip(stage, server):
    """Gives the site a playground; its one model, `m`, is the scripted server unless told."""

    def equip(notes=(), **settings):
        stage.site.playground.close()
        usual = {"models": [server.spec(retries=0)]}
        stage.site.playground = Playground(PlaygroundSettings(**usual | settings), notes)
        return stage.site.playground

    equip()
    yield equip
    stage.site.playground.close()
