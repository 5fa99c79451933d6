"""One task's settings, guessed from its records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.contest.importers.guessing import answers, fields, names, structures
from evaluators.contest.importers.guessing.answers import KindGuess
from evaluators.contest.importers.guessing.inputs import (
    Inputs,
    determines,
    guess_inputs,
    is_annotated,
    is_sorted,
)
from evaluators.contest.importers.guessing.tables import Table
from evaluators.findings import Finding, finding
from evaluators.formats.ids import item_key
from evaluators.formats.paths import value_at
from evaluators.formats.tables import is_blank
from evaluators.items import as_text


@dataclass(frozen=True)
class TaskGuess:
    name: str
    table: Table
    kind: KindGuess
    # Which field is which, as in a task's `key`.
    key: dict[str, Any]
    withheld: list[str]
    # Empty where the records have none.
    ids: set[str | None]
    findings: list[Finding]


def guess_task(name: str, table: Table) -> TaskGuess:
    id_field, answer_fields = fields.id_field(table), fields.answer_fields(table)
    options = [field for field in fields.option_fields(table) if field not in answer_fields]
    answer = _text_within(table, answer_fields[0], beside="answer_start")
    column = [row.get(answer, value_at(row, answer)) for row in table.rows]
    inputs = guess_inputs(table, column, {*answer_fields, *options, *fields.id_fields(table)})
    answered = [row for row, value in zip(table.rows, column, strict=True) if not is_blank(value)]
    given = [value for value in column if not is_blank(value)]
    offered = [_text_within(table, field) for field in options]
    kind = answers.chosen(given, [_offer(row, offered) for row in answered]) if options else None
    if kind is None:
        inputs.shown += [field for field in options if not is_annotated(table.column(field))]
        options, kind = [], _kind(answer, given, [_longest(row, inputs.shown) for row in answered])

    # A field `id` that does not tell the records apart gives way to their positions.
    key: dict[str, Any] = {"id": table.spelt[id_field]} if id_field else {"number_from": 1}
    references = table.written(answer_fields if len(answer_fields) > 1 else [answer])
    key["answer"] = references if len(references) > 1 else references[0]
    key["inputs"] = table.written(inputs.shown)
    key |= {"options": table.written(offered)[0]} if len(options) == 1 else {}
    used = {id_field, *answer_fields, *options, *inputs.shown}
    withheld = table.written([field for field in table.fields if field not in used])

    guessed = {"kind": kind.settings["kind"], "metric": next(iter(kind.settings["metrics"]))}
    found = [
        finding("warning", "guess.kind", task=name, why=kind.why, **guessed),
        *_on_answers(name, table, references, withheld, len(column) - len(given)),
        *_on_inputs(name, table, inputs, withheld),
        *_on_ids(name, table, id_field, column),
    ]
    ids = set(map(item_key, table.column(id_field))) if id_field else set()
    return TaskGuess(name, table, kind, key, withheld, ids, found)


def _kind(field: str, given: Sequence[Any], sources: Sequence[str]) -> KindGuess:
    if not any(isinstance(value, list | dict) for value in given):
        texts = [as_text(value).strip() for value in given]
        return structures.of_delimited(texts) or answers.plain(field, given, sources)
    lists = [value if isinstance(value, list) else [value] for value in given]
    are_texts = all(own and all(isinstance(entry, str) for entry in own) for own in lists)
    if are_texts and names.has_word(field, names.REFERENCES):
        return answers.prose(field, [own[0] for own in lists], sources)
    return structures.of_lists(given, sources)


def _text_within(table: Table, field: str, beside: str = "text") -> str:
    """`choices.text` for options with letters of their own; `answers.text` for placed answers."""
    inner = (value_at(row, f"{field}.{part}") for row in table.rows for part in ("text", beside))
    return field if any(map(is_blank, inner)) else f"{field}.text"


def _offer(row: dict[str, Any], options: Sequence[str]) -> Any:
    if len(options) == 1:
        return value_at(row, options[0])
    return {letter: row[letter] for letter in options if not is_blank(row.get(letter))}


def _longest(row: dict[str, Any], inputs: Sequence[str]) -> str:
    return max((as_text(row.get(field)) for field in inputs), key=len, default="")


def _on_answers(
    name: str, table: Table, answer: list[str], withheld: list[str], blanks: int
) -> Iterator[Finding]:
    if not fields.named_answers(table):
        yield finding("warning", "guess.answer-by-place", task=name, field=answer)
    elif rivals := [field for field in withheld if names.has_word(field, names.ANSWERS)]:
        yield finding("warning", "guess.other-answers", task=name, field=answer, others=rivals)
    if blanks:
        yield finding("warning", "guess.unanswered", task=name, count=blanks)


def _on_inputs(name: str, table: Table, inputs: Inputs, withheld: list[str]) -> Iterator[Finding]:
    if not inputs.shown:
        yield finding("warning", "guess.no-inputs", task=name)
    for key, some in (
        ("guess.input-by-length", [field for field in inputs.unnamed if field in inputs.shown]),
        ("guess.telling", inputs.telling),
        ("guess.holding", inputs.holding),
    ):
        if some:
            yield finding("warning", key, task=name, fields=table.written(some))
    if withheld:
        yield finding("warning", "guess.withheld", task=name, fields=withheld)


def _on_ids(name: str, table: Table, id_field: str | None, column: list[Any]) -> Iterator[Finding]:
    if id_field is None:
        yield finding("warning", "guess.no-ids", task=name)
    elif determines([re.sub(r"\d+", "", str(key)) for key in table.column(id_field)], column):
        yield finding("warning", "guess.telling-ids", task=name, field=table.spelt[id_field])
    # Files that are labels are shuffled when they are read.
    if is_sorted(column) and not isinstance(table.source.get("files"), list):
        yield finding("warning", "guess.sorted", task=name)
