"""A contest's phases and tracks, as anyone may know them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.season_spec import Awards
from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.rules.schedule import Phase, RegistrationState, registration_state
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.contests import LiveContest, StoredPhase, is_later_phase, phases_of
from leaderboard.store.tables import ContestRow


class PhaseView(View):
    # It stands wherever a contest's id may.
    id: str
    title: Worded
    state: Phase
    opens: datetime | None
    deadline: datetime | None
    gives_awards: bool
    tracks: list[str]


class TrackView(View):
    name: str
    # It stands wherever a contest's id may.
    address: str
    title: Worded
    description: Worded | None
    # All as they hold on this track, whether it sets them or the contest does.
    daily_limit: int | None
    total_limit: int | None
    allowed_models: tuple[str, ...]
    awards: Awards


def shown_phases(site: Site, session: Session, row: ContestRow) -> list[StoredPhase]:
    """Of the row's contest. One that has no phases is its own only one."""
    first, *later = phases_of(site.store, session, row)
    return [first, *(phase for phase in later if not phase.row.hidden_at)]


def phase_title(phase: StoredPhase) -> Text:
    name = phase.row.id.rpartition(".")[2]
    unnamed = Text(en=name, zh=name) if is_later_phase(phase.row) else _FIRST
    return phase.spec.phase_title or unnamed


def phase_views(phases: Sequence[StoredPhase], now: datetime) -> list[PhaseView]:
    return [
        PhaseView(
            id=phase.row.id,
            title=phase_title(phase),
            state=phase.schedule.phase(now),
            opens=phase.spec.opens,
            deadline=phase.schedule.last_moment,
            gives_awards=phase.spec.gives_awards,
            tracks=list(phase.spec.tracks),
        )
        for phase in (phases if len(phases) > 1 else ())
    ]


def current_phase(phases: Sequence[PhaseView]) -> PhaseView:
    """The one that is open, or else began last."""
    begun = [one for one in phases if one.state != "upcoming"] or phases[:1]
    return next((one for one in reversed(begun) if one.state == "open"), begun[-1])


def current_phase_ids(site: Site) -> dict[str, str]:
    """By contest, of those that have phases."""
    with site.store.read_transaction() as session:
        firsts = session.scalars(select(ContestRow).where(ContestRow.phase_of == ContestRow.id))
        found = {
            row.id: phase_views(shown_phases(site, session, row), site.clock())
            for row in firsts.all()
        }
    return {key: current_phase(phases).id for key, phases in found.items() if phases}


def track_views(live: LiveContest) -> list[TrackView]:
    return [
        TrackView.of(
            one.spec,
            name=name,
            address=one.address,
            title=live.spec.title_of_track(name),
            description=track.description,
        )
        for name, track in live.spec.tracks.items()
        for one in [live.on_track(name)]
    ]


def registration_of(phases: Sequence[StoredPhase], now: datetime) -> RegistrationState:
    spec = phases[0].spec
    return registration_state(
        [one.schedule for one in phases], spec.registration, spec.follows, now
    )


def on_chosen_track(live: LiveContest, chosen: str | None) -> LiveContest:
    """For an upload, whose track is never guessed: it would use up a try on the wrong board."""
    tracks, name = list(live.spec.tracks), chosen or live.named_track
    if chosen and not tracks:
        raise Invalid(say("parts.no-tracks"))
    if live.named_track not in (None, name):
        raise Invalid(say("parts.two-tracks", named=live.named_track, track=str(name)[:80]))
    if name is None and len(tracks) > 1:
        raise Invalid(say("parts.choose-track", allowed=tracks))
    if name and name not in tracks:
        raise Invalid(say("parts.no-track", track=name[:80], allowed=tracks))
    return live.on_track(name)


_FIRST = Text(en=say("parts.first-phase").render("en"), zh=say("parts.first-phase").render("zh"))
