"""The tasks, their metrics, and how they add up to the total, for the Rules tab."""

from collections.abc import Sequence

from evaluators.kinds.registry import KINDS
from evaluators.messages import Message, joined, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.rulebook import Rulebook
from leaderboard.service.contests.task_views import FigureView, GroupView, TaskView
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.terms import profile_name, titles_of, unranked_badge
from leaderboard.ui.widgets import badge, card, facts, muted, numeric, table

Member = TaskView | GroupView


def tasks_card(contest: ContestView) -> Element:
    by_points = "points" in (contest.total, *(group.total for group in contest.groups))
    is_weighted = any(task.weight != 1 for task in contest.tasks)
    shares = [say("rules.points")] * by_points
    shares += [say("rules.weight")] * (is_weighted or not by_points)
    figures = numeric(say("rules.items"), say("rules.practice"), *shares)
    columns = [say("rules.task"), say("rules.answer"), say("rules.metrics"), *figures]
    rows = [
        (
            h(
                "span",
                task.title,
                " ",
                h("code.jb-muted", task.name),
                " ",
                unranked_badge(task.ranks),
            ),
            KINDS[task.kind].label,
            _figures(list(task.figures.values())),
            f"{task.items:,}",
            f"{task.practice_items:,}",
            *[f"{task.points:g}"] * by_points,
            *[_weight(contest, task)] * (is_weighted or not by_points),
        )
        for task in contest.tasks
    ]
    return card(say("rules.tasks"), table(columns, rows), _groups(contest), hint=_total(contest))


def scoring_card(contest: ContestView, book: Rulebook) -> Element:
    titles: dict[str, dict[str, Message]] = {}
    meanings: dict[str, Message] = {}
    for task in (task for task in contest.tasks if task.name in book.tasks):
        for key, figure in task.figures.items():
            meaning = _meaning(contest, figure, book.tasks[task.name].metrics[key])
            meanings[str(meaning)] = meaning
            titles.setdefault(str(meaning), {})[str(figure.title)] = figure.title
    listed: list[tuple[Content, Content]] = [
        (say("common.verbatim", text=list(titles[text].values())), meaning)
        for text, meaning in meanings.items()
    ]
    listed += [
        (
            [profile_name(p), " ", p == contest.profile and badge(say("rules.ranks"), "gold")],
            say(f"rules.profile-{p}"),
        )
        for p in contest.profiles
        if len(contest.profiles) > 1
    ]
    whole = titles_of(task for task in contest.tasks if not task.by_item)
    note = muted(say("rules.whole", tasks=whole)) if whole else None
    return card(say("rules.scoring"), facts(*listed), note, hint=_task_score(contest))


def _figures(figures: Sequence[FigureView]) -> Content:
    is_even = len({figure.weight for figure in figures} - {0}) == 1
    ranking = [
        f.title if is_even else say("rules.weighted", title=f.title, weight=f.weight)
        for f in figures
        if f.weight
    ]
    shown = [figure.title for figure in figures if not figure.weight]
    unranked = muted(say("rules.only-shown", metrics=shown)) if shown else None
    return [say("common.verbatim", text=ranking), unranked]


def _weight(contest: ContestView, task: TaskView) -> str:
    is_even = not contest.groups and all(other.weight == 1 for other in contest.tasks)
    return f"1/{len(contest.tasks)}" if is_even else f"{task.weight:g}"


def _total(contest: ContestView) -> Message:
    is_weighted = any(task.weight != 1 for task in contest.tasks)
    if contest.groups:
        way = "grouped"
    elif len(contest.tasks) == 1:
        way = "of-one"
    elif contest.total == "mean":
        way = "weighted" if is_weighted else "mean"
    else:
        is_plain = not is_weighted and all(task.out_of_100 for task in contest.tasks)
        way = "points" if is_plain else "pooled"
    return say(f"rules.total-{way}")


def _groups(contest: ContestView) -> Element | None:
    if not contest.groups:
        return None
    every: list[Member] = [*contest.groups, *contest.tasks]
    members = {member.name: member for member in every}
    grouped = {name for group in contest.groups for name in group.members}
    top = [member for member in every if member.name not in grouped]
    return facts(
        (h("b", say("boards.total")), _made_of(contest.total, top)),
        *(
            (
                h("span", group.title, " ", unranked_badge(group.ranks)),
                _made_of(group.total, [members[name] for name in group.members]),
            )
            for group in contest.groups
        ),
    )


def _made_of(total: str, members: Sequence[Member]) -> Content:
    counted = [member for member in members if member.weight]
    titles = titles_of(counted)
    if len(counted) < 2:
        return say("rules.score-of", members=titles) if counted else "–"
    if len({member.weight for member in counted}) == 1:
        return say("rules.mean-of" if total == "mean" else "rules.points-of", members=titles)
    pairs = zip(titles, counted, strict=True)
    weighted = [say("rules.weighted", title=title, weight=m.weight) for title, m in pairs]
    return say("rules.weighted-mean-of" if total == "mean" else "rules.points-of", members=weighted)


def _meaning(contest: ContestView, figure: FigureView, about: Message) -> Message:
    if figure.direction > 0:
        return about
    if not figure.weight:
        return joined(about, say("rules.lower-is-better"))
    return joined(about, say("rules.lowest-wins" if contest.direction < 0 else "rules.subtracts"))


def _task_score(contest: ContestView) -> Message:
    figures = [figure for task in contest.tasks for figure in task.figures.values()]
    if any(figure.weight != 1 for figure in figures):
        return say("rules.scoring-hint-weighted")
    in_shares = all(figure.scale == 100 for figure in figures)
    return say("rules.scoring-hint" if in_shares else "rules.scoring-hint-scaled")
