import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Reader
from tests.support.server import serving


# Not for the session: Playwright holds an event loop, which would trip later tests' own.
@pytest.fixture(scope="package")
def chromium(program):
    path = program("chromium", "chromium-browser", "google-chrome", "chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def demo(chromium, tmp_path_factory):
    """One demo server for all browser tests: add teams and contests, but close none of its own."""
    with serving(tmp_path_factory.mktemp("demo") / "data") as server:
        yield server


@pytest.fixture
def readers(chromium):
    """Makes a `Reader` of a server, with Playwright's context options."""
    made = []

    def make(server, **options):
        made.append(Reader(chromium, server.url, **options))
        return made[-1]

    yield make
    problems = [problem for reader in made for problem in reader.problems]
    for reader in made:
        reader.context.close()
    assert problems == []


@pytest.fixture
def reader(readers, demo):
    return readers(demo)
