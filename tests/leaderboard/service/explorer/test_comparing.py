import pytest

from evaluators.statistics.secrecy import secret_seed
from leaderboard.service.access import ORGANISER, viewer_of
from leaderboard.service.contests import closing
from tests.support.mixed_contest import mixed_contest, mixed_upload


def test_a_comparison_agrees_with_the_board_and_mirrors(hidden):
    rows = {row["team"]: row for row in hidden.get("boards/A")["rows"]}
    found = hidden.get("compare", a="rival-best", b="mine-best")
    gap = rows["Rival"]["score"] - rows["Mine"]["score"]
    assert found["total"]["difference"] == pytest.approx(gap)
    assert found["tasks"]["Word"]["difference"] == 25
    assert (
        found["sentence"] == f"Rival is ahead of Mine by {gap:.1f}; this is unlikely to be chance."
    )
    low, high = found["total"]["interval"]
    assert low < gap < high
    assert hidden.get("compare", b="rival-best", a="mine-best")["total"]["interval"] == [
        -high,
        -low,
    ]


def test_identical_submissions_are_level(hidden):
    found = hidden.get("compare", a="base", b="base")
    assert (found["total"]["p"], found["total"]["interval"]) == (1, [0, 0])
    assert "level" in found["sentence"]


def test_hidden_answers_give_no_count_of_items_not_even_through_p(hidden):
    pair = {"a": "mine-best", "b": "mine-last"}
    sealed, whole = (
        hidden.get("compare", "Mine", **pair),
        hidden.get("compare", "organiser", **pair),
    )
    assert [*whole["items"]["Word"].values()] == [3, 0, 3, 0]
    assert whole["tasks"]["Word"]["p"] == 2 ** (1 - 3)
    assert sealed["items"] is None and "hidden" in sealed["sealed"]
    assert {gap["p"] for gap in [sealed["total"], *sealed["tasks"].values()]} <= {0.01, 0.05, 1}
    assert sealed["total"]["clear"] == whole["total"]["clear"]
    page = hidden.show("compare", "Mine", **pair)
    assert "sealed" in page.text and "3 : 0" not in page.text and "article" not in page.html


def test_public_answers_open_the_items_only_where_both_outputs_are_open(public):
    assert public.get("compare", "Mine", a="mine-best", b="base")["items"]["Word"]["a_better"] == 2
    against_rival = public.get("compare", "Mine", a="mine-best", b="rival-best")
    assert against_rival["items"] is None and "Other teams' outputs" in against_rival["sealed"]
    page = public.show("compare", "Mine", a="mine-best", b="base", task="Word")
    assert "Mine better (2)" in page.text and "乙词2号" in page.text and "Word8" not in page.text


def test_another_teams_submission_is_reached_only_as_it_stands_on_an_open_board(site, field):
    contest = field("reach")

    def listed(who, **query):
        rows = contest.get("compare/candidates", who, **query)["rows"]
        return {name for name, id in contest.ids.items() if id in [r["submission"] for r in rows]}

    assert listed(None, beside="rival-best") == {"base", "mine-best", "rival-best"}
    assert listed("Mine") == listed(None) | {"mine-last"}
    assert listed("organiser", beside="rival-best") == listed(None) | {"rival-first", "rival-last"}
    for other in ("rival-first", "rival-last", "no-such-id"):
        contest.get("compare", "Mine", 404, a="mine-last", b=other)
    contest.get("compare", "Mine", 403, a="mine-last", b="mine-best", board="B")
    contest.get("compare", "organiser", a="rival-first", b="mine-last", board="B")

    closing.publish(site.site, ORGANISER, contest.id)
    assert contest.get("compare", "Mine", a="mine-last", b="rival-last", board="B")["items"] is None
    contest.get("compare", "Mine", 404, a="mine-last", b="rival-best", board="B")
    closing.release(site.site, ORGANISER, contest.id)
    assert contest.get("compare", a="base", b="rival-last", board="B")["items"]


def test_an_unscored_submission_says_so_and_a_lone_one_explains_itself(site, field):
    contest = field("lone", {"only": ("Only", "entrant", mixed_upload())})
    assert "two scored submissions" in contest.show("compare").text
    waiting = site.submit(
        "lone", viewer_of(site.site, site.tokens["Only"]), mixed_upload(), "r.zip"
    )
    assert "not fully scored" in str(contest.get("compare", "Only", 409, a="only", b=waiting.id))


def test_the_page_starts_from_the_readers_own_and_owns_up_to_a_stale_link(hidden):
    assert "Rival is ahead of Mine" in hidden.show("compare", "Mine").text
    stale = hidden.show("compare", a="rival-first", b="base")
    assert (
        "another stands in its place" in stale.text and "Rival is ahead of Baseline" in stale.text
    )


def test_a_boards_seed_comes_from_its_own_answers_alone():
    first, second = mixed_contest(), mixed_contest(b_key=1)
    assert secret_seed(first, "A") == secret_seed(second, "A")
    assert secret_seed(first, "B") != secret_seed(second, "B")
