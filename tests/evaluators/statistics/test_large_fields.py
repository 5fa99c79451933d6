from dataclasses import astuple

import numpy as np
import pytest

from benchmarks.plain_statistics import plain_rank_ranges, plain_shared_errors
from evaluators.statistics import shared_errors
from evaluators.statistics.bootstrap import Resampled
from evaluators.statistics.doubtful_keys import doubtful_keys
from evaluators.statistics.rank_ranges import rank_ranges
from evaluators.statistics.responses import Tabulator, tabulate


@pytest.mark.parametrize(("teams", "resamples"), [(2, 1), (16, 20), (17, 1000), (300, 400)])
def test_rank_ranges_are_those_of_the_definition(teams, resamples):
    chance = np.random.default_rng(teams)
    # Three families of look-alikes, with heavy tails, twins and a team that never varies.
    own = chance.standard_t(4, (teams, resamples)) * chance.uniform(0.01, 1, (teams, 1))
    errors = chance.normal(size=(3, resamples))[np.arange(teams) % 3] + own
    errors[0], errors[-1] = 0, errors[teams // 2]
    values = chance.normal(50, 5, teams)
    totals = [Resampled(value, value + row) for value, row in zip(values, errors, strict=True)]
    assert list(rank_ranges(totals)) == plain_rank_ranges(totals)


def entries(field, count):
    model = field.answers(0)
    teams = [field.blend(field.answers(n % 3 - 1), model, n % 2 * 0.6) for n in range(count)]
    teams += [field.blend(teams[n + 1], teams[n], 1 - n / 20) for n in range(0, 12, 2)]
    del teams[2]["single"], teams[5]["free"]
    return [(answers, field.measures(answers)) for answers in teams]


def test_searching_in_blocks_finds_the_pairs_of_the_definition(power_qa, monkeypatch):
    responses = tabulate(power_qa.contest, entries(power_qa, 40), "all", "official")
    plain = plain_shared_errors(responses)
    monkeypatch.setattr(shared_errors, "_PAIRS_AT_ONCE", 1000)
    found = shared_errors.shared_errors(responses)
    assert len(plain) >= 5
    assert [astuple(p) for p in found] == [pytest.approx(astuple(p), 1e-4, 0) for p in plain]
    assert shared_errors.shared_errors(responses, limit=3) == found[:3]


def test_a_changed_field_is_tabulated_as_if_afresh(power_qa):
    teams = entries(power_qa, 12)
    tabulator = Tabulator(power_qa.contest, "all", "official")
    for names in (range(8), [9, 5, 2, 17, 3, 8]):
        for name in [name for name in names if name not in tabulator]:
            tabulator.add(name, teams[name])
        kept = tabulator.responses(names)
    afresh = tabulate(power_qa.contest, [teams[name] for name in names], "all", "official")
    assert 0 not in tabulator
    assert doubtful_keys(kept) == doubtful_keys(afresh)
    for ours, theirs in zip(kept.tasks, afresh.tasks, strict=True):
        for part in ("teams", "scores", "errors", "fillers", "written"):
            assert np.array_equal(getattr(ours, part), getattr(theirs, part))
        assert ours.spellings.items() <= theirs.spellings.items()
