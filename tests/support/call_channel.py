"""The pages' route, called as static/calls.js calls it."""

import json
from urllib.parse import quote

import httpx
from starlette.applications import Starlette
from starlette.middleware import Middleware

from leaderboard.api.app import routes
from leaderboard.server.allow_list import RouteAllowList
from leaderboard.server.call_channel import CallChannel
from leaderboard.server.incoming import Incoming


def call(http, name, *, token=None, files=None, contest="quiz", **state):
    """With httpx's client of either kind. `files` maps a field to a name and bytes."""
    sender = {"contest": contest, "tokens": {contest: token} if token else {}}
    if not files:
        return http.post(f"/pages/{name}", json=sender | state)
    headers = {"X-Jinbang-Sender": quote(json.dumps(sender))}
    fields = {"place": json.dumps(sender | state)}
    return http.post(f"/pages/{name}", data=fields, files=files, headers=headers)


def site_client(site, handlers, address="127.0.0.1"):
    """The API and the pages' route of a site in this process, as if it had just started."""
    calls = CallChannel(site, handlers, Incoming(site.store.data_dir))
    app = Starlette(routes=routes(site), middleware=[Middleware(RouteAllowList, calls)])
    transport = httpx.ASGITransport(app, client=(address, 1))
    return httpx.AsyncClient(transport=transport, base_url="http://site")
