"""An answer without its wrapping: for exact match, and for what `run` and `pack` write."""

import re

from evaluators.extraction.width import nfkc

END_OF_TEXT = re.compile(
    r"</s>|<eos>|<end_of_turn>"
    r"|<[|｜](?:endoftext|end_of_text|im_end|eot_id|end|return|user|end▁of▁sentence)[|｜]>"
)
_OTHER_TAG = re.compile(r"<s>|<pad>|<eo[aehm]>")
_THINK_TAG = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)

# Matched after NFKC, with the whitespace gone.
_LEAD_IN = re.compile(
    r"(?:正确的?|最终的?|参考|标准|我的)?答案(?:(?:应该|应当|应)?[是为]:?|:)|回?答:"
    r"|[\[【](?:正确)?答案[\]】]:?"
    r"|(?:the)?(?:correct|final)?answer(?:is)?:|the(?:correct|final)?answeris",
    re.IGNORECASE,
)
_WRITTEN_LEAD_IN = re.compile(
    r"[*#\s]*(?:(?:正确|最终|参考)?答案[是为][:：]?"
    r"|(?:(?:正确|最终|参考)?答案|回?答|译文|翻译|answer)\**[:：])[*\s]*",
    re.IGNORECASE,
)
_NEXT_TURN = re.compile(r"\n\s*(?:(?:Human|User|Text)[:：]|\[Round \d+\])")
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
    return text


def own_words(reply: str) -> str:
    """The model's first turn, without its reasoning or a lead-in."""
    text = without_reasoning(END_OF_TEXT.split(without_thinking(reply), maxsplit=1)[0])
    text = _NEXT_TURN.split(text, maxsplit=1)[0].strip()
    lead_in = _WRITTEN_LEAD_IN.match(text)
    return text[lead_in.end() :] if lead_in else text


def without_reasoning(text: str) -> str:
    """The text without `<think>` blocks, end-of-text tags and outer whitespace."""
    return END_OF_TEXT.sub("", _OTHER_TAG.sub("", without_thinking(text))).strip()


def without_thinking(text: str) -> str:
    """Drop `<think>` blocks. One may be cut off, or have been opened by the prompt."""
    if "<" not in text:
        return text
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _THINK_TAG.finditer(text):
        closes = bool(tag[1])
        if closes and not thinking:
            kept.clear()
        elif not thinking:
            kept.append(text[start : tag.start()])
        start, thinking = tag.end(), not closes
    return "".join(kept) + ("" if thinking else text[start:])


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
