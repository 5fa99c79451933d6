"""An answer without its wrapping: for exact match, and for what `run` and `pack` write."""

import re

from evaluators.extraction.width import nfkc
from evaluators.extraction.wrapping import unwrapped

# Matched after NFKC, with the whitespace gone.
_LEAD_IN = re.compile(
    r"(?:正确的?|最终的?|参考|标准|我的)?答案(?:(?:应该|应当|应)?[是为]:?|:)|回?答:"
    r"|[\[【](?:正确)?答案[\]】]:?"
    r"|(?:the)?(?:correct|final)?answer(?:is)?:|the(?:correct|final)?answeris",
    re.IGNORECASE,
)
_WRITTEN_LEAD_IN = re.compile(
    r"[*#\s]*(?:(?:正确|最终|参考)?答案[是为][:：]?"
    r"|(?:(?:正确|最终|参考)?答案|回?答|译文|翻译|(?:final |correct )?answer)\**[:：])[*\s]*",
    re.IGNORECASE,
)
# A long answer may begin so, and go on as a sentence.
_SHORT_LEAD_IN = re.compile(r"the (?:final |correct )?answer is:? ++(.+?)\.?", re.IGNORECASE)
_NEXT_TURN = re.compile(r"\n[^\S\n]*+(?:(?:Human|User|Text)[:：]|\[Round \d+\])")
# As pandas writes a whole number, once its column has a gap.
_AS_FLOAT = re.compile(r"(-?\d+)\.0")
_FINAL_PUNCTUATION = "。.!?,;:、"
_CLOSING = dict(zip("《〈“‘「『\"'", "》〉”’」』\"'", strict=True))
_MOST_LAYERS = 8


def normalised(text: str) -> str:
    """The form in which the corrected profile compares an answer with its key.

    A layer is dropped only if something is left, so only a blank text comes out empty.
    """
    text = "".join(nfkc(text).split())
    for _ in range(_MOST_LAYERS):
        if text.isalnum() and not _LEAD_IN.match(text):
            break
        inner = _unquoted(_without_lead_in(text.rstrip(_FINAL_PUNCTUATION) or text))
        if inner == text:
            break
        text = inner
    return whole[1] if (whole := _AS_FLOAT.fullmatch(text)) else text


def own_words(reply: str, *, short: bool = False, objects: bool = False) -> str:
    """The model's first turn, without its reasoning, its markup or a lead-in."""
    text = _NEXT_TURN.split(unwrapped(reply, short=short, objects=objects), maxsplit=1)[0].strip()
    if short and (sentence := _SHORT_LEAD_IN.fullmatch(text)):
        return sentence[1]
    lead_in = _WRITTEN_LEAD_IN.match(text)
    return text[lead_in.end() :] if lead_in else text


def _without_lead_in(text: str) -> str:
    lead_in = _LEAD_IN.match(text)
    return (lead_in and text[lead_in.end() :]) or text


def _unquoted(text: str) -> str:
    if len(text) < 3 or _CLOSING.get(text[0]) != text[-1]:
        return text
    inner = text[1:-1]
    # The outer marks of 《甲》和《乙》 are not a pair.
    closes = inner.find(text[-1])
    return inner if closes < 0 or text[0] in inner[:closes] else text
