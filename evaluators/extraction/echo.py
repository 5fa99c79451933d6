"""Where a model's own reply begins, in an output that was decoded with its prompt."""

import re
from collections.abc import Sequence

from evaluators.extraction.quotations import Quotation, quotations
from evaluators.extraction.reasoning import first_mark, without_thinking
from evaluators.extraction.turns import ASSISTANT_TURN, USER_TURN

# How far after its question a prompt may end: in a change of turn, and in a cue.
_TURN_REACH, _CUE_REACH = 2_000, 300
# A shorter question may as well be a part of the reply.
_SHORTEST = 4

_ASKS = r"问题?|题目|文本|句子|原文|输入|question|q|text|input|sentence"
_NEXT_QUESTION = re.compile(rf"\n(?:{_ASKS}) ?\d{{0,3}}[:：]", re.IGNORECASE)
_ANSWER = (
    r"(?:正确|最终|你的)?答案|回?答|输出|译文|(?:the |your )?(?:correct |final )?answer|output"
)
_CUE = rf"[#* ]{{0,5}}(?:(?:{_ANSWER})(?:[是为]| is)?\*{{0,2}} ?[:：]\*{{0,2}}|【答案】)"
_ANSWER_CUE = re.compile(rf"(?:\n|\A[。.]?){_CUE}(?:\s*+{_CUE})?", re.IGNORECASE)
# Where the question has a label, the next label is a cue: `原句：` and `修改：`, or `Q:` and `A:`.
_LABELLED = re.compile(r"(?:(\bQ)|\w)[:：] ?\Z")
_NEXT_LABEL = re.compile(
    r"[。.]?[ \r]*+\n\s*+(?:(A)|[A-Za-z][A-Za-z ]{1,15}|[\u4e00-\u9fff]{1,5})[:：](?![/\d])"
)
_OPENS_WITH_ANSWER = re.compile(
    rf"\s*+(?:(?i:{_CUE}|(?:正确)?答案[是为]|the (?:correct )?answer is)"
    r"|[(*]{0,2}[A-J](?:[、,]?[A-J])*+[)*]{0,2}[.。]?\r?\n)"
)
_OPENS_TEMPLATE = re.compile(
    rf"(?:\s|<[^<>]{{1,30}}>|\[gMASK\]){{0,200}}?(?:{USER_TURN.pattern})", USER_TURN.flags
)
_LINE_END = re.compile(r"[。.]?[ \r]*+\n")
_MAY_END_PROMPT = re.compile(r"[\n:：?？<\[【◁]")
_WORD = re.compile(r"\w")


def may_echo(output: str, prompt: str | None) -> bool:
    """False for most answers, which are spared the search."""
    return bool(_MAY_END_PROMPT.search(output) or (prompt and 2 * len(output) >= len(prompt)))


def after_prompt(
    output: str, prompt: str | None, questions: Sequence[str], options: Sequence[str] = ()
) -> str:
    """The output from where its prompt ends, or all of it if it echoes none.

    `prompt` is the item's own, if it has one. Anyone else's prompt holds one of `questions`,
    usually with the `options` after it. Examples and a chat template may stand before either.
    """
    in_template = bool(_OPENS_TEMPLATE.match(output))
    found = [(place, True) for place in quotations(output, prompt or "", ())]
    found += [(place, False) for text in questions for place in quotations(output, text, options)]
    if found and (in_template or not _OPENS_WITH_ANSWER.match(without_thinking(output))):
        for place, is_prompt in found:
            reply = _reply(output, place, is_prompt)
            if reply is not None and (in_template or not _in_reasoning(output, place.start)):
                return reply.strip()
    # A template shows where the reply begins, even if the question was reworded or cut.
    turns = ASSISTANT_TURN.finditer(output) if in_template else ()
    start = max((turn.end() for turn in turns), default=0)
    return output[start:].strip() if start else output


def _in_reasoning(output: str, position: int) -> bool:
    return not without_thinking(output[:position] + "\0").endswith("\0")


def _reply(output: str, place: Quotation, is_prompt: bool) -> str | None:
    """What follows the prompt that asks this question. None if no prompt seems to end here."""
    question, after = output[place.start : place.end], output[place.end :]
    if len(question) < _SHORTEST and not _LINE_END.match(after):
        return None
    near = USER_TURN.split(after[:_TURN_REACH], maxsplit=1)[0]
    if turn := ASSISTANT_TURN.search(near):
        return after[turn.end() :]
    if is_prompt:
        return _first_answer(after)
    near = _first_answer(near[: min(first_mark(near), _CUE_REACH)])
    if cue := _ANSWER_CUE.search(near) or _label_after(output, place, near):
        return _first_answer(after[cue.end() :])
    # A corrected sentence may repeat its input, so more than the question must be there.
    ends = _LINE_END.match(after) or question.endswith(("?", "？", ":", "："))
    begins = place.start == 0 or output[: place.start].rstrip(" ").endswith(("\n", ":", "："))
    is_asked = ends and begins and place.is_whole and len(question) >= _SHORTEST
    has_more = _WORD.search(after) or _ANSWER_CUE.search(output, 0, place.start)
    return _first_answer(after.lstrip("。.")) if is_asked and has_more else None


def _label_after(output: str, place: Quotation, near: str) -> re.Match[str] | None:
    asked = _LABELLED.search(output, max(0, place.start - 4), place.start)
    label = _NEXT_LABEL.match(near) if asked and place.is_whole else None
    return label if asked and label and (asked[1] or not label[1]) else None


def _first_answer(reply: str) -> str:
    """After its answer a base model goes on to set itself questions, and to answer them."""
    word = _WORD.search(reply)
    following = word and _NEXT_QUESTION.search(reply, word.end())
    # A line that ends in a colon or a comma only introduces what follows.
    if not following or (answer := reply[: following.start()].rstrip()).endswith((":", "：", "，")):
        return reply
    return answer if first_mark(reply) >= len(answer) else reply
