import pytest

from benchmarks.cheating import CHOICES, PERFECT, Planter, likenesses
from benchmarks.simulated_teams import ZHENGMING


@pytest.fixture
def field():
    return Planter.of(CHOICES)


@pytest.fixture(scope="module")
def outsiders():
    planter = Planter.of(CHOICES)
    planter.honest(100)
    return planter.entries(planter.honest(60))


def found(field, teams, outsiders=()):
    listed = likenesses(field.contest, [*field.entries(teams), *outsiders])
    return [(one.kind, one.rows, one.caveat) for one in listed]


@pytest.mark.parametrize(("skill", "caveat"), [(0, None), (3, None), (PERFECT, "right")])
def test_the_winners_own_answers_are_listed_however_good(field, outsiders, skill, caveat):
    winner = field.answers(skill)
    assert found(field, [winner, winner], outsiders) == [("identical", (0, 1), caveat)]
    assert found(field, [winner, winner]) == [("identical", (0, 1), caveat)]


def test_four_identical_uploads_among_eight_teams_are_one_group(field):
    teams = [field.answers(3)] * 4 + field.honest(4)
    assert found(field, teams) == [("identical", (0, 1, 2, 3), None)]


@pytest.mark.parametrize(("skill", "changes"), [(1, 1), (1, 30), (3, 20), (PERFECT, 6)])
def test_a_disguised_copy_is_listed_with_its_counts(field, outsiders, skill, changes):
    source = field.answers(skill)
    entries = field.entries([source, field.disguised(source, changes)])
    (near,) = likenesses(field.contest, entries + outsiders)
    assert (near.kind, near.rows, near.answered, near.same) == ("near", (0, 1), 320, 320 - changes)


def test_respelling_or_leaving_out_answers_hides_nothing(field, outsiders):
    source = field.answers(1)
    respelt = {
        t: {key: "、".join(text[::-1]) for key, text in of.items()} for t, of in source.items()
    }
    assert found(field, [source, respelt], outsiders) == [("identical", (0, 1), None)]
    assert found(field, [source, {"multi": source["multi"]}], outsiders) == [("near", (0, 1), None)]


@pytest.mark.parametrize(("skill", "caveat"), [(3, None), (PERFECT, "right")])
def test_free_answers_of_its_own_do_not_hide_a_copy_of_the_choices(skill, caveat):
    field = Planter.of()
    source, *others = [field.answers(skill), *field.honest(10)]
    for copy in (field.reworded(source), source | {"free": field.answers(-3)["free"]}):
        (one,) = field.found([source, copy, *others])
        assert (one.kind, one.rows, one.caveat) == ("identical", (0, 1), caveat)
        assert (one.exact_only, one.same, one.answered) == (True, 300, 300)
    (whole,) = field.found([source, source, *others])
    assert (whole.exact_only, whole.same) == (False, 320)


def test_short_trials_are_few_however_rare_their_errors(field, outsiders):
    trial = {"single": dict(list(field.answers(-PERFECT)["single"].items())[:10])}
    assert found(field, [trial, trial], outsiders) == [("identical", (0, 1), "few")]


def test_a_likeness_that_a_large_field_on_few_items_explains_is_a_caveat():
    field = Planter.of({"AuthIDE": 50}, "zhengming")
    source, others = field.answers(0.5), field.entries(field.honest(300, 1))
    assert ("identical", (0, 1), None) in found(field, [source, source], others)
    labels, changed = set(source["AuthIDE"].values()), list(source["AuthIDE"].items())[:5]
    near = {"AuthIDE": source["AuthIDE"] | {key: min(labels - {own}) for key, own in changed}}
    assert ("near", (0, 1), "chance") in found(field, [source, near], others)
    assert ("near", (0, 1), None) in found(field, [source, near], others[:8])


def test_a_team_is_never_compared_with_itself_and_each_pair_is_listed_once(field):
    first = field.answers(1)
    second = field.disguised(first, 3)
    own = field.entries([first, first, second, field.disguised(second, 40)])
    assert likenesses(field.contest, own, [7] * 4) == []
    (one,) = likenesses(field.contest, own + own, [7] * 4 + [9] * 4)
    assert one.kind == "identical" and one.rows[0] < 4 <= one.rows[1]


def test_guesses_and_nearly_empty_files_are_listed_as_such_and_empty_ones_not(field, outsiders):
    all_a = {name: dict.fromkeys(task.by_id, "A") for name, task in field.contest.tasks.items()}
    one_line, blank = {"single": {"single1": "A"}}, {"single": {"single1": " "}}
    assert sorted(found(field, [all_a] * 2 + [one_line] * 3 + [blank] * 2, outsiders)) == [
        ("identical", (0, 1), "filler"),
        ("identical", (2, 3, 4), "few"),
    ]


def test_errors_that_wrong_keys_cause_are_a_caveat(field):
    broken, _ = field.with_wrong_keys(12)
    teams = [field.answers(PERFECT)] * 2 + field.honest(10, 2, 0)
    assert found(broken, teams) == [("identical", (0, 1), "common")]


@pytest.mark.parametrize(
    ("skill", "others", "kind", "caveat"),
    [
        (0.8, 60, "ring", None),
        (0.8, 5, "ring", None),
        (0.8, 0, "ring", "no-outsiders"),
        (2, 60, "ring", None),
        (PERFECT, 60, "block", "block"),
        (PERFECT, 2, "block", "no-outsiders"),
        (PERFECT, 0, "block", "no-outsiders"),
    ],
)
def test_thirty_teams_that_share_230_answers_are_a_ring(
    field, outsiders, skill, others, kind, caveat
):
    entries = field.entries(field.ring(30, 230, skill)) + outsiders[:others]
    *near, ring = likenesses(field.contest, entries)
    assert all(pair.kind == "near" and pair.rows[1] < 30 for pair in near)
    assert (ring.kind, ring.rows, ring.caveat) == (kind, tuple(range(30)), caveat)
    assert ring.answered == 320 and 230 <= ring.same <= 233


def test_a_ring_is_found_in_submissions_that_were_later_replaced(field, outsiders):
    entries = field.entries(field.ring(4, 230) + field.honest(4)) + outsiders
    (ring,) = likenesses(field.contest, entries, [*range(4), *range(4 + len(outsiders))])
    assert ring.rows == (0, 1, 2, 3) and ring.inside > 0.9 > 0.5 > ring.outside


def test_teams_on_one_model_are_a_loose_ring_and_a_close_one_among_them_is_apart(field):
    model = field.answers(0)
    family = [field.blend(own, model, 0.7) for own in field.honest(30)]
    block = field.items(230)
    ring = [field.taking(own, family[0], block) for own in family[1:7]]
    listed = found(field, [family[0], *ring, *family[7:], *field.honest(30)])
    assert [(len(rows), caveat) for kind, rows, caveat in listed if kind == "ring"] == [
        (30, "loose"),
        (7, None),
    ]


@pytest.mark.parametrize(
    ("sizes", "preset", "teams"),
    [
        (CHOICES, "power-qa", 6),
        (CHOICES, "power-qa", 60),
        ({"AuthIDE": 320}, "zhengming", 40),
        (dict.fromkeys(ZHENGMING, 30), "zhengming", 20),
    ],
)
def test_honest_fields_have_no_copy_and_no_ring(sizes, preset, teams):
    planter = Planter.of(sizes, preset)
    assert [planter.found(planter.honest(teams)) for _ in range(3)] == [[]] * 3
