"""What a text says of each choice that it mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from evaluators.extraction import cues
from evaluators.extraction.attribution import is_reported
from evaluators.extraction.mentions import Mention
from evaluators.extraction.surroundings import (
    clause_before,
    closes,
    has_last_line,
    is_conditional,
    is_item,
    starts_line,
    words_after,
)


class Stance(Enum):
    DECLARED = auto()  # 答案是C
    OPENING = auto()  # the text begins with it
    CLOSING = auto()  # it has the last line to itself
    APPROVED = auto()  # C正确
    NAMED = auto()  # 作者是鲁迅
    MENTIONED = auto()  # a word, an option's text or 选项C, with no cue
    FAULTED = auto()  # C错误
    NEGATED = auto()  # 不是C
    PASSING = auto()  # C点的电势, 如果选C


@dataclass(slots=True)
class Statement:
    """Mentions that are spoken of together, as in `A、C和D`."""

    start: int
    end: int
    choices: frozenset[str]
    stance: Stance
    letter: bool
    item: bool
    """It labels the text after it, or has a line to itself, as in a list of options."""
    hedged: bool
    """Its choices are joined by "or"."""
    alternative: bool
    """It is offered beside an earlier answer, as in `也可能是B`."""
    reported: bool
    """It is given as someone else's answer, as in `提示给出的答案是A`."""


def statements(text: str, mentions: Sequence[Mention]) -> list[Statement]:
    groups = [part for group in _groups(text, mentions) for part in _clauses(text, group)]
    ends = [0, *(group[-1].end for group in groups)]
    starts = [*(group[0].start for group in groups), len(text)]
    said = [_statement(text, group, ends[i], starts[i + 1]) for i, group in enumerate(groups)]
    if _opens_with_denial(text, mentions, said[0]):
        said[0].stance = Stance.OPENING
    return said


def _opens_with_denial(text: str, mentions: Sequence[Mention], first: Statement) -> bool:
    """`B. Whale is not a fish.` gives its reason, unless it begins a review of the options."""
    if first.stance is not Stance.FAULTED or first.start > 1 or not mentions[0].echo:
        return False
    is_alone = all(not m.letter or m.choices == mentions[0].choices for m in mentions)
    return is_alone and not cues.CALLED_WRONG.match(words_after(text, first.end, len(text)))


def _groups(text: str, mentions: Sequence[Mention]) -> list[list[Mention]]:
    groups: list[list[Mention]] = []
    for mention in mentions:
        if groups and _joined(text, groups[-1][-1], mention):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _joined(text: str, first: Mention, second: Mention) -> bool:
    if cues.JOINER.fullmatch(text, first.end, second.start):
        return True
    alone = not second.echo and cues.LINE_END.match(text, second.end)
    if not (alone and cues.NEXT_LINE.fullmatch(text, first.end, second.start)):
        return False
    if not has_last_line(text, second.start, second.end):
        return True
    # A letter on the last line goes on with a list of letters, and with nothing else.
    is_entry = starts_line(text, first) or cues.DECLARES.search(clause_before(text, 0, first.start))
    return bool(is_entry) and first.letter == second.letter and not first.echo


def _clauses(text: str, group: list[Mention]) -> Iterator[list[Mention]]:
    """Split `答案是A，B错误` at its comma, which there ends a clause and joins nothing."""
    gaps = _gaps(text, group)
    commas = [index for index, gap in enumerate(gaps, 1) if "," in gap or ";" in gap]
    if len(commas) == 1 and cues.RUNS_ON.match(words_after(text, group[-1].end, len(text))):
        clause = clause_before(text, 0, group[0].start)
        if any(cue.search(clause) for cue in (cues.DECLARES, cues.NAMES, cues.NEGATION)):
            yield group[: commas[0]]
            group = group[commas[0] :]
    yield group


def _gaps(text: str, group: list[Mention]) -> list[str]:
    return [text[first.end : second.start] for first, second in pairwise(group)]


