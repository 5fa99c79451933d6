"""The site as a whole: its backup, and hiding a contest."""

from evaluators.messages import say
from leaderboard.service import backups
from leaderboard.service.contests import hiding
from leaderboard.service.contests.contests import first_contest_id, list_contests
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import card, muted, table


def build(tab: Tab) -> None:
    @tab.action("export")
    def download_backup(visit: Visit) -> None:
        visit.download(backups.backup_file(visit.site, visit.viewer))

    @steps.step(tab)
    def hide(visit: Visit, reason: str) -> None:
        hidden = visit.args.get("id", "")
        hiding.hide(visit.site, visit.viewer, hidden, reason)
        if hidden == visit.contest_id:
            visit.go("organiser", first_contest_id(visit.site), section="site")

    @steps.step(tab)
    def unhide(visit: Visit, reason: str) -> None:
        hiding.unhide(visit.site, visit.viewer, shown := visit.args.get("id", ""), reason)
        visit.go("organiser", shown, section="site")


def draw(visit: Visit) -> Content:
    backup = card(
        say("hosting.backup"),
        h("div", controls.button(say("hosting.download-backup"), "organiser.download_backup")),
        muted(say("hosting.backup-commands", megabytes=backups.MOST_MEGABYTES)),
        hint=say("hosting.backup-hint"),
    )
    shown = list_contests(visit.site, visit.viewer).contests
    listed = [(one.id, one.title, "hide") for one in shown if not one.demo]
    hidden = hiding.hidden_contests(visit.site, visit.viewer).contests
    rows = [
        (
            [h("div.jb-name", title), h("small", h("code", key))],
            say(f"hosting.offers-{step}"),
            steps.actions(steps.button(step, id=key)),
        )
        for key, title, step in [*listed, *((one.id, one.title, "unhide") for one in hidden)]
    ]
    contests = table([say("ui.contest"), say("export.status"), ""], rows)
    return [
        backup,
        bool(rows) and card(say("hosting.contests"), contests, hint=say("steps.hide-hint")),
    ]
