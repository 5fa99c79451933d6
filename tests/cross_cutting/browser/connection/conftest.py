"""One server and one loaded page for all these tests, with a new contest for each."""

import pytest

from tests.cross_cutting.browser.connection.scene import Cup, Scene
from tests.support.bad_line import BadLine
from tests.support.browser import Reader
from tests.support.server import serving
from tests.support.smtp import smtp_server


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    data = tmp_path_factory.mktemp("cups") / "data"
    with (
        smtp_server() as smtp,
        serving(data, env={"JINBANG_DEMO": "no", **smtp.environment()}) as server,
    ):
        server.smtp = smtp
        yield server


@pytest.fixture(scope="package")
def loaded(chromium, site):
    reader = Reader(chromium, site.url)
    line = BadLine(reader)
    reader.open()
    yield reader, line
    reader.context.close()


@pytest.fixture
def scene(site, loaded):
    reader, line = loaded
    reader.problems.clear()
    reader.page.evaluate("""() => {
        localStorage.clear();
        document.querySelector(".jb-dialog")?.close();
        for (const toast of document.querySelectorAll(".jb-toast")) toast.remove();
    }""")
    yield Scene(reader, line, Cup.new(site))
    assert reader.problems == []
