"""Which field is the id, which the answer, and which holds the options."""

from collections.abc import Sequence

from evaluators.contest.importers.guessing import names
from evaluators.contest.importers.guessing.tables import Table
from evaluators.contest.record_flags import FLAGS
from evaluators.formats.field_names import IDS
from evaluators.formats.ids import item_key
from evaluators.formats.tables import is_blank
from evaluators.kinds.record_fields import OPTION_FIELDS

_ID_WORDS = ("id", "uid", "guid", "uuid", "qid", "idx", "index", "no", "编号", "序号")
# `answer_start` and `label_source` tell of the answer, and are not it.
_ABOUT_AN_ANSWER = ("start", "end", "type", "source", "count", "num", "explanation", "reason")


def id_fields(table: Table) -> list[str]:
    """Those that are named like an id, whether or not they tell the records apart."""
    usual = [name for name in IDS if name in table.spelt]
    ending = [
        name
        for name, spelt in table.spelt.items()
        if (words := names.words_in(spelt)) and words[-1] in _ID_WORDS
    ]
    return list(dict.fromkeys(usual + ending))


def id_field(table: Table) -> str | None:
    def tells_apart(name: str) -> bool:
        keys = set(map(item_key, table.column(name)))
        return None not in keys and len(keys) == len(table.rows)

    return next(filter(tells_apart, id_fields(table)), None)


def named_answers(table: Table) -> list[str]:
    """The field that is named most like an answer, or several that are so many references."""
    ids = id_fields(table)
    filled = [n for n in table.fields if n not in ids and not all(map(is_blank, table.column(n)))]
    words = {name: names.words_in(table.spelt[name]) for name in filled}
    for word in names.ANSWERS:
        if word in filled:
            return [word]
        having = [n for n in filled if word in words[n] and not {*words[n]} & {*_ABOUT_AN_ANSWER}]
        # As `ref_a` and `ref_b`, or `reference1` and `reference2`.
        numbered = [n for n in having if all(w == word or len(w) == 1 for w in words[n])]
        if word in names.REFERENCES and len(numbered) > 1:
            return numbered
        if having:
            return having[:1]
    return []


def answer_fields(table: Table) -> list[str]:
    """Failing a name, the last field that is nothing else, unless the answers were blanked."""
    if named := named_answers(table):
        return named
    if any(name in names.ANSWERS for name in table.fields):
        return []
    taken = {*id_fields(table), *option_fields(table), *FLAGS}
    rest = [n for n in table.fields if n not in taken and not names.is_input(table.spelt[n])]
    has_values = bool(rest) and not all(map(is_blank, table.column(rest[-1])))
    return rest[-1:] if has_values and len(table.fields) > 1 else []


def option_fields(table: Table) -> Sequence[str]:
    """One field that holds them all, or a column for each letter."""
    if {"a", "b"} <= table.spelt.keys():
        return [letter for letter in OPTION_FIELDS if letter in table.spelt]
    return [name for name in names.OPTIONS if name in table.spelt][:1]
