"""Two submissions' scores side by side, with no test of their differences."""

from dataclasses import dataclass

from evaluators.contest.contest import Contest
from evaluators.messages import Message, say
from evaluators.scoring.report import ProfileScore


@dataclass(frozen=True)
class PlainGap:
    a: float
    b: float

    @property
    def difference(self) -> float:
        return self.a - self.b

    def sentence(self, a_name: str, b_name: str, direction: int) -> Message:
        lead = f"{abs(self.difference):.4f}".rstrip("0").rstrip(".")
        if lead == "0":
            return say("statistics.level", a=a_name, b=b_name)
        leader, other = (a_name, b_name) if direction * self.difference > 0 else (b_name, a_name)
        return say("comparing.ahead-by", leader=leader, other=other, lead=lead)


@dataclass(frozen=True)
class PlainComparison:
    total: PlainGap
    tasks: dict[str, PlainGap]
    groups: dict[str, PlainGap]
    # One of the two still waits for marks.
    unmarked: bool


def plain_comparison(contest: Contest, a: ProfileScore, b: ProfileScore) -> PlainComparison:
    """A task that one left out counts as 0."""

    def of_task(name: str) -> PlainGap:
        return PlainGap(*(s.tasks[name].score if name in s.tasks else 0.0 for s in (a, b)))

    return PlainComparison(
        PlainGap(a.total, b.total),
        {name: of_task(name) for name in contest.tasks},
        {name: PlainGap(a.groups[name], b.groups[name]) for name in contest.spec.groups},
        unmarked=any(task.unmarked for side in (a, b) for task in side.tasks.values()),
    )
