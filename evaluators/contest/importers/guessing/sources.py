"""Which of the organiser's files make which task, and which are no part of the key."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from evaluators.contest.importers.guessing import names
from evaluators.contest.importers.guessing.fields import answer_fields, id_field, named_answers
from evaluators.contest.importers.guessing.tables import Table, read_table, spellings
from evaluators.contest.sourced_records import unfolded
from evaluators.errors import Rejected
from evaluators.findings import Finding, finding
from evaluators.formats.field_names import field_name
from evaluators.formats.ids import item_key

_NOT_DATA = (".md", ".pdf", ".doc", ".docx", ".html", ".yaml", ".yml", ".sh", ".png", ".jpg")
_NAMES_A_KEY = re.compile("^(?:ans|gold|keys?$|label|solution|truth|ref|target|annot)|答案|标注")
_SOURCES = ("src", "source", "input", "inputs", "question", "questions", "text", "原文")


def tables_in(files: Mapping[str, bytes], notes: list[Finding]) -> list[Table]:
    """Every file is in one of the tables, or has a note that says why not."""
    tables: list[Table] = []
    lines: dict[int, dict[str, list[str]]] = {}
    for name in _of_the_test(list(files), notes):
        try:
            read = read_table(name, files[name])
        except Rejected as unreadable:
            why = unreadable.findings[0]
            notes.append(finding("warning", "guess.unreadable", name, why.line, reason=why.text))
            continue
        if isinstance(read, list):
            lines.setdefault(len(read), {})[name] = read
        elif read.rows:
            tables.append(_unfolded(read, notes))
        else:
            notes.append(finding("warning", "guess.no-records", name))
    for group in lines.values():
        if len(group) > 1:
            tables.append(_aligned(group, notes))
        else:
            notes.append(finding("warning", "guess.lone-lines", next(iter(group))))
    tables = _answered(_with_answers_files(tables, notes), notes)
    tested = any(names.has_word(table.files[0], names.TESTING) for table in tables)
    spare = [t for t in tables if tested and _is_only(t.files[0], names.DEVELOPMENT)]
    notes += (finding("warning", "guess.development", table.files[0]) for table in spare)
    return [table for table in tables if table not in spare]


def _is_only(name: str, role: tuple[str, ...]) -> bool:
    return names.has_word(name, role) and not names.has_word(name, names.TESTING)


def _of_the_test(given: list[str], notes: list[Finding]) -> Iterator[str]:
    data = []
    for name in given:
        suffix = PurePosixPath(name).suffix.lower()
        if suffix == ".py":
            notes.append(finding("warning", "guess.script", name, script=name))
        elif suffix in _NOT_DATA:
            notes.append(finding("note", "guess.not-data", name))
        else:
            data.append(name)
    uploads = [name for name in data if names.has_word(name, names.UPLOADS)]
    training = [name for name in data if _is_only(name, names.TRAINING)]
    has_others = bool({*data} - {*uploads, *training})
    for name in data:
        if name in uploads and len(uploads) < len(data):
            notes.append(finding("warning", "guess.an-upload", name))
        elif name in training and has_others:
            notes.append(finding("warning", "guess.training", name))
        else:
            if name in training:
                notes.append(finding("warning", "guess.only-training", name))
            yield name


def _unfolded(table: Table, notes: list[Finding]) -> Table:
    """A passage with a list of questions, each with its answer."""
    if not (steps := _steps_to_answers(table.rows)):
        return table
    rows = [dict(item) for row in table.rows for item in unfolded(row, steps)]
    spelt = spellings(rows, json.dumps(table.rows[0], ensure_ascii=False))
    spelt |= {name: written for name, written in table.spelt.items() if name in spelt}
    notes.append(finding("note", "guess.unfolded", table.files[0], field=(path := ".".join(steps))))
    return replace(table, rows=rows, spelt=spelt, source=table.source | {"unfold": path})


def _steps_to_answers(rows: Sequence[Mapping[str, Any]]) -> list[str] | None:
    """The lists of objects that lead to a field called `answer`. None if there are none."""
    rows = [{field_name(name): value for name, value in row.items()} for row in rows]
    if any(name in row for row in rows for name in names.ANSWERS[:3]):
        return []
    for name in rows[0] if rows else ():
        lists = [row.get(name, "") for row in rows]
        if all(isinstance(own, list) and all(isinstance(e, dict) for e in own) for own in lists):
            steps = _steps_to_answers([entry for own in lists for entry in own])
            if steps is not None:
                return [name, *steps]
    return None


def _aligned(group: Mapping[str, list[str]], notes: list[Finding]) -> Table:
    """One file is the input. All the others are withheld, as references."""
    source = max(
        group, key=lambda n: names.has_word(n, _SOURCES) - names.has_word(n, names.TELLING)
    )
    others = [name for name in group if name != source]
    references = [name for name in others if names.has_word(name, names.ANSWERS)] or others
    fields = {"source": source} | {
        "ref" if len(references) == 1 else f"ref{number}": name
        for number, name in enumerate(references, 1)
    }
    notes += (finding("warning", "guess.lone-lines", n) for n in others if n not in references)
    notes.append(finding("warning", "guess.aligned", source=source, references=references))
    columns = zip(*(group[name] for name in fields.values()), strict=True)
    rows = [dict(zip(fields, cells, strict=True)) for cells in columns]
    return Table(list(fields.values()), rows, spellings(rows), {"lines": fields}, "text")


def _with_answers_files(tables: list[Table], notes: list[Finding]) -> list[Table]:
    """Questions in one file and their answers in another, under the same ids."""
    result = list(tables)
    keyed = [(table, _by_id(table)) for table in tables if "files" in table.source]
    for questions, asked in keyed:
        if not asked or named_answers(questions):
            continue
        fitting = [
            (table, rows)
            for table, rows in keyed
            if table in result and rows.keys() == asked.keys() and named_answers(table)
            if _holds_only_answers(table, questions)
        ]
        if fitting:
            answers, rows = max(fitting, key=lambda pair: _shared_words(pair[0], questions))
            its_id = id_field(answers)
            own = {name: spelt for name, spelt in answers.spelt.items() if name != its_id}
            joined = Table(
                questions.files + answers.files,
                [
                    row | {n: v for n, v in rows[key].items() if n in own}
                    for key, row in asked.items()
                ],
                questions.spelt | own,
                questions.source | {"answers_file": answers.files[0]},
                questions.form,
            )
            result = [joined if t is questions else t for t in result if t is not answers]
            file, other = joined.files
            notes.append(finding("note", "guess.answers-file", file, other=other))
    return result


def _holds_only_answers(table: Table, questions: Table) -> bool:
    """Two tasks may count their ids alike, but a task has texts of its own."""
    if any(map(names.is_input, table.spelt.values())):
        return False
    others = table.spelt.keys() - {id_field(table), *questions.spelt}
    unexplained = (name for name in others if not names.has_word(table.spelt[name], names.TELLING))
    has_texts = any(len({*map(str, table.column(n))}) > len(table.rows) / 2 for n in unexplained)
    return not has_texts or any(map(_NAMES_A_KEY.search, names.words_in(table.files[0])))


def _by_id(table: Table) -> dict[str | None, dict[str, Any]]:
    name = id_field(table)
    return {item_key(row[name]): row for row in table.rows} if name else {}


def _shared_words(one: Table, other: Table) -> int:
    return len({*names.words_in(one.files[0])} & {*names.words_in(other.files[0])})


def _answered(tables: list[Table], notes: list[Finding]) -> list[Table]:
    """Where files alike have no answers, and nothing else has their fields, each is a label."""
    answered = [table for table in tables if answer_fields(table)]
    alike: dict[frozenset[str], list[Table]] = {}
    for table in tables:
        if table not in answered:
            alike.setdefault(frozenset(table.fields), []).append(table)
    for fields, group in alike.items():
        stems = [PurePosixPath(table.files[0]).stem for table in group]
        is_blanked = any(fields <= t.spelt.keys() for t in answered) or fields & {*names.ANSWERS}
        are_splits = any(names.has_word(s, names.DEVELOPMENT) for s in stems)
        if len(group) < 2 or is_blanked or are_splits or len(set(stems)) < len(stems):
            notes += (finding("warning", "guess.no-answers", t.files[0]) for t in group)
            continue
        labelled = list(zip(group, stems, strict=True))
        files = [{"name": table.files[0], "set": {"label": stem}} for table, stem in labelled]
        rows = [row | {"label": stem} for table, stem in labelled for row in table.rows]
        spelt, source = group[0].spelt | {"label": "label"}, group[0].source | {"files": files}
        answered.append(Table([t.files[0] for t in group], rows, spelt, source, group[0].form))
        notes.append(finding("warning", "guess.file-is-label", files=answered[-1].files))
    return answered
