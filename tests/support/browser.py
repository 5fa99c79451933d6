"""A reader in real Chromium, for whom a console error or an outside request fails the test."""

from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

# Generous, because the suite shares its cores with a server and its workers.
TIMEOUT_MS = 30_000
expect.set_options(timeout=TIMEOUT_MS)


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


class Reader:
    """One browser profile on one server. `page` is Playwright's."""

    def __init__(self, browser, url, **options):
        usual = {"viewport": {"width": 1440, "height": 900}, "locale": "en-GB"}
        self.url = url
        self.hosts = {urlsplit(url).netloc}
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(TIMEOUT_MS)
        self.page = self.context.new_page()
        self.problems = []
        # A pattern for the console errors that a test causes on purpose.
        self.expected = None
        self.requested = []
        self.context.on("request", self._note_request)
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self.problems.append(f"uncaught: {error}"))
        self.page.on("dialog", lambda question: question.accept())

    def open(self, **link):
        """Load the page afresh, with `contest`, `tab`, `lang` and the tab's parameters."""
        self.page.goto(f"{self.url}/?{urlencode(link)}")
        return self.settled()

    def go(self, contest, tab, **params):
        """As `open`, but as a link within the page does it, which is far quicker."""
        link = {"contest": contest, "tab": tab, "params": params}
        self.page.evaluate("link => jinbang.effects.go(link)", link)
        return self.settled()

    def settled(self):
        """Wait until the shown tab is drawn, and return it."""
        expect(self.page.locator("header[data-contest]")).to_be_visible()
        tab = self.page.locator(f"#tab-{self.page.evaluate('jinbang.tab()')}")
        expect(tab.locator(".jb-drawn > *").locator("visible=true").first).to_be_visible()
        expect(self.page.locator("body")).to_have_attribute("data-busy", "false")
        return tab

    def turn_to(self, tab):
        self.page.locator(f".jb-nav [data-tab={tab}]").click()
        return self.settled()

    def pick(self, contest):
        self.page.locator("[data-pick]").select_option(contest)
        expect(self.page.locator("header[data-contest]")).to_have_attribute("data-contest", contest)
        return self.settled()

    def sign_in(self, token):
        self.page.locator(".jb-bar [data-action='shell.ask_token']").click()
        self.page.locator(".jb-dialog [name=token]").fill(token)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".jb-who")).to_be_visible()
        return self.settled()

    def go_ahead(self):
        """Agree to what an action would move, and return what was said of it."""
        question = self.page.locator(".jb-confirm[open]")
        said = question.text_content()
        question.locator("[data-code]").click()
        return said

    def download(self, button):
        """Click, and return the file's name and bytes."""
        with self.page.expect_download() as started:
            button.click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def _note_request(self, request):
        self.requested.append(request.url)
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.netloc not in self.hosts:
            self.problems.append(f"outside request: {request.url}")

    def _note_console(self, message):
        said = f"console: {message.text} ({message.location.get('url')})"
        if message.type == "error" and not (self.expected and self.expected.search(said)):
            self.problems.append(said)
