"""The literature NER set (github.com/lancopku/Chinese-Literature-NER-RE-Dataset).

A line is `character tag`, and an empty line ends a sentence.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from evaluators.contest.importers.importer import Importer, Row, Skipped, lines_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.kinds.entities import Entities
from evaluators.messages import say

_TYPES = {
    "Time": "时间",
    "Person": "人物",
    "Organization": "机构",
    "Thing": "事物",
    "Abstract": "出版物名",
    "Metric": "数量词",
    "Location": "地点",
}
# The character may itself be a space, which some editors then strip.
_TAGGED = re.compile(r"(?:(.)[ \t]|\s?)(?:O|([BI])[_-](\S+))\s*")


def _read(path: Path, task: TaskSpec) -> Iterator[Row | Skipped]:
    types = Entities.taken_from(task).entity_types
    for is_sentence, group in groupby(lines_of(path), key=lambda line: bool(line[1].strip())):
        if is_sentence:
            lines = list(group)
            yield _sentence(lines[0][0], [text for _, text in lines], types)


def _sentence(line: int, lines: list[str], types: tuple[str, ...]) -> Row | Skipped:
    characters, tags, changed = [], [], False
    for offset, text in enumerate(lines):
        if not (tagged := _TAGGED.fullmatch(text)):
            return Skipped(line + offset, say("init.not-tagged"))
        character, place, kind = tagged.groups()
        kind = kind if kind in types else _TYPES.get(kind)
        is_known = kind in types
        changed |= bool(place) and not is_known
        characters.append(character or " ")
        tags.append(f"{place}_{kind}" if is_known else "O")
    change = say("init.other-entity-type", types=types) if changed else None
    return Row(line, {"text": "".join(characters), "label": tags}, change)


LITERATURE_NER = Importer(
    "ner",
    _read,
    kinds=("entities",),
    usual_task="LitNRE",
    patterns=(("test.txt", "validation.txt", "train.txt"), ("*.txt",)),
)
