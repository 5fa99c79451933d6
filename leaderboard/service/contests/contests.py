"""What anyone may know about a contest."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from sqlalchemy import Select, func, select

from evaluators.contest.contest import Contest
from evaluators.contest.season_spec import Awards, Reproduction, TeamField
from evaluators.contest.spec import ContestSpec, Feedback
from evaluators.fields import Text
from evaluators.formats.limits import Limits
from evaluators.items import Profile
from leaderboard.rules.schedule import Phase, RegistrationState
from leaderboard.rules.selection import BoardName, Selection
from leaderboard.service.access import Viewer, open_boards
from leaderboard.service.contests.task_views import GroupView, TaskView, tasks_and_groups
from leaderboard.service.phases.outline import (
    PhaseView,
    TrackView,
    phase_views,
    registration_of,
    shown_phases,
    track_views,
)
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.contests import LiveContest, StoredPhase
from leaderboard.store.outline import Outline
from leaderboard.store.tables import ContestRow


class RegistrationView(View):
    state: RegistrationState
    opens: datetime | None
    closes: datetime | None
    required: tuple[TeamField, ...]
    approval: bool
    unique_contact: bool
    min_size: int | None
    max_size: int | None
    agreement: Worded | None


class ContestView(View):
    id: str
    # With the track that the limits and the awards below are for, if there are tracks.
    address: str
    # The id of the first phase, which is the contest's as a whole.
    home: str
    # Empty where there is only one.
    phases: list[PhaseView]
    track: str | None
    tracks: list[TrackView]
    title: Worded
    description: Worded | None
    demo: bool
    phase: Phase
    timezone: str
    opens: datetime | None
    deadline: datetime | None
    boards: tuple[BoardName, ...]
    # Those of them that this viewer may see.
    open_boards: tuple[BoardName, ...]
    profile: Profile
    profiles: tuple[Profile, ...]
    total: Literal["mean", "points"]
    # 1 where the highest total wins, and -1 where the lowest does.
    direction: int
    # False where a figure that ranks is given only for a whole board or submission.
    has_intervals: bool
    answers: Literal["hidden", "public"]
    selection: Selection
    daily_limit: int | None
    total_limit: int | None
    feedback: Feedback
    feedback_step: float
    allowed_models: tuple[str, ...]
    upload_format: Literal["zip", "jsonl", "json", "csv", "text"]
    # With `{team}` where the team's name goes.
    upload_name: str
    # Of the first task.
    upload_id_field: str
    upload_spreadsheets: bool
    limits: Limits
    registration: RegistrationView
    awards: Awards
    reproduction: Reproduction
    # The round whose advancing teams it admits.
    follows: str | None
    tasks: list[TaskView]
    groups: list[GroupView]

    @property
    def own_phase(self) -> PhaseView | None:
        return next((phase for phase in self.phases if phase.id == self.id), None)

    @property
    def own_track(self) -> TrackView | None:
        return next((track for track in self.tracks if track.name == self.track), None)


class ContestList(View):
    contests: list[ContestView]


def list_contests(site: Site, viewer: Viewer) -> ContestList:
    """Only the first listing of a version loads its key, to count the items."""
    with site.store.read_transaction() as session:
        rows = session.scalars(_listed(site)).all()
        phases = [shown_phases(site, session, row) for row in rows]
    views = [
        contest_view(site, viewer, LiveContest(row, outline.contest), outline, own)
        for row, own in zip(rows, phases, strict=True)
        for outline in [site.store.outline(row.version_id)]
    ]
    return ContestList(contests=views)


def contest_titles(site: Site) -> dict[str, Text]:
    """Of the listed contests, by id and in order. It loads no key."""
    return {key: Contest(key, spec, {}).title for key, spec in listed_specs(site).items()}


def listed_specs(site: Site) -> dict[str, ContestSpec]:
    """The listed contests' settings, by id and in order. It loads no key."""
    query = _listed(site).with_only_columns(ContestRow.id, ContestRow.version_id)
    with site.store.read_transaction() as session:
        versions = session.execute(query).all()
    return {key: site.store.spec(version_id) for key, version_id in versions}


def first_contest_id(site: Site) -> str:
    """Of the listed contests. Empty on a site that has none."""
    with site.store.read_transaction() as session:
        return session.scalar(_listed(site).with_only_columns(ContestRow.id).limit(1)) or ""


def _listed(site: Site) -> Select[ContestRow]:
    rows = (
        select(ContestRow).filter_by(hidden_at=None).order_by(ContestRow.created_at, ContestRow.id)
    )
    rows = rows.where(func.coalesce(ContestRow.phase_of, ContestRow.id) == ContestRow.id)
    # Beside real contests the demo's are left off the list.
    return rows.where(~ContestRow.demo) if site.hides_demo else rows


def contest_ids(site: Site) -> list[str]:
    """Listed or not."""
    with site.store.read_transaction() as session:
        return list(session.scalars(select(ContestRow.id)))


def describe_contest(site: Site, viewer: Viewer, contest_id: str) -> ContestView:
    with site.read_transaction(contest_id) as (session, live):
        outline, phases = (
            site.store.outline(live.row.version_id),
            shown_phases(site, session, live.row),
        )
        return contest_view(site, viewer, replace(live, contest=outline.contest), outline, phases)


def contest_view(
    site: Site, viewer: Viewer, live: LiveContest, outline: Outline, phases: Sequence[StoredPhase]
) -> ContestView:
    spec, (tasks, groups) = live.spec, tasks_and_groups(outline)
    return ContestView.of(
        spec,
        id=live.id,
        address=live.address,
        home=live.home_id,
        phases=phase_views(phases, site.clock()),
        track=live.track,
        tracks=track_views(live),
        title=live.title,
        demo=live.row.demo,
        phase=live.schedule.phase(site.clock()),
        deadline=live.schedule.last_moment,
        boards=live.boards,
        open_boards=open_boards(live, viewer),
        direction=outline.direction,
        has_intervals=outline.has_intervals,
        upload_format=spec.upload.format,
        upload_name=spec.upload_name("{team}"),
        upload_id_field=spec.id_field(tasks[0].name),
        upload_spreadsheets=spec.upload.spreadsheets,
        registration=RegistrationView(
            state=registration_of(phases, site.clock()),
            **dict(spec.registration),
        ),
        tasks=tasks,
        groups=groups,
    )
