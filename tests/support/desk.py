"""The organiser's tab, in the browser."""

from playwright.sync_api import expect

from tests.support.browser import press


class Desk:
    def __init__(self, reader):
        self.reader = reader
        self.tab = reader.turn_to("organiser")
        self.dialog = reader.page.locator(".jb-dialog")

    def section(self, name):
        self.tab.locator("aside").get_by_role("link", name=name, exact=True).click()
        expect(self.tab.locator("aside .jb-current")).to_contain_text(name)
        return self.reader.settled()

    def confirm(self, name, reason="", within=None, moves=None):
        press(within or self.tab, name)
        self.dialog.get_by_label("Reason").fill(reason)
        press(self.dialog, name)
        if moves:
            assert moves in self.reader.go_ahead()
        expect(self.dialog).to_be_hidden()

    def told(self, words):
        expect(self.reader.page.locator(".jb-toast", has_text=words).last).to_be_visible()
