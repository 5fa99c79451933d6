"""BERTScore F1."""

from typing import Any

from pydantic import Field, PositiveInt

from evaluators.errors import ModelUnavailable
from evaluators.messages import Message, inline, say
from evaluators.metrics.model_metric import ModelMetric
from evaluators.metrics.neural.settings import ModelSettings


class BertScoreSettings(ModelSettings):
    architecture = "bert"
    tokens_per_second = 2_000

    model: str = "google-bert/bert-base-multilingual-cased"
    layer: PositiveInt = 9
    """The layer whose output is compared."""
    max_tokens: int = Field(default=512, ge=3)

    def identity(self, model: str) -> str:
        return f"bertscore:{model},layer={self.layer},max_tokens={self.max_tokens}"

    def build(self, config: Any, weights: Any, tokenizer: Any, cache: Any, identity: str) -> Any:
        from evaluators.metrics.neural.bertscore import Bert, BertScorer

        if self.layer > (depth := config.num_hidden_layers):
            problem = say("neural.no-layer", model=self.public_name, layer=self.layer, depth=depth)
            raise ModelUnavailable(problem)
        return BertScorer(Bert(config, weights, self.layer), tokenizer, cache, identity)


class BertScore(ModelMetric):
    name, heading = "bertscore_f1", "BERTScore-F1"
    label = inline("BERTScore", "BERTScore")
    about = inline(
        "Likeness in meaning to the reference (F1), by {bertscore.public_name}.",
        "与参考答案的语义相似度（F1），使用 {bertscore.public_name} 计算。",
    )
    reason = Message("explaining.bertscore")

    bertscore: BertScoreSettings = BertScoreSettings()
    """The model that computes BERTScore for every task. See docs/model-metrics.md."""
