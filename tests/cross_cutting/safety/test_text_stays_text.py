import json

import pytest

from leaderboard.ui.formulas import with_formulas
from leaderboard.ui.markup import render
from tests.support.mixed_contest import TASKS, mixed_upload
from tests.support.pages import Document

NAME = "<a href=/x>$\\href{/x}{y}$ **b**"
ANSWER = (
    "<img src=/x onerror=alert(1)><script>alert(1)</script> ![a](/x) [b](/x) =1+1 {0} "
    "$\\href{/x}{y}$ $\\text{</math><img src=/x>}$ $\\style{position:fixed}{z}$ <b>,人物"
)


def drawn(text):
    return Document(render(with_formulas(text)))


@pytest.mark.parametrize("text", ["$a^2$", "$$a^2$$", r"\(a^2\)", r"\[a^2\]", "电阻$ a^2 $欧"])
def test_each_delimiter_is_drawn(text):
    assert {"math", "msup"} <= drawn(text).tags


def test_units_are_upright():
    html = render(with_formulas(r"$12\,\mathrm{V}\,\Omega$"))
    assert '<mi mathvariant="normal">V</mi>' in html and '<mi mathvariant="normal">Ω</mi>' in html


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $6",
        r"$\frac{1}{$",
        r"$\def\a{\a\a}\a$",
        r"$\newcommand{\a}{\a\a}\a$",
        "$" + r"\sqrt{" * 60 + "x" + "}" * 60 + "$",
    ],
)
def test_what_is_no_formula_stays_as_written(text):
    assert (drawn(text).tags, drawn(text).text) == (set(), text)


@pytest.mark.parametrize(
    "latex",
    [
        r"\href{/x}{y}",
        r"\includegraphics{/x}",
        r"\text{&lt;img src=/x&gt;<img src=/x>}",
        r"\style{position:fixed}{x}\class{jb-card}{x}\color{red}x",
        r"\hspace{9999em}\rule{999em}{999em}\Huge x",
    ],
)
def test_a_formula_holds_no_link_image_style_or_size(latex):
    for tag, attributes in drawn(f"${latex}$").elements:
        assert tag.startswith("m") and set(attributes) <= {"mathvariant"}


def test_names_and_answers_stay_text_in_pages_and_charts(field):
    given = {task: dict.fromkeys(range(0, 9, 2), ANSWER) for task in TASKS}
    uploads = {
        "odd": (NAME, "entrant", mixed_upload()),
        "worse": ("Plain", "entrant", mixed_upload(**given)),
    }
    contest = field("odd-text", uploads)
    pair = {"submission": "worse", "against": "odd", "a": "odd", "b": "worse", "q": "alert"}
    for task in TASKS:
        for tab in ("items", "compare"):
            page = contest.show(tab, "organiser", task=task, **pair)
            document = Document(page.html)
            assert NAME in document.text and "<script>alert(1)</script>" in document.text
            assert not document.tags & {"img", "script", "a"}
    (figure,) = [output for output in page.outputs if hasattr(output, "to_dict")]
    chart = json.dumps(figure.to_dict())
    assert "&lt;a href" in chart and "<a" not in chart
