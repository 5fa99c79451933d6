"""The number that a text is, or that a reply states. Unread is better than a guess."""

import math
import re

from evaluators.extraction.width import nfkc
from evaluators.extraction.wrapping import unwrapped

_DECIMAL = r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3})++(?!\d)|\d++)(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
_NUMBER = re.compile(rf"(?<![A-Za-z\d_.])({_DECIMAL})(?:/([1-9]\d*+)|( ?%))?(?!\.?\d)")
_FRACTION = re.compile(r"\\[dt]?frac\{(\d{1,20})\}\{(\d{1,20})\}")
_SCALE = re.compile(r"(?:\bout of|满分[为是]?) ?\d+", re.IGNORECASE)
_LOOKED_AT = 4_000

_NEXT_QUESTION = re.compile(
    r"\n[ #*]*+(?:问题?|题目|question|problem|q|human|user) ?\d{0,3}:", re.I
)
# Words in brackets, and a clause that gives a reason.
_ASIDE = re.compile(
    r"\((?=[^()\n]{0,80}[^\W\d_]{2})[^()\n]{1,80}\)"
    r"|(?:\b(?:since|because)\b|因为|由于)(?:[^\n,.;。]|[,.](?=\d))*+",
    re.IGNORECASE,
)
# A cue that ends its clause, as in "to find the answer, multiply", announces nothing.
_CUE = re.compile(
    r"(?:答案|答(?=:)|得分|评分|####|\\boxed|\b(?:answer|score|rating)\b)(?! ?[,.;?。])"
    r"(?P<declares> (?:is|would be|of)\b|应?该?[是为])?",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[\n。!?;]|\.(?!\d)")
_ALONE = re.compile(rf"[\s:=$¥*]*+(?P<number>{_NUMBER.pattern})[ $*分]*+(?:[\n。]|\Z|[.,](?! ?\d))")
_OPENS = re.compile(rf"[$¥]?{_NUMBER.pattern} ?[^\W\d]{{1,12}}[\n.。]")
_EQUALS = re.compile(r"[=≈]|等于|\bequals\b")
_TOTAL = re.compile(r"共|[总合]计|\btotal (?:of|is)\b", re.IGNORECASE)
_OPERATOR = re.compile(r"[+*×÷^√]|\d ?[-x/~] ?\d|\\[a-z]|\bor\b|或")
_CONCLUDES = re.compile(
    r"[=共]|所以|因此|\b(?:so|thus|therefore|hence|total)\b|\A\W*+[\d.,]++\W*+\Z", re.I
)


def written_number(text: str) -> float | None:
    match = _NUMBER.fullmatch(_folded(text).strip())
    return _value(match) if match else None


def stated_number(reply: str, *, or_last: bool, question: str = "") -> float | None:
    """The number that the last cue announces, or the only one.

    Reasoning usually ends in its result, which `or_last` takes even where there is no cue.
    """
    text = _own_text(reply)
    if len(numbers := _numbers(text)) < 2:
        return next(iter(numbers), None)
    *_, last = _NUMBER.finditer(text)
    cue = next(reversed(list(_CUE.finditer(text, 0, last.start()))), None)
    if not (cue or or_last):
        return None
    text = text[cue.end() :] if cue else text
    # With no cue, `1.` or `3,` may only open a list.
    if (alone := _ALONE.match(text)) and (cue or alone[0].endswith("\n")):
        return written_number(alone["number"])
    sentences = [part for part in _SENTENCE_END.split(text) if _NUMBER.search(part)]
    if not sentences:
        return None
    given = _numbers(_folded(question[-_LOOKED_AT:]))
    first, final = (_result(sentences[end], given) for end in (0, -1))
    if cue and cue["declares"]:
        return first
    # After a heading such as `Answer:` comes either the answer or the working.
    may_open_with_it = cue or _OPENS.match(text)
    is_final = not may_open_with_it or first == final or _CONCLUDES.search(sentences[-1])
    return final if is_final else None


def _own_text(reply: str) -> str:
    """Without a question that the model went on to set itself, and without asides."""
    text = unwrapped(reply, short=True)
    if digit := re.search(r"\d", text):
        following = _NEXT_QUESTION.search(text.replace("：", ":"), digit.end())
        text = text[: following.start()] if following else text
    text = _SCALE.sub(" ", _folded(text[-_LOOKED_AT:]))
    # The reason may be all that there is, or run on into the result.
    kept = _ASIDE.sub(lambda aside: aside[0] if _CUE.search(aside[0]) else "", text)
    return kept if _NUMBER.search(kept) else text


def _result(sentence: str, given: set[float | None]) -> float | None:
    """What a sentence's sum comes to, its total, or its one number that the question lacks."""
    *before, after = _EQUALS.split(sentence)
    if len(before) == 1 and _OPERATOR.search(after) and not _OPERATOR.search(before[0]):
        after = before[0]  # As in 18 = 3 × 6.
    numbers = _numbers(_TOTAL.split(after)[-1]) or _numbers(after)
    if len(numbers) > 1 and not _OPERATOR.search(after):
        numbers -= given
    return numbers.pop() if len(numbers) == 1 else None


def _numbers(text: str) -> set[float | None]:
    return set(map(_value, _NUMBER.finditer(text)))


def _folded(text: str) -> str:
    return _FRACTION.sub(r"\1/\2", nfkc(text).replace("−", "-"))


def _value(match: re.Match[str]) -> float | None:
    number = float(match[1].replace(",", "")) / (100 if match[3] else float(match[2] or 1))
    return number if math.isfinite(number) else None
