from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.findings import finding
from evaluators.messages import inline, say
from leaderboard.ui import controls, formats, widgets
from leaderboard.ui.markup import h, render
from tests.support.pages import Document


@given(st.text(alphabet="<>&\"'/=a 榜${}`;#", min_size=1))
def test_any_string_stays_text(text):
    inner = h("b", say("common.verbatim", text=text), title=text, class_=text)
    document = Document(render(h("p", inner)))
    assert document.elements == [("p", {}), ("b", {"class": text, "title": text})]
    assert document.text == " ".join(text.split())


def test_code_in_a_message_is_drawn_as_code_and_a_users_backticks_stay():
    inner = inline("Set `{name}`, not {other}.", "").given(name="<a>", other="`b`")
    drawn = render(say("common.verbatim", text=[inner]))
    assert drawn == "Set <code>&lt;a&gt;</code>, not `b`."
    assert inner.render() == "Set `<a>`, not `b`."


def test_what_draws_nothing():
    tree = h("p.a.b", None, False, [], 0, ["x", ("y",)], hidden=True, title=None, data_n=0)
    assert render(tree) == '<p class="a b" hidden data-n="0">0xy</p>'


def test_half_a_surrogate_pair_can_be_sent():
    assert render(h("p", "a\ud800b")).encode() == b"<p>a?b</p>"


@pytest.mark.parametrize(
    ("value", "shown"), [(61.23456, "61.2346"), (-1.5, "−1.5000"), (-1e-9, "0.0000"), (None, "–")]
)
def test_scores(value, shown):
    assert formats.score(value) == shown


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Asia/Shanghai", "2027-03-02 00:30 (UTC+8)"),
        ("Asia/Kolkata", "2027-03-01 22:00 (UTC+5:30)"),
        ("America/New_York", "2027-03-01 11:30 (UTC-5)"),
    ],
)
def test_times_are_in_the_contests_zone(zone, shown):
    assert formats.when_and_where(datetime(2027, 3, 1, 16, 30, tzinfo=UTC), zone) == shown


def test_findings_are_grouped_with_the_gravest_first():
    found = [
        finding("note", "common.verbatim", text="fine"),
        finding("error", "common.verbatim", "a.json", 7, text="broken"),
        finding("error", "common.verbatim", "b.json", text="absent"),
    ]
    text = Document(render(widgets.findings(found))).text
    assert text == "Errors (2) a.json · line 7 broken b.json absent Notes (1) fine"


def test_the_pager_keeps_the_ends_and_the_neighbours():
    assert Document(render(controls.pager(9, 1000, 50))).text == "401–450 of 1,000 1 … 8 9 10 … 20"
    assert controls.pager(1, 50, 50) is None
