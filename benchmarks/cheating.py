"""Planted copies, rings and wrong keys, and false alarms on honest fields. All teams are simulated.

python -m benchmarks.cheating honest|copies|rings|keys [--fields 20]
"""

import argparse
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

import numpy as np

from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Answers, Field, simulated_contest
from evaluators.contest.contest import Contest
from evaluators.contest.fixing import Fix, with_fixes
from evaluators.items import Item
from evaluators.statistics.answer_table import AnswerRows
from evaluators.statistics.blocks import search_for_blocks
from evaluators.statistics.copies import Likeness, search_for_copies
from evaluators.statistics.doubtful_keys import doubtful_keys, near_misses
from evaluators.statistics.responses import Entry, tabulate
from evaluators.statistics.rings import search_for_rings
from evaluators.statistics.shared_errors import shared_errors
from examples.cast import demo_contests, teams_of

Found = TypeVar("Found")

CHOICES = {"single": 220, "multi": 100}
PERFECT = 30
_WRONG_KEYS = 10


def likenesses(
    contest: Contest, entries: Sequence[Entry], teams: Sequence[int] | None = None
) -> list[Likeness]:
    """Copies and then rings. By default each entry is of a team of its own."""
    rows = AnswerRows(contest, "all", contest.spec.profile)
    for number, entry in enumerate(entries):
        rows.add(number, entry)
    table = rows.table(range(len(entries)), teams or range(len(entries)))
    copies = _finished(search_for_copies(table))
    found = copies.found + _finished(search_for_rings(table, copies))
    return found + _finished(search_for_blocks(table, found))


def _finished(search: Generator[None, None, Found]) -> Found:
    try:
        while True:
            next(search)
    except StopIteration as end:
        found: Found = end.value
        return found


@dataclass
class Planter(Field):
    @classmethod
    def of(cls, sizes: Mapping[str, int] = POWER_QA, preset: str = "power-qa") -> "Planter":
        return cls(simulated_contest(preset, sizes), np.random.default_rng(0))

    def honest(self, teams: int, skill: float = 0.5, spread: float = 0.8) -> list[Answers]:
        return [self.answers(own) for own in self.chance.normal(skill, spread, teams)]

    def on_models(self, teams: int) -> list[Answers]:
        """Each keeps from 30% to 80% of the answers of one of three models."""
        models, shares = self.honest(3, 0, 0), self.chance.uniform(0.3, 0.8, teams)
        return [self.blend(a, models[n % 3], shares[n]) for n, a in enumerate(self.honest(teams))]

    def guessers(self, teams: int) -> list[Answers]:
        """Each answers "A" to at least 60% of the items."""
        all_a = {n: dict.fromkeys(task.by_id, "A") for n, task in self.contest.tasks.items()}
        return [self.blend(own, all_a, self.chance.uniform(0.6, 1.1)) for own in self.honest(teams)]

    def items(self, count: int) -> list[tuple[str, Item]]:
        every = [(task.name, item) for task, item in self.contest.items()]
        return [every[place] for place in self.chance.permutation(len(every))[:count]]

    def taking(self, own: Answers, source: Answers, items: Sequence[tuple[str, Item]]) -> Answers:
        mixed = {task: dict(answers) for task, answers in own.items()}
        for task, item in items:
            mixed[task][item.id] = source[task][item.id]
        return mixed

    def disguised(self, source: Answers, changes: int) -> Answers:
        """So many answers are changed to another."""
        items, copy = self.items(changes), self.taking(source, source, [])
        for task, item in items:
            others = [one for one in "ABCD" if one != source[task][item.id]]
            copy[task][item.id] = others[self.chance.integers(len(others))]
        return copy

    def reworded(self, source: Answers) -> Answers:
        return {**source, "free": {key: f"{text}。" for key, text in source["free"].items()}}

    def trials(self, teams: int, items: int) -> list[Answers]:
        """Each answers only the first few questions."""
        return [{"single": dict(islice(a["single"].items(), items))} for a in self.honest(teams)]

    def ring(self, teams: int, shared: int, skill: float = 0.8) -> list[Answers]:
        source, block = self.answers(skill), self.items(shared)
        return [self.taking(own, source, block) for own in self.honest(teams)]

    def entries(self, teams: Sequence[Answers]) -> list[Entry]:
        return [(answers, self.measures(answers)) for answers in teams]

    def found(self, teams: Sequence[Answers]) -> list[Likeness]:
        return likenesses(self.contest, self.entries(teams))

    def with_wrong_keys(self, count: int) -> tuple["Planter", set[tuple[str, str]]]:
        """The same contest with another option, or another item's answer, as the key of so many."""
        fixes: list[Fix] = []
        for name, item in self.items(10**6):
            task = self.contest.tasks[name]
            if len(fixes) < count and item.counts_on("all") and task.metrics[0].exact:
                offered = item.choices or item.options or [i.reference for i in task.items]
                others = [one for one in offered if one != item.answer]
                answer = others[self.chance.integers(len(others))]
                fixes.append(Fix(task=name, id=item.id, answer=answer))
        planted = {(str(fix.task), str(fix.id)) for fix in fixes}
        return replace(self, contest=with_fixes(self.contest, fixes)), planted


