"""After an upgrade of uvicorn, each failure here names what connections.py can no longer find."""

import asyncio
import inspect
from operator import attrgetter

import pytest
import uvicorn
from uvicorn.protocols.http import httptools_impl

from leaderboard.server import connections

OVERRIDDEN = [
    "connection_made",
    "connection_lost",
    "data_received",
    "on_message_begin",
    "on_headers_complete",
    "on_body",
    "on_message_complete",
    "on_response_complete",
]
READ = [
    "cycle.more_body",
    "cycle.response_complete",
    "cycle.response_started",
    "cycle.scope",
    "flow.pause_reading",
    "flow.read_paused",
    "flow.resume_reading",
    "loop.call_later",
    "pipeline",
    "scope",
    "transport.get_write_buffer_size",
]


@pytest.fixture(scope="module")
def protocol():
    """uvicorn's own protocol object, as it is after one real request."""

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def ask():
        config = uvicorn.Config(app, port=0, http="httptools", lifespan="off", log_config=None)
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve())
        while not (server.started or running.done()):
            await asyncio.sleep(0.01)
        reader, writer = await asyncio.open_connection(*server.servers[0].sockets[0].getsockname())
        writer.write(b"GET / HTTP/1.1\r\nHost: site\r\n\r\n")
        await reader.readline()
        [protocol] = server.server_state.connections
        writer.close()
        server.should_exit = True
        await running
        return protocol

    return asyncio.run(ask())


@pytest.mark.parametrize("name", OVERRIDDEN)
def test_a_method_that_we_override_has_the_same_parameters(name):
    ours, theirs = connections._Connection, httptools_impl.HttpToolsProtocol
    mine, inherited = (list(inspect.signature(vars(c)[name]).parameters) for c in (ours, theirs))
    assert mine == inherited


@pytest.mark.parametrize("name", READ)
def test_an_attribute_that_we_read_is_there(protocol, name):
    assert attrgetter(name)(protocol) is not None


def test_a_request_has_a_state_to_be_stamped_in(protocol):
    assert protocol.scope["state"] == {}


@pytest.mark.parametrize("name", ["http", "backlog", "ws", "timeout_keep_alive"])
def test_a_setting_that_we_change_is_there(name):
    assert name in vars(uvicorn.Config("app", log_config=None))


@pytest.mark.parametrize("start", ["Invalid HTTP", "Unsupported upgrade", "No supported"])
def test_a_warning_that_we_keep_out_of_the_log_is_so_worded(start):
    assert f'"{start}' in inspect.getsource(httptools_impl)
