"""A figure of the organiser's own scorer."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from evaluators.kinds.kind import Kind
from evaluators.messages import inline
from evaluators.metrics.metric import Metric


class ScorerFigure(Metric):
    name = "scorer"
    label = inline("The organiser's scorer", "主办方评分程序")
    about = inline("Computed by the organiser's own scorer.", "由主办方自己的评分程序计算。")
    kinds = (Kind,)
    runs_code = stores_values = True
    value_options = ("better", "out_of")

    scorer: str | None = None
    better: Literal["higher", "lower"] = "higher"
    out_of: float | None = Field(default=None, gt=0)

    def attachments(self, task: str) -> Mapping[str, bool]:
        return {self.scorer: True} if self.scorer else {}
