"""Calls to a Jinbang server."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn
from urllib.parse import quote, urlsplit

import httpx

from evaluators.errors import JinbangError
from evaluators.messages import Language, Message, say

PAUSES = (1.0, 2.0, 4.0, 8.0)
_LONGEST_PAUSE = 60
_TIMEOUT = httpx.Timeout(120, connect=15)


class Unreachable(JinbangError):
    """No verdict came from the server. The request may have arrived all the same."""


class ServerRefusal(JinbangError):
    """The server said no, in the words of `body`."""

    def __init__(self, text: Message, status: int, body: Mapping[str, Any]) -> None:
        super().__init__(text)
        self.status = status
        self.body = body


@dataclass(frozen=True)
class FileToSend:
    name: str
    content: bytes
    model: str | None = None
    note: str | None = None
    record: bytes | None = None


class BoardClient:
    def __init__(
        self,
        server: str,
        contest: str | None,
        token: str,
        language: Language,
        on_retry: Callable[[Message], None],
    ) -> None:
        if not (token.isascii() and token.isprintable()):
            raise JinbangError(say("submit.bad-token"))
        self._server = _checked(server)
        self._base = f"{self._server}/api/v1"
        if contest is not None:
            self._base += f"/contests/{quote(contest, safe='')}"
        self._on_retry = on_retry
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": language}
        self._http = httpx.Client(headers=headers, timeout=_TIMEOUT)

    def upload(self, entry: FileToSend, idempotency_key: str) -> dict[str, Any]:
        """Every try carries the same key, so the server takes and charges the file once."""
        fields = {"model": entry.model, "note": entry.note}
        receipt = self._call(
            "POST",
            "/submissions",
            files={"file": (entry.name, entry.content)},
            data={name: value for name, value in fields.items() if value},
            headers={"Idempotency-Key": idempotency_key},
        )
        if entry.record:
            # Afterwards, so that it can neither delay the upload's time stamp nor cost the upload.
            path = f"/submissions/{quote(str(receipt['id']), safe='')}/record"
            try:
                self._call("POST", path, files={"file": ("run.json", entry.record)})
            except JinbangError as failure:
                self._on_retry(say("records.record-not-taken", reason=failure.text))
        return receipt

    def submission(self, submission_id: object) -> dict[str, Any]:
        return self._call("GET", f"/submissions/{quote(str(submission_id), safe='')}")

    def once(self, method: str, path: str, **request: Any) -> httpx.Response:
        """For a call that must not be repeated unasked."""
        try:
            response = self._http.request(method, self._base + path, **request)
        except httpx.RequestError as failure:
            reason = str(failure) or type(failure).__name__
            raise Unreachable(
                say("submit.unreachable", server=self._server, reason=reason)
            ) from None
        if not (
            response.is_success and ("content-disposition" in response.headers or _body(response))
        ):
            self._refuse(response)
        return response

    def close(self) -> None:
        self._http.close()

    def _call(self, method: str, path: str, **request: Any) -> dict[str, Any]:
        for pause in (*PAUSES, None):
            try:
                response = self._http.request(method, self._base + path, **request)
            except httpx.RequestError as failure:
                reason, asked = str(failure) or type(failure).__name__, 0.0
            else:
                if not _is_passing(response):
                    return self._read(response)
                reason = str(_body(response).get("detail") or f"HTTP {response.status_code}")
                asked = _retry_after(response)
            if pause is not None:
                self._on_retry(say("submit.retrying", reason=reason))
                time.sleep(min(max(pause, asked), _LONGEST_PAUSE))
        raise Unreachable(say("submit.unreachable", server=self._server, reason=reason))

    def _read(self, response: httpx.Response) -> dict[str, Any]:
        body = _body(response)
        if not (response.is_success and "id" in body and "state" in body):
            self._refuse(response)
        return body

    def _refuse(self, response: httpx.Response) -> NoReturn:
        body, status = _body(response), response.status_code
        if response.is_redirect:
            # Following it could hand the token to another site.
            raise JinbangError(say("submit.moved", location=response.headers.get("location", "")))
        if response.is_error and ("detail" in body or "findings" in body):
            detail = body.get("detail") or f"HTTP {status}"
            raise ServerRefusal(say("submit.refused", detail=str(detail)), status, body)
        if status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise ServerRefusal(say("submit.too-large"), status, body)
        raise JinbangError(say("submit.not-a-board", server=self._server, status=status))


def _checked(server: str) -> str:
    try:
        parts = urlsplit(server.strip())
        is_plain = not (parts.username or parts.query or parts.fragment) and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            return str(httpx.URL(parts.geturl())).rstrip("/").removesuffix("/api/v1")
    except (ValueError, httpx.InvalidURL):
        pass
    raise JinbangError(say("submit.bad-server"))


def _is_passing(response: httpx.Response) -> bool:
    """An upload over quota is not tried again, which could spend the next day's unasked."""
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return response.request.method == "GET"
    return response.is_server_error or response.status_code == httpx.codes.REQUEST_TIMEOUT


def _retry_after(response: httpx.Response) -> float:
    seconds = response.headers.get("retry-after", "")
    return float(seconds) if seconds.isascii() and seconds.isdigit() else 0


def _body(response: httpx.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
