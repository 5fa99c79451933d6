"""The rules, written out from the contest's settings."""

from evaluators.messages import Message, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.rulebook import Rulebook, rulebook
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.about import description
from leaderboard.ui.tabs.scoring_rules import scoring_card, tasks_card
from leaderboard.ui.tabs.season_rules import season_rules
from leaderboard.ui.tabs.upload_rules import upload_card
from leaderboard.ui.terms import board_name
from leaderboard.ui.widgets import card, facts

Fact = tuple[Content, Content]


def build(tab: Tab) -> None:
    @tab.shows(tab.panel())
    def show(visit: Visit) -> Content:
        return [description(visit, "rules"), rules(visit.contest, rulebook(*visit.asking))]


def rules(contest: ContestView, book: Rulebook) -> Content:
    return [
        h("div.jb-columns", _taking_part(contest), _ranking(contest, book)),
        tasks_card(contest),
        h("div.jb-columns", scoring_card(contest, book), upload_card(contest, book)),
        season_rules(contest),
    ]


def _taking_part(contest: ContestView) -> Element:
    zone, models = contest.timezone, contest.allowed_models
    deadline = contest.deadline and when_and_where(contest.deadline, zone, seconds=True)
    listed: list[Fact] = [
        (
            say("rules.deadline"),
            say("rules.by", time=deadline) if deadline else say("rules.no-end"),
        ),
        (say("rules.quota"), _quota(contest)),
        (
            say("rules.models"),
            say("rules.models-only", models=models) if models else say("rules.any-model"),
        ),
    ]
    answers = say(f"rules.answers-{contest.answers}")
    if contest.feedback != "full":
        rule = say(f"feedback.rule-{contest.feedback}", step=f"{contest.feedback_step:g}")
        listed.append((say("feedback.rule"), rule))
        answers = say("feedback.answers-hidden") if contest.answers == "hidden" else answers
    listed.append((say("rules.answers"), answers))
    if contest.opens:
        listed.insert(0, (say("rules.opens"), when_and_where(contest.opens, zone)))
    return card(say("rules.taking-part"), facts(*listed))


def _quota(contest: ContestView) -> Message:
    daily, total, zone = contest.daily_limit, contest.total_limit, contest.timezone
    if total and (contest.phases or contest.tracks):
        part = "on-track-of-phase" if contest.phases else "on-track"
        where = say(f"parts.{part if contest.tracks else 'in-phase'}")
        if daily:
            return say("parts.rule-both", daily=daily, limit=total, zone=zone, where=where)
        return say("parts.rule-total", limit=total, where=where)
    if daily and total:
        return say("quota.rule-both", daily=daily, limit=total, zone=zone)
    if total:
        return say("quota.rule-total", limit=total)
    return say("rules.daily", limit=daily, zone=zone) if daily else say("rules.no-quota")


def _ranking(contest: ContestView, book: Rulebook) -> Element:
    listed: list[Fact] = [
        (board_name(contest, board), say(f"rules.counts-{contest.selection}-{board.lower()}"))
        for board in contest.boards
    ]
    listed.append((say("rules.ties"), say("rules.ties-share")))
    if prizes := _prizes(book):
        listed.append((say("rules.prizes"), [h("p", sentence) for sentence in prizes]))
    hint = say("boards.sealed-why") if len(contest.boards) > 1 else None
    return card(say("rules.ranking"), facts(*listed), hint=hint)


def _prizes(book: Rulebook) -> list[Message]:
    awards, sentences = book.awards, []
    if awards.counts:
        sentences.append(say("rules.prize-counts", counts=list(awards.counts)))
    if awards.shares:
        sentences.append(say("rules.prize-shares", shares=[f"{100 * s:g}%" for s in awards.shares]))
    if sentences and awards.by_province:
        sentences.append(say("rules.prize-pools", least=awards.min_pool))
    if sentences and awards.advance:
        sentences.append(say(f"rules.prize-advance-{awards.advance}"))
    return sentences
