"""Scores, claims and answered items as terminal tables."""

from collections.abc import Iterator, Mapping, Sequence

from evaluators.contest.contest import Contest
from evaluators.items import Answer, Board, as_text
from evaluators.messages import say, terminal_language
from evaluators.scoring.claims import ClaimCheck
from evaluators.scoring.report import ProfileScore, Report
from leaderboard.cli.terminal import plain, print_table, show


def print_report(contest: Contest, report: Report, board: Board) -> None:
    """One column a profile, the ranking one first."""
    names = sorted(report.profiles, key=lambda name: name != report.profile)
    profiles = [report.profiles[name] for name in names]
    title = contest.title.render(terminal_language())
    show(say("cli.heading", title=title, board=board, profile=report.profile), "bold")
    rows = [row for task in contest.tasks for row in _task_rows(contest, task, profiles)]
    rows += [_group_row(contest, group, profiles) for group in contest.spec.groups]
    lower = say("boards.lowest-wins") if contest.direction < 0 else ""
    rows.append([plain(say("cli.total"), "bold"), *(_bold(p.total) for p in profiles), lower])
    print_table([say("cli.task"), *names, ""], rows, numeric=range(1, len(names) + 1))
    show()
    for scores in profiles:
        show(scores.signature, "dim")


def print_claims(checks: Sequence[ClaimCheck]) -> None:
    differing = [check for check in checks if check.differs]
    if differing:
        show()
        show(say("cli.claims-differ", count=len(differing), all=len(checks)), "yellow")
        headers = [say("cli.task"), say("cli.figure"), say("cli.claimed"), say("cli.computed")]
        print_table(headers, map(_claim_row, differing), numeric=(2, 3))
    elif checks:
        show(say("cli.claims-agree", all=len(checks)))


def print_coverage(contest: Contest, answers: Mapping[str, Mapping[str, Answer]]) -> None:
    rows = []
    for name, task in contest.tasks.items():
        given = answers.get(name, {})
        asked = [item.id for item in task.asked]
        rows.append([name, sum(bool(as_text(given.get(key)).strip()) for key in asked), len(asked)])
    print_table([say("cli.task"), say("cli.answered"), say("cli.items")], rows, numeric=(1, 2))


def _task_rows(
    contest: Contest, task: str, profiles: Sequence[ProfileScore]
) -> Iterator[list[object]]:
    name = _name(contest, task)
    if task not in profiles[0].tasks:
        yield [name, *(_bold(0) for _ in profiles), plain(say("cli.not-in-file"), "yellow")]
        return
    negated = all(metric.direction != contest.direction for metric in contest.tasks[task].ranking)
    unmarked = profiles[0].tasks[task].unmarked
    remark = _remark(contest.spec.ranks(task), negated=negated, unmarked=unmarked)
    yield [name, *(_bold(p.tasks[task].score) for p in profiles), remark]
    for metric in contest.tasks[task].metrics:
        values = (f"{p.tasks[task].metrics[metric.key]:.4f}" for p in profiles)
        yield [f"  {metric.key}", *values, _remark(metric.weight > 0, lower=metric.direction < 0)]


def _group_row(contest: Contest, group: str, profiles: Sequence[ProfileScore]) -> list[object]:
    ranks = contest.spec.ranks(group)
    remarks = [say("boards.group"), *([] if ranks else [say("terms.unranked")])]
    scores = (_bold(p.groups[group]) for p in profiles)
    return [_name(contest, group), *scores, say("common.verbatim", text=remarks)]


def _name(contest: Contest, name: str) -> object:
    title = contest.spec.title_of(name).render(terminal_language())
    return plain(name if title == name else f"{name} ({title})", "bold")


def _remark(
    ranks: bool, *, lower: bool = False, negated: bool = False, unmarked: bool = False
) -> object:
    holds = {"terms.unmarked": unmarked, "terms.unranked": not ranks, "boards.lowest-wins": lower}
    holds["boards.negated"] = negated
    remarks = say("common.verbatim", text=[say(key) for key, is_so in holds.items() if is_so])
    return plain(remarks, "yellow" if unmarked else "dim")


def _claim_row(check: ClaimCheck) -> list[object]:
    figure = check.metric or say("cli.mean")
    return [check.task or say("cli.total"), figure, f"{check.claimed:.4f}", f"{check.computed:.4f}"]


def _bold(score: float) -> object:
    return plain(f"{score:.4f}", "bold")
