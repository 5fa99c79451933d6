"""The routes that stand beside the pages."""

from fastapi import FastAPI, Request, Response
from starlette.routing import BaseRoute, Mount, Route

from leaderboard.api import (
    awards,
    boards,
    contests,
    editing,
    explorer,
    moderation,
    samples,
    submissions,
    teams,
)
from leaderboard.api.bodies import BodyLimit
from leaderboard.api.common import PRIVATE
from leaderboard.api.errors import Refusal, handle_errors
from leaderboard.api.sharing import SharedBoards
from leaderboard.service.health import health
from leaderboard.service.site import Site

PREFIX = "/api/v1"

_ROUTERS = (
    contests.router,
    teams.router,
    submissions.router,
    samples.router,
    boards.router,
    explorer.router,
    awards.router,
    moderation.router,
    editing.router,
)


def build_api(site: Site) -> FastAPI:
    # The interactive documentation pages load scripts from a CDN, so only the schema is served.
    api = FastAPI(title="Jinbang", version="1", docs_url=None, redoc_url=None)
    api.state.site = site
    api.add_middleware(BodyLimit)
    api.add_middleware(SharedBoards, site)
    handle_errors(api)
    for router in _ROUTERS:
        api.include_router(router, responses={"4XX": {"model": Refusal}})
    return api


def routes(site: Site, *, prepared: bool = False) -> list[BaseRoute]:
    def healthz(request: Request) -> Response:
        found = health(site)
        status = 503 if found.status == "down" else 200
        return Response(found.as_json(), status, PRIVATE, "application/json")

    api = build_api(site)
    if prepared:
        # This makes FastAPI compile every route, which each first request would otherwise await.
        api.openapi()
    return [Route("/healthz", healthz), Mount(PREFIX, api)]
