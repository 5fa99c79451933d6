"""The About tab, its editor and the list of contests."""

import json

import pytest

from leaderboard.service.pages import editing
from leaderboard.ui.markdown import markdown
from leaderboard.ui.markup import render
from leaderboard.ui.shell.pre_render import state_of, tab_under
from tests.support.forms import Files
from tests.support.page_files import picture
from tests.support.pages import Document
from tests.support.site import ORGANISER_TOKEN, quiz

DESK = {"contest": "quiz", "token": ORGANISER_TOKEN}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# A b", '<h2 id="page-a-b">A b</h2>'),
        ("[up](#任务)", 'href="#page-任务"'),
        ("| a |\n| -: |\n| 1 |", '<td data-align="right">1</td>'),
        ("3. a\n4. b", '<ol start="3"><li>a</li>'),
        ("设$a*b*c$为", "<math><mrow><mi>a</mi>"),
        ("$$\n\\frac{a}{b}\n$$", '<math display="block"><mrow><mfrac>'),
        ("$5 or $6", "<p>$5 or $6</p>"),
        ("**注意：**请按时提交", "<strong>注意：</strong>请"),
        ("见https://example.org/a?b=1。", 'rel="noreferrer">https://example.org/a?b=1</a>。'),
        ("[the rules](?tab=rules)", 'href="?tab=rules"'),
        ("*a " * 3_000 + "b" + " a*" * 3_000, "<em>a <em>a"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_markdown_is_drawn(text, html):
    assert html in render(markdown(text))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<div>\n<img src=x onerror=alert(1)>\n</div>",
        "[a](javascript:alert(1)) <javascript:alert(1)> [b](JaVa&#115;cript:alert(1))",
        "[a](data:text/html,x) [b](//example.org) [c](file:///etc/passwd)",
        "![a](https://example.org/a.png) ![b](data:image/png;base64,AA) ![c](//example.org/c)",
        "![a][r]\n\n[r]: https://example.org/a.png",
        r"$\href{javascript:alert(1)}{a}$ $\text{<img src=x>}$",
    ],
)
def test_markdown_runs_nothing_and_loads_nothing(text):
    found = Document(render(markdown(text)))
    assert found.tags <= {"div", "p", "span", "code", "math", "mrow", "mi", "mtext"}
    assert {name for _, attributes in found.elements for name in attributes} <= {"class"}


def offered(pages, contest):
    return 'data-tab="about"' in pages.call("shell.header", contest=contest).html


def test_the_tab_is_offered_only_where_there_is_more_to_tell(pages, stage):
    stage.open(quiz(description="A **bold** task", deadline="2027-04-01"))
    stage.open(quiz("dated", milestones=[{"date": "2027-05-01", "title": "Workshop"}]))
    stage.open(quiz("tracked", tracks={"open": {"description": "*Any* data"}}))
    assert [offered(pages, name) for name in ("quiz", "dated", "tracked")] == [False, True, True]
    assert "2027-05-01 Next Workshop" in pages.call("about.show", contest="dated").text
    assert "<em>Any</em>" in pages.call("about.show", contest="tracked").html
    assert "<strong>bold</strong>" in pages.call("rules.show", contest="quiz").html
    editing.set_page(stage.site, stage.organiser, "quiz", {"zh": "正文"})
    assert offered(pages, "quiz") and "正文" in pages.call("about.show", contest="quiz").text


def test_the_editor_previews_warns_and_shows_another_organisers_edit(pages, stage):
    stage.open(quiz())
    pages.do("organiser.add_images", args={"images": Files({"a b.png": picture()})}, **DESK)
    desk = pages.call("organiser.show", params={"section": "about"}, **DESK)
    assert "![](images/a%20b.png)" in desk.text
    text = r"![](images/a%20b.png) ![](https://example.org/a.png) $\frac{$"
    draft = {"page/quiz/en": text, "page/quiz/zh": "", "version": "1"}
    shown = pages.call("organiser.preview_page", args=draft | {"language": "zh"}, **DESK)
    assert "is not loaded" in shown.text and "cannot be drawn" in shown.text
    assert shown.html.count("<img") == 1

    editing.set_page(stage.site, stage.organiser, "quiz", {"en": "Theirs"})
    assert "<ins>Theirs</ins>" in pages.call("organiser.save_page", args=draft, **DESK).html
    editing.set_page(stage.site, stage.organiser, "quiz", {"en": "Theirs again"})
    again = pages.call("organiser.save_page", args=draft | {"replacing": "2"}, **DESK)
    assert "<ins>Theirs again</ins>" in again.html
    saved = pages.call("organiser.save_page", args=draft | {"replacing": "3"}, **DESK)
    assert "See the warnings" in saved.text

    assert pages.call("organiser.remove_image", args={"id": "a b.png"}, **DESK).code
    pages.do("organiser.remove_image", args={"id": "a b.png"}, **DESK)
    log = pages.call("organiser.show", params={"section": "audit"}, **DESK).text
    assert "Removed the image a b.png" in log and "Saved the contest's page (version 4)" in log


def opens_on(pages, **link):
    state = state_of(link)
    header = pages.call("shell.header", contest=state.contest, params=state.params)
    return tab_under(header.html, link)


def test_only_a_site_of_several_opens_on_their_list(pages, stage):
    stage.open(quiz(title=' data-listing data-contest="'))
    assert opens_on(pages) == "boards"
    stage.open(quiz("written", description="See [the rules](?tab=rules)"))
    assert opens_on(pages) == opens_on(pages, lang="zh") == "contests"
    assert opens_on(pages, contest="quiz") == opens_on(pages, board="A") == "boards"

    editing.set_page(stage.site, stage.organiser, "written", {"en": "Hello"})
    links = [a for tag, a in Document(pages.call("contests.show").html).elements if tag == "a"]
    assert [json.loads(link["data-go"]) for link in links] == [
        {"contest": "quiz", "tab": "boards"},
        {"contest": "written", "tab": "about"},
        {"contest": "written", "tab": "rules"},
    ]


def test_pasted_lines_stay_lines_and_wrapped_english_does_not():
    texts = ["报名：三月\n截止：五月", "• Ann\n• Bo", "[1] A paper\n[2] More", "Say 匹 of\na horse"]
    assert [render(markdown(text), "en").count("<br") for text in texts] == [1, 1, 1, 0]
