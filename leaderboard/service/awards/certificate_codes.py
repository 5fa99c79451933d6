"""A certificate's number: its team, a digest of what it says, and a signature over both.

Nothing is stored. The signature shows that this site issued the number, and the digest whether
the certificate would still be issued as it was. Printed numbers depend on every detail here.
"""

import base64
import hmac
import json
from dataclasses import dataclass
from typing import Self

from evaluators.extraction.width import nfkc
from leaderboard.store.contests import LiveContest

_TEAM_BYTES, _DIGEST_BYTES, _SIGNATURE_BYTES = 4, 4, 12
# In base 32.
_LENGTH, _GROUP = 32, 4


@dataclass(frozen=True)
class Code:
    team_id: int
    digest: bytes
    signature: bytes

    @classmethod
    def issue(cls, live: LiveContest, team_id: int, statement: object) -> Self:
        digest = _keyed(live, "statement", statement)[:_DIGEST_BYTES]
        return cls(team_id, digest, _signature(live, live.track, team_id, digest))

    @classmethod
    def read(cls, written: str) -> Self | None:
        """As someone may type it from paper: in either case, and with 0 for O or 1 for I."""
        letters = "".join(filter(str.isalnum, nfkc(written[: 4 * _LENGTH])))
        if len(letters) != _LENGTH:
            return None
        try:
            raw = base64.b32decode(letters, casefold=True, map01="I")
        except ValueError:
            return None
        digest, signature = raw[_TEAM_BYTES:-_SIGNATURE_BYTES], raw[-_SIGNATURE_BYTES:]
        team_id = int.from_bytes(_masked(raw[:_TEAM_BYTES], signature), signed=True)
        return cls(team_id, digest, signature)

    def issued_on(self, live: LiveContest) -> LiveContest | None:
        """The phase, on the track for which this was signed. It may have had no tracks then."""
        for track in (*live.spec.tracks, None):
            signature = _signature(live, track, self.team_id, self.digest)
            if hmac.compare_digest(signature, self.signature):
                return live.on_track(track)
        return None

    def __str__(self) -> str:
        team = _masked(self.team_id.to_bytes(_TEAM_BYTES), self.signature)
        letters = base64.b32encode(team + self.digest + self.signature).decode()
        return "-".join(letters[at : at + _GROUP] for at in range(0, _LENGTH, _GROUP))


def _masked(team: bytes, signature: bytes) -> bytes:
    """Or every number would begin with a row of A's. It undoes itself."""
    return bytes(a ^ b for a, b in zip(team, signature, strict=False))


def _signature(live: LiveContest, track: str | None, team_id: int, digest: bytes) -> bytes:
    return _keyed(live, "signature", [live.id, track, team_id, digest.hex()])[:_SIGNATURE_BYTES]


def _keyed(live: LiveContest, purpose: str, value: object) -> bytes:
    """With a key of its own, made from the contest's one secret, which is in every backup."""
    key = hmac.digest(f"certificate {purpose}".encode(), live.row.address_key.encode(), "sha256")
    return hmac.digest(key, json.dumps(value).encode(), "sha256")
