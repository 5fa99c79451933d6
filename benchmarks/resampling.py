"""Speed and error rates: `python -m benchmarks.resampling speed|ranks|errors|leads`."""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle, islice

import numpy as np

from benchmarks.calibration import Calibration, perfect_range
from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Answers, Field, simulated_contest
from evaluators.contest.contest import Contest
from evaluators.scoring.totals import score_of
from evaluators.statistics.bootstrap import Bootstrap, Submission
from evaluators.statistics.comparison import compare
from evaluators.statistics.difficulty import item_difficulty
from evaluators.statistics.doubtful_keys import doubtful_keys
from evaluators.statistics.resamples import DRAWN, RESAMPLES
from evaluators.statistics.responses import Responses, tabulate
from evaluators.statistics.shared_errors import shared_errors
from evaluators.statistics.standing import uncertainty, uncertainty_of

POWER_QA_BOARD = {task: size // 2 for task, size in POWER_QA.items()}
# Scoring is not what is measured here, so large fields repeat this many distinct teams.
_DISTINCT_TEAMS = 40


def speed() -> None:
    _speed_of("power-qa", POWER_QA, 1000)
    _speed_of("zhengming", ZHENGMING, 300)


def _speed_of(preset: str, sizes: Mapping[str, int], teams: int) -> None:
    field = _field(preset, sizes)
    contest, profile = field.contest, field.contest.spec.profile
    answers = [field.answers(skill) for skill in field.chance.normal(size=_DISTINCT_TEAMS)]
    entries = list(islice(cycle([(given, field.measures(given)) for given in answers]), teams))
    submissions = [measures for _, measures in entries]
    print(f"{preset}: {teams} teams, {sum(sizes.values())} items")
    DRAWN.clear()
    a, b = submissions[:2]
    ours = _timed("compare, first call", lambda: compare(contest, a, b, "all", profile))
    _timed("compare, later calls", lambda: compare(contest, a, b, "all", profile))
    peer = _timed("a loop over resamples", lambda: _resampling_loop(contest, a, b))
    print(f"  the loop takes {peer / ours:.1f} times as long as the first call")
    _timed("intervals and ranks", lambda: uncertainty(contest, submissions, "all", profile))
    totals = list(Bootstrap(contest, "all", profile).totals(submissions))
    _timed("the same from cached totals", lambda: uncertainty_of(totals))
    DRAWN.clear()
    _peak("intervals and ranks", lambda: uncertainty(contest, submissions, "all", profile))
    tables: list[Responses] = []
    _timed("tabulate", lambda: tables.append(tabulate(contest, entries, "all", profile)))
    _timed("item difficulty", lambda: item_difficulty(tables[0]))
    _timed("doubtful keys", lambda: doubtful_keys(tables[0]))
    _timed("shared errors", lambda: shared_errors(tables[0]))
    _peak("shared errors", lambda: shared_errors(tables[0]))


def _resampling_loop(contest: Contest, *pair: Submission) -> None:
    """The peer: draw one resample at a time, and score both submissions on it."""
    chance, profile = np.random.default_rng(0), contest.spec.profile
    for _ in range(RESAMPLES):
        for name, task in contest.tasks.items():
            size = len(task.items)
            weights = np.bincount(chance.integers(size, size=size), minlength=size).astype(float)
            for submission in pair:
                rows = {m.key: submission[name].rows(m, profile) for m in task.metrics}
                sums = {m.rows_name: weights @ rows[m.key] for m in task.groups}
                values = [(m, m.value(sums[m.rows_name], weights.sum())) for m in task.metrics]
                score_of(task, values, profile)


def ranks() -> None:
    small = {"single": 24, "multi": 12, "free": 6}
    cases: list[tuple[str, Mapping[str, int], list[float]]] = [
        ("20 near ties, 160 items", POWER_QA_BOARD, [0.5] * 20),
        ("20 spread out, 160 items", POWER_QA_BOARD, list(np.linspace(-1, 2, 20))),
        ("60 near ties, 10 free answers", {"free": 10}, [0.5] * 60),
        ("60 near ties at 93%, 60 choices", {"single": 60}, [3.0] * 60),
    ]
    for name, sizes, skills in cases:
        held = Calibration("power-qa", sizes, "official", 2000).rank_coverage(300, skills)
        print(f"{name}: the least covered team {held:.1%} of 300 trials", flush=True)
    for sizes in (small, POWER_QA_BOARD, POWER_QA):
        worst, high = perfect_range(sizes)
        print(
            f"a perfect score among 300 teams, {sum(sizes.values())} items: rank 1-{worst};"
            f" the interval at that rank ends at {high:.0f}"
        )


def errors() -> None:
    board = Calibration("power-qa", POWER_QA_BOARD, "official")
    tenth = {task: size // 10 for task, size in ZHENGMING.items()}
    cases = [
        ("Power QA, all items", Calibration("power-qa", POWER_QA, "official"), 2000),
        ("Power QA, one board", board, 2000),
        ("20 free answers", Calibration("power-qa", {"free": 20}, "official"), 2000),
        ("10 free answers", Calibration("power-qa", {"free": 10}, "official"), 2000),
        ("141 labels", Calibration("zhengming", {"CritBias": 141}, "corrected"), 2000),
        ("A tenth of ZhengMing, corrected", Calibration("zhengming", tenth, "corrected"), 1000),
        ("A tenth of ZhengMing, official", Calibration("zhengming", tenth, "official"), 1000),
        ("ZhengMing, corrected", Calibration("zhengming", ZHENGMING, "corrected"), 300),
    ]
    for name, case, trials in cases:
        covered, alarms = case.coverage(trials), case.false_alarms(trials)
        print(f"{name}: {trials} trials, covered {covered:.1%}, false alarms {alarms:.1%}")


def leads() -> None:
    field = _field("power-qa", POWER_QA)
    for name, models in {"independent teams": 0, "teams built on 3 models": 3}.items():
        fields = [_tabulated(field, list(_honest(field, 100, models))) for _ in range(40)]
        accused = sum(bool(shared_errors(responses)) for responses in fields)
        doubted = np.mean([len(doubtful_keys(responses)) for responses in fields])
        print(f"40 fields of 100 {name}: {accused} with a lead, {doubted:.1f} doubted keys each")
    honest = list(_honest(field, 940, 0))
    planted = {share: range(n * 20, n * 20 + 20) for n, share in enumerate((1.0, 0.75, 0.5))}
    copies = [
        field.blend(field.answers(0), honest[source], share)
        for share, sources in planted.items()
        for source in sources
    ]
    found = {(p.first, p.second) for p in shared_errors(_tabulated(field, honest + copies))}
    for share, sources in planted.items():
        caught = sum((source, len(honest) + source) in found for source in sources)
        print(f"1,000 teams, {share:.0%} of answers copied: {caught} of {len(sources)} pairs found")
    print(f"other pairs named: {sum(b - a != len(honest) for a, b in found)}")


def _honest(field: Field, teams: int, models: int) -> Iterator[Answers]:
    bases = [field.answers(0) for _ in range(models)]
    for team in range(teams):
        own = field.answers(field.chance.normal(0.3, 0.7))
        yield (
            field.blend(own, bases[team % models], field.chance.uniform(0.3, 0.8)) if bases else own
        )


def _tabulated(field: Field, teams: list[Answers]) -> Responses:
    entries = ((answers, field.measures(answers)) for answers in teams)
    return tabulate(field.contest, entries, "all", field.contest.spec.profile)


def _field(preset: str, sizes: Mapping[str, int]) -> Field:
    return Field(simulated_contest(preset, sizes), np.random.default_rng(0))


def _timed(name: str, work: Callable[[], object]) -> float:
    start, cpu = time.perf_counter(), time.process_time()
    work()
    seconds = time.perf_counter() - start
    print(f"  {name}: {seconds:.3f} s ({time.process_time() - cpu:.3f} s of CPU)")
    return seconds


def _peak(name: str, work: Callable[[], object]) -> None:
    tracemalloc.start()
    work()
    print(f"  {name}: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB at most")
    tracemalloc.stop()


if __name__ == "__main__":
    parts = {"speed": speed, "ranks": ranks, "errors": errors, "leads": leads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
