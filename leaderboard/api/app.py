"""The routes that stand beside the pages."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Route

from leaderboard.api import (
    awards,
    boards,
    certificates,
    contests,
    editing,
    explorer,
    files,
    hand_ins,
    hosting,
    leads,
    mail,
    marks,
    moderation,
    pages,
    phases,
    samples,
    staff,
    submissions,
    teams,
)
from leaderboard.api.bodies import BodyLimit
from leaderboard.api.common import CONSENT_PARAMETERS, PRIVATE
from leaderboard.api.errors import Refusal, handle_errors, refusal
from leaderboard.api.second_header import SecondHeader
from leaderboard.api.sharing import SharedBoards
from leaderboard.service.errors import Busy
from leaderboard.service.health import health
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import XLSX_TYPE
from leaderboard.service.traffic.lines import Caller

PREFIX = "/api/v1"

# They are compressed already, or may be too large to be worth it.
_FILES = ("application/octet-stream", "application/zip", XLSX_TYPE)
_RESOURCES = (
    *(contests, teams, submissions, samples, boards, explorer, awards),
    *(moderation, editing, marks, leads, hosting),
    *(pages, files, hand_ins, phases, staff, mail, certificates),
)


def build_api(site: Site) -> FastAPI:
    # The interactive documentation pages load scripts from a CDN, so only the schema is served.
    api = FastAPI(title="Jinbang", version="1", docs_url=None, redoc_url=None)
    api.state.site = site
    api.add_middleware(GZipMiddleware, compresslevel=4, exclude_content_types=_FILES)
    api.add_middleware(BodyLimit, site)
    api.add_middleware(SharedBoards, site)
    api.add_middleware(SecondHeader)
    handle_errors(api)
    for resource in _RESOURCES:
        api.include_router(resource.router, responses={"4XX": {"model": Refusal}})
    api.openapi = cache(partial(_with_consent, api.openapi))  # type: ignore[method-assign]
    return api


def routes(site: Site, *, prepared: bool = False) -> list[BaseRoute]:
    async def healthz(request: Request) -> Response:
        caller = Caller(request.client and request.client.host)
        try:
            found = await site.admission.run("health", caller, partial(health, site))
        except Busy as busy:
            return refusal(request, busy)
        status = 503 if found.status == "down" else 200
        return Response(found.as_json(), status, PRIVATE, "application/json")

    api = build_api(site)
    if prepared:
        # This makes FastAPI compile every route, which each first request would otherwise await.
        api.openapi()
    return [Route("/healthz", healthz), Mount(PREFIX, api)]


def _with_consent(described: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    schema = described()
    for post in (methods["post"] for methods in schema["paths"].values() if "post" in methods):
        post["parameters"] = [*post.get("parameters", ()), *CONSENT_PARAMETERS]
    return schema
