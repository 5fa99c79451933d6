"""The rules, written out from the contest's settings."""

import json

from evaluators.kinds.registry import KINDS
from evaluators.messages import Message, joined, say
from evaluators.metrics.metric import Metric
from evaluators.metrics.registry import METRICS
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.rulebook import Rulebook, rulebook
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.season_rules import season_rules
from leaderboard.ui.terms import board_name, metric_name, profile_name
from leaderboard.ui.widgets import badge, card, facts, muted, numeric, table

Fact = tuple[Content, Content]


def build(tab: Tab) -> None:
    @tab.shows(tab.panel())
    def show(visit: Visit) -> Content:
        return rules(visit.contest, rulebook(*visit.asking))


def rules(contest: ContestView, book: Rulebook) -> Content:
    return [
        contest.description and h("p.jb-lead", contest.description),
        h("div.jb-columns", _taking_part(contest), _ranking(contest, book)),
        _tasks(contest),
        h("div.jb-columns", _scoring(contest, book), _upload(contest, book)),
        season_rules(contest),
    ]


def file_name(contest: ContestView) -> Message | str:
    """The name that the rules ask for, with a blank for the team's."""
    before, blank, after = contest.upload_name.partition("{team}")
    return say("rules.file-name", before=before, after=after) if blank else before


def upload_example(contest: ContestView, book: Rulebook) -> str:
    rows = {
        name: json.dumps(
            {contest.upload_id_field: task.example_id, "answer": task.example_answer},
            ensure_ascii=False,
        )
        for name, task in book.tasks.items()
    }
    if contest.upload_format == "jsonl":
        return "\n".join(rows.values())
    return "\n".join(f"{name}.json\n  [{row}, …]" for name, row in rows.items())


def _taking_part(contest: ContestView) -> Element:
    zone, limit, models = contest.timezone, contest.daily_limit, contest.allowed_models
    deadline = contest.deadline and when_and_where(contest.deadline, zone, seconds=True)
    listed: list[Fact] = [
        (
            say("rules.deadline"),
            say("rules.by", time=deadline) if deadline else say("rules.no-end"),
        ),
        (
            say("rules.quota"),
            say("rules.daily", limit=limit, zone=zone) if limit else say("rules.no-quota"),
        ),
        (
            say("rules.models"),
            say("rules.models-only", models=models) if models else say("rules.any-model"),
        ),
        (say("rules.answers"), say(f"rules.answers-{contest.answers}")),
    ]
    if contest.opens:
        listed.insert(0, (say("rules.opens"), when_and_where(contest.opens, zone)))
    return card(say("rules.taking-part"), facts(*listed))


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


def _tasks(contest: ContestView) -> Element:
    by_points = contest.total == "points"
    share = say("rules.points" if by_points else "rules.weight")
    figures = numeric(say("rules.items"), say("rules.practice"), share)
    columns = [say("rules.task"), say("rules.answer"), say("rules.metrics"), *figures]
    rows = [
        (
            h("span", task.title, " ", h("code.jb-muted", task.name)),
            KINDS[task.kind].label,
            say("common.verbatim", text=[metric_name(metric) for metric in task.metrics]),
            f"{task.items:,}",
            f"{task.practice_items:,}",
            f"{task.points:g}" if by_points else f"1/{len(contest.tasks)}",
        )
        for task in contest.tasks
    ]
    return card(say("rules.tasks"), table(columns, rows), hint=say(f"rules.total-{contest.total}"))


def _scoring(contest: ContestView, book: Rulebook) -> Element:
    meanings: dict[str, Fact] = {}
    lower = say("rules.lowest-wins" if contest.direction < 0 else "rules.subtracts")
    for task in book.tasks.values():
        for name, about in task.metrics.items():
            meaning = joined(about, lower) if METRICS[name].direction < 0 else about
            meanings[str(about)] = metric_name(name), meaning
    profiles: list[Fact] = [
        (
            [profile_name(p), " ", p == contest.profile and badge(say("rules.ranks"), "gold")],
            say(f"rules.profile-{p}"),
        )
        for p in contest.profiles
        if len(contest.profiles) > 1
    ]
    listed = facts(*meanings.values(), *profiles)
    in_shares = all(metric.scale == 100 for metric in _metrics(contest))
    hint = say("rules.scoring-hint" if in_shares else "rules.scoring-hint-scaled")
    return card(say("rules.scoring"), listed, hint=hint)


def _metrics(contest: ContestView) -> list[type[Metric]]:
    return [METRICS[name] for task in contest.tasks for name in task.metrics]


def _upload(contest: ContestView, book: Rulebook) -> Element:
    limits, may_skip = contest.limits, all(metric.direction > 0 for metric in _metrics(contest))
    missing = say("rules.missing-means" if may_skip else "rules.missing-means-empty")
    sizes = say("rules.sizes", megabytes=f"{limits.upload_mb:g}", characters=limits.answer_chars)
    unpacked = say("rules.zip-sizes", megabytes=f"{limits.unpacked_mb:g}", members=limits.members)
    return card(
        say("rules.upload"),
        h("pre", upload_example(contest, book)),
        contest.upload_spreadsheets and muted(say("rules.spreadsheets")),
        facts(
            (say("rules.missing"), missing),
            (say("rules.refused"), say("rules.refused-when")),
            (say("rules.limits"), [sizes, contest.upload_format == "zip" and [" ", unpacked]]),
        ),
        hint=say(f"entry.expects-{contest.upload_format}", name=file_name(contest)),
    )
