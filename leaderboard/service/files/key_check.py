"""Whether a file gives away hidden answers, however it was saved.

A row is matched to an item by an id, a question or its place. A column gives the answers away if
it agrees with the key on nearly all the items so matched, and by more than chance or guessing the
commonest answer would.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.errors import FileError
from evaluators.formats.archive import Budget
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.formats.ids import item_key
from evaluators.formats.limits import MEGABYTE, Limits
from evaluators.formats.records import RecordStream
from evaluators.formats.text import chunks_of, decode_chunks, storable
from evaluators.items import Item
from evaluators.messages import Message, Named, say
from leaderboard.service.explorer.disclosure import Disclosure
from leaderboard.service.fields import folded
from leaderboard.service.files.listing import standing_rows
from leaderboard.service.files.unpacking import Unpacker
from leaderboard.service.site import Site
from leaderboard.service.streams import open_stream
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.contests import phases_of

MOST_ROWS_A_FILE, MOST_ROWS = 20_000, 200_000
MOST_TEXT_BYTES = 48 * MEGABYTE
MOST_UPLOAD_BYTES = 20 * MEGABYTE

_NEARLY_ALL = 0.9
# One chance in ten million, in nats.
_BEYOND_CHANCE = 16
_MOST_COLUMNS = 50
_MARKS = re.compile(r"[\W_]+")
_FIRST_CELL = re.compile(r"\s*([^\s,;|]*)[\s,;|]*(.*)")

Row = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class _Group:
    """The hidden items of one task."""

    phase: str
    task: Named
    size: int


@dataclass(frozen=True, eq=False)
class _Hidden:
    group: _Group
    id: str
    answers: frozenset[str]
    # How unlikely its answer is among its group's, in nats.
    rarity: float


# The column that names an item, the item, and the row's columns by their values.
_Match = tuple[str, _Hidden, Mapping[str, list[str]]]


@dataclass
class _Tally:
    rows: int = 0
    rarity: float = 0
    items: set[_Hidden] = field(default_factory=set)

    def add(self, item: _Hidden) -> None:
        self.rows += 1
        self.rarity += item.rarity
        self.items.add(item)


def hidden_keys(site: Site, contest_id: str) -> "HiddenKeys":
    """Of every phase of a contest, both as they are in force and as they are proposed."""
    with site.read_transaction(contest_id) as (session, live):
        rows = [phase.row for phase in phases_of(site.store, session, live.row)]
    keys = [
        site.store.contest(version)
        for row in rows
        if not row.released_at
        for version in {row.version_id, row.proposed_version_id or row.version_id}
    ]
    return HiddenKeys(site, keys)


def offers_giving_away(site: Site, contest_id: str, key: Contest) -> list[Message]:
    """Warnings of the files offered already, for a new key. Call it outside any transaction."""
    with site.read_transaction(contest_id) as (session, live):
        is_released = live.id == key.id and live.row.released_at
        rows = [] if is_released else standing_rows(session, live)
    keys = HiddenKeys(site, [key] if rows else [])
    files = (SentFile(row.name, open_stream(site, row.parts)) for row in rows)
    leaks = filter(None, map(keys.given_away, files))
    return [say("offers.offered-already", finding=leak) for leak in leaks]


class HiddenKeys:
    def __init__(self, site: Site, keys: Iterable[Contest]) -> None:
        self._site = site
        self._by_marker = defaultdict[str, list[_Hidden]](list)
        self._by_place = defaultdict[int, list[_Hidden]](list)
        self._by_id: dict[Contest, dict[tuple[str, str], _Hidden]] = {}
        for contest in keys:
            shown = Disclosure(False, contest.spec.answers == "public", contest.has_two_boards)
            for task in contest.tasks.values():
                self._index(contest, task, shown)

    def given_away(self, file: SentFile) -> Message | None:
        """What the organiser should be told, if the file gives any away."""
        for name, matches in self._all_matches(file) if self._by_id else ():
            if found := _agreeing(matches):
                group, count = found
                inside = say("offers.inside", member=storable(name[-200:]), file=file.name)
                values = {"count": count, "task": group.task, "phase": group.phase}
                where = file.name if name == file.name else inside
                return say("offers.gives-away", file=where, **values)
        return None

    def _index(self, contest: Contest, task: Task, shown: Disclosure) -> None:
        hidden = [
            (place, item)
            for place, item in enumerate(task.items)
            if item.answer is not None and item.is_measured and not shown.shows(item)
        ]
        group = _Group(contest.id, contest.spec.named(task.name), len(hidden))
        answers = Counter(_plain(item.answer) for _, item in hidden)
        markers = Counter(marker for item in task.items for marker in _markers(item))
        names = [*map(field_name, contest.spec.key_of(task.name).answer or KEY_ANSWERS)]
        for place, item in hidden:
            written = [value for name, value in task.fields(item).items() if name in names]
            rarity = math.log(len(hidden) / answers[_plain(item.answer)])
            forms = frozenset(map(_plain, (*item.references, *written)))
            one = _Hidden(group, _plain(item.id), forms, rarity)
            self._by_id.setdefault(contest, {})[task.name, item.id] = one
            self._by_place[place].append(one)
            for marker in _markers(item):
                if markers[marker] == 1:
                    self._by_marker[marker].append(one)

    def _all_matches(self, file: SentFile) -> Iterator[tuple[str, Iterable[_Match]]]:
        rows_left, bytes_left = MOST_ROWS, MOST_TEXT_BYTES
        for name, content in Unpacker().starts(file.rewound(), file.name):
            for rows in (_records(content, name), _lines(content, name)):
                read = list(islice(rows, MOST_ROWS_A_FILE))
                rows_left -= len(read)
                yield name, self._matches(read)
            bytes_left -= len(content) if read else 0
            if min(rows_left, bytes_left) <= 0:
                break
        # An upload may number the items in a way that only the contest's own reader knows.
        for contest, items in self._by_id.items() if file.size <= MOST_UPLOAD_BYTES else ():
            with suppress(FileError):
                answers = self._site.files.read_to_check(contest, file.read(), file.name).answers
                given = ((one, answers.get(t, {}).get(i)) for (t, i), one in items.items())
                yield file.name, [("", one, {_plain(answer): ["-"]}) for one, answer in given]

    def _matches(self, rows: list[Row]) -> Iterator[_Match]:
        for place, row in enumerate(rows):
            columns = defaultdict[str, list[str]](list)
            for column, value in islice(row.items(), _MOST_COLUMNS):
                columns[_plain(value)].append(column)
            for marker, named in columns.items():
                for one in self._by_marker.get(marker, ()):
                    yield named[0], one, columns
                    if marker != one.id and one.rarity:
                        # A file of the questions that have one answer tells that answer too.
                        yield "@question", one, {answer: [answer] for answer in one.answers}
            # The second allows for a heading.
            for offset in (0, 1):
                for one in self._by_place.get(place - offset, ()):
                    yield f"@place{offset}", one, columns


def _agreeing(matches: Iterable[_Match]) -> tuple[_Group, int] | None:
    matched = defaultdict[tuple[_Group, str], _Tally](_Tally)
    agreed = defaultdict[tuple[_Group, str, str], _Tally](_Tally)
    for by, item, columns in matches:
        matched[item.group, by].add(item)
        for column in {c for answer in item.answers for c in columns.get(answer, ()) if c != by}:
            agreed[item.group, by, column].add(item)
    for (group, by, _), right in agreed.items():
        every, count = matched[group, by], len(right.items)
        if right.rows >= _NEARLY_ALL * every.rows and right.rarity >= _NEARLY_ALL * every.rarity:
            is_whole = count >= _NEARLY_ALL * group.size
            if is_whole or sum(item.rarity for item in right.items) >= _BEYOND_CHANCE:
                return group, count
    return None


def _markers(item: Item) -> set[str]:
    return set(map(_plain, (item.id, item.text, item.query, *item.inputs.values()))) - {""}


def _plain(value: Any) -> str:
    """The same for `AC`, `a, c` and `["A", "C"]`, and for `7` and `7.0`."""
    text = "" if value is None else item_key(value) or str(value)
    return _MARKS.sub("", folded(text)) or text.strip()


def _records(content: bytes, name: str) -> Iterator[Row]:
    with suppress(FileError):
        for record in RecordStream(chunks_of(content), name, Budget(Limits())):
            yield from _unfolded(record.fields)


def _unfolded(record: Row) -> Iterator[Row]:
    """Items may be the entries of a list in each record."""
    yield record
    for value in record.values():
        for entry in value if isinstance(value, list) else [value]:
            if isinstance(entry, dict):
                yield from _unfolded(entry)


def _lines(content: bytes, name: str) -> Iterator[Row]:
    texts: list[str] = []
    with suppress(FileError):
        texts.extend(decode_chunks(chunks_of(content), name, []))
    for line in "".join(texts).split("\n", MOST_ROWS_A_FILE) if texts else ():
        first, rest = found.groups() if (found := _FIRST_CELL.match(line)) else ("", "")
        yield {"first": first, "rest": rest, "line": line} if rest else {"line": line}
