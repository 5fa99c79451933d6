"""What anyone may know about a contest."""

from datetime import datetime
from typing import Literal

from sqlalchemy import select

from evaluators.contest.contest import Task
from evaluators.contest.season_spec import Awards, TeamField
from evaluators.contest.spec import Profile
from evaluators.contest.task_spec import Kind, MetricName
from evaluators.reading.limits import Limits
from leaderboard.rules.schedule import Phase, RegistrationState
from leaderboard.rules.selection import BoardName, Selection
from leaderboard.service.access import Viewer, open_boards
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ContestRow


class TaskView(View):
    name: str
    title: Worded
    kind: Kind
    metrics: tuple[MetricName, ...]
    points: float
    items: int
    practice_items: int


class RegistrationView(View):
    state: RegistrationState
    opens: datetime | None
    closes: datetime | None
    required: tuple[TeamField, ...]
    approval: bool
    agreement: Worded | None


class ContestView(View):
    id: str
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
    answers: Literal["hidden", "public"]
    selection: Selection
    daily_limit: int | None
    allowed_models: tuple[str, ...]
    upload_format: Literal["zip", "jsonl"]
    # With `{team}` where the team's name goes.
    upload_name: str
    upload_id_field: str
    upload_spreadsheets: bool
    limits: Limits
    registration: RegistrationView
    awards: Awards
    # The round whose advancing teams it admits.
    follows: str | None
    tasks: list[TaskView]


class ContestList(View):
    contests: list[ContestView]


def list_contests(site: Site, viewer: Viewer) -> ContestList:
    with site.store.reading() as session:
        rows = session.scalars(select(ContestRow).order_by(ContestRow.created_at, ContestRow.id))
        lives = [LiveContest(row, site.store.contest(row.version_id)) for row in rows]
    # Beside real contests the demo's are left off the list.
    listed = [live for live in lives if not live.row.demo] if site.hides_demo else lives
    return ContestList(contests=[contest_view(site, viewer, live) for live in listed])


def contest_ids(site: Site) -> list[str]:
    """Listed or not."""
    with site.store.reading() as session:
        return list(session.scalars(select(ContestRow.id)))


def describe_contest(site: Site, viewer: Viewer, contest_id: str) -> ContestView:
    with site.reading(contest_id) as (_, live):
        return contest_view(site, viewer, live)


def contest_view(site: Site, viewer: Viewer, live: LiveContest) -> ContestView:
    spec = live.spec
    return ContestView(
        id=live.id,
        title=live.contest.title,
        description=spec.description,
        demo=live.row.demo,
        phase=live.schedule.phase(site.clock()),
        timezone=spec.timezone,
        opens=spec.opens,
        deadline=live.schedule.last_moment,
        boards=live.boards,
        open_boards=open_boards(live, viewer),
        profile=spec.profile,
        profiles=spec.profiles,
        total=spec.total,
        answers=spec.answers,
        selection=spec.selection,
        daily_limit=spec.daily_limit,
        allowed_models=spec.allowed_models,
        upload_format=spec.upload.format,
        upload_name=spec.upload_name("{team}"),
        upload_id_field=spec.upload.id_field,
        upload_spreadsheets=spec.upload.spreadsheets,
        limits=spec.limits,
        registration=RegistrationView(
            state=live.schedule.registration(spec.registration, spec.follows, site.clock()),
            **dict(spec.registration),
        ),
        awards=spec.awards,
        follows=spec.follows,
        tasks=[_task_view(live, task) for task in live.contest.tasks.values()],
    )


def _task_view(live: LiveContest, task: Task) -> TaskView:
    return TaskView(
        name=task.name,
        title=live.spec.title_of(task.name),
        kind=task.spec.kind,
        metrics=task.spec.metrics,
        points=task.spec.points,
        items=int(task.mask("all").sum()),
        practice_items=sum(i.split == "practice" and not i.withdrawn for i in task.items),
    )
