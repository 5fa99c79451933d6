"""BERTScore F1."""

from pathlib import PureWindowsPath
from typing import Any, Self

from pydantic import (
    Field,
    PositiveInt,
    SerializationInfo,
    ValidationInfo,
    field_serializer,
    field_validator,
)

from evaluators.errors import ModelUnavailable
from evaluators.fields import SPELLED_OUT
from evaluators.messages import Message, inline, say
from evaluators.metrics.model_metric import ModelMetric
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.settings import ModelSettings
from evaluators.metrics.neural.tuned_layers import USUAL_LAYER, default_layer


def _has_usual_layer(model: str) -> bool:
    # A folder's name becomes a path when its contest is read, and must fare alike as both.
    return default_layer(model) == default_layer(PureWindowsPath(model).name) == USUAL_LAYER


class BertScoreSettings(ModelSettings):
    architecture = "bert"
    takes_others = True
    tokens_per_second = 2_000

    model: str = "google-bert/bert-base-multilingual-cased"
    layer: PositiveInt | None = None
    """The layer whose output is compared, counted from 1. The default is 9 for a BERT, and
    otherwise depends on the model. See docs/model-metrics.md."""
    max_tokens: int = Field(default=512, ge=3)

    @field_validator("layer")
    @classmethod
    def _unset_if_usual(cls, layer: int | None, info: ValidationInfo) -> int | None:
        """Stored contests spell out the default of 9, and must equal a folder that does not."""
        is_usual = layer == USUAL_LAYER and _has_usual_layer(info.data.get("model", ""))
        return None if is_usual else layer

    @field_serializer("layer")
    def _spelled_out(self, layer: int | None, info: SerializationInfo) -> int | None:
        """The API has always given the usual layer as a number."""
        is_usual = layer is None and _has_usual_layer(self.model)
        return USUAL_LAYER if is_usual and info.context == SPELLED_OUT else layer

    @property
    def compared_layer(self) -> int:
        return self.layer or default_layer(self.model)

    def without_paths(self) -> Self:
        public = super().without_paths()
        if public.compared_layer == self.compared_layer:
            return public
        return public.model_copy(update={"layer": self.compared_layer})

    def identity(self, model: str) -> str:
        return f"bertscore:{model},layer={self.compared_layer},max_tokens={self.max_tokens}"

    def build(self, config: Any, weights: Any, tokenizer: Any, cache: Any, identity: str) -> Any:
        from evaluators.metrics.neural.bertscore import Bert, BertScorer

        return BertScorer(Bert(config, weights, self._layer_in(config)), tokenizer, cache, identity)

    def build_other(
        self, config: Any, weights: Any, library_tokenizer: Any, cache: Any, identity: str
    ) -> Any:
        from evaluators.metrics.neural.any_encoder import AnyEncoder
        from evaluators.metrics.neural.bertscore_package import PackageScorer

        names = {"model": self.public_name, "found": config.model_type}
        with unavailable_as("neural.not-an-encoder", **names):
            encoder = AnyEncoder(config, weights, self._layer_in(config))
            return PackageScorer(encoder, library_tokenizer, self.max_tokens, cache, identity)

    def _layer_in(self, config: Any) -> int:
        if (layer := self.compared_layer) > (depth := config.num_hidden_layers):
            problem = say("neural.no-layer", model=self.public_name, layer=layer, depth=depth)
            raise ModelUnavailable(problem)
        return layer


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
