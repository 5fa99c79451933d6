"""Where a text names a choice: by its letter, its word or its option's text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluators.extraction import cues
from evaluators.extraction.markup import plain

_LATIN_WORD = re.compile(r"(?<![A-Za-z0-9_\\^°])[A-Za-z]++(?![0-9_^]| ?[=<>]|[+/]\d|['’-][A-Za-z])")
_NUMBER_BEFORE = re.compile(r"\d \Z")
_LABEL_MARK = re.compile(r"(?:选?项)?[ .:、,)\]】]{0,3}[(“\"「]?")
_LABEL = re.compile(r"[.:)] ?")
_SENTENCE_START = re.compile(r"(?:\A|[\n.!?:\"“] ?)\Z")
_NOUN_PHRASE = re.compile(
    r" (?!(?:is|was|and|or|nor|but|because|since|as|seems|looks|fits|would|best|only)\b)[a-z]"
)
_LOWER_CASE_END = re.compile(r"(?! (?!and\b|or\b)[a-z]|\.[a-z])")
_LATIN_OR_NUMBER = re.compile(r"[a-z0-9]{2}|\d[.%/]|[-./]\d")
# An underscore joins two words, as in not_entailment, but one beside a single word stresses it.
_AT_UNDERSCORE = re.compile(r"(?<=[a-z0-9]_)[^\W_]|(?<=[a-z0-9])_[a-z0-9]")
_CLAUSE_GOES_ON = re.compile(r"(?!的\W|的\Z)\w")


class Mention(NamedTuple):
    start: int
    end: int
    choices: tuple[str, ...]
    """One choice, or the letters of a run such as `ACD`."""
    letter: bool
    echo: bool = False
    """A letter followed by its own option's text, which the mention covers."""


def word_mentions(text: str, choices: Sequence[str]) -> list[Mention]:
    """Mentions of choices that are words. Where two overlap, the longer one counts."""
    return _phrases(text.lower(), {choice: _wording(choice) for choice in choices})


def letter_mentions(text: str, options: Mapping[str, str]) -> list[Mention]:
    """Mentions of options, in order. A letter inside an option's text is part of that text."""
    lowered = text.lower()
    wording = {key: _wording(option) for key, option in options.items()}
    letters = list(_letters(text, lowered, wording))
    # An option such as "A和B" or "C" is read as letters, unless it follows its own letter.
    phrases = _phrases(lowered, {k: w for k, w in wording.items() if not _only_letters(w, options)})
    mentions: list[Mention] = []
    end = 0
    for mention in sorted(letters + phrases, key=lambda found: (found.start, -found.end)):
        if mention.start >= end:
            end = mention.end
            if not (mentions and _quoted_under(text, mentions[-1], mention)):
                mentions.append(mention)
    return mentions


@lru_cache(maxsize=256)
def _wording(choice: str) -> str:
    return plain(choice).lower().rstrip("。.;,")


def _quoted_under(text: str, letter: Mention, mention: Mention) -> bool:
    """Whether an option's text is quoted under a letter, which then speaks for it."""
    if mention.letter or not letter.letter or mention.start - letter.end > cues.REACH:
        return False
    if mention.choices == letter.choices:
        return not cues.SENTENCE_END.search(text, letter.end, mention.start)
    return bool(_LABEL.fullmatch(text, letter.end, mention.start))


def _only_letters(wording: str, options: Mapping[str, str]) -> bool:
    return not wording.strip("".join(options).lower() + " ,、和与")


def _letters(text: str, lowered: str, wording: Mapping[str, str]) -> Iterator[Mention]:
    keys = {key.upper(): key for key in wording}
    last_end = -9
    for word in _LATIN_WORD.finditer(text):
        run = word[0].upper()
        if not (set(run) <= keys.keys() and len(set(run)) == len(run)):
            continue
        start, end = word.span()
        choices = tuple(keys[letter] for letter in run)
        echo_end = _echo_end(lowered, end, wording[choices[0]]) if len(run) == 1 else None
        if echo_end:
            yield Mention(start, echo_end, choices, letter=True, echo=True)
        elif _is_option_letter(text, start, end, last_end):
            yield Mention(start, end, choices, letter=True)
            last_end = end


def _echo_end(lowered: str, start: int, wording: str) -> int | None:
    mark = _LABEL_MARK.match(lowered, start)
    if not (mark and wording):
        return None
    for begin in range(mark.end(), start - 1, -1):
        end = begin + len(wording)
        if lowered.startswith(wording, begin) and not _splits_word(lowered, end):
            return end
    return None


def _is_option_letter(text: str, start: int, end: int, last_end: int) -> bool:
    """Tell an option's letter from a unit (`10 A`), an English word and a variable."""
    word, before = text[start:end], text[max(0, start - cues.REACH) : start]
    if word.isupper():
        if _NUMBER_BEFORE.search(before[-2:]):
            return False
        starts_sentence = word in "AI" and _SENTENCE_START.search(before[-3:])
        return not (starts_sentence and _NOUN_PHRASE.match(text, end))
    if not word.islower() or list(word) != sorted(word):
        return False
    if word in "ai" and not _LOWER_CASE_END.match(text, end):
        return False
    listed = start - last_end <= 5 and cues.JOINER.fullmatch(text, last_end, start)
    if cues.LAST_LINE_START.search(before) and cues.LAST_LINE_END.match(text, end):
        return True
    return bool(listed or not before.strip("([ ") or cues.BEFORE_LOWER_CASE.search(before))


def _phrases(lowered: str, wording: Mapping[str, str]) -> list[Mention]:
    uses = Counter(wording.values())
    present = [(k, w) for k, w in wording.items() if w and uses[w] == 1 and w in lowered]
    taken = bytearray(len(lowered))
    mentions = []
    for choice, phrase in sorted(present, key=lambda item: -len(item[1])):
        start = lowered.find(phrase)
        while start >= 0:
            end = start + len(phrase)
            if not (taken[start] or taken[end - 1]) and _stands_alone(lowered, start, end):
                taken[start:end] = b"\1" * len(phrase)
                mentions.append(Mention(start, end, (choice,), letter=False))
            start = lowered.find(phrase, end)
    return sorted(mentions)


def _stands_alone(lowered: str, start: int, end: int) -> bool:
    if _splits_word(lowered, start) or _splits_word(lowered, end):
        return False
    # Choices such as 正确 and 是 are also words of the sentence around the answer.
    if lowered.startswith(("答案", "的答案", " answer"), end):
        return False
    return end - start > 1 or not _CLAUSE_GOES_ON.match(lowered, end)


def _splits_word(lowered: str, position: int) -> bool:
    """Whether a cut here falls inside a Latin word or a number."""
    pair = lowered[max(0, position - 1) : position + 1]
    if pair[1:] == "." and not lowered[position + 1 : position + 2].isdigit():
        return False
    return bool(_LATIN_OR_NUMBER.fullmatch(pair) or _AT_UNDERSCORE.match(lowered, position))
