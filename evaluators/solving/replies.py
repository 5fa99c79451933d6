"""From what a model wrote, or how likely it finds each option, to the answer in an upload."""

import re
from collections.abc import Iterable, Sequence

from evaluators.contest.contest import Task
from evaluators.extraction.exact import END_OF_TEXT, without_reasoning, without_thinking
from evaluators.extraction.labels import stated_label
from evaluators.extraction.letters import stated_letters, written_letters
from evaluators.items import Item

_LEAD_IN = re.compile(
    r"[*#\s]*(?:(?:正确|最终|参考)?答案[是为][:：]?"
    r"|(?:(?:正确|最终|参考)?答案|回?答|译文|翻译|answer)\**[:：])[*\s]*",
    re.IGNORECASE,
)
_NEXT_TURN = re.compile(r"\n\s*(?:(?:Human|User|Text)[:：]|\[Round \d+\])")


def answer_from(task: Task, item: Item, reply: str) -> str:
    """The answer that a reply states, as the contest wants it written.

    A reply that chooses no option gives an empty answer. One that states no label is kept as it
    is, since the official profile may still read one from it.
    """
    if task.spec.is_choice:
        return _joined(_letters(task, item, reply))
    if task.spec.kind == "label":
        return stated_label(reply, item.choices, item.option_texts()) or _own_words(reply)
    text = _own_words(reply)
    if task.spec.metrics == ("em",):
        # A line that introduces a short answer, or explains it, could only spoil the match.
        lines = (line.strip().strip("*").strip() for line in text.split("\n"))
        return next((line for line in lines if line and line[-1] not in ":："), text)
    return text


def is_unread(task: Task, item: Item, answer: str) -> bool:
    """Whether `answer_from` found nothing of the kind that the task asks for."""
    if task.spec.kind == "label":
        return answer not in item.choices
    return not answer and task.spec.kind != "entities"


def exclusive_choices(task: Task, item: Item) -> tuple[str, ...]:
    """The options to ask probabilities for. Empty unless exactly one option is to be chosen."""
    return tuple(item.options) if task.spec.kind == "single_choice" else item.choices


def likeliest(choices: Sequence[str], probabilities: Sequence[float]) -> str:
    return max(zip(choices, probabilities, strict=True), key=lambda pair: pair[1])[0]


def model_answer(task: Task, item: Item) -> str:
    """The item's reference, written as a model should write it."""
    return _joined(item.reference) if task.spec.is_choice else item.reference


def _letters(task: Task, item: Item, reply: str) -> frozenset[str]:
    multiple = task.spec.kind == "multiple_choice"
    bare = written_letters(reply, item.options)
    if bare and (multiple or len(bare) == 1):
        return bare
    return stated_letters(reply, item.options, multiple)


def _joined(letters: Iterable[str]) -> str:
    return "、".join(sorted(letters))


def _own_words(reply: str) -> str:
    """The model's first turn, without its reasoning or a lead-in."""
    text = without_reasoning(END_OF_TEXT.split(without_thinking(reply), maxsplit=1)[0])
    text = _NEXT_TURN.split(text, maxsplit=1)[0].strip()
    lead_in = _LEAD_IN.match(text)
    return text[lead_in.end() :] if lead_in else text
