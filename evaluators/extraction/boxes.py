r"""An answer in a box: LaTeX's `\boxed{}`, or GLM's box tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_OPENING = re.compile(r"\\(?:boxed|fbox) ?\{|<\|begin_of_box\|>")
_BRACE = re.compile(r"\\[{}]|[{}]")
_GLM_CLOSING = "<|end_of_box|>"
_AS_TEXT = re.compile(r"\\(?:text(?:bf|it|rm)?|math(?:rm|bf|it)|mbox) ?\{([^{}]*+)\}")
_ESCAPED = re.compile(r"\\([%&#_$ ])|\\[,;!]")
_MATH_MARK = re.compile(r"\\[()\[\]]|[$*]")
_JOINER = re.compile(r" ?(?:[,，、;；和与及或]|and|or) ?")
_LEAD_IN = re.compile(r"(?:[^\n。.]{0,24}(?:答案[是为]?|answer(?: is)?)[:：]?)?\s*", re.IGNORECASE)
_WORDS = re.compile(r"[\u4e00-\u9fff]{2}|[A-Za-z]{2} [A-Za-z]{2}")
_FINAL_MARKS = " \r\n。."


class _Box(NamedTuple):
    start: int
    end: int
    content: str


def boxed_answer(text: str, *, short: bool) -> str | None:
    """What the last box holds, with any that are listed just before it.

    In a long answer a box may only stress a formula. There it counts if it ends the text, and
    either holds words or follows nothing but a lead-in.
    """
    boxes = [box for box in _boxes(text) if box.content]
    if not boxes:
        return None
    first = last = boxes.pop()
    parts = [last.content]
    while boxes and _JOINER.fullmatch(gap := _prose(text[boxes[-1].end : first.start])):
        first = boxes.pop()
        parts += [gap, first.content]
    answer = "".join(reversed(parts))
    ends_text = not _prose(text[last.end :]).strip(_FINAL_MARKS)
    is_whole = _WORDS.search(answer) or _LEAD_IN.fullmatch(_prose(text[: first.start]))
    return answer if short or (ends_text and is_whole) else None


def _boxes(text: str) -> Iterator[_Box]:
    """They stop at one that is never closed."""
    end = 0
    while opening := _OPENING.search(text, end):
        if opening[0].endswith("{"):
            close, size = _closing_brace(text, opening.end()), 1
        else:
            close, size = text.find(_GLM_CLOSING, opening.end()), len(_GLM_CLOSING)
        if close < 0:
            return
        end = close + size
        content = _ESCAPED.sub(r"\1", _AS_TEXT.sub(r"\1", text[opening.end() : close]))
        yield _Box(opening.start(), end, content.strip())


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.start()
    return -1


def _prose(text: str) -> str:
    return _MATH_MARK.sub("", text)
