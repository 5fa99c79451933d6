"""NFKC in linear time."""

import re
import unicodedata

# A piece ends before an ASCII or Han character, where normalising joins nothing across the cut.
_PIECE = re.compile(r".{1,256}[^\x00-\x7f\u4e00-\u9fff]{0,256}", re.DOTALL)


def nfkc(text: str) -> str:
    """The NFKC form, piece by piece: `unicodedata` is quadratic in a run of combining marks."""
    if len(text) <= 256:
        return unicodedata.normalize("NFKC", text)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text))
