import pytest
from playwright.sync_api import expect

from tests.support.server import eventually

pytestmark = pytest.mark.browser


def test_a_board_is_searched_sorted_opened_and_reopened_from_its_link(reader):
    page = reader.page
    tab = reader.open(contest="zhengming")
    rows = tab.locator("tbody:not(.jb-baselines) tr")
    expect(tab.locator(".jb-baselines tr[data-team]")).to_have_count(3)
    tab.get_by_role("button", name="Official").click()
    expect(tab).to_contain_text("ranked by the Corrected profile")
    tab.get_by_title("Authorship").click()
    tab.get_by_role("button", name="Macro F1").click()
    expect(tab.locator("[aria-sort=descending]")).to_have_text("Macro F1")
    tab.get_by_label("All provinces").select_option("云南")
    search = tab.get_by_role("searchbox")
    search.press_sequentially("bluebird", delay=60)
    expect(rows).to_have_count(1)
    expect(search).to_be_focused()
    expect(search).to_have_value("bluebird")
    expect(rows.locator(".jb-spread")).to_contain_text("rank")
    name, content = reader.download(tab.get_by_role("button", name="CSV"))
    assert name == "zhengming-A-official.csv" and "Bluebird" in content.decode()
    assert reader.download(tab.get_by_role("button", name="Excel"))[1].startswith(b"PK")

    page.get_by_role("button", name="中文").click()
    expect(tab.locator("[aria-sort=descending]")).to_have_text("宏平均 F1")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(tab.locator("[aria-sort=descending]")).to_have_text("宏平均 F1")
    expect(rows).to_have_count(1)
    tab.get_by_role("button", name="B 榜").click()
    expect(tab.locator(".jb-empty")).to_contain_text("B 榜封存中")
    expect(reader.turn_to("rules")).to_contain_text("CritBias.json")
    page.go_back()
    expect(tab.locator(".jb-empty")).to_be_visible()


def test_the_board_can_be_read_before_gradio_has_loaded(readers, demo):
    reader, held = readers(demo, color_scheme="dark"), []
    reader.page.route("**/assets/Index-*.js", lambda request: held.append(request))
    reader.page.goto(f"{demo.url}/?contest=zhengming&lang=zh", wait_until="commit")
    early = reader.page.frame_locator("#jb-pre-render").locator("body.dark")
    expect(early.locator("tr[data-team*=Bluebird]")).to_be_visible()
    expect(early).to_contain_text("名次")
    reader.page.route("**/assets/Index-*.js", lambda request: request.continue_())
    for request in held:
        request.continue_()
    reader.settled()
    expect(reader.page.locator("#jb-pre-render")).to_have_count(0)
    assert "immutable" in demo.http.get(held[0].request.url).headers["cache-control"]


def test_a_new_row_arrives_without_disturbing_the_reader(reader, demo):
    reader.page.clock.install()
    tab = reader.open(contest="power-qa", q="latecomer")
    tab.get_by_text("Signature", exact=True).click()
    tab.get_by_role("searchbox").focus()
    team = demo.register("power-qa", "Latecomer")
    demo.scored("power-qa", team, demo.submit("power-qa", team, b'{"ID": 0, "answer": "A"}'))
    reader.page.clock.fast_forward(11_000)
    expect(tab.locator("tr[data-team=Latecomer]")).to_be_visible()
    expect(tab.get_by_role("searchbox")).to_be_focused()
    expect(tab.locator("details code")).to_be_visible()


def test_every_chart_is_drawn_in_light_and_dark(reader, demo):
    eventually(lambda: demo.http.get("/contests/power-qa-finished/boards/B").is_success)
    name = "<b>A</b> & <a href=x>B</a>"
    team = demo.register("zhengming", name)
    upload = demo.submit("zhengming", team, b'{"id": "ACLUE0", "answer": "A"}', "ACLUE.json")
    demo.scored("zhengming", team, upload)

    tab = reader.open(contest="power-qa-finished", tab="charts")
    expect(tab.locator("#chart-bars .barlayer .point")).to_have_count(9)
    expect(tab.locator("#chart-radar .polar .trace")).to_have_count(3)
    expect(tab.locator("#chart-time .scatterlayer .trace")).to_have_count(4)
    expect(tab.locator("#chart-heat .heatmaplayer image")).to_be_visible()
    expect(tab.locator("#chart-moves .scatterlayer .point").first).to_be_visible()

    reader.pick("zhengming")
    expect(tab.locator("#chart-moves")).to_contain_text("once board B is published")
    expect(tab.locator("#chart-moves .block:has(.empty)")).to_be_hidden()
    tab.get_by_label("Add a team").select_option(name)
    legend = tab.locator("#chart-bars .legendtext")
    expect(legend.nth(3)).to_have_text(name)
    expect(legend.last).to_have_text("InternLM2-7B (published baseline)")
    reader.page.get_by_role("button", name="Light or dark").click()
    paper = tab.locator("#chart-bars .main-svg").first
    expect(paper).to_have_css("background-color", "rgb(31, 28, 25)")
    expect(tab.locator("#chart-bars")).to_have_css("background-color", "rgb(31, 28, 25)")
