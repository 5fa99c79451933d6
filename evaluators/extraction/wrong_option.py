"""Questions that ask for the wrong option, where calling an option wrong chooses it."""

from collections.abc import Sequence
from dataclasses import replace

from evaluators.extraction import cues
from evaluators.extraction.cues import cue
from evaluators.extraction.markup import plain
from evaluators.extraction.statements import Stance, Statement

# A passage may precede the question, and the options may follow it.
_QUESTION_LENGTH = 400
_WRONG = r"(?:错误?|有误|不(?:太|完全)?(?:正确|对|准确|恰当|妥当?|合理|成立|属实))"
_IN_QUESTION = cue(
    rf"(?:{_WRONG}|不符合[^,。\n]{{0,12}})的?(?:一?[项个句组种]|选项|说法|表述|叙述)?"
    r"(?:[是有为]|包括)(?:哪[^,。\n]{0,4})?[ :?。.()_]*+(?:\n|\Z)",
    rf"哪[^。?,\n]{{0,30}}(?:{_WRONG}|不符合)",
    rf"(?:选出|找出|指出)[^。?,\n]{{0,20}}{_WRONG}的",
    r"\b(?:which|select|choose|identify|pick)\b[^.?\n]{0,120}"
    r"\b(?:incorrect|false|wrong|untrue|inaccurate|not (?:an? )?(?:correct|true|accurate|right))\b",
    r"\b(?:true|correct),? except\b",
)
# In the reply: it repeats what was asked, or approves of the other options.
_IN_REPLY = cue(
    r"(?:哪一?[项个种]|哪一|选出|找出)[^。?,\n]{0,24}(?:错误|不)",
    r"\bwhich\b[^.?\n]{0,60}\b(?:not|incorrect|false|wrong)\b",
)
_OTHERS_RIGHT = cue(
    r"(?:其[他余它]|另外|剩[下余])[^。,\n不错误]{0,16}(?:正确|[是都]对|无误|没有?(?:问题|错))",
    r"\b(?:others?|rest|remaining)\b(?:(?!not |n't )[^.,\n]){0,40}"
    r"\b(?:correct|true|right|accurate)\b",
)
_EXCEPT = cue(r"(?:除了?|\b(?:except|apart from) )(?:选项|option )?\(?\Z")
# A verdict on choosing the option, and not on what the option says.
_ON_CHOOSING = cue(
    r"题意|题目要求|[当应可不入]选|排除|答案|\b(?:answer|choice|ruled out|eliminated)\b"
)


def says_it_seeks_wrong(text: str) -> bool:
    return bool(_IN_REPLY.search(text))


def wrong_ones(
    text: str, said: Sequence[Statement], question: str, choice_count: int, multiple: bool
) -> frozenset[str]:
    """The options that the text calls wrong, if that is what was asked for; otherwise none."""
    verdicts = [s for s in said if s.stance in (Stance.APPROVED, Stance.FAULTED)]
    verdicts += [replace(s, stance=Stance.FAULTED) for s in said if _is_exception(text, s)]
    last_word = {choice: s for s in verdicts for choice in s.choices}
    wrong = {c: _predicate(text, s) for c, s in last_word.items() if s.stance is Stance.FAULTED}
    if not wrong or (len(wrong) > 1 and not multiple):
        return frozenset()
    if any(_ON_CHOOSING.search(_predicate(text, s)) for s in last_word.values()):
        return frozenset()
    # `B is not a metal` answers `Which is not a metal?` in the question's own words.
    asked = plain(question[-_QUESTION_LENGTH:]).lower()
    in_its_words = all(len(words) > 3 and words.lower() in asked for words in wrong.values())
    # Of one answer, the odd one out is meant whatever was asked.
    odd = not multiple and (len(last_word) == choice_count > 2 or _OTHERS_RIGHT.search(text))
    return frozenset(wrong if in_its_words or odd or _IN_QUESTION.search(asked) else ())


def _is_exception(text: str, statement: Statement) -> bool:
    """As in `除了B，其他选项都正确`."""
    before = text[max(0, statement.start - cues.REACH) : statement.start]
    return bool(_EXCEPT.search(before) and "排除" not in before and _OTHERS_RIGHT.search(text))


def _predicate(text: str, statement: Statement) -> str:
    after = text[statement.end : statement.end + cues.REACH]
    return cues.SENTENCE_END.split(after, maxsplit=1)[0].partition(",")[0].strip(" .)")
