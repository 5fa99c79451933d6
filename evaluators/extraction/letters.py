"""Option letters: as an upload must write them, and as a model states them in prose."""

import re
from collections.abc import Collection, Mapping

from evaluators.extraction.markup import bare, plain
from evaluators.extraction.mentions import letter_mentions
from evaluators.extraction.prose import stated_choices
from evaluators.extraction.width import nfkc

_SEPARATORS = re.compile(r"""[\s,、;/|&+.。和与及()\[\]{}【】"'“”‘’\u200b\ufeff]+|\bAND\b""")
_EMPTY_LIST = " \t\r\n[]\"',"


def written_letters(answer: str, letters: Collection[str]) -> frozenset[str] | None:
    """The letters of an answer that holds only letters and separators; otherwise None.

    An empty answer gives the empty set.
    """
    if len(answer) == 1 and answer in letters:
        return frozenset(answer)
    text = nfkc(answer).upper()
    written = set(_SEPARATORS.sub("", text))
    if not written:
        return None if text.strip().strip(_EMPTY_LIST) else frozenset()
    known = {letter.upper(): letter for letter in letters}
    return frozenset(known[letter] for letter in written) if written <= known.keys() else None


def stated_letters(
    output: str, options: Mapping[str, str], multiple: bool, question: str = ""
) -> frozenset[str]:
    """The options that a model's text chooses. Empty means unread.

    `options` maps each letter to its text, which may be empty. The `question` shows whether an
    option is chosen for being wrong.
    """
    if (letter := bare(output)) in options:
        return frozenset([letter])
    text = plain(output)
    return stated_choices(text, letter_mentions(text, options), len(options), multiple, question)