def _honest_fields() -> Iterator[tuple[str, Planter, Callable[[], list[Answers]]]]:
    usual, choices = Planter.of(), Planter.of(CHOICES)
    two_labels = Planter.of({"AuthIDE": 320}, "zhengming")
    mixed = Planter.of(dict.fromkeys(ZHENGMING, 50), "zhengming")
    yield "8 teams", usual, lambda: usual.honest(8)
    yield "100 teams", usual, lambda: usual.honest(100)
    yield "8 strong teams", usual, lambda: usual.honest(8, 3.5)
    yield "100 strong teams, choices alone", choices, lambda: choices.honest(100, 3.5)
    wrong_keys, _ = choices.with_wrong_keys(_WRONG_KEYS)
    yield "the same with 10 wrong keys", wrong_keys, lambda: choices.honest(100, 3.5)
    yield "8 teams, two labels", two_labels, lambda: two_labels.honest(8)
    yield "100 teams, two labels", two_labels, lambda: two_labels.honest(100)
    yield "100 teams, seven kinds of task", mixed, lambda: mixed.honest(100)
    yield "70 teams and 30 guessers", usual, lambda: usual.honest(70) + usual.guessers(30)
    yield "100 teams on three models", usual, lambda: usual.on_models(100)
    yield (
        "70 teams and 30 trials of 10 items",
        usual,
        lambda: usual.honest(70) + usual.trials(30, 10),
    )
    short = Planter.of({"single": 56, "multi": 28})
    yield "300 teams, 84 choices", short, lambda: short.honest(300, 1.5)
    shorter = Planter.of({"AuthIDE": 50}, "zhengming")
    yield "300 teams, 50 items of two labels", shorter, lambda: shorter.honest(300, 1)


def honest(fields: int) -> None:
    print(f"Of {fields} fields, those with a lead: without a caveat (with one)")
    for name, planter, teams in _honest_fields():
        counts = np.zeros(5, dtype=int)
        for _ in range(fields):
            entries, contest = planter.entries(teams()), planter.contest
            seen = {
                (f.kind in ("ring", "block"), bool(f.caveat)) for f in likenesses(contest, entries)
            }
            pairs = shared_errors(tabulate(contest, entries, "all", contest.spec.profile))
            counts += [*(divmod(n, 2) in seen for n in range(4)), bool(pairs)]
        print("  {}: copies {} ({}), rings {} ({}), pairs {}".format(name, *counts), flush=True)


def copies(fields: int) -> None:
    choices, usual = Planter.of(CHOICES), Planter.of()
    others = {id(planter): planter.entries(planter.honest(100)) for planter in (choices, usual)}
    disguises: list[tuple[str, Planter, Callable[[Answers], Answers]]] = [
        *((f"{n} changed", choices, partial(choices.disguised, changes=n)) for n in (0, 5, 15, 30)),
        ("free answers reworded", usual, usual.reworded),
    ]
    print(f"Of {fields} copies among 100 teams, those listed (those that the test of pairs finds)")
    for skill in (PERFECT, 3.5, 2, 0.5):
        cells = []
        for name, planter, disguise in disguises:
            listed = tested = 0
            for _ in range(fields):
                source = planter.answers(skill)
                entries = [*planter.entries([source, disguise(source)]), *others[id(planter)]]
                listed += (0, 1) in [found.rows for found in likenesses(planter.contest, entries)]
                pairs = shared_errors(tabulate(planter.contest, entries, "all", "official"))
                tested += (0, 1) in [(pair.first, pair.second) for pair in pairs]
            cells.append(f"{name} {listed} ({tested})")
        print(f"  source {_right(choices, skill):.0%} right: {', '.join(cells)}", flush=True)


