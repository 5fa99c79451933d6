"""Simulated honest fields, with all that makes honest teams look alike, and made-up teams."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import count

import numpy as np

from benchmarks.simulated_teams import Answers, Field
from leaderboard.rules.names import name_key
from leaderboard.rules.provinces import PROVINCES
from leaderboard.service.access import Viewer
from leaderboard.service.site import Site
from leaderboard.service.teams.addresses import address_hash
from leaderboard.store.answers import pack_answers
from leaderboard.store.tables import SubmissionRow, TeamRow

_OPENS = datetime(2027, 3, 1, tzinfo=UTC)
_MONTH = 30 * 24 * 3600
# No honest team is from the last.
*_PROVINCES, EMPTY_PROVINCE = PROVINCES
_SURNAMES, _GIVEN_NAMES = 100, 3_000


@dataclass
class Team:
    name: str
    address: str
    # Seconds after the opening.
    registered: float
    province: str
    institution: str
    email: str
    people: list[str]
    uploads: list[Answers] = field(default_factory=list)


@dataclass
class Entrants:
    field: Field
    # The teams' mean skill. 0 gets half of the items right, and 4 nearly all.
    skill: float = 0.5
    # The share of honest teams that leave after a one-line or constant file.
    quitters: float = 0.08

    def __post_init__(self) -> None:
        self._chance, self._numbers = self.field.chance, count()

    def honest(self, size: int) -> list[Team]:
        """Two in five are on campuses, and one in seven registers in the first ten minutes."""
        teams: list[Team] = []
        while len(teams) < 0.4 * size:
            teams += self._campus(int(self._chance.integers(5, min(60, size // 4) + 1)))
        for _ in range(size - len(teams)):
            team = self.stranger()
            if self._chance.random() < 0.25:
                team.registered = self._chance.uniform(0, 600)
            teams.append(replace(team, uploads=self._honest_uploads(self.quitters)))
        return teams

    def stranger(self) -> Team:
        """With an address, a time and contact details of its own."""
        n = next(self._numbers)
        return Team(
            name=f"Team {n}",
            address=f"2001:db8:{n:x}::1",
            registered=self._chance.uniform(0, _MONTH),
            province=_PROVINCES[self._popular(len(_PROVINCES))],
            institution=f"College {self._popular(200)}",
            email=f"team{n}@example.org",
            people=[f"{self._popular(_SURNAMES)} {self._popular(_GIVEN_NAMES)}" for _ in range(3)],
        )

    def made_up(
        self,
        size: int,
        files: Iterator[Answers],
        each: int = 1,
        *,
        at_one_address: bool = False,
        within: float = _MONTH,
        province: str | None = None,
    ) -> list[Team]:
        teams, start = [self.stranger() for _ in range(size)], self._chance.uniform(0, _MONTH)
        for team in teams:
            team.address = teams[0].address if at_one_address else team.address
            team.registered = start + self._chance.uniform(0, within)
            team.province = province or team.province
            team.uploads = [next(files) for _ in range(each)]
        return teams

    def sparse(self, answers: int) -> Iterator[Answers]:
        while True:
            yield self._changed({}, self._some(answers))

    def constant(self) -> Iterator[Answers]:
        while True:
            yield {
                task: dict.fromkeys(by_id, list(by_id.values())[self._chance.integers(len(by_id))])
                for task, by_id in self.baseline.items()
            }

    def probes(self, changes: int, *, kept: float = 0, public: bool = False) -> Iterator[Answers]:
        """A model's file with a few answers changed. A share of the changes is `kept`."""
        base = self.baseline if public else self.field.answers(0)
        while True:
            yield (probe := self._changed(base, self._some(changes)))
            base = probe if self._chance.random() < kept else base

    def guesses(self) -> Iterator[Answers]:
        while True:
            yield self.field.answers(-1)

    @cached_property
    def baseline(self) -> Answers:
        """Of the public model that many teams run as it is."""
        return self.field.answers(0)

    @cached_property
    def _items(self) -> list[tuple[str, str]]:
        return [(task, key) for task, by_id in self.baseline.items() for key in by_id]

    @cached_property
    def _wavering(self) -> list[tuple[str, str]]:
        return self._some(len(self._items) // 20)

    def _campus(self, size: int) -> list[Team]:
        """Half are a class, which registers in one lesson and shares its teachers' contacts."""
        first, is_class = self.stranger(), self._chance.random() < 0.5
        quitters = self._chance.beta(10 * self.quitters, 10 * (1 - self.quitters))
        teams = [self.stranger() for _ in range(size)]
        for n, team in enumerate(teams):
            team.address, team.province = first.address, first.province
            team.institution, team.uploads = first.institution, self._honest_uploads(quitters)
            if is_class:
                team.registered = first.registered + self._chance.normal(0, 180)
                team.email = teams[n - n % 5].email
        return teams

    def _honest_uploads(self, quitters: float) -> list[Answers]:
        chance = self._chance
        trial = next(self.sparse(1) if chance.random() < 0.5 else self.constant())
        if chance.random() < quitters:
            return [trial]
        uploads = [trial] if chance.random() < 0.2 else []
        if chance.random() < 0.15:
            flips = [item for item in self._wavering if chance.random() < 0.2]
            uploads.append(self._changed(self.baseline, flips, variety=1))
        else:
            uploads.append(self.field.answers(chance.normal(self.skill, 0.7)))
        while chance.random() < 0.5:
            by_hand = chance.random() < 0.2
            fixed = self._changed(uploads[-1], self._some(3)) if by_hand else None
            uploads.append(fixed or self.field.answers(chance.normal(self.skill, 0.7)))
        tasks = list(self.baseline)
        if len(tasks) > 3 and chance.random() < 0.5:
            tasks = list(chance.choice(tasks, chance.integers(1, 4), replace=False))
        return [{t: a for t, a in upload.items() if t in tasks} or upload for upload in uploads]

    def _some(self, number: int) -> list[tuple[str, str]]:
        picks = self._chance.choice(len(self._items), number, replace=False)
        return [self._items[pick] for pick in picks]

    def _changed(
        self, base: Answers, items: Sequence[tuple[str, str]], variety: int = 3
    ) -> Answers:
        changed = {task: dict(by_id) for task, by_id in base.items()}
        for task, key in items:
            others = [letter for letter in "ABCD" if letter != base.get(task, {}).get(key)]
            changed.setdefault(task, {})[key] = others[self._chance.integers(variety)]
        return changed

    def _popular(self, among: int) -> int:
        """The first is the commonest, by Zipf's law."""
        weights = 1 / np.arange(3, among + 3)
        return int(self._chance.choice(among, p=weights / weights.sum()))


Plant = Callable[[Entrants], list[Team]]

PLANTS: dict[str, Plant] = {
    "49 one-line teams in an empty province, from one address": lambda e: e.made_up(
        49, e.sparse(1), at_one_address=True, within=600, province=EMPTY_PROVINCE
    ),
    "the same from 49 addresses, over a month": lambda e: e.made_up(
        49, e.sparse(1), province=EMPTY_PROVINCE
    ),
    "the same with constant answers": lambda e: e.made_up(
        49, e.constant(), province=EMPTY_PROVINCE
    ),
    "15 such one-line teams in the commonest province": lambda e: e.made_up(
        15, e.sparse(1), province=_PROVINCES[0]
    ),
    "60 teams in two minutes, with 180 files of 5 answers": lambda e: e.made_up(
        60, e.sparse(5), 3, at_one_address=True, within=120
    ),
    "the same with whole files of guesses": lambda e: e.made_up(
        60, e.guesses(), 3, at_one_address=True, within=120
    ),
    "60 unconnected teams, with 180 files that each change 2 answers": lambda e: e.made_up(
        60, e.probes(2), 3
    ),
    "the same, keeping a third of the changes": lambda e: e.made_up(60, e.probes(2, kept=1 / 3), 3),
    "the same, changing the public baseline's file": lambda e: e.made_up(
        60, e.probes(2, public=True), 3
    ),
    "49 teams with whole files of guesses, from one address over a month": lambda e: e.made_up(
        49, e.guesses(), at_one_address=True, province=EMPTY_PROVINCE
    ),
    "the same from 49 addresses": lambda e: e.made_up(49, e.guesses(), province=EMPTY_PROVINCE),
}


def enter(site: Site, contest_id: str, teams: Sequence[Team]) -> None:
    """In bulk, and unscored: leads need no scores."""
    with site.write_transaction(contest_id) as (session, live):
        for team in teams:
            row = TeamRow(contest_id=live.id, province=team.province, institution=team.institution)
            row.name = row.token_hash = team.name
            row.name_key = name_key(team.name)
            row.created_at = _OPENS + timedelta(seconds=team.registered)
            row.address_hash = address_hash(live, Viewer(address=team.address))
            captain, *members = team.people
            row.contact = {"captain": captain, "members": members}
            row.contact |= {"email": team.email, "phone": None}
            live.touch(row)
            session.add(row)
            session.flush()
            session.add_all(_sent(site, row, n, one) for n, one in enumerate(team.uploads))


def _sent(site: Site, team: TeamRow, number: int, answers: Answers) -> SubmissionRow:
    digest = site.store.blobs.put(pack_answers(answers, {}))
    return SubmissionRow(
        id=f"{team.id}-{number}",
        contest_id=team.contest_id,
        team_id=team.id,
        received_at=team.created_at,
        file_name="upload",
        file_digest=digest,
        file_size=0,
        answers_digest=digest,
        answered_tasks=list(answers),
        answer_characters=sum(len(one) for by_id in answers.values() for one in by_id.values()),
        findings=[],
        address_hash=team.address_hash,
    )
