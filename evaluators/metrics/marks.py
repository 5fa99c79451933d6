"""Marks that the organiser imports from people or a model."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from evaluators.kinds.kind import Kind
from evaluators.messages import inline
from evaluators.metrics.metric import Metric


class Marks(Metric):
    name = "marks"
    label = inline("Marks", "评审分")
    about = inline("Marks that the organiser imports.", "由主办方导入的评审分。")
    kinds = (Kind,)
    needs_key = False

    better: Literal["higher", "lower"] = "higher"
    out_of: float | None = Field(default=None, gt=0)

    def attachments(self, task: str) -> Mapping[str, bool]:
        return {f"data/{task}.marks.csv": False}
