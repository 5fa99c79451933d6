from dataclasses import replace

import numpy as np
import pytest

from benchmarks.cheating import Planter
from benchmarks.simulated_teams import Field
from evaluators.contest.fixing import Fix, with_fixes
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from evaluators.statistics.answer_codes import has_one_right_answer
from evaluators.statistics.difficulty import item_difficulty
from evaluators.statistics.doubtful_keys import doubtful_keys, near_misses
from evaluators.statistics.responses import tabulate
from evaluators.statistics.shared_errors import identical_errors, shared_errors
from examples.cast import demo_contests, teams_of
from tests.support.every_kind import INEXACT_KINDS, NEED_FILES, POOLS, task_of
from tests.support.tiny_contests import one_task


def tabulated(field, teams):
    entries = ((answers, field.measures(answers)) for answers in teams)
    return tabulate(field.contest, entries, "all", field.contest.spec.profile)


def honest(field, count):
    return [field.answers(skill) for skill in np.linspace(-1, 2.5, count)]


def pairs(responses):
    return {(lead.first, lead.second) for lead in shared_errors(responses)}


def with_key(field, name, row, answer):
    task = field.contest.tasks[name]
    items = tuple(replace(i, answer=answer) if i.row == row else i for i in task.items)
    tasks = {**field.contest.tasks, name: replace(task, items=items)}
    return replace(field, contest=replace(field.contest, tasks=tasks))


def test_difficulty_and_discrimination_are_as_defined(power_qa):
    teams = honest(power_qa, 12)
    for answers in teams:
        answers["single"]["single0"] = "A"
    marks = np.array(
        [power_qa.measures(t)["single"].arrays["official.credit"][:, 0] for t in teams]
    )
    skipping = {**teams[0], "single": {}}
    known, other = item_difficulty(tabulated(power_qa, [*teams, skipping]))[:2]
    assert (known.teams, known.difficulty, known.discrimination) == (12, 0, None)
    assert other.difficulty == pytest.approx(1 - marks[:, 1].mean())
    rest = marks.sum(axis=1) - marks[:, 1]
    assert other.discrimination == pytest.approx(np.corrcoef(marks[:, 1], rest)[0, 1])


@pytest.mark.parametrize(
    ("preset", "task", "wrong_key"),
    [
        ("power_qa", "single", "D"),
        ("power_qa", "multi", "ABD"),
        ("zhengming", "CritBias", "积极"),
        ("zhengming", "ReadCom", "错字"),
    ],
)
def test_a_planted_wrong_key_is_doubted(request, preset, task, wrong_key):
    field = request.getfixturevalue(preset)
    teams = [{task: answers[task]} for answers in honest(field, 32)]
    item = field.contest.tasks[task].items[0]
    for answers in teams[16:]:
        answers[task][item.id] = item.answer
    assert doubtful_keys(tabulated(field, teams)) == []
    (doubt,) = doubtful_keys(tabulated(with_key(field, task, 0, wrong_key), teams))
    assert (doubt.item, doubt.key, doubt.rival) == (item.id, wrong_key, item.answer)
    assert (doubt.strong_teams, doubt.for_rival, doubt.for_key) == (8, 8, 0)
    assert item.answer in doubt.reason().render("zh")


def test_near_misses_show_wrong_keys_that_a_small_field_does_not_agree_on():
    contest = demo_contests()[1]
    teams = [team.uploads[-1] for team in teams_of(contest) if team.kind != "baseline"]
    broken, planted = Planter(contest, np.random.default_rng(0)).with_wrong_keys(10)
    responses = tabulated(broken, teams)
    doubted, near = ({(d.task, d.item) for d in f(responses)} for f in (doubtful_keys, near_misses))
    assert len(doubted) < 7 and not doubted & near
    assert len(planted & (doubted | near)) >= 9 and len((doubted | near) - planted) <= 1


def proposed(task, records, written, profile="corrected"):
    """The first item's rival, and the scores in each profile once it is the key."""
    field = Field(
        one_task(task, records, profiles=sorted({"corrected", "official"}, key=profile.__ne__)),
        None,
    )
    teams = [{"T": {"0": answer}} for answer in written]
    (doubt,) = doubtful_keys(tabulated(field, teams))
    fixed = Field(with_fixes(field.contest, [Fix(id=0, answer=doubt.rival)]), None)
    measures = [fixed.measures(answers)["T"] for answers in teams]
    of = fixed.contest.tasks["T"]
    return doubt.rival, {
        p: [m.item_scores(of, p)[0] for m in measures] for p in ("official", "corrected")
    }


