"""BARTScore. The corrected profile takes its exponential, so that answering beats skipping."""

from typing import Any

import numpy as np
from pydantic import Field

from evaluators.items import Profile
from evaluators.messages import Message, inline
from evaluators.metrics.metric import Numbers
from evaluators.metrics.model_metric import ModelMetric
from evaluators.metrics.neural.settings import ModelSettings


class BartScoreSettings(ModelSettings):
    architecture = "bart"
    tokens_per_second = 750

    model: str = "facebook/bart-large-cnn"
    weights: str | None = None
    """A state dict that replaces the model's weights, such as ParaBank2's `bart_score.pth`. Its
    path is relative to the contest's folder."""
    max_tokens: int = Field(default=1024, ge=3)

    def identity(self, model: str) -> str:
        return f"bartscore:{model},max_tokens={self.max_tokens}"

    def tokens_in(self, text: str) -> int:
        # An English byte-level vocabulary spends about 2.2 tokens on a Chinese character.
        return len(text.encode("utf-8", "replace")) * 3 // 4

    def build(self, config: Any, weights: Any, tokenizer: Any, cache: Any, identity: str) -> Any:
        from evaluators.metrics.neural.bart import Bart
        from evaluators.metrics.neural.bartscore import BartScorer

        return BartScorer(Bart(config, weights), tokenizer)


class BartScore(ModelMetric):
    name, heading = "bartscore", "BARTScore"
    label = inline("BARTScore", "BARTScore")
    about = inline(
        "The mean log-probability of the reference given your answer, by {bartscore.public_name}. "
        "It is negative, and higher is better.",
        "给定你的答案时参考答案的平均对数概率，使用 {bartscore.public_name} 计算。"
        "数值为负，越高越好。",
    )
    reason, empty_reason = Message("explaining.bartscore"), Message("explaining.empty-bartscore")

    bartscore: BartScoreSettings = BartScoreSettings()
    """The model that computes BARTScore for every task. See docs/model-metrics.md."""

    def part(self, value: Numbers, profile: Profile) -> Numbers:
        return np.exp(value) if profile == "corrected" else value

    def part_formula(self, value: str, profile: Profile) -> str:
        return self.item_formula(value) if profile == "corrected" else value

    def counts_as_marked(self, profile: Profile) -> bool:
        return profile == "corrected"

    def item_scores(self, rows: Numbers) -> Numbers:
        return super().item_scores(np.exp(rows))

    def item_formula(self, value: str) -> str:
        return f"exp({value})"
