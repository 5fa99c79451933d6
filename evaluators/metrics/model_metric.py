"""A metric whose one number an item comes from a model, alike in every profile."""

from evaluators.findings import Finding
from evaluators.kinds.text import FreeText
from evaluators.metrics.key_warnings import one_reference_only
from evaluators.metrics.metric import Metric, Scored
from evaluators.metrics.neural.settings import ModelSettings


class ModelMetric(Metric):
    """Its one option is its model's settings. `ModelScorer` runs, caches and times the model."""

    kinds = (FreeText,)
    needs_model = contest_wide = True

    @property
    def settings(self) -> ModelSettings:
        return next(value for _, value in self if isinstance(value, ModelSettings))

    def warnings(self, task: Scored) -> list[Finding]:
        return one_reference_only(self, task)
