"""What every route needs: the site, the viewer, and replies in the caller's language."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Body, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from evaluators.messages import Language, language_of
from leaderboard.service.access import Viewer, known_viewer, viewer_of
from leaderboard.service.site import Site
from leaderboard.service.views import StoredFile, View

CONTEST = "/contests/{contest}"
# What one viewer may see must never be served to another from a shared cache.
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

TeamName = Annotated[str, Body(embed=True, description="The team's name")]
Reason = Annotated[str, Body(embed=True, description="Why, for the audit log")]

_bearer = HTTPBearer(auto_error=False, description="A team's token, or the organiser's")


@dataclass(frozen=True)
class Call:
    site: Site
    viewer: Viewer
    language: Language

    def reply(self, view: View, status: int = 200) -> Response:
        return Response(view.as_json(self.language), status, PRIVATE, "application/json")


def language_asked(request: Request) -> Language:
    return language_of(request.query_params.get("lang") or request.headers.get("accept-language"))


def download(file: StoredFile) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='', errors='replace')}"
    return Response(
        file.content, 200, PRIVATE | {"Content-Disposition": disposition}, file.media_type
    )


async def _call(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Call:
    site: Site = request.app.state.site
    token = bearer.credentials if bearer else None
    address = request.client.host if request.client else None
    if not (viewer := known_viewer(site, token, address)):
        actor = unquote(request.headers.get("x-jinbang-actor", ""))
        viewer = await run_in_threadpool(viewer_of, site, token, address, actor)
    return Call(site, viewer, language_asked(request))


Calling = Annotated[Call, Depends(_call)]
