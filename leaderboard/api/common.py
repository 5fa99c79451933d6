"""What every route needs: the site, the viewer, and replies in the caller's language."""

import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote, unquote

from fastapi import Body, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter, ValidationError

from evaluators.messages import Language, language_of, say
from leaderboard.api.streamed import StreamedReply, note_caller
from leaderboard.service.access import Viewer, require_staff
from leaderboard.service.consequences.consent import Consent
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.streams import StreamedFile
from leaderboard.service.traffic.admission import Work
from leaderboard.service.traffic.callers import caller_of, identify, in_turn, work_for
from leaderboard.service.traffic.lines import Caller
from leaderboard.service.views import StoredFile, View

CONTEST = "/contests/{contest}"
# What one viewer may see must never be served to another from a shared cache.
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

TeamName = Annotated[str, Body(embed=True, description="The team's name")]
Reason = Annotated[str, Body(embed=True, description="Why, for the audit log")]

P = ParamSpec("P")
T = TypeVar("T")

# Of every POST. They are read from the request, so that no route can overlook them.
CONSENT_PARAMETERS = [
    {
        "name": name,
        "in": "query",
        "schema": {"type": kind},
        "description": f"Organiser only. {text}",
    }
    for name, kind, text in (
        ("dry_run", "boolean", "Reply with the `consequences`, and do nothing."),
        ("confirm", "string", "A dry run's `code`: 409 if the consequences have changed since."),
    )
]

_FLAG = TypeAdapter(bool)
_bearer = HTTPBearer(auto_error=False, description="A team's token, or the organiser's")


@dataclass(frozen=True)
class ApiCall:
    site: Site
    viewer: Viewer
    language: Language

    @property
    def caller(self) -> Caller:
        return caller_of(self.site, self.viewer)

    async def run(
        self,
        work: Work,
        function: Callable[Concatenate[Site, Viewer, P], T],
        *args: P.args,
        **named: P.kwargs,
    ) -> T:
        """For a `Sending` route: call a service function when it is this caller's turn."""
        call = partial(function, self.site, self.viewer, *args, **named)
        return await in_turn(self.site, self.viewer, work, call)

    def reply(self, view: View, status: int = 200) -> Response:
        body, consent = view.as_json(self.language), self.viewer.consent
        if consent and consent.accepted and not consent.accepted.is_empty:
            moved = json.loads(consent.accepted.as_json(self.language))
            body = json.dumps(json.loads(body) | {"consequences": moved}, ensure_ascii=False)
        return Response(body, status, PRIVATE, "application/json")


def language_asked(request: Request) -> Language:
    return language_of(request.query_params.get("lang") or request.headers.get("accept-language"))


def consent_asked(request: Request) -> Consent:
    written = request.query_params.get("dry_run", "false")
    try:
        # A bare `?dry_run` must not be taken for a no.
        return Consent(_FLAG.validate_python(written or True), request.query_params.get("confirm"))
    except ValidationError:
        raise Invalid(say("api.bad-request", problems=["dry_run"])) from None


def refuse_consent_in(body: object) -> None:
    """There it would be ignored, and what was meant as a trial would be done."""
    if isinstance(body, Mapping) and not {"dry_run", "confirm"}.isdisjoint(body):
        raise Invalid(say("consequences.in-the-body"))


def download(file: StoredFile | StreamedFile) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='', errors='replace')}"
    headers = PRIVATE | {"Content-Disposition": disposition}
    if isinstance(file, StreamedFile):
        return StreamedReply(file, headers)
    return Response(file.content, 200, headers, file.media_type)


async def _call(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> ApiCall:
    site: Site = request.app.state.site
    token = bearer.credentials if bearer else None
    address = request.client.host if request.client else None
    actor = unquote(request.headers.get("x-jinbang-actor", ""))
    viewer = await identify(site, token, address, actor)
    note_caller(request.scope, site.admission, caller_of(site, viewer))
    if request.method == "POST":
        consent = consent_asked(request)
        if viewer.is_staff and "json" in request.headers.get("content-type", ""):
            with suppress(ValueError):
                refuse_consent_in(await request.json())
        if consent.asks:
            require_staff(viewer)
        viewer = replace(viewer, consent=consent)
    return ApiCall(site, viewer, language_asked(request))


# For a route that takes in a file, and so must hold no place in a line until the file is there.
Sending = Annotated[ApiCall, Depends(_call)]


def _in_line(for_get: Work) -> Any:
    async def admitted(request: Request, call: Sending) -> AsyncIterator[ApiCall]:
        work = work_for(call.viewer, for_get if request.method == "GET" else "write")
        async with call.site.admission.turn(work, call.caller):
            yield call

    # The place is given up before the reply is sent, which a slow reader could drag out.
    return Depends(admitted, scope="function")


Calling = Annotated[ApiCall, _in_line("view")]
Exploring = Annotated[ApiCall, _in_line("explore")]
Exporting = Annotated[ApiCall, _in_line("export")]
