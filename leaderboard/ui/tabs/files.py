"""The files that the contest offers."""

from evaluators.messages import Message, say
from leaderboard.service.files.listing import (
    OfferedFile,
    OfferedFiles,
    has_files,
    offered_file,
    offered_files,
)
from leaderboard.ui import controls
from leaderboard.ui.formats import file_size, when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import badge, card, empty, muted, notice


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=60)
    def show(visit: Visit) -> Content:
        found = offered_files(*visit.asking)
        if not found.files:
            return empty(say("offers.none"), mark="卷")
        rows = [file_row(visit, found, file, download_button(file)) for file in found.files]
        command = f"jinbang files {found.contest} --all"
        return card(
            say("desk.section-files"),
            found.locked and _how_to_unlock(visit, found.locked),
            h("ul.jb-files", rows),
            muted(say("offers.in-a-terminal"), " ", h("code", command)),
        )

    @tab.action("view")
    def download(visit: Visit) -> None:
        file = offered_file(*visit.asking, visit.args.get("id", ""))
        visit.download(file)


def is_offered(visit: Visit) -> bool:
    return has_files(*visit.asking)


def audience(found: OfferedFiles) -> Message:
    """Who gets a file that is not public."""
    if found.needs_hand_ins:
        return say("offers.behind-hand-ins")
    return say("offers.behind-agreement" if found.has_agreement else "offers.admitted-teams")


def download_button(file: OfferedFile) -> Element | None:
    if file.sha256 is None:
        return None
    return controls.button(say("offers.download"), "files.download", id=file.id)


def file_row(visit: Visit, found: OfferedFiles, file: OfferedFile, *buttons: Content) -> Element:
    title = h(
        "div.jb-file-title",
        h("bdi", file.name),
        badge(say("offers.public"), "good") if file.public else badge(audience(found)),
        file.phase_title and badge(file.phase_title, "gold"),
        file.sealed and badge(say("offers.sealed"), "warn", say("offers.sealed-hint")),
    )
    about = h(
        "div",
        title,
        file.description and h("p.jb-prose", file.description),
        h("small", file_size(file.size), " · ", when(file.changed_at, visit.contest.timezone)),
        file.sha256 and h("small", "SHA-256 ", h("code", file.sha256)),
    )
    return h("li", about, h("div.jb-file-buttons", *buttons), data_key=f"file-{file.id}")


def _how_to_unlock(visit: Visit, why: Message) -> Element:
    link = controls.link(say("offers.go-to-submit"), "submit")
    if why.key == "handing.data-first":
        link = controls.link(say("handing.to-tab"), "handins")
    onwards = not visit.viewer.is_staff and link
    return notice(say("offers.some-locked", why=why), " ", onwards, tone="warn")
