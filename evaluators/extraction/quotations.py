"""Where a text quotes a question and its options, whatever a tokenizer did to spaces and widths."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

_MOST_PLACES = 16
_LONGEST_LABEL = 24
# Unlike NFKC, this keeps every character in its place.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_IDEOGRAPH, _PROBED = re.compile("[\u4e00-\u9fff]"), 40
_VISIBLE = re.compile(r"\S")
_MARKS = r"[-.:、,;。()\[\]{}'\"*|]*+"
_LABEL = re.compile(
    rf"{_MARKS}(?:(?:选项|options?|choices){_MARKS})?(?:[a-z]|\d)?{_MARKS}", re.IGNORECASE
)


class Quotation(NamedTuple):
    start: int
    end: int
    is_whole: bool
    """All the options follow, and `end` is after the last."""


def quotations(text: str, question: str, options: Sequence[str]) -> list[Quotation]:
    """The likeliest first: an example may have the question's words, but not its options."""
    if not question or 2 * len(text) < len(question):
        return []
    # Most answers quote nothing, and are spared the squeezing.
    if any(char not in text for char in _IDEOGRAPH.findall(question, 0, _PROBED)):
        return []
    squeezed, wanted = _squeezed(text), _squeezed(question)
    found: list[Quotation] = []
    start = squeezed.find(wanted) if wanted else -1
    while start >= 0 and len(found) < _MOST_PLACES:
        end = start + len(wanted)
        last = _after_options(squeezed, end, options)
        found.append(Quotation(start, last or end, last is not None))
        start = squeezed.find(wanted, end)
    needed = max((place.end for place in found), default=0)
    places = [char.start() for char in islice(_VISIBLE.finditer(text), needed)]
    found = [Quotation(places[start], places[end - 1] + 1, whole) for start, end, whole in found]
    return sorted(found, key=lambda place: (not place.is_whole, _is_inside_words(text, place)))


def _squeezed(text: str) -> str:
    return "".join(text.split()).translate(_NARROW)


def _after_options(squeezed: str, position: int, options: Sequence[str]) -> int | None:
    for option in map(_squeezed, options):
        # The longest label first, since an option may be spelt like its own.
        for start in range(position + _LONGEST_LABEL, position - 1, -1):
            if squeezed.startswith(option, start) and _LABEL.fullmatch(squeezed, position, start):
                position = start + len(option)
                break
        else:
            return None
    # A list of options, as Python prints one, closes after the last.
    return position + 2 * (bool(options) and squeezed.startswith(("']", '"]'), position))


def _is_inside_words(text: str, place: Quotation) -> bool:
    before, after = text[place.start - 1 : place.start], text[place.end : place.end + 1]
    return before.isalnum() or after.isalnum()
