"""A contest's leads, kept in memory. Stored answers are read once, and a few at each call."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from weakref import WeakKeyDictionary

from sqlalchemy.orm import Session

from evaluators.caching import SizedCache
from evaluators.contest.contest import Contest, Task
from evaluators.items import as_text
from leaderboard.rules.leads import Lead, find_leads, gateways
from leaderboard.rules.probes import Shape, Sketch, Tally, runs
from leaderboard.store.contests import LiveContest
from leaderboard.store.store import Store
from leaderboard.store.traces import SentAnswers, TracedTeam, load_traces

# Of each team, the latest.
UPLOADS_A_TEAM = 10
# In characters of answers. A longer upload is not read.
LONGEST_UPLOAD = 10_000_000

# What one call reads, in characters, with what an item and a file cost beside theirs.
_BUDGET, _AN_ITEM, _A_FILE = 30_000_000, 100, 20_000
_CONTESTS_KEPT = 4


@dataclass(frozen=True)
class Evidence:
    # By id, removed teams too.
    teams: Mapping[int, TracedTeam]
    # All else is about the teams that are not removed.
    leads: Sequence[Lead]
    shapes: Mapping[int, Sequence[Shape]]
    # How many of a team's uploads are probes of a run.
    probes: Mapping[int, int]
    gateways: frozenset[str]
    # Uploads that later calls will read, and those that none will.
    waiting: int
    too_long: int


class _Inquiry:
    """Into one contest."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._revision, self._version = -1, -1
        self._known = Evidence({}, (), {}, {}, frozenset(), 0, 0)
        # By the digest of an upload's answers.
        self._sketches: dict[str, Sketch] = {}
        self._shapes: dict[str, Shape] = {}
        self._errors: dict[str, int] = {}
        self._key: dict[str, Tally] = {}

    def updated(self, store: Store, session: Session, live: LiveContest) -> Evidence:
        known, is_new_key = self._known, live.row.version_id != self._version
        if live.row.revision < self._revision:
            return known
        changed = load_traces(session, live, self._revision)
        if is_new_key:
            self._key = {name: _tally(task) for name, task in live.contest.tasks.items()}
            self._shapes, self._errors = {}, {}
        if is_new_key or known.waiting or any(known.teams.get(k) != t for k, t in changed.items()):
            self._known = self._found(store, live.contest, {**known.teams, **changed})
        self._revision, self._version = live.row.revision, live.row.version_id
        return self._known

    def _found(self, store: Store, contest: Contest, teams: Mapping[int, TracedTeam]) -> Evidence:
        real = {key: team for key, team in teams.items() if team.status != "removed"}
        # Every team's latest comes first, so that a partial reading covers the field.
        latest = [
            (key, team.uploads[depth])
            for depth in range(UPLOADS_A_TEAM)
            for key, team in real.items()
            if depth < len(team.uploads)
        ]
        wanted = [(key, one) for key, one in latest if one.characters <= LONGEST_UPLOAD]
        self._read(store, contest, [one for _, one in wanted])
        read = [(key, one) for key, one in wanted if one.digest in self._sketches]
        shapes: dict[int, list[Shape]] = {}
        full = []
        for key, one in sorted(read, key=lambda pair: pair[1].number):
            shapes.setdefault(key, []).append(shape := self._shapes[one.digest])
            if shape == "full":
                full.append((key, one.digest))
        found = self._runs(store, contest, full)
        traces = [team.trace for team in real.values()]
        return Evidence(
            teams=teams,
            leads=find_leads(traces, shapes, map(frozenset, found)),
            shapes=shapes,
            probes=Counter(key for run in found for key in run),
            gateways=frozenset(gateways(traces)),
            waiting=len(wanted) - len(read),
            too_long=len(latest) - len(wanted),
        )

    def _read(self, store: Store, contest: Contest, wanted: Sequence[SentAnswers]) -> None:
        overhead = _A_FILE + _AN_ITEM * sum(len(task.items) for task in contest.tasks.values())
        budget, sketches, shapes = _BUDGET, {}, {}
        for digest, characters in {one.digest: one.characters for one in wanted}.items():
            sketch = self._sketches.get(digest)
            if sketch is None and budget > 0:
                budget -= overhead + characters
                sketch = Sketch.of(_texts(store, digest))
            if sketch is not None:
                sketches[digest] = sketch
                shapes[digest] = self._shapes.get(digest) or sketch.shape(self._key)
        self._sketches, self._shapes = sketches, shapes

    def _runs(
        self, store: Store, contest: Contest, files: Sequence[tuple[int, str]]
    ) -> list[list[int]]:
        """The team of each probe, run by run."""

        def errors(digest: str) -> float:
            if digest not in self._errors:
                self._errors[digest] = _errors(store, contest, digest)
            return self._errors[digest] / self._sketches[digest].near

        # Files that are all but right are near one another for that reason alone.
        return [
            [files[place][0] for place in run]
            for run in runs([(key, self._sketches[digest]) for key, digest in files])
            if median(errors(files[place][1]) for place in run[:5]) >= 2
        ]


_inquiries = WeakKeyDictionary[Store, SizedCache[str, _Inquiry]]()


def evidence(store: Store, session: Session, live: LiveContest) -> Evidence:
    """For a read transaction. While uploads are `waiting`, each call reads more of them."""
    kept = _inquiries.setdefault(store, SizedCache(_CONTESTS_KEPT))
    inquiry = kept.get_or_load(live.id, lambda: (_Inquiry(), 1))
    with inquiry.lock:
        return inquiry.updated(store, session, live)


def _tally(task: Task) -> Tally:
    """Where the key has no answers, as for a task that people mark, all are taken to differ."""
    return Tally.of(i.id if i.answer is None else as_text(i.answer).strip() for i in task.asked)


def _texts(store: Store, digest: str) -> dict[str, dict[str, str]]:
    stored = store.answers(digest)
    return {
        task: {key: text for key, one in stored.of(task).items() if (text := as_text(one).strip())}
        for task in stored.tasks
    }


def _errors(store: Store, contest: Contest, digest: str) -> int:
    """How many answers are given and do not say what the key does."""
    stored, profile, errors = store.answers(digest), contest.spec.profile, 0
    for name, task in contest.tasks.items():
        answers = stored.of(name)
        for item in task.asked:
            if as_text(answer := task.answer(answers, item)).strip():
                rights = () if item.answer is None else item.references
                said = task.read(item, answer, profile)
                errors += all(said != task.read(item, right, profile) for right in rights)
    return errors
