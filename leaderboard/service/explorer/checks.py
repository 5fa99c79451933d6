"""How far each of the checks in Insights ran, so that an empty list is never taken for a pass."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from evaluators.contest.contest import Contest, Task
from evaluators.messages import Message, say
from evaluators.statistics.answer_codes import has_one_right_answer
from leaderboard.jobs.analyses import Analysis
from leaderboard.jobs.statistics_work import MOST_PAIRS
from leaderboard.service.views import Said, View
from leaderboard.store.standings import Standing

CheckName = Literal["copies", "rings", "pairs", "doubts", "near_misses"]

# With fewer, teams have too few errors for their likeness to show.
_ENOUGH_ITEMS = 50


class Check(View):
    state: Literal["ran", "partly", "not-run"]
    found: int
    # It ran on everything, and neither it nor a check of the same matter found anything.
    clear: bool
    # What an empty list means.
    summary: Said | None
    # What it did not cover.
    limits: list[Said]


def unmarked_teams(contest: Contest, field: Sequence[Standing]) -> int:
    profile = contest.spec.profile
    return sum(any(task.unmarked for task in s.scores[profile].tasks.values()) for s in field)


def checks(
    contest: Contest, known: Analysis, teams_left_out: int, waiting: int, copies: int, rings: int
) -> dict[CheckName, Check]:
    """`waiting` counts the submissions yet to be analysed, and `copies` and `rings` the finds."""
    results = known.results
    assert results

    def about(key: str, tasks: Iterable[Task]) -> list[Message]:
        named = [contest.spec.named(task.name) for task in tasks]
        return [say(f"insights.{key}", tasks=named)] if named else []

    def counting(key: str, count: int) -> list[Message]:
        return [say(f"insights.{key}", count=count)] if count > 0 else []

    def untried(tasks: Iterable[Task], tried: Collection[str]) -> list[Message]:
        return about("tasks-too-few", (task for task in tasks if task.name not in tried))

    tasks = [task for task in contest.tasks.values() if task.mask("all").any()]
    by_item, whole = (
        [task for task in tasks if task.by_item is wanted] for wanted in (True, False)
    )
    exact = [task for task in by_item if has_one_right_answer(task)]
    items = sum(int(task.mask("all").sum()) for task in by_item)
    unscored = counting("waiting", waiting)
    of_errors = counting("few-items", items if items < _ENOUGH_ITEMS else 0)
    of_errors += counting("unmarked", unmarked_teams(contest, known.field))
    of_all = unscored + counting("partly-compared", known.scored - len(known.teams))
    partly = say("insights.partly", teams=len(known.field), others=teams_left_out)
    of_field = about("whole", whole) + [partly] * (teams_left_out > 0)
    of_pairs = unscored + of_field + of_errors + untried(by_item, results.paired_in)
    of_pairs += counting("most-pairs", MOST_PAIRS * (len(results.pairs) == MOST_PAIRS))
    of_keys = unscored + of_field + untried(exact, results.doubted_in)
    of_keys += about("tasks-not-exact", (task for task in by_item if task not in exact))
    of_copies = of_all + of_errors + about("tasks-unscored", whole)
    of_rings = of_all + of_errors + about("whole", whole)

    alike = copies + rings + len(results.pairs)
    contested = len(results.doubts) + len(results.near_misses)
    ran: dict[CheckName, tuple[bool, int, int, list[Message]]] = {
        "copies": (results.copies is not None, copies, alike, of_copies),
        "rings": (results.rings is not None, rings, alike, of_rings),
        "pairs": (bool(results.paired_in), len(results.pairs), alike, of_pairs),
        "doubts": (bool(results.doubted_in), len(results.doubts), contested, of_keys),
        "near_misses": (bool(results.doubted_in), len(results.near_misses), contested, of_keys),
    }
    return {name: _check(name, *facts) for name, facts in ran.items()}


def _check(name: CheckName, has_run: bool, found: int, by_any: int, limits: list[Message]) -> Check:
    if not has_run:
        why = say(f"insights.unchecked-{name}")
        return Check(state="not-run", found=0, clear=False, summary=why, limits=[])
    key = "none-besides" if by_any else "none-in-part" if limits else f"no-{name}"
    return Check(
        state="partly" if limits else "ran",
        found=found,
        clear=not (by_any or limits),
        summary=None if found else say(f"insights.{key}"),
        limits=limits,
    )
