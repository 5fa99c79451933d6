"""The schema of contest.yaml."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field, PositiveInt, model_validator

from evaluators.contest.dates import with_zoned_dates
from evaluators.contest.season_spec import Awards, Registration
from evaluators.contest.task_spec import MetricName, TaskSpec
from evaluators.fields import Section, Text, fields_of, refuse
from evaluators.formats.limits import Limits
from evaluators.items import Profile
from evaluators.messages import Named
from evaluators.metrics.metric import Direction, Metric
from evaluators.metrics.neural.settings import ModelSettings
from evaluators.metrics.registry import METRICS

_TASK_NAME = re.compile(r"\w[\w-]{0,63}")


class UploadSpec(Section):
    """The upload that the rules ask for. Other forms are read too, with a note."""

    # zip: one file a task. jsonl: one file for all tasks, whose ids are then unique across them.
    format: Literal["zip", "jsonl"] = "zip"
    name: str | None = None
    id_field: str = "id"
    spreadsheets: bool = False


class PublishedBaseline(Section):
    """Figures measured elsewhere, shown as a reference and never ranked."""

    name: str
    note: Text | None = None
    profile: Profile = "official"
    metrics: dict[str, dict[MetricName, float]]


if TYPE_CHECKING:
    ContestOptions = Section
else:
    ContestOptions = fields_of(*(metric for metric in METRICS.values() if metric.contest_wide))


class ContestSpec(ContestOptions):
    preset: str | None = None
    title: Text | None = None
    description: Text | None = None
    tasks: dict[str, TaskSpec] = Field(min_length=1)

    profiles: tuple[Profile, ...] = Field(default=("corrected",), min_length=1)
    profile: Profile = "corrected"
    total: Literal["mean", "points"] = "mean"
    baseline: PublishedBaseline | None = None

    answers: Literal["hidden", "public"] = "hidden"
    # Unset: two boards if any record is marked `split: B`, and otherwise one.
    boards: Literal[1, 2] | None = None
    b_share: float = Field(default=0.5, gt=0, lt=1)

    timezone: str = "Asia/Shanghai"
    opens: AwareDatetime | None = None
    deadline: AwareDatetime | None = None
    daily_limit: PositiveInt | None = None
    selection: Literal["last", "best"] = "best"
    allowed_models: tuple[str, ...] = ()
    upload: UploadSpec = UploadSpec()
    limits: Limits = Limits()

    registration: Registration = Registration()
    awards: Awards = Awards()
    follows: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_dates(cls, settings: Any) -> Any:
        if not isinstance(settings, dict):
            return settings
        return with_zoned_dates(settings, cls.model_fields["timezone"].default)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len(set(self.profiles)) < len(self.profiles):
            refuse("profiles", "settings.repeated")
        if self.profile not in self.profiles:
            refuse("profile", "settings.not-allowed", value=self.profile, allowed=self.profiles)
        if self.opens and self.deadline and self.deadline <= self.opens:
            refuse("deadline", "settings.ends-before-start", start="opens")
        window = self.registration
        if window.opens and window.closes and window.closes <= window.opens:
            refuse("registration.closes", "settings.ends-before-start", start="registration.opens")
        if self.awards.shares and self.awards.counts:
            refuse("awards", "settings.shares-and-counts")
        self._check_tasks()
        return self

    def _check_tasks(self) -> None:
        sources: dict[tuple[str, str | None], str] = {}
        folded_names: set[str] = set()
        for name, task in self.tasks.items():
            if not _TASK_NAME.fullmatch(name) or name.casefold() in folded_names:
                refuse("tasks", "settings.task-name", name=name)
            folded_names.add(name.casefold())
            other = sources.setdefault((self.file_of(name), task.type), name)
            if other != name:
                refuse(f"tasks.{name}.type", "settings.same-records", other=other)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def direction(self) -> Direction:
        """The lowest total wins if every metric is better lower. Otherwise such ones subtract."""
        return max(METRICS[name].direction for task in self.tasks.values() for name in task.metrics)

    def file_of(self, task: str) -> str:
        return self.tasks[task].file or f"{task}.json"

    def title_of(self, task: str) -> Text:
        return self.tasks[task].title or Text(en=task, zh=task)

    def names_of(self, task: str) -> list[str]:
        """All that a command line, a record or a spreadsheet may call the task."""
        spec, title = self.tasks[task], self.title_of(task)
        return [n for n in (task, *spec.aliases, spec.type, title.en, title.zh) if n]

    def task_called(self, written: str) -> str | None:
        folded = written.strip().casefold()
        return next((t for t in self.tasks if folded in map(str.casefold, self.names_of(t))), None)

    def named(self, task: str) -> Named:
        """The task as a value in a message."""
        title = self.title_of(task)
        return Named(task, title.en, title.zh)

    def metric(self, task: str, name: str) -> Metric:
        metric = METRICS[name]
        return metric.taken_from(self if metric.contest_wide else self.tasks[task])

    def with_models(self, change: Callable[[ModelSettings], ModelSettings]) -> Self:
        models = {name: change(value) for name, value in self if isinstance(value, ModelSettings)}
        return self.model_copy(update=models)

    def upload_name(self, team: str) -> str:
        return (self.upload.name or f"{{team}}.{self.upload.format}").replace("{team}", team)
