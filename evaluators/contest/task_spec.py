"""What contest.yaml says about one task."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from evaluators.fields import Section, Text, fields_of, one_of, refuse
from evaluators.kinds.kind import Kind
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS

MetricName = Annotated[str, one_of(METRICS)]

if TYPE_CHECKING:
    TaskOptions = Section
else:
    TaskOptions = fields_of(*KINDS.values(), *(m for m in METRICS.values() if not m.contest_wide))


class TaskSpec(TaskOptions):
    kind: Annotated[str, one_of(KINDS)]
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
    # Put before a record that has no `query` of its own.
    instruction: str = ""
    max_new_tokens: PositiveInt | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        allowed = [name for name, m in METRICS.items() if issubclass(KINDS[self.kind], m.kinds)]
        for metric in self.metrics:
            if metric not in allowed or self.metrics.count(metric) > 1:
                refuse("metrics", "settings.metric", metric=metric, kind=self.kind, allowed=allowed)
        _ = self.configured_kind  # It checks its own options.
        return self

    @cached_property
    def configured_kind(self) -> Kind:
        return KINDS[self.kind].taken_from(self)
