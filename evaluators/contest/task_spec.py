"""What contest.yaml says about one task."""

from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from evaluators.fields import Section, Text, refuse

Kind = Literal["label", "single_choice", "multiple_choice", "entities", "text"]
MetricName = Literal[
    "acc",
    "weighted_f1",
    "macro_f1",
    "mcc",
    "credit",
    "entity_f1",
    "em",
    "rouge_l",
    "bertscore_f1",
    "bartscore",
]

METRICS_OF_KIND: dict[Kind, tuple[MetricName, ...]] = {
    "label": ("acc", "weighted_f1", "macro_f1", "mcc"),
    "single_choice": ("credit",),
    "multiple_choice": ("credit",),
    "entities": ("entity_f1",),
    "text": ("em", "rouge_l", "bertscore_f1", "bartscore"),
}
MODEL_METRICS: tuple[MetricName, ...] = ("bertscore_f1", "bartscore")


class TaskSpec(Section):
    kind: Kind
    metrics: tuple[MetricName, ...] = Field(min_length=1)
    title: Text | None = None
    # A file in data/; `<task name>.json` by default.
    file: str | None = Field(default=None, pattern=r"^[^/\\:.][^/\\:]*$")
    # Tasks that share a file each take the records whose `type` is theirs.
    type: str | None = None
    # Other names that an upload, a spreadsheet or a command line may use for the task.
    aliases: tuple[str, ...] = ()
    # Its heading in the spreadsheets, where that is not its Chinese title.
    sheet_name: str | None = None
    # How many items `jinbang init --size official` keeps. Scoring takes sizes from the key.
    official_size: PositiveInt | None = None
    points: float = Field(default=1.0, gt=0, le=1_000_000)
    entity_types: tuple[str, ...] = ()
    rouge: Literal["f1", "recall"] = "f1"
    # Put before a record that has no `query` of its own.
    instruction: str = ""
    max_new_tokens: PositiveInt | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        allowed = METRICS_OF_KIND[self.kind]
        for metric in self.metrics:
            if metric not in allowed or self.metrics.count(metric) > 1:
                refuse("metrics", "settings.metric", metric=metric, kind=self.kind, allowed=allowed)
        if self.kind == "entities" and not self.entity_types:
            refuse("entity_types", "settings.no-entity-types")
        return self

    @property
    def is_choice(self) -> bool:
        return self.kind in ("single_choice", "multiple_choice")

    @property
    def needs_model(self) -> bool:
        return any(metric in MODEL_METRICS for metric in self.metrics)
