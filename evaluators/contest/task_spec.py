"""What contest.yaml says about one task."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    ConfigDict,
    Field,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from evaluators.contest.key_spec import FileName, KeySpec
from evaluators.contest.setting_errors import explain
from evaluators.contest.upload_spec import TaskUpload
from evaluators.fields import InvalidSetting, Section, Text, Weight, fields_of, one_of, refuse
from evaluators.kinds.kind import Kind
from evaluators.kinds.registry import KINDS
from evaluators.metrics.metric import Metric
from evaluators.metrics.registry import METRICS

_FIGURE_NAME = re.compile(r"\w[\w@+-]{0,63}")

if TYPE_CHECKING:
    TaskOptions = Section
else:
    TaskOptions = fields_of(*KINDS.values(), *(m for m in METRICS.values() if not m.contest_wide))


class MetricSpec(Section):
    """One figure of a task. Its other fields are the metric's own options."""

    model_config = ConfigDict(extra="allow")

    metric: Annotated[str, one_of(METRICS)] | None = None
    """The metric that computes the figure, whose options may stand here too. The default is the
    task's `scorer` if it has one, and otherwise the metric of the figure's name."""
    title: Text | None = None
    """What the pages call the figure. The default is the metric's label, or the figure's name if
    that differs from the metric's."""
    weight: Weight = 1.0
    """Its weight in the task's score. With 0, it is shown but does not rank. At least one figure
    needs a weight above 0."""

    @model_validator(mode="before")
    @classmethod
    def _may_be_bare(cls, written: Any) -> Any:
        return {} if written is None else written


_PLAIN = MetricSpec()
_LISTED = TypeAdapter(Annotated[tuple[str, ...], Field(min_length=1)])
_NAMED = TypeAdapter(Annotated[dict[str, MetricSpec], Field(min_length=1)])


class TaskSpec(TaskOptions):
    kind: Annotated[str, one_of(KINDS)]
    """What the task's answers are, and how they are read. See docs/reference/kinds.md."""
    metrics: tuple[str, ...] | dict[str, MetricSpec]
    """The metrics that score the task, as a list or as a section that names each figure. See
    docs/reference/metrics.md."""
    title: Text | None = None
    """What the pages call the task. The default is its name."""
    file: FileName | None = None
    """The task's file in `data/`. The default is its name with `.json`."""
    type: str | None = None
    """Where tasks share a file, this task takes the records whose `type` field has this value."""
    aliases: tuple[str, ...] = ()
    """Other names that an upload, a spreadsheet or a command line may use for the task."""
    sheet_name: str | None = None
    """Its heading in the spreadsheets, where that is not its Chinese title."""
    official_size: PositiveInt | None = None
    """How many items `jinbang init --size official` keeps. Scoring takes sizes from the key."""
    points: float = Field(default=1.0, gt=0, le=1_000_000)
    """The points for each item, which count only with `total: points`."""
    weight: Weight = 1.0
    """Its weight in the total. With 0, it is shown but does not rank."""
    key: KeySpec = KeySpec()
    """Where this task's records are, and which field is which. It adds to the contest's `key` and
    overrides it."""
    upload: TaskUpload = TaskUpload()
    """How this task's answers are read. It adds to the contest's `upload` and overrides it."""
    prompt: str | None = None
    """A template for what a model is asked. `{name}` stands for an input, `{options}` for the
    options and `{labels}` for the labels."""
    instruction: str = ""
    """What a model is told before each question, unless the record has a `query` of its own."""
    max_new_tokens: PositiveInt | None = None
    """The most tokens that a model may write for an answer. The default depends on the task's
    kind."""

    @field_validator("metrics", mode="before")
    @classmethod
    def _listed_or_named(cls, written: Any) -> Any:
        """Choosing the form first keeps the other's complaints out of the message."""
        adapter: TypeAdapter[Any] = _NAMED if isinstance(written, dict) else _LISTED
        return adapter.validate_python(written)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        kind = KINDS[self.kind]
        allowed = [name for name, metric in METRICS.items() if issubclass(kind, metric.kinds)]
        for key in self.metrics:
            name = self.metric_name(key)
            if name not in METRICS:
                refuse("metrics", "settings.not-allowed", value=name[:80], allowed=allowed)
            if name not in allowed or list(self.metrics).count(key) > 1:
                refuse("metrics", "settings.metric", metric=name, kind=self.kind, allowed=allowed)
            if not _FIGURE_NAME.fullmatch(key):
                refuse("metrics", "settings.figure-name", name=key[:80])
        if not any(figure.weight for figure in self.figures.values()):
            refuse("metrics", "settings.no-metric-ranks")
        configured = self.configured_kind  # It checks its own options.
        for key in self.metrics:
            self._checked(key, configured)
        return self

    def _checked(self, key: str, kind: Kind) -> None:
        metric, own = METRICS[self.metric_name(key)], self.figures[key].model_extra or {}
        try:
            if metric.contest_wide and own:
                refuse(str(next(iter(own))), "settings.contest-wide")
            try:
                self.configured_metric(key).check(kind)
            except ValidationError as invalid:
                raise InvalidSetting(*next(explain(invalid, metric))) from None
        except InvalidSetting as wrong:
            is_shared = isinstance(self.metrics, tuple) and wrong.field
            place = [] if is_shared else ["metrics", key]
            raise InvalidSetting(
                ".".join(filter(None, [*place, wrong.field])), wrong.text
            ) from None

    @property
    def figures(self) -> Mapping[str, MetricSpec]:
        if isinstance(self.metrics, dict):
            return self.metrics
        return dict.fromkeys(self.metrics, _PLAIN)

    def metric_name(self, key: str) -> str:
        return self.figures[key].metric or ("scorer" if getattr(self, "scorer", None) else key)

    def configured_metric(self, key: str) -> Metric:
        """With the task's options, and its own over them."""
        metric = METRICS[self.metric_name(key)]
        shared = {name: value for name, value in self if name in metric.model_fields}
        return metric.model_validate(shared | (self.figures[key].model_extra or {}))

    @cached_property
    def configured_kind(self) -> Kind:
        return KINDS[self.kind].taken_from(self)
