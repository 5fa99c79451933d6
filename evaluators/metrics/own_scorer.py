"""A figure of the organiser's own scorer.

By item, a row holds the item's own value of each figure, and then any numbers for `combine`.
Boards' figures are stored too, so only measuring and resampling ever run the script.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from evaluators.fields import refuse
from evaluators.findings import Finding, finding
from evaluators.items import Answer, Board, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.messages import Message, inline, say
from evaluators.metrics.metric import Direction, Mask, Metric, Numbers, Scored, ratio
from evaluators.metrics.scorers.form import Form, form_of
from evaluators.metrics.scorers.running import Scorer
from evaluators.metrics.scorers.script import Answered

# Scripts add a little to a denominator, so that a perfect answer gets 0.999999995.
_ITEM_DECIMALS = 6


def _inside_the_folder(path: str) -> str:
    parts = path.removeprefix("./").split("/")
    if any(not part.strip(". ") or set(part) & set("\\:\0") for part in parts):
        refuse("", "scorer.bad-path", path=path[:80])
    return "/".join(parts)


FolderPath = Annotated[str, Field(max_length=200), AfterValidator(_inside_the_folder)]
_one_or_several = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class ScorerFigure(Metric):
    name = "scorer"
    label = inline("The organiser's scorer", "主办方评分程序")
    about = inline("Computed by the organiser's own scorer.", "由主办方自己的评分程序计算。")
    kinds = (Kind,)
    runs_code = stores_values = True
    by_profile = False
    value_options = ("better", "out_of")

    scorer: FolderPath | None = None
    """The script's path in the contest's folder. See docs/own-scorer.md."""
    scorer_files: Annotated[tuple[FolderPath, ...], _one_or_several] = ()
    """Other files that the script reads or imports, such as `[official.py, data/words.txt]`."""
    scorer_seconds: float = Field(default=60, gt=0, le=600)
    """The time limit on each run of the script."""
    scorer_memory_mb: int = Field(default=2048, ge=64)
    """The memory limit on each run, which includes any processes that the script starts."""
    better: Literal["higher", "lower"] = "higher"
    """Use `lower` for an error or a cost."""
    out_of: float | None = Field(default=None, gt=0)
    """The figure's full mark, which counts as 100: 1 for a share, or 100 for a percentage. A
    board's figure above it is a failure. Without it, the figure counts as it is, and an item is
    shown as right at 1."""

    @property
    def direction(self) -> Direction:
        return 1 if self.better == "higher" else -1

    @property
    def scale(self) -> float:
        return 100 / self.out_of if self.out_of else 1

    @property
    def by_item(self) -> bool:
        return not self._form.by_board

    def check(self, kind: Kind) -> None:
        if self.scorer is None:
            refuse("scorer", "scorer.not-named")
        if not self.scorer.endswith(".py"):
            refuse("scorer", "scorer.not-python", path=self.scorer)

    def attachments(self, task: str) -> Mapping[str, bool]:
        return dict.fromkeys((self.scorer, *self.scorer_files), True) if self.scorer else {}

    def identity(self) -> dict[str, Any]:
        digests = {path: sha256(content).hexdigest() for path, content in self.files.items()}
        return super().identity() | {"files": digests}

    def warnings(self, task: Scored) -> list[Finding]:
        form = self._form
        if "InvalidAnswer" in form.names and not form.checks and _hidden_by_decoys(task):
            unheard = finding("warning", "scorer.scorer-decoys", self.scorer, task=task.name)
            return [*form.findings, unheard]
        return list(form.findings)

    def check_answers(self, task: Scored, items: Sequence[Item], answers: Sequence[Answer]) -> None:
        if self._form.checks:
            self._scorer(task).check(_answered(task, items, answers))

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        if self._form.by_board or not items:
            return np.zeros((len(items), len(self.siblings)))
        answered, secret = _answered(task, items, answers), _hidden_by_decoys(task)
        return np.array(self._scorer(task).rows(answered, secret, self._form.combines))

    def board_values(
        self,
        task: Scored,
        items: Sequence[Item],
        answers: Sequence[Answer],
        rows: Numbers,
        masks: Mapping[Board, Mask],
        profile: Profile,
    ) -> Mapping[Board, Mapping[str, float]]:
        scorer, figures = self._scorer(task), len(self.siblings)
        if self._form.by_board:
            return scorer.boards(_answered(task, items, answers), masks, _hidden_by_decoys(task))
        if self._form.combines:
            return scorer.combine_boards({b: rows[mask, figures:] for b, mask in masks.items()})
        return scorer.means({board: rows[mask] for board, mask in masks.items()})

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        if not self._form.combines:
            return ratio(sums[..., self._column], count)
        numbers = sums[..., len(self.siblings) :]
        return self._scorer(None).combine_samples(numbers, count)[..., self._column]

    def item_value(self, row: Numbers) -> float:
        return float(row[self._column])

    def item_scores(self, rows: Numbers) -> Numbers:
        shares = rows[:, [self._column]] / (self.out_of or 1)
        return super().item_scores(shares.round(_ITEM_DECIMALS))

    def item_formula(self, value: str) -> str:
        return super().item_formula(f"{value} / {self.out_of:g}" if self.out_of else value)

    @property
    def _column(self) -> int:
        return self.siblings.index(self.key)

    @property
    def _form(self) -> Form:
        """Entrants' copy of the contest has no script, and cannot score."""
        path = self.scorer or ""
        return form_of(path, self.files[path]) if path in self.files else Form()

    def _scorer(self, task: Scored | None) -> Scorer:
        """Resamples have no task, and need no full marks."""
        figures: dict[str, float | None] = dict.fromkeys(self.siblings)
        for metric in task.metrics if task else ():
            if isinstance(metric, ScorerFigure) and metric.key in figures:
                figures[metric.key] = metric.out_of if metric.better == "higher" else None
        limits = self.scorer_seconds, self.scorer_memory_mb
        return Scorer(self.scorer or "", self.files, task.name if task else "", figures, *limits)


def _answered(task: Scored, items: Sequence[Item], answers: Sequence[Answer]) -> list[Answered]:
    return [Answered(i.id, task.record(i), a) for i, a in zip(items, answers, strict=True)]


def _hidden_by_decoys(task: Scored) -> Message | None:
    """A refusal is free, so one that no decoy can cause would find them all."""
    return say("scorer.would-tell-decoys") if any(item.decoy for item in task.items) else None
