"""The form of a token for one contest, by which a client knows it without asking the server."""

import base64
import hashlib
import json

_PREFIX = "jb_staff_"
# As long as a team's, which is what the logs look for and blank out.
_LENGTH = 35


def staff_token(secret: str, *request: str) -> str:
    """The same secret and request give the same token, so a lost reply can be asked for again."""
    digest = hashlib.sha256(json.dumps([secret, *request]).encode()).digest()
    return (_PREFIX + base64.urlsafe_b64encode(digest).decode())[:_LENGTH]


def is_staff_token(token: str) -> bool:
    return token.startswith(_PREFIX) and len(token) == _LENGTH
