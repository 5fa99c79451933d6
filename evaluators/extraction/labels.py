"""The one label that an output gives, in each profile."""

from collections.abc import Mapping, Sequence

from evaluators.extraction.letters import stated_letters
from evaluators.extraction.markup import bare, plain
from evaluators.extraction.mentions import word_mentions
from evaluators.extraction.prose import stated_choices


def first_occurring(output: str, choices: Sequence[str]) -> str | None:
    """The organisers' reading: the first of `choices` that occurs anywhere, ignoring case."""
    lowered = output.lower()
    for choice in choices:
        if choice.lower() in lowered:
            return choice
    return None


def stated_label(
    output: str,
    choices: Sequence[str],
    options: Mapping[str, str] | None = None,
    question: str = "",
) -> str | None:
    """The one choice that the output states, or None. `options` maps letters to their texts."""
    for answer in (output, bare(output)):
        if answer and answer in choices:
            return answer
    if _are_letters(choices):
        texts = {choice: (options or {}).get(choice, "") for choice in choices}
        chosen = stated_letters(output, texts, multiple=False, question=question)
    else:
        text = plain(output)
        chosen = stated_choices(text, word_mentions(text, choices), len(choices), multiple=False)
    return next(iter(chosen), None)


def needs_options(output: str, choices: Sequence[str]) -> bool:
    """Whether `stated_label` may look at the options' texts and the question."""
    return bare(output) not in choices and _are_letters(choices)


def _are_letters(choices: Sequence[str]) -> bool:
    return all(len(choice) == 1 and choice.isascii() and choice.isalpha() for choice in choices)
