"""A reply without what a model puts round its answer: reasoning, special tokens and markup."""

import json
import re

from evaluators.extraction.boxes import boxed_answer
from evaluators.extraction.reasoning import without_thinking
from evaluators.extraction.turns import ASSISTANT_TURN, END_OF_TURN, STRAY_TOKEN

# Most answers have none of these, and are spared every other search. With no character
# class among the branches, `re` skips to the first letter of one.
may_wrap = re.compile(r"<|&|\[|◁|\\|`|\*|#|\{|final|analysis|assistant|Here|hinking\.").search
_NAMES = r"(?:(?:final[_ ]?)?answer|final|response|output|solution|result|conclusion|答案|回答)"
_OPENING = rf"<{_NAMES}>|\[ANSWER\]|<\|(?:begin_of_solution|START_RESPONSE)\|>"
_CLOSING = rf"</{_NAMES}>|\[/ANSWER\]|<\|(?:end_of_solution|END_RESPONSE)\|>|\[END FINAL RESPONSE\]"
_ANSWER_TAG = re.compile(rf"(?P<opening>{_OPENING})|{_CLOSING}", re.IGNORECASE)
# A fence may follow a line that only introduces it.
_FENCE = re.compile(
    r"(?:[^\n。.`]{0,60}[:：]\s*+)?```(?:[\w+-]{0,20}[ \r]*+\n)?(.*?)(?:```|\Z)", re.DOTALL
)
_ENDING = 120
# GSM8K's mark. A Markdown heading has text under it.
_LAST_LINE = re.compile(r"(?:\A|\s)#### *+([^#\n]++)\Z")
_ANSWER_FIELD = re.compile(r"(?:final[_ ]?)?answer|(?:最终)?答案", re.IGNORECASE)
_WORKING_FIELD = re.compile(
    r"reason(?:ing)?|rationale|explanation|analysis|th(?:inking|oughts?)|steps|confidence"
    r"|理由|解[释析]|分析|(?:思考|推理)(?:过程)?",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\d*])\*\*([^*\n]++)\*\*|(?<!`)`([^`\n]++)`(?!`)")
_ALL_BOLD = re.compile(r"\s*+\*\*([^*\n]++)\*\*\s*+")


def without_reasoning(text: str) -> str:
    """The model's first turn, without its reasoning, special tokens and outer whitespace."""
    return STRAY_TOKEN.sub("", _first_turn(text)).strip()


def unwrapped(text: str, *, short: bool = False, objects: bool = False) -> str:
    """`without_reasoning`, and then what the answer markup holds, if there is any.

    A `short` answer is taken from wherever it is marked. A long one may have a box or a fence
    in its prose, so there they count only where they hold the whole answer. `objects` says that
    an answer may itself be a JSON object, which is then no markup.
    """
    if not may_wrap(text):
        return text.strip()
    if (bold := _ALL_BOLD.fullmatch(text)) and not may_wrap(bold[1]):
        return bold[1].strip()  # The commonest markup, and nothing else.
    text = _unfenced(_tagged(_first_turn(text).strip()), short)
    text = text if objects else _answer_field(text)
    text = STRAY_TOKEN.sub("", boxed_answer(text, short=short) or text).strip()
    if short and (marked := _LAST_LINE.search(text)):
        text = marked[1]
    if short or _EMPHASIS.fullmatch(text):
        return _EMPHASIS.sub(r"\1\2", text).strip()
    return text


def wrapping_in(text: str, *, objects: bool = False) -> bool:
    """Whether a text holds reasoning or markup that `pack` would drop."""
    if not may_wrap(text):
        return False
    if unwrapped(text, objects=objects) != text.strip():
        return True
    # A box near the end holds a short answer, and one further up stresses a formula.
    ending = text[-_ENDING:].rstrip()
    return bool(boxed_answer(ending, short=True) or _LAST_LINE.search(ending, 1))


def _first_turn(text: str) -> str:
    text = without_thinking(text).lstrip()
    # The bare word may be the answer.
    if (header := ASSISTANT_TURN.match(text)) and not text.rstrip().isalpha():
        text = text[header.end() :]
    # Padding on the left is made of end-of-text tokens.
    return next((turn for turn in END_OF_TURN.split(text) if turn.strip()), "")


def _tagged(text: str) -> str:
    """What the last answer tags hold. Either of a pair may be missing."""
    answer, start, is_open = None, 0, False
    for tag in _ANSWER_TAG.finditer(text):
        if not tag["opening"] and (is_open or answer is None):
            answer = text[start : tag.start()].strip() or answer or ""
        start, is_open = tag.end(), bool(tag["opening"])
    if is_open or not answer:
        return text[start:].strip() or answer or ""
    return answer


def _answer_field(text: str) -> str:
    """The answer in a JSON object that holds nothing else but working. Any other stays whole."""
    if not (text.startswith("{") and text.endswith("}")):
        return text
    try:
        fields = json.loads(text, strict=False, parse_int=str, parse_float=str)
        (name,) = (name for name in fields if not _WORKING_FIELD.fullmatch(name))
        # An escape may spell half a character, which could not be written out.
        answer = str.encode(fields[name]).decode()
    except (ValueError, TypeError, RecursionError):
        return text
    return answer if _ANSWER_FIELD.fullmatch(name) else text


def _unfenced(text: str, short: bool) -> str:
    fence = _FENCE.match(text)
    is_answer = fence and (short or fence.end() == len(text))
    return fence[1].strip() if fence and is_answer else text
