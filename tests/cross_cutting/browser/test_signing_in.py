import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def token_of(headers):
    return headers["Authorization"].removeprefix("Bearer ")


def test_a_sign_in_is_kept_for_its_contest_until_signing_out(reader, demo):
    token, page = token_of(demo.register("power-qa", "Keepers")), reader.page
    reader.open(contest="power-qa", tab="rules")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Token").fill("not-a-token")
    page.keyboard.press("Enter")
    expect(page.locator(".jb-dialog [role=alert]")).to_contain_text("belongs to no team")
    page.keyboard.press("Escape")
    reader.sign_in(token)
    reader.pick("zhengming")
    expect(page.locator(".jb-who")).to_have_count(0)
    reader.open(contest="power-qa", tab="rules")
    expect(page.locator(".jb-who")).to_have_text("Keepers")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert token not in page.evaluate("JSON.stringify(localStorage)")


def test_signing_in_works_in_a_frame_of_another_site(chromium, program, demo):
    token = token_of(demo.register("power-qa", "Framed"))
    embed = f'<iframe src="{demo.url}/?contest=power-qa&tab=rules" width=1200 height=3000></iframe>'
    path = program("chromium", "chromium-browser", "google-chrome", "chrome")
    # Playwright turns off partitioned storage, which a reader's Chromium gives such a frame.
    as_shipped = ["--disable-features="]
    with chromium.browser_type.launch(executable_path=path, args=as_shipped) as browser:
        page = browser.new_page(locale="en-GB")
        frame = page.frame_locator("iframe")

        def visit():
            # To the browser, the same server under another name is another site.
            page.goto(f"http://localhost:{demo.port}/healthz")
            page.evaluate("html => document.body.innerHTML = html", embed)

        visit()
        frame.get_by_role("button", name="Sign in").click()
        # As on a Space, the frame is far taller than the window.
        expect(frame.locator(".jb-dialog")).to_be_in_viewport(ratio=1)
        frame.get_by_label("Token").fill(token)
        frame.get_by_label("Token").press("Enter")
        expect(frame.locator(".jb-toast")).to_be_in_viewport()
        assert page.evaluate("scrollY") == 0
        expect(frame.locator(".jb-who")).to_have_text("Framed")
        visit()
        expect(frame.locator(".jb-who")).to_have_text("Framed")
