"""A second place for our token, since a private Space takes the Hub's in `Authorization`."""

from starlette.types import ASGIApp, Receive, Scope, Send

_USUAL, _SECOND = b"authorization", b"x-jinbang-authorization"


class SecondHeader:
    """It takes the usual header's place, so nothing further in sees the Hub's token."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", ())
        if (ours := dict(headers).get(_SECOND)) is not None:
            others = [pair for pair in headers if pair[0] not in (_USUAL, _SECOND)]
            scope["headers"] = [*others, (_USUAL, ours)]
        await self._app(scope, receive, send)
