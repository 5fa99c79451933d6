import pytest
from playwright.sync_api import expect

from tests.support.browser import as_file, press
from tests.support.offers import as_json, key_records
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_a_large_file_goes_up_and_comes_down_by_the_download_manager(reader, demo):
    demo.http.post(
        "/contests",
        data={"id": "with-files", "settings": '{"preset": "power-qa"}'},
        files={"file": ("questions.json", as_json(key_records(1)))},
        headers={"Authorization": f"Bearer {ORGANISER_TOKEN}"},
    ).raise_for_status()
    content = bytes(range(256)) * 12_000
    reader.open(contest="with-files")
    expect(reader.page.locator(".jb-nav [data-tab=files]")).to_have_count(0)
    reader.sign_in(ORGANISER_TOKEN)
    desk = reader.go("with-files", "organiser", section="files")
    desk.locator("[name=file]").set_input_files(as_file("训练集.bin", content))
    press(desk, "Offer the file")

    with reader.page.expect_download() as started:
        press(reader.turn_to("files"), "Download")
    download = started.value
    assert (download.suggested_filename, download.path().read_bytes()) == ("训练集.bin", content)
    assert "/pages/download/" in download.url and ORGANISER_TOKEN not in download.url
