"""Calls to a Jinbang server."""

import io
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import quote, urlsplit

import httpx

from evaluators.errors import JinbangError
from evaluators.formats.limits import MEGABYTE
from evaluators.messages import Language, Message, say
from leaderboard.cli import spaces

PAUSES = (1.0, 2.0, 4.0, 8.0)
_LONGEST_PAUSE = 60
_TIMEOUT = httpx.Timeout(120, connect=15)
_SUBMISSION = ("id", "state")


class Unreachable(JinbangError):
    """No verdict came from the server. The request may have arrived all the same."""


class _CutShort(Exception):
    pass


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
        self.server = _checked(server)
        spaces.refuse_hub_page(self.server)
        self._base = f"{self.server}/api/v1"
        if contest is not None:
            self._base += f"/contests/{quote(contest, safe='')}"
        self._on_retry = on_retry
        headers: dict[str, str] = {"Accept-Language": language}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self._http = httpx.Client(headers=headers, timeout=_TIMEOUT)
        if spaces.is_space(self.server):
            self._enter_space()

    def upload(self, entry: FileToSend, idempotency_key: str) -> dict[str, Any]:
        """Every try carries the same key, so the server takes and charges the file once."""
        fields = {"model": entry.model, "note": entry.note}
        receipt = self.call(
            "POST",
            "/submissions",
            _SUBMISSION,
            files={"file": (entry.name, entry.content)},
            data={name: value for name, value in fields.items() if value},
            headers={"Idempotency-Key": idempotency_key},
        )
        if entry.record:
            # Afterwards, so that it can neither delay the upload's time stamp nor cost the upload.
            path = f"/submissions/{quote(str(receipt['id']), safe='')}/record"
            try:
                self.call("POST", path, _SUBMISSION, files={"file": ("run.json", entry.record)})
            except JinbangError as failure:
                self._on_retry(say("records.record-not-taken", reason=failure.text))
        return receipt

    def submission(self, submission_id: object) -> dict[str, Any]:
        return self.call("GET", f"/submissions/{quote(str(submission_id), safe='')}", _SUBMISSION)

    def contest(self) -> dict[str, Any]:
        return self.call("GET", "", ("phase", "registration"))

    def register(self, form: Mapping[str, Any], key: str) -> tuple[dict[str, Any], bool]:
        """The team with its token, and whether an earlier try with this key had made it."""
        request = {"json": form, "headers": {"X-Jinbang-Registration-Key": key}}
        response = self._retried(partial(self._send, "POST", "/teams", **request))
        registered = self._read(response, ("team", "token", "status"))
        return registered, response.status_code == httpx.codes.OK

    def team(self) -> dict[str, Any]:
        return self.call("GET", "/team", ("agreed",))

    def accept_terms(self) -> None:
        self.call("POST", "/team/agreement", ("agreed",))

    def questions(self, most_bytes: int, on_progress: Callable[[float], None]) -> bytes:
        response = self._retried(partial(self._zip, "/questions", most_bytes, on_progress))
        if not _is_file(response):
            self._refuse(response)
        return response.content

    def once(self, method: str, path: str, **request: Any) -> httpx.Response:
        """For a call that must not be repeated unasked."""
        with self._reaching():
            response = self._send(method, path, **request)
        if not (_is_file(response) or (response.is_success and _body(response))):
            self._refuse(response)
        return response

    def files(self) -> dict[str, Any]:
        return self.call("GET", "/files", ("contest", "files", "locked"))

    def save(self, path: str, out: Path, **request: Any) -> None:
        """A download of any size. `out` is made only once all of it has come."""
        part = out.with_name(f".{out.name}.part")
        with self._reaching(), self._http.stream("GET", self._base + path, **request) as response:
            if not _is_file(response):
                response.read()
                self._refuse(response)
            try:
                with part.open("wb") as file:
                    file.writelines(response.iter_bytes())
                part.replace(out)
            finally:
                part.unlink(missing_ok=True)

    def resume(
        self, path: str, part: Path, size: int, sha256: str, on_progress: Callable[[float], None]
    ) -> None:
        """Fill `part` from where it ends. It goes on trying for as long as it gets further."""

        def fetch() -> httpx.Response:
            asked = {"Range": f"bytes={part.stat().st_size}-", "If-Range": f'"{sha256}"'}
            with self._http.stream("GET", self._base + path, headers=asked) as response:
                if not _is_file(response):
                    response.read()
                    return response
                is_rest = response.status_code == httpx.codes.PARTIAL_CONTENT
                with part.open("ab" if is_rest else "wb") as file:
                    for chunk in response.iter_bytes():
                        file.write(chunk)
                        on_progress(min(1, file.tell() / size))
                        if file.tell() >= size:
                            return response
            # A file that was replaced by a shorter one is for the digest to tell.
            if sha256 in response.headers.get("etag", sha256):
                raise _CutShort
            return response

        part.touch()
        while (had := part.stat().st_size) < size:
            try:
                response = self._retried(fetch)
            except Unreachable:
                if part.stat().st_size > had:
                    continue
                raise
            if not _is_file(response):
                self._refuse(response)
            return

    def close(self) -> None:
        self._http.close()

    def _enter_space(self) -> None:
        """Before any request, since some must not be sent twice."""
        try:
            with self._reaching():
                if not spaces.wait_for_entry(self._http, self.server, self._on_retry):
                    raise Unreachable(say("spaces.still-asleep", server=self.server))
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.RequestError as failure:
            reason = str(failure) or type(failure).__name__
            raise Unreachable(
                say("submit.unreachable", server=self.server, reason=reason)
            ) from None

    def call(self, method: str, path: str, fields: Sequence[str], **request: Any) -> dict[str, Any]:
        return self._read(self._retried(partial(self._send, method, path, **request)), fields)

    def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        return self._http.request(method, self._base + path, **request)

    def _zip(self, path: str, most: int, on_progress: Callable[[float], None]) -> httpx.Response:
        content = io.BytesIO()
        with self._http.stream("GET", self._base + path) as response:
            size = _number(response, "content-length")
            for chunk in response.iter_bytes():
                content.write(chunk)
                if content.tell() > most:
                    raise JinbangError(say("entering.too-large", most=most // MEGABYTE))
                if size and _is_file(response):
                    on_progress(min(1, response.num_bytes_downloaded / size))
        # Behind a proxy that states no length, a cut looks like the end.
        if _is_file(response) and not zipfile.is_zipfile(content):
            raise _CutShort
        headers = [(n, v) for n, v in response.headers.raw if n.lower() != b"content-encoding"]
        return httpx.Response(
            response.status_code,
            headers=headers,
            content=content.getvalue(),
            request=response.request,
        )

    def _retried(self, send: Callable[[], httpx.Response]) -> httpx.Response:
        reason: str | Message
        for pause in (*PAUSES, None):
            try:
                response = send()
            except httpx.RequestError as failure:
                reason, asked = str(failure) or type(failure).__name__, 0.0
            except _CutShort:
                reason, asked = say("entering.cut-short"), 0.0
            else:
                if not _is_passing(response):
                    return response
                reason = str(_body(response).get("detail") or f"HTTP {response.status_code}")
                asked = _number(response, "retry-after")
            if pause is not None:
                self._on_retry(say("submit.retrying", reason=reason))
                time.sleep(min(max(pause, asked), _LONGEST_PAUSE))
        raise Unreachable(say("submit.unreachable", server=self.server, reason=reason))

    def _read(self, response: httpx.Response, fields: Sequence[str]) -> dict[str, Any]:
        """`fields` are those by which the reply is known to be a Jinbang server's."""
        body = _body(response)
        if not (response.is_success and all(field in body for field in fields)):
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
        raise JinbangError(say("submit.not-a-board", server=self.server, status=status))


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


def _is_file(response: httpx.Response) -> bool:
    return response.is_success and "content-disposition" in response.headers


def _number(response: httpx.Response, header: str) -> float:
    written = response.headers.get(header, "")
    return float(written) if written.isascii() and written.isdigit() else 0


def _body(response: httpx.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
