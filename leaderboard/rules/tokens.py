"""Tokens derived from a caller's secret, so that a lost reply can be asked for again."""

import base64
import hashlib
import json

# Anything shorter might be guessed, and the token with it.
SHORTEST_SECRET = 32

# By this a client knows a token for one contest without asking the server.
_STAFF_PREFIX = "jb_staff_"
# What the logs look for and blank out.
_LENGTH = 35


def team_token(secret: str, *request: str | None) -> str:
    return _derived("jb_", secret, *request)


def staff_token(secret: str, *request: str) -> str:
    return _derived(_STAFF_PREFIX, secret, *request)


def is_staff_token(token: str) -> bool:
    return token.startswith(_STAFF_PREFIX) and len(token) == _LENGTH


def _derived(prefix: str, secret: str, *request: str | None) -> str:
    digest = hashlib.sha256(json.dumps([secret, *request]).encode()).digest()
    return (prefix + base64.urlsafe_b64encode(digest).decode())[:_LENGTH]
