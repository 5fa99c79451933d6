"""What the rules say of a contest's phases and tracks."""

from evaluators.contest.season_spec import Awards
from evaluators.messages import say
from leaderboard.service.awards.results import award_title
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.phases.outline import PhaseView, TrackView
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, h
from leaderboard.ui.widgets import badge, card, table

PHASE_COLUMNS = [say("parts.phase"), say("setup.opens"), say("setup.deadline"), say("prizes.tab")]
TRACK_COLUMNS = [
    say("parts.track"),
    say("setup.daily-limit"),
    say("setup.total-limit"),
    say("prizes.tab"),
]


def part_rules(contest: ContestView) -> Content:
    phases = [phase_cells(contest, phase) for phase in contest.phases]
    tracks = table(TRACK_COLUMNS, map(track_cells, contest.tracks))
    return [
        bool(phases)
        and card(say("parts.phases"), table(PHASE_COLUMNS, phases), hint=say("parts.phases-rule")),
        bool(contest.tracks) and card(say("parts.tracks"), tracks, hint=say("parts.tracks-rule")),
    ]


def phase_cells(contest: ContestView, phase: PhaseView) -> list[Content]:
    name = h("div", h("b", phase.title), " ", badge(say(f"ui.phase-{phase.state}")))
    dates = [when(at, contest.timezone) if at else "–" for at in (phase.opens, phase.deadline)]
    gives = say("deeds.yes" if phase.gives_awards else "deeds.no")
    return [[name, h("small", h("code", phase.id))], *dates, gives]


def track_cells(track: TrackView) -> list[Content]:
    models = track.allowed_models and say("rules.models-only", models=track.allowed_models)
    about = [h("div", h("small", words)) for words in (track.description, models) if words]
    limits = (limit or say("entry.unlimited") for limit in (track.daily_limit, track.total_limit))
    name = h("div", h("b", track.title), " ", h("code", track.name))
    return [[name, about], *limits, _prizes(track.awards)]


def _prizes(awards: Awards) -> Content:
    sizes = [f"× {n}" if n else "" for n in awards.counts] or [
        f"{100 * s:g}%" if s else "" for s in awards.shares
    ]
    levels = [
        h("div.jb-nowrap", award_title(n), " ", size) for n, size in enumerate(sizes, 1) if size
    ]
    return levels or "–"