def _right(planter: Planter, skill: float) -> float:
    teams, items = planter.honest(20, skill, 0), list(planter.contest.items())
    return float(np.mean([a[t.name][i.id] == i.answer for a in teams for t, i in items]))


def rings(fields: int) -> None:
    planter = Planter.of(CHOICES)

    def varied() -> list[Answers]:
        source = planter.answers(0.8)
        return [planter.disguised(source, 48) for _ in range(30)]

    cases: dict[str, tuple[Callable[[], list[Answers]], list[Answers]]] = {
        "30 share 230, among 270": (lambda: planter.ring(30, 230), planter.honest(270)),
        "30 share 230, among 10": (lambda: planter.ring(30, 230), planter.honest(10)),
        "30 share 230, alone": (lambda: planter.ring(30, 230), []),
        "30 share 230, among 100 on three models": (
            lambda: planter.ring(30, 230),
            planter.on_models(100),
        ),
        "30 share 100, among 100": (lambda: planter.ring(30, 100), planter.honest(100)),
        "3 share 230, among 100": (lambda: planter.ring(3, 230), planter.honest(100)),
        "30 change 48 each, among 100": (varied, planter.honest(100)),
        "30 change 48 each, alone": (varied, []),
    }
    for skill in (2, 3.5, PERFECT):
        name = f"30 share 230 that are {_right(planter, skill):.0%} right, among 100"
        cases[name] = (partial(planter.ring, 30, 230, skill), planter.honest(100))
    cases["30 share 230 right ones, among 10"] = (cases[name][0], planter.honest(10))
    cases["10 share 230 right ones, among 1,000"] = (
        partial(planter.ring, 10, 230, PERFECT),
        planter.honest(1000),
    )
    cases["30 share 230 right ones, among 2"] = (cases[name][0], planter.honest(2))
    for size in (3, 6, 8, 10):
        small = partial(planter.ring, size, 230, PERFECT)
        cases[f"{size} share 230 right ones, among 50"] = (small, planter.honest(50))
    print(f"{fields} fields each; a source is {_right(planter, 0.8):.0%} right unless it says")
    for name, (ring, outsiders) in cases.items():
        others, named, members, strangers = planter.entries(outsiders), 0, 0, 0
        for _ in range(fields):
            planted = planter.entries(ring())
            found = likenesses(planter.contest, planted + others)
            groups = [set(one.rows) for one in found if one.rows[0] < len(planted)]
            listed = set[int]().union(*groups)
            members += len(planted)
            named += sum(row < len(planted) for row in listed)
            strangers += sum(row >= len(planted) for row in listed)
        print(f"  {name}: {named / members:.0%} of members named, {strangers} others", flush=True)


def keys(fields: int) -> None:
    print(f"{_WRONG_KEYS} wrong keys in each of {fields} trials; means of a trial")
    cases: list[tuple[str, Planter, list[Answers]]] = []
    for contest in demo_contests()[:2]:
        teams = [team.uploads[-1] for team in teams_of(contest) if team.kind != "baseline"]
        exact = [name for name, task in contest.tasks.items() if task.metrics[0].exact]
        planter = Planter(contest, np.random.default_rng(0))
        cases.append((f"demo {contest.id}", planter, [{n: t[n] for n in exact} for t in teams]))
    planter = Planter.of()
    cases += [(f"{teams} teams", planter, planter.honest(teams)) for teams in (10, 100)]
    for name, planter, teams in cases:
        counts = np.zeros((2, 2))
        for _ in range(fields):
            broken, planted = planter.with_wrong_keys(_WRONG_KEYS)
            table = tabulate(
                broken.contest, broken.entries(teams), "all", broken.contest.spec.profile
            )
            for level, find in enumerate((doubtful_keys, near_misses)):
                found = {(doubt.task, doubt.item) for doubt in find(table)}
                counts[level] += len(found & planted), len(found - planted)
        (doubted, others), (near, near_others) = counts / fields
        print(
            f"  {name}: {doubted:.1f} doubted and {near:.1f} near misses;"
            f" of the right keys, {others:.1f} and {near_others:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"honest": honest, "copies": copies, "rings": rings, "keys": keys}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--fields", type=int, default=20)
    options = parser.parse_args()
    parts[options.part](options.fields)
