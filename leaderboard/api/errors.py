"""Refusals as HTTP replies: `{"detail": text, "findings": [...]}`."""

import math
from datetime import datetime

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from evaluators.errors import FileError, JinbangError, ModelUnavailable
from evaluators.messages import say
from leaderboard.api.common import PRIVATE, consent_asked, language_asked
from leaderboard.service import errors
from leaderboard.service.consequences.consent import Unconfirmed
from leaderboard.service.consequences.views import Consequences
from leaderboard.service.durability import NotSaved
from leaderboard.service.views import Found, View

RETRY_AFTER_SECONDS = 5

_STATUSES: dict[type[JinbangError], int] = {
    errors.NotSignedIn: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooOften: 429,
    ModelUnavailable: 503,
    errors.Busy: 503,
    errors.DatabaseFailed: 503,
    NotSaved: 503,
    errors.StorageFailed: 507,
}


class Refusal(View):
    detail: str
    findings: list[Found] = []  # noqa: RUF012


class NotDone(Refusal):
    consequences: Consequences


class BodyTooLarge(JinbangError):
    pass


def handle_errors(api: FastAPI) -> None:
    api.exception_handler(JinbangError)(refusal)
    api.exception_handler(Unconfirmed)(_not_done)
    api.exception_handler(RequestValidationError)(_bad_request)
    api.exception_handler(HTTPException)(_http_error)


def refusal(request: Request, error: JinbangError, now: datetime | None = None) -> Response:
    """Outside the API, `now` is needed for an error that ends at a set time."""
    findings = error.findings if isinstance(error, FileError) else []
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    if isinstance(error, BodyTooLarge) or any(f.code == "too-large" for f in findings):
        status = 413
    if isinstance(error, errors.Busy) and error.is_callers_doing:
        status = 429
    headers = dict(PRIVATE)
    if status in (429, 503):
        headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    if isinstance(error, errors.Busy | errors.TooOften):
        headers["X-Jinbang-Not-Begun"] = "true"
    if isinstance(error, errors.NotSignedIn):
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, errors.TooOften):
        wait = error.until - (now or request.app.state.site.clock())
        headers["Retry-After"] = str(max(1, math.ceil(wait.total_seconds())))
    language = language_asked(request)
    detail = error.render(language, ids=True).encode("utf-8", "replace").decode()
    body = Refusal(detail=detail, findings=findings).as_json(language)
    return Response(body, status, headers, "application/json")


def _not_done(request: Request, error: Unconfirmed) -> Response:
    language, is_dry_run = language_asked(request), consent_asked(request).dry_run
    detail = (say("consequences.hint") if is_dry_run else error.text).render(language)
    body = NotDone(detail=detail, consequences=error.consequences).as_json(language)
    return Response(body, 200 if is_dry_run else 409, PRIVATE, "application/json")


def _http_error(request: Request, error: HTTPException) -> Response:
    # FastAPI wraps whatever is raised while it reads a JSON body.
    if isinstance(error.__cause__, JinbangError):
        return refusal(request, error.__cause__)
    body = Refusal(detail=error.detail).as_json()
    return Response(body, error.status_code, error.headers, "application/json")


def _bad_request(request: Request, invalid: RequestValidationError) -> Response:
    problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in invalid.errors()[:5]]
    return refusal(request, errors.Invalid(say("api.bad-request", problems=problems)))
