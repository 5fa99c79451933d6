"""Certificates as Chromium prints them."""

import re

from tests.support.staffed import Staffed

# Of each page: whether everything lies inside its frame, and the size of the members' names.
MEASURE = """frames => frames.map(frame => [
    frame.querySelector("footer").offsetTop + frame.querySelector("footer").offsetHeight
        < frame.clientHeight - 20 && frame.scrollWidth <= frame.clientWidth,
    parseFloat(getComputedStyle(frame.querySelector(".members")).fontSize) * 0.75,
])"""


def test_each_fits_one_page_however_long_its_names(stage, chromium):
    site = Staffed(stage).confirm_awards()
    site.do("quiz/settings", changes={"title": "大模型能力评测" * 30})
    longest = {"name": "龘" * 60, "institution": "W" * 200, "captain": "龘" * 200}
    longest["members"] = [("W", "龘", "Wm ")[n % 3] * 66 for n in range(30)]
    site.do("quiz/teams/edit", team="Owls", fields=longest)
    long = ["阿卜杜热合曼·买买提艾力江", "María de los Ángeles Fernández-Villanueva"] * 15
    site.do("quiz/teams/edit", team="Wrens", fields={"members": long})
    with chromium.new_page() as page:
        page.set_content(site.get("quiz/certificates.html").text)
        (first, _), (second, points), *_ = page.locator(".frame").evaluate_all(MEASURE)
        printed = page.pdf(prefer_css_page_size=True)
    assert (first, second) == (True, True)
    assert points >= 9
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", printed)
    assert sizes == [(b"841", b"594")] * 4
