"""The rules for before and after the submissions: registration, reproduction and a final."""

from evaluators.messages import Message, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.fields import field_name
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.tabs.part_rules import part_rules
from leaderboard.ui.team_form import entry_rules
from leaderboard.ui.widgets import card, facts


def season_rules(contest: ContestView) -> Content:
    return [part_rules(contest), h("div.jb-columns", _registration(contest), _afterwards(contest))]


def has_prizes(contest: ContestView) -> bool:
    return any((*contest.awards.counts, *contest.awards.shares))


def defence_rule(contest: ContestView) -> Message:
    weight = contest.awards.defence_weight
    key = "prizes.defence-rule" if contest.direction > 0 else "prizes.defence-subtracts"
    return say(key, board=f"{100 * (1 - weight):g}", mark=f"{100 * weight:g}")


def _registration(contest: ContestView) -> Element:
    window = contest.registration
    listed: list[tuple[Content, Content]] = []
    if contest.follows:
        listed.append((say("prizes.who"), say("service.by-advancement", earlier=contest.follows)))
    else:
        opens, closes = (
            moment and when_and_where(moment, contest.timezone)
            for moment in (window.opens, window.closes)
        )
        needed = [say("entry.name"), *map(field_name, window.required)]
        approval = "membership.needs-approval" if window.approval else "prizes.no-approval"
        listed += [
            (say("setup.registration-opens"), opens or say("prizes.any-time")),
            (say("setup.registration-closes"), closes or say("prizes.until-the-close")),
            (say("setup.registration-required"), say("common.verbatim", text=needed)),
            *((title, words) for title, words, _ in entry_rules(window)),
            (say("prizes.approval"), say(approval)),
            (say("entry-rules.real"), say("entry-rules.real-rule")),
        ]
    if window.agreement:
        listed.append((say("setup.registration-agreement"), h("p.jb-prose", window.agreement)))
    return card(say("setup.group-registration"), facts(*listed), hint=say("membership.privacy"))


def _afterwards(contest: ContestView) -> Element:
    listed: list[tuple[Content, Content]] = [(say("prizes.results"), say("prizes.results-rule"))]
    if contest.follows and contest.awards.defence_weight:
        listed.append((say("awards.defence"), defence_rule(contest)))
    if has_prizes(contest):
        listed += [
            (say("prizes.shortlist"), say("prizes.shortlist-rule")),
            (say("desk.section-reproduction"), say("prizes.reproduction-rule")),
        ]
    return card(say("prizes.afterwards"), facts(*listed))
