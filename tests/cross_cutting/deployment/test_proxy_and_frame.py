"""Behind nginx and under a path, and inside a frame of another site, in a real browser."""

import json
import re
import subprocess

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Reader
from tests.support.server import ROOT, eventually, free_port
from tests.support.site import quiz_upload

pytestmark = pytest.mark.browser

_NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def chromium(program):
    return program("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="module")
def proxied(program, server, tmp_path_factory):
    """The site's address behind nginx, which is set up as the manual says."""
    manual = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    settings = _NGINX.format(port=port, location=location.replace("7860", str(server.port)))
    (folder / "nginx.conf").write_text(settings, encoding="utf-8")
    nginx = program("nginx", "/usr/sbin/nginx")
    url = f"http://127.0.0.1:{port}/contest"

    def is_up():
        assert process.poll() is None
        try:
            return httpx.get(f"{url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(is_up)
            yield url
        finally:
            process.terminate()


def choose(tab, content):
    file = {"name": "team_result", "mimeType": "application/octet-stream", "buffer": content}
    tab.locator("#submit-file").set_input_files(file)


def test_the_api_and_its_schema_work_under_a_path(proxied, server):
    # The second is what a proxy that does not strip the path would ask for.
    for url in (proxied, f"{server.url}/contest"):
        with httpx.Client(base_url=url, trust_env=False) as http:
            assert http.get("/api/v1/openapi.json").json()["servers"] == [
                {"url": "/contest/api/v1"}
            ]
            assert http.get("/api/v1/contests/quiz").json()["id"] == "quiz"
            assert http.get("/config").json()["root"] == url
        opened = httpx.get(f"{url}?page=2", trust_env=False, follow_redirects=True)
        assert (opened.status_code, opened.url) == (200, f"{url}/?page=2")


def test_a_team_submits_through_nginx(playwright, chromium, proxied, server):
    token = server.register("quiz", "Proxied")["Authorization"].removeprefix("Bearer ")
    with playwright.chromium.launch(executable_path=chromium) as browser:
        reader = Reader(browser, proxied)
        reader.open(contest="quiz", tab="submit")
        tab = reader.sign_in(token)
        choose(tab, quiz_upload(7))
        expect(tab.locator("#submit-outcome")).to_contain_text("valid, and not submitted yet")
        tab.locator("#submit-send").click()
        expect(tab.locator("[data-state=scored]")).to_have_count(1)
        expect(reader.turn_to("boards").locator("tr.jb-own .jb-total")).to_have_text("70.0000")
        # The browser and Gradio's page look for these two at the host's root, and do without.
        at_root = re.compile(r"//[^/]+/(favicon\.ico|manifest\.json)")
        assert [problem for problem in reader.problems if not at_root.search(problem)] == []
        asked = [url for url in reader.requested if url.startswith("http")]
        assert [u for u in asked if not (u.startswith(f"{proxied}/") or at_root.search(u))] == []

        choose(reader.turn_to("submit"), bytes(3 * 2**20))
        expect(reader.page.get_by_text("over the limit of 0.5 MB").first).to_be_visible()


def test_signing_in_works_in_a_frame_that_may_store_nothing(
    playwright, chromium, server, mirror, tmp_path
):
    token = server.register("quiz", "Framed")["Authorization"].removeprefix("Bearer ")
    site = f"{server.url}/contest/?contest=quiz&tab=submit"
    mirror.files["outer.html"] = f'<iframe src="{site}" width=1200 height=1200></iframe>'.encode()
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked), encoding="utf-8")
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=chromium, locale="en-GB"
    ) as context:
        page = context.pages[0]
        # To the browser, localhost and 127.0.0.1 are two sites.
        page.goto(f"http://localhost:{mirror.server_port}/outer.html")
        frame = page.frame_locator("iframe")
        frame.locator(".jb-bar").get_by_role("button", name="Sign in").click()
        storage = "() => { try { return typeof localStorage } catch (e) { return e.name } }"
        assert page.frames[1].evaluate(storage) == "SecurityError"
        frame.locator(".jb-dialog [name=token]").fill(token)
        page.keyboard.press("Enter")
        expect(frame.locator(".jb-who")).to_have_text("Framed")
        choose(frame, quiz_upload(4))
        expect(frame.locator("#submit-outcome")).to_contain_text("valid, and not submitted yet")
        frame.locator("#submit-send").click()
        expect(frame.locator("[data-state=scored]")).to_have_count(1)
