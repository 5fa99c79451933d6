"""The form of upload that a contest asks for, for the Rules and Submit tabs."""

from collections.abc import Callable

from evaluators.messages import Message, joined, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.rulebook import Rulebook, UploadRules
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.terms import titles_of
from leaderboard.ui.widgets import card, facts, muted


def upload_card(contest: ContestView, book: Rulebook) -> Element:
    limits = contest.limits
    sizes = say("rules.sizes", megabytes=f"{limits.upload_mb:g}", characters=limits.answer_chars)
    unpacked = say("rules.zip-sizes", megabytes=f"{limits.unpacked_mb:g}", members=limits.members)
    return card(
        say("rules.upload"),
        upload_form(contest, book),
        contest.upload_spreadsheets and muted(say("rules.spreadsheets")),
        facts(
            (say("rules.missing"), _by_task(contest, book, lambda rows: _gaps(contest, rows))),
            (say("rules.refused"), _by_task(contest, book, _refusals)),
            (say("rules.limits"), [sizes, contest.upload_format == "zip" and [" ", unpacked]]),
        ),
        hint=expected_file(contest, book),
    )


def expected_file(contest: ContestView, book: Rulebook, team: str | None = None) -> Message:
    name, kind = _named(contest.upload_name, team), str(contest.upload_format)
    if kind == "zip" and any(task.upload.form != "json" for task in book.tasks.values()):
        kind = "zip-of-files"
    return say(f"entry.expects-{kind}", name=name)


def upload_form(contest: ContestView, book: Rulebook, team: str | None = None) -> Content:
    """An example, and how its rows find their items."""
    examples = [
        [h("code", _named(file, team)), h("pre", lines)]
        for file, lines in book.upload_examples.items()
    ]
    matching = _by_task(contest, book, lambda rows: _matching(book, rows))
    return [h("div.jb-examples", examples, tabindex=0), h("div.jb-muted", matching)]


def _named(pattern: str, team: str | None) -> Message | str:
    """With a blank for the team's name, for a reader who has none."""
    before, blank, after = pattern.partition("{team}")
    if team or not blank:
        return pattern.replace("{team}", team or "")
    return say("rules.file-name", before=before, after=_named(after, team))


def _by_task(
    contest: ContestView, book: Rulebook, rule: Callable[[UploadRules], Message]
) -> Content:
    """Once, or after the tasks' names where they differ in it."""
    said = [(t, rule(book.tasks[t.name].upload)) for t in contest.tasks if t.name in book.tasks]
    distinct = {str(words): words for _, words in said}.values()
    if len(distinct) == 1:
        return list(distinct)
    sharing = ((titles_of(t for t, its in said if its == words), words) for words in distinct)
    return [h("p", say("rules.for-tasks", tasks=tasks, rule=words)) for tasks, words in sharing]


def _matching(book: Rulebook, rows: UploadRules) -> Message:
    if book.upload_layout != "rows":
        return say(f"rules.keyed-by-{rows.join}")
    matched = say(f"rules.joined-by-{rows.join}", id=rows.id_field, text=rows.text_field)
    if rows.columns and len(rows.columns) > 1:
        separator = "commas" if rows.form == "csv" else "cells" if rows.form == "xlsx" else "tabs"
        return joined(matched, say(f"rules.columns-{separator}", columns=rows.columns))
    return matched


def _gaps(contest: ContestView, rows: UploadRules) -> Message:
    if rows.join == "line":
        return say("rules.missing-line")
    if rows.missing == "refuse":
        return say("rules.missing-refused")
    ranking = (f for task in contest.tasks for f in task.figures.values() if f.weight)
    may_skip = all(figure.direction > 0 for figure in ranking)
    return say("rules.missing-means" if may_skip else "rules.missing-means-empty")


def _refusals(rows: UploadRules) -> Message:
    if rows.join == "line":
        return say("rules.refused-lines")
    if rows.unknown_ids == rows.repeats == "refuse" and rows.join == "id":
        return say("rules.refused-when")
    unknown, repeats = say(f"rules.unknown-{rows.unknown_ids}"), say(f"rules.twice-{rows.repeats}")
    return joined(say("rules.refused-empty"), unknown, repeats)
