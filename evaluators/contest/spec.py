"""The schema of contest.yaml."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field, PositiveInt, model_validator

from evaluators.contest.dates import with_zoned_dates
from evaluators.contest.groups import GroupSpec, Total, parents_in
from evaluators.contest.key_spec import KeySpec
from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.season_spec import (
    TRACK_RULES,
    Awards,
    HandIn,
    Milestone,
    Registration,
    Reproduction,
    Track,
)
from evaluators.contest.task_spec import TaskSpec
from evaluators.contest.upload_checks import check_upload_settings
from evaluators.contest.upload_spec import TaskUpload, UploadSpec
from evaluators.fields import InvalidSetting, Section, Text, fields_of, refuse
from evaluators.formats.limits import Limits
from evaluators.items import Profile
from evaluators.messages import Named
from evaluators.metrics.metric import Direction, Metric
from evaluators.metrics.neural.settings import ModelSettings
from evaluators.metrics.registry import METRICS

# Of the file in which a mapped task's items are stored and downloaded.
STORED_SUFFIX = ".items.json"

Feedback = Literal["full", "rounded", "none"]

NAME = re.compile(r"\w[\w-]{0,63}")
_PATH_INSIDE = re.compile(r"[^/\\:.][^/\\:]*(/[^/\\:.][^/\\:]*)*")


class PublishedBaseline(Section):
    """Figures measured elsewhere, shown as a reference and never ranked."""

    name: str
    """The name of the system that was measured."""
    note: Text | None = None
    """A remark to show with the figures, such as where they come from."""
    profile: Profile = "official"
    """The profile in which the figures were measured."""
    metrics: dict[str, dict[str, float]]
    """The figures, by task and then by metric."""


if TYPE_CHECKING:
    ContestOptions = Section
else:
    ContestOptions = fields_of(*(metric for metric in METRICS.values() if metric.contest_wide))


class ContestSpec(ContestOptions):
    preset: str | None = None
    """A built-in contest whose settings yours are laid over. See docs/presets.md."""
    title: Text | None = None
    """What the pages call the contest. The default is its id."""
    description: Text | None = None
    """A short text about the contest, for the pages."""
    tasks: dict[str, TaskSpec] = Field(min_length=1)
    """The tasks, by name. Setting one to `null` drops a task that the preset has."""
    groups: dict[str, GroupSpec] = Field(default_factory=dict)
    """Groups of tasks that have a score and a weight of their own. See docs/totals.md."""
    key: KeySpec = KeySpec()
    """Where the records are, and which field is which, for every task. See docs/keys.md."""

    profiles: tuple[Profile, ...] = Field(default=("corrected",), min_length=1)
    """The ways of reading answers in which each upload is scored. See docs/presets.md."""
    profile: Profile = "corrected"
    """The profile that ranks. It must be one of `profiles`."""
    total: Total = "mean"
    """How the tasks' scores add up. With `mean`, each task counts by its weight. With `points`, it
    counts by its weight, its points and its number of items. See docs/totals.md."""
    baseline: PublishedBaseline | None = None
    """Figures that were published elsewhere. They are shown for comparison and never ranked."""

    answers: Literal["hidden", "public"] = "hidden"
    """`public` shows everyone the items and answers of board A. See docs/visibility.md."""
    boards: Literal[1, 2] | None = None
    """With 2, board A is live and board B is sealed until you publish it. The default is 2 if any
    record has `split: B`, and otherwise 1."""
    b_share: float = Field(default=0.5, gt=0, lt=1)
    """The share of the items that are dealt to board B."""

    timezone: str = "Asia/Shanghai"
    """The time zone of the dates, and of the day that `daily_limit` counts."""
    opens: AwareDatetime | None = None
    """When uploads open. A date alone means the start of that day. Without it, the contest is open
    at once."""
    deadline: AwareDatetime | None = None
    """When uploads close. A date alone means the end of that day. Without it, the contest is open
    until you close it."""
    daily_limit: PositiveInt | None = None
    """The most submissions that a team may make in a calendar day."""
    total_limit: PositiveInt | None = None
    """The most submissions that a team may make in the whole contest."""
    feedback: Feedback = "full"
    """How much a score says before the close: everything, a rounded total, or nothing. See
    docs/feedback.md."""
    feedback_step: float = Field(default=1, gt=0, allow_inf_nan=False)
    """With `feedback: rounded`, a total is rounded to a multiple of this."""
    selection: Literal["last", "best"] = "best"
    """Which of a team's submissions counts on board A. With `best`, board B takes the better of the
    team's last submission and its best on A."""
    allowed_models: tuple[str, ...] = ()
    """If you list any, each submission must declare one of these models."""
    upload: UploadSpec = UploadSpec()
    """The file that the rules ask entrants for. See docs/upload-rules.md."""
    limits: Limits = Limits()
    """How large an upload may be."""

    registration: Registration = Registration()
    """When and how teams register. See docs/season.md."""
    awards: Awards = Awards()
    """How many teams win prizes, and who goes on to the next round. See docs/season.md."""
    reproduction: Reproduction = Reproduction()
    """How closely a rerun must match an entry. See docs/reproduction.md."""
    follows: str | None = None
    """For a final, the id of the round whose advancing teams it admits."""

    phase_title: Text | None = None
    """What the pages call this phase. See docs/phases.md."""
    gives_awards: bool = True
    """`false` makes this phase leave the prizes to a later one."""
    tracks: dict[str, Track] = Field(default_factory=dict, max_length=20)
    """Separate boards on the same questions, by name. See docs/tracks.md."""
    hand_ins: dict[str, HandIn] = Field(default_factory=dict, max_length=20)
    """What teams owe the organiser, such as a report, by name. See docs/hand-ins.md."""
    milestones: tuple[Milestone, ...] = Field(default=(), max_length=50)
    """Further dates for the contest's timeline. See docs/contest-page.md."""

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
        if window.min_size and window.max_size and window.max_size < window.min_size:
            bound = f"≥ {window.min_size}"
            refuse(
                "registration.max_size",
                "settings.out-of-range",
                value=str(window.max_size),
                bound=bound,
            )
        if self.awards.shares and self.awards.counts:
            refuse("awards", "settings.shares-and-counts")
        self._check_tracks_and_hand_ins()
        self._check_tasks()
        self._check_groups()
        self._check_baseline()
        check_upload_settings(self)
        return self

    def _check_tracks_and_hand_ins(self) -> None:
        for field, names in (("tracks", self.tracks), ("hand_ins", self.hand_ins)):
            for name in names:
                if not NAME.fullmatch(name):
                    refuse(field, "phases.bad-name", name=name[:80])
        for name, track in self.tracks.items():
            if track.awards and track.awards.shares and track.awards.counts:
                refuse(f"tracks.{name}.awards", "settings.shares-and-counts")
        for name, item in self.hand_ins.items():
            if item.required_for == "data" and item.owed_by != "all":
                refuse(f"hand_ins.{name}.owed_by", "phases.data-comes-first")

    def _check_tasks(self) -> None:
        sources: dict[tuple[str, str | None], str] = {}
        folded_names: set[str] = set()
        for name, task in self.tasks.items():
            if not NAME.fullmatch(name) or name.casefold() in folded_names:
                refuse("tasks", "settings.task-name", name=name)
            folded_names.add(name.casefold())
            other = sources.setdefault((self.file_of(name), task.type), name)
            if other != name:
                refuse(f"tasks.{name}.type", "settings.same-records", other=other)
            try:
                if mapping := self.mapping_of(name):
                    mapping.check()
            except InvalidSetting as wrong:
                raise InvalidSetting(f"tasks.{name}.{wrong.field}", wrong.text) from None
        for path in self.attachments:
            if not _PATH_INSIDE.fullmatch(path):
                refuse("tasks", "settings.path-outside", path=path[:80])

    def _check_groups(self) -> None:
        for name in self.groups:
            if not NAME.fullmatch(name) or name.casefold() in map(str.casefold, self.tasks):
                refuse("groups", "settings.task-name", name=name)
        parents_in(self.groups, self.tasks)
        if not any(map(self.ranks, self.tasks)):
            refuse("tasks", "settings.no-task-ranks")

    def _check_baseline(self) -> None:
        for task, figures in self.baseline.metrics.items() if self.baseline else ():
            allowed = [*(self.tasks[task].metrics if task in self.tasks else ()), *METRICS]
            for key in figures.keys() - set(allowed):
                field = f"baseline.metrics.{task}.{key}"
                refuse(field, "settings.not-allowed", value=key[:80], allowed=allowed)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def direction(self) -> Direction:
        """The lowest total wins if all that ranks is better lower. Otherwise such ones subtract."""
        ranking = (m for task in self.tasks if self.ranks(task) for m in self.metrics_of(task))
        return 1 if any(metric.weight and metric.direction > 0 for metric in ranking) else -1

    def on_track(self, name: str | None) -> Self:
        """With the limits and the prizes that hold on that track."""
        own: dict[str, Any] = {}
        if name is not None:
            track = self.tracks[name]
            own = {r: value for r in TRACK_RULES if (value := getattr(track, r)) is not None}
            if track.awards:
                own["awards"] = self.awards.model_copy(update=dict(track.awards))
        if not self.gives_awards:
            own["awards"] = self.awards.model_copy(update={"shares": (), "counts": ()})
        return self.model_copy(update=own) if own else self

    def title_of_track(self, name: str) -> Text:
        track = self.tracks.get(name)
        return (track and track.title) or Text(en=name, zh=name)

    def title_of_hand_in(self, name: str) -> Text:
        item = self.hand_ins.get(name)
        return (item and item.title) or Text(en=name, zh=name)

    def groups_of(self, task: str) -> list[GroupSpec]:
        """From the innermost outward."""
        parents, found = parents_in(self.groups, self.tasks), []
        while task in parents:
            found.append(self.groups[task := parents[task]])
        return found

    def members_of(self, group: str | None) -> list[str]:
        """Its tasks and groups. None is the whole contest."""
        if group:
            return list(self.groups[group].of)
        parents = parents_in(self.groups, self.tasks)
        return [name for name in (*self.tasks, *self.groups) if name not in parents]

    def ranks(self, name: str) -> bool:
        """Whether a task or a group counts in the total."""
        return all(part.weight for part in (self._part(name), *self.groups_of(name)))

    def _part(self, name: str) -> GroupSpec | TaskSpec:
        return self.groups.get(name) or self.tasks[name]

    def counted_in(self, group: str) -> list[str]:
        """The tasks that count in a group's score, at any depth."""
        weighted = (member for member in self.groups[group].of if self._part(member).weight)
        return [t for m in weighted for t in (self.counted_in(m) if m in self.groups else [m])]

    def counts_points(self, task: str) -> bool:
        return "points" in (self.total, *(group.total for group in self.groups_of(task)))

    def key_of(self, task: str) -> KeySpec:
        return self.tasks[task].key.over(self.key)

    def mapping_of(self, task: str) -> FieldMapping | None:
        """None for a task whose records have the usual names."""
        spec = self.tasks[task]
        if spec.key.is_empty and self.key.is_empty and not spec.prompt:
            return None
        return FieldMapping(spec, self.key_of(task))

    def is_mapped(self, task: str) -> bool:
        return self.mapping_of(task) is not None

    def as_stored(self) -> Self:
        """For a folder that holds the stored files, and not those that the key came from."""
        tasks = {
            name: task.model_copy(update={"key": task.key.as_stored(), "file": None, "type": None})
            for name, task in self.tasks.items()
            if self.is_mapped(name)
        }
        stored = self.model_copy(update={"key": self.key.as_stored(), "tasks": self.tasks | tasks})
        for name in tasks:
            if not stored.is_mapped(name):
                stored.tasks[name] = tasks[name].model_copy(update={"key": KeySpec(id="id")})
        return stored

    def upload_of(self, task: str) -> TaskUpload:
        return self.tasks[task].upload.over(self.upload)

    @property
    def ids_restart(self) -> bool:
        """Whether an upload says which task a row is for, so that tasks may share ids."""
        return self.upload.names_tasks

    def id_field(self, task: str) -> str:
        return self.upload_of(task).id_field or self.key_of(task).id or "id"

    def answer_field(self, task: str) -> str:
        own = self.key_of(task).answer_fields
        return self.upload_of(task).answer_field or (own[0] if len(own) == 1 else "answer")

    def text_field(self, task: str) -> str:
        inputs = mapping.stated_inputs if (mapping := self.mapping_of(task)) else ()
        return self.upload_of(task).text_field or next(iter(inputs), "text")

    @property
    def attachments(self) -> dict[str, bool]:
        """The files that its metrics need beside the key, by path, and whether each must be."""
        needed = (m.attachments(task) for task in self.tasks for m in self.metrics_of(task))
        return {path: required for files in needed for path, required in files.items()}

    def file_of(self, task: str) -> str:
        """Where the task's items are stored, in data/."""
        if self.is_mapped(task):
            return task + STORED_SUFFIX
        return self.tasks[task].file or f"{task}.json"

    def title_of(self, name: str) -> Text:
        """Of a task or a group."""
        return self._part(name).title or Text(en=name, zh=name)

    def names_of(self, task: str) -> list[str]:
        """All that a command line, a record or a spreadsheet may call the task."""
        spec, title = self.tasks[task], self.title_of(task)
        return [n for n in (task, *spec.aliases, spec.type, title.en, title.zh) if n]

    def task_called(self, written: str) -> str | None:
        folded = written.strip().casefold()
        return next((t for t in self.tasks if folded in map(str.casefold, self.names_of(t))), None)

    def named(self, task: str) -> Named:
        """The task as a value in a message."""
        return self.title_of(task).named(task)

    def metrics_of(self, task: str, files: Mapping[str, bytes] | None = None) -> tuple[Metric, ...]:
        """`files` holds the contest's attachments."""
        metrics = [self._metric(task, key, files) for key in self.tasks[task].metrics]
        names = {metric.key: metric.rows_name for metric in metrics}
        return tuple(
            metric.used(siblings=tuple(key for key in names if names[key] == names[metric.key]))
            for metric in metrics
        )

    def metric(self, task: str, key: str) -> Metric:
        if key in self.tasks[task].metrics:
            return next(metric for metric in self.metrics_of(task) if metric.key == key)
        # A published baseline may give a figure that the task lacks.
        return METRICS[key].taken_from(self if METRICS[key].contest_wide else self.tasks[task])

    def _metric(self, task: str, key: str, files: Mapping[str, bytes] | None) -> Metric:
        spec = self.tasks[task]
        metric, figure = spec.configured_metric(key), spec.figures[key]
        if metric.contest_wide:
            metric = metric.taken_from(self)
        own = {path: files[path] for path in metric.attachments(task) if files and path in files}
        return metric.used(
            key=key,
            title=figure.title,
            weight=figure.weight,
            own_options=figure.model_extra or {},
            files=own,
        )

    def with_models(self, change: Callable[[ModelSettings], ModelSettings]) -> Self:
        models = {name: change(value) for name, value in self if isinstance(value, ModelSettings)}
        return self.model_copy(update=models)

    def upload_name(self, team: str) -> str:
        return (self.upload.name or f"{{team}}.{self.upload.suffix}").replace("{team}", team)
