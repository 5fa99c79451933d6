"""Lists of options: one that selects its items, and one that judges them in turn."""

from collections.abc import Iterator
from dataclasses import replace

from evaluators.extraction import cues
from evaluators.extraction.statements import Stance, Statement

_JUDGED = (Stance.APPROVED, Stance.FAULTED)


def with_lists(text: str, said: list[Statement]) -> list[Statement]:
    """Give judged options their verdicts, and make one statement of each other list."""
    starts = [*(statement.start for statement in said[1:]), len(text)]
    verdicts = {s.start: _verdict(text, s, end) for s, end in zip(said, starts, strict=False)}
    merged: list[Statement] = []
    kept = [s for s in said if s.item or s.alternative or s.stance is not Stance.PASSING]
    for run in _runs(text, kept):
        if len(run) == 1 and run[0].stance is not Stance.MENTIONED:
            merged.append(run[0])
            continue
        judged = [replace(s, stance=stance) for s in run if (stance := verdicts[s.start])]
        rest = [s for s in run if not verdicts[s.start]]
        if rest and not any(s.stance is Stance.APPROVED for s in judged):
            choices = frozenset().union(*(s.choices for s in rest))
            merged.append(replace(rest[0], choices=choices))
        elif rest and rest[0].stance is Stance.DECLARED and len(rest) == 1:
            merged.append(rest[0])
        merged.extend(judged)
    return merged


def _runs(text: str, said: list[Statement]) -> Iterator[list[Statement]]:
    run: list[Statement] = []
    for statement in said:
        if run and not _continues(text, run, statement):
            yield run
            run = []
        run.append(statement)
    if run:
        yield run


def _continues(text: str, run: list[Statement], statement: Statement) -> bool:
    last = run[-1]
    if not (last.item and statement.item) or any(s.choices & statement.choices for s in run):
        return False
    if statement.stance in (Stance.DECLARED, Stance.CLOSING, Stance.NAMED, Stance.NEGATED):
        return False
    gap = text[last.end : statement.start]
    if cues.ENDS_LIST.search(gap):
        return False
    in_order = not last.letter or min(statement.choices) > max(last.choices)
    return in_order or (gap.count("\n") == 1 and run[0].stance is not Stance.DECLARED)


def _verdict(text: str, statement: Statement, end: int) -> Stance | None:
    """The first verdict in the rest of an option's paragraph, as in `A. …，这是错误的。`."""
    if statement.stance in _JUDGED:
        return statement.stance
    if not statement.letter:
        return None
    paragraph = cues.PARAGRAPH_END.split(text[statement.end : end], 1)[0]
    verdict = cues.VERDICT.search(paragraph)
    return verdict and (Stance.FAULTED if verdict["wrong"] else Stance.APPROVED)