@pytest.mark.parametrize(
    ("written", "rival", "official"),
    [
        (
            ["倾城之恋", "《倾城之恋》", "《倾城之恋》 ", "《倾城之恋》"],
            "《倾城之恋》",
            [0, 1, 1, 1],
        ),
        (["答案：《倾城之恋》"] * 3 + ["《倾城之恋》"], "《倾城之恋》", [0, 0, 0, 1]),
        (["答案是《倾城之恋》。"] * 3 + ["《倾城之恋》"], "《倾城之恋》", [0, 0, 0, 1]),
        (["答案是《倾城之恋》。"] * 4, "《倾城之恋》", [0] * 4),
        (["答案是倾城之恋"] * 3 + ["倾城之恋"], "倾城之恋", [0, 0, 0, 1]),
        (["答案：交流。"] * 3 + ["交流。"], "交流。", [0, 0, 0, 1]),
        (["Pride and Prejudice"] * 4, "Pride and Prejudice", [1] * 4),
        (["２２０ｋＶ，交流。"] * 4, "２２０ｋＶ，交流。", [1] * 4),
    ],
)
def test_the_rival_is_spelt_as_most_teams_wrote_it(written, rival, official):
    found = proposed(task_of("text", "em"), [{"answer": "《金锁记》"}], written)
    assert found == (rival, {"official": official, "corrected": [1] * 4})


@pytest.mark.parametrize("profile", ["official", "corrected"])
@pytest.mark.parametrize("kind", POOLS)
def test_in_every_kind_the_rival_as_the_key_makes_its_teams_right(kind, profile):
    records, (_, written) = [record for record, _ in POOLS[kind]], POOLS[kind][1]
    fitting = (
        n for n, m in METRICS.items() if n not in NEED_FILES and issubclass(KINDS[kind], m.kinds)
    )
    tasks = (task_of(kind, metric) for metric in fitting if not METRICS[metric].needs_model)
    exact = [task for task in tasks if has_one_right_answer(one_task(task, records).tasks["T"])]
    assert exact or kind in INEXACT_KINDS
    for task in exact:
        _, scores = proposed(task, records, [written] * 4, profile)
        assert scores == {"official": [1] * 4, "corrected": [1] * 4}, task


def test_a_trap_that_only_the_strongest_escape_is_not_doubted(power_qa):
    teams = [power_qa.answers(skill) for skill in [-1] * 60 + [2] * 20]
    for place, answers in enumerate(teams):
        answers["single"]["single0"] = "B" if place < 76 else "A"
    assert "single0" not in [doubt.item for doubt in doubtful_keys(tabulated(power_qa, teams))]


def test_copies_are_found_and_honest_teams_are_not(power_qa):
    teams = honest(power_qa, 60)
    assert pairs(tabulated(power_qa, teams)) == set()
    teams.append(teams[20])
    teams.append(power_qa.blend(power_qa.answers(0), teams[10], 0.7))
    teams.append({**power_qa.answers(0), "free": teams[40]["free"]})
    responses = tabulated(power_qa, teams)
    assert pairs(responses) == {(20, 60), (10, 61), (40, 62)}
    (whole,) = (lead for lead in shared_errors(responses) if lead.second == 60)
    assert whole.identical == whole.both_wrong > 1.5 * whole.expected
    assert sum(map(len, identical_errors(responses, 20, 60).values())) == whole.identical
    assert "a lead, not a verdict" in str(whole.reason())
    assert len(shared_errors(responses, limit=2)) == 2


def test_a_copy_is_found_in_every_kind_of_task(zhengming):
    teams = honest(zhengming, 12)
    responses = tabulated(zhengming, [*teams, teams[3]])
    assert pairs(responses) == {(3, 12)}
    assert identical_errors(responses, 3, 12).keys() == zhengming.contest.tasks.keys()


def test_teams_built_on_one_model_are_not_leads_but_a_copy_among_them_is(power_qa):
    models = honest(power_qa, 3)
    teams = [power_qa.blend(own, models[n % 3], 0.6) for n, own in enumerate(honest(power_qa, 60))]
    assert pairs(tabulated(power_qa, [*teams, teams[0]])) == {(0, 60)}


def test_a_task_that_only_the_pair_answers_is_counted_but_is_no_evidence(power_qa):
    teams = honest(power_qa, 12)
    others = [{"single": answers["single"]} for answers in teams[1:]]
    whole = tabulated(power_qa, [teams[0], teams[0], *others])
    (pair,) = shared_errors(whole)
    assert pair.identical == sum(map(len, identical_errors(whole, 0, 1).values()))
    (plain,) = shared_errors(tabulated(power_qa, [{"single": teams[0]["single"]}] * 2 + others))
    assert pair.p == plain.p and pair.identical > plain.identical


def test_guessers_are_not_leads():
    field = Planter.of()
    assert pairs(tabulated(field, field.honest(30) + field.guessers(12))) == set()


def test_sharing_right_empty_or_unread_answers_is_no_evidence(power_qa):
    items = power_qa.contest.tasks["single"].items
    alike = {"single": {i.id: (i.answer, "", "不知道")[i.row % 3] for i in items}}
    responses = tabulated(power_qa, [alike, alike, *honest(power_qa, 10)])
    assert pairs(responses) == set()
    assert identical_errors(responses, 0, 1) == {}


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_too_few_teams_give_no_leads(power_qa, count):
    responses = tabulated(power_qa, [power_qa.answers(0)] * count)
    assert shared_errors(responses) == doubtful_keys(responses) == []
    assert len(item_difficulty(responses)) == (320 if count else 0)