def _statement(text: str, group: list[Mention], previous_end: int, next_start: int) -> Statement:
    first, last = group[0], group[-1]
    clause = clause_before(text, previous_end, first.start)
    after = words_after(text, last.end, next_start)
    choices = frozenset(choice for mention in group for choice in mention.choices)
    item = last.echo or (len(choices) == 1 and is_item(text, last))
    ends_clause = item or not cues.RUNS_ON.match(after)
    if not ends_clause and text.endswith("\n", 0, first.start):
        clause = ""  # Under a heading such as 答案, this begins a discussion.
    stance = _stance_from_cues(clause, after, last) or _stance_from_place(
        text, group, clause, ends_clause
    )
    # 选择C会导致事故 may be the answer too, but does not replace one.
    in_passing = not ends_clause and cues.CHOOSES.search(clause)
    if stance is Stance.DECLARED and (in_passing or is_conditional(text, first.start)):
        stance = Stance.NAMED
    if stance in (Stance.MENTIONED, Stance.NAMED, Stance.PASSING) and closes(
        text, first, last, clause
    ):
        stance = Stance.CLOSING
    return Statement(
        first.start,
        last.end,
        choices,
        stance,
        last.letter,
        item,
        hedged=len(choices) > 1 and any(map(cues.OR.search, _gaps(text, group))),
        alternative=bool(cues.ALTERNATIVE.search(clause) or cues.ALSO.match(after)),
        reported=stance in (Stance.DECLARED, Stance.NAMED)
        and is_reported(text, previous_end, first.start, last.end),
    )


def _stance_from_cues(clause: str, after: str, last: Mention) -> Stance | None:
    if cues.SUPPOSES.search(clause) or (cues.ASKS.match(after) and not last.echo):
        return Stance.PASSING
    if cues.REPORTS.search(clause) or (not last.letter and cues.CONCEDES.search(clause)):
        return Stance.PASSING
    if cues.NEGATION.search(cues.TOPIC.sub("", clause)):
        # 不正确的是A answers a question that asks for the wrong option.
        answers = last.letter and cues.CLEFT.search(clause) and not cues.DOUBTS.search(clause)
        return Stance.NAMED if answers else Stance.NEGATED
    declared = cues.DECLARES.search(clause)
    if declared and not after[:1].isalpha():
        return Stance.DECLARED
    # An option's text may begin a sentence of its own: `The answer is B. Whale is not a fish.`
    is_review = cues.HEADS.search(clause) and cues.CALLED_WRONG.match(after)
    if last.echo and declared and not is_review:
        return Stance.DECLARED
    if last.echo and cues.NAMES.search(clause) and not cues.APPROVED.match(after):
        return Stance.NAMED
    if cues.REFUSED.match(after):
        return Stance.FAULTED
    if cues.APPROVED.match(after):
        return Stance.APPROVED
    if declared:
        return Stance.DECLARED
    denied = cues.DENIED.match(after) or (not last.letter and cues.DENIED_LATER.match(after))
    return Stance.FAULTED if denied else None


def _stance_from_place(text: str, group: list[Mention], clause: str, ends_clause: bool) -> Stance:
    first, last = group[0], group[-1]
    before = text[max(0, first.start - cues.REACH) : first.start]
    unnamed = cues.OPTION_WORD.sub("", before)
    if ends_clause and first.start < cues.REACH and not any(map(str.isalpha, unnamed)):
        return Stance.OPENING
    short = not last.letter and last.end - last.start == 1
    if cues.NAMES.search(clause) and (ends_clause or not last.letter) and not short:
        return Stance.NAMED
    if not last.letter:
        return Stance.PASSING if short else Stance.MENTIONED
    if ends_clause and cues.INTRODUCES.search(unnamed):
        return Stance.NAMED
    if cues.HEADING.fullmatch(text, 0, first.start) and not text[last.end :].strip(" \n。.\"'"):
        return Stance.NAMED
    called_option = unnamed != before or text.startswith(("选项", "项"), last.end)
    heads = last.echo or ((not clause or "\n" in before[-4:]) and is_item(text, last))
    return Stance.MENTIONED if called_option or heads else Stance.PASSING
