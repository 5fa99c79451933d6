"""Uploads that are no attempt at the contest: nearly empty, constant, or one of a run of probes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from leaderboard.rules.groups import connected

Shape = Literal["thin", "constant", "full"]

# A run is looked for among files with at least so many answers.
FEWEST_ANSWERS_OF_A_RUN = 50

_CELLS, _BANDS = 512, 16
# Thin and constant files have at most this share of the key's answers, or of their variety.
_HOLLOW_SHARE = 0.2
_FEWEST_ITEMS = 10
_MOST_NEAR = 20
_FEWEST_PROBES, _FEWEST_PROBERS = 15, 3
_MANY_FILES = 3
# Of a run's files, the fewest that are probes; of a probe's changes, the fewest that are new.
_PROBES_SHARE, _NEW_SHARE = 0.1, 0.75


@dataclass(frozen=True, slots=True)
class Tally:
    """Of one task's answers."""

    answered: int
    # Those that are not the commonest answer.
    varied: int

    @classmethod
    def of(cls, answers: Iterable[str]) -> "Tally":
        counts = Counter(filter(None, answers))
        return cls(counts.total(), counts.total() - max(counts.values(), default=0))


@dataclass(frozen=True, slots=True)
class Sketch:
    """What is kept of an upload. It does not depend on the key, and so outlasts a key fix."""

    tallies: Mapping[str, Tally]
    # Each answer is hashed into the cell of its item, so files that differ in a few answers differ
    # in about as many cells.
    cells: bytes

    @classmethod
    def of(cls, answers: Mapping[str, Mapping[str, str]]) -> "Sketch":
        """`answers` is by task and id, without blanks."""
        items: list[int] = []
        texts: list[int] = []
        for task, by_id in answers.items():
            seed = _hash(task)
            items += (places := [_hash(key, seed) for key in by_id])
            texts += map(_hash, by_id.values(), places)
        cells = np.zeros(_CELLS, np.uint8)
        np.add.at(cells, _mixed(items) % _CELLS, (_mixed(texts) % 255 + 1).astype(np.uint8))
        tallies = {task: Tally.of(by_id.values()) for task, by_id in answers.items() if by_id}
        return cls(tallies, cells.tobytes())

    @property
    def answered(self) -> int:
        return sum(tally.answered for tally in self.tallies.values())

    @property
    def near(self) -> int:
        """In how many answers a file may differ from it, and be nearly the same."""
        return min(_MOST_NEAR, self.answered // 10)

    def shape(self, key: Mapping[str, Tally]) -> Shape:
        """Only the tasks that it answers count, since a team may leave some out."""
        pairs = [(own, key[task]) for task, own in self.tallies.items() if task in key]
        fewest = min(_FEWEST_ITEMS, sum(tally.answered for tally in key.values()))
        asked = max(fewest, sum(keys.answered for _, keys in pairs))
        if sum(own.answered for own, _ in pairs) <= _HOLLOW_SHARE * asked:
            return "thin"
        expected = sum(own.answered * keys.varied / max(keys.answered, 1) for own, keys in pairs)
        allowed = _HOLLOW_SHARE * expected
        is_constant = allowed >= 1 and sum(own.varied for own, _ in pairs) <= allowed
        return "constant" if is_constant else "full"


def runs(files: Sequence[tuple[int, Sketch]]) -> Iterator[list[int]]:
    """Of each run, the places of its probes. `files` holds each one's team, in order of arrival.

    Honest teams that run one model also send nearly the same files, but those waver on the same
    few items. A probe changes answers that no earlier file of its run has changed so. A team
    that mends a few answers by hand does that too, but not in most of its files.
    """
    first: dict[bytes, int] = {}
    for place, (_, sketch) in enumerate(files):
        if sketch.answered >= FEWEST_ANSWERS_OF_A_RUN:
            first.setdefault(sketch.cells, place)
    places, sent = list(first.values()), Counter(team for team, _ in files)
    cells = np.frombuffer(b"".join(first), np.uint8).reshape(-1, _CELLS)
    near = np.array([files[place][1].near for place in places])
    for rows in map(sorted, connected(_near_pairs(cells, near))):
        if len(rows) >= _FEWEST_PROBES:
            own = Counter(files[places[row]][0] for row in rows)
            probes = [places[rows[n]] for n in _asking_anew(cells[rows])]
            asked = Counter(files[place][0] for place in probes)
            sure = {team: count for team, count in asked.items() if 2 * count > sent[team]}
            fewest = max(_FEWEST_PROBES, _PROBES_SHARE * len(rows))
            if sum(sure.values()) >= fewest and len(sure) >= _FEWEST_PROBERS:
                # Late in a run few changes are new, so many files of it tell as much.
                teams = {team for team in asked if team in sure or own[team] >= _MANY_FILES}
                yield [place for place in probes if files[place][0] in teams]


def _near_pairs(cells: NDArray[np.uint8], near: NDArray[np.int64]) -> Iterator[list[int]]:
    """Near files agree on some band of cells, so only neighbours in a band's order are compared."""
    for band in np.split(cells.view(np.uint64), _BANDS, axis=1):
        order = np.lexsort(band.T)
        pairs = np.column_stack((order[:-1], order[1:]))
        pairs = pairs[(band[pairs[:, 0]] == band[pairs[:, 1]]).all(axis=1)]
        apart = np.count_nonzero(cells[pairs[:, 0]] != cells[pairs[:, 1]], axis=1)
        yield from pairs[apart <= near[pairs[:, 0]]].tolist()


def _asking_anew(cells: NDArray[np.uint8]) -> Iterator[int]:
    usual = np.array([np.bincount(column).argmax() for column in cells.T])
    tried = np.zeros((_CELLS, 256), bool)
    for n, row in enumerate(cells):
        changed = np.flatnonzero((row != usual) & (row != (cells[n - 1] if n else usual)))
        if len(changed) and np.mean(~tried[changed, row[changed]]) >= _NEW_SHARE:
            yield n
        tried[changed, row[changed]] = True


def _hash(text: str, seed: int = 0) -> int:
    return crc32(text.encode("utf-8", "replace"), seed)


def _mixed(hashes: Sequence[int]) -> NDArray[np.uint64]:
    """A CRC's own low bits repeat on ids that count upwards."""
    return np.array(hashes, np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40)
