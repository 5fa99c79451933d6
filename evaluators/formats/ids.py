"""One spelling for each item id."""

import re

from evaluators.extraction.width import nfkc

_LONGEST = 500
_WHOLE_NUMBER = re.compile(r"(-?\d{1,30})\.0*", re.ASCII)


def item_key(written: object) -> str | None:
    """The same key for `7`, `"7"` and `7.0`; None for a value that cannot be an id."""
    if isinstance(written, bool):
        return None
    if isinstance(written, int):
        return str(written)
    if isinstance(written, float):
        return str(int(written)) if written.is_integer() else None
    if not isinstance(written, str) or len(written) > _LONGEST:
        return None
    text = nfkc(written).strip().strip("\ufeff\u200b")
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text or None
