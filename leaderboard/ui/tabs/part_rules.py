"""What the rules say of a contest's phases and tracks."""

from evaluators.contest.season_spec import Awards
from evaluators.messages import say
from leaderboard.service.awards.results import award_title
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.phases.outline import PhaseView, TrackView
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, h
from leaderboard.ui.widgets import badge, card, table

# A phone hides the headings, so each cell says what it is.
PHASE_COLUMNS = [say("parts.phase"), say("parts.window"), say("prizes.tab")]
TRACK_COLUMNS = [say("parts.track"), say("parts.quota"), say("prizes.tab")]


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
    gives = say("parts.gives-awards" if phase.gives_awards else "parts.no-awards")
    return [[name, h("small", h("code", phase.id))], window(phase, contest.timezone), gives]


def window(dated: ContestView | PhaseView, zone: str) -> Content:
    ends = {"contest-page.from": dated.opens, "contest-page.until": dated.deadline}
    lines = [h("div", say(key, time=when_and_where(at, zone))) for key, at in ends.items() if at]
    return lines or say("rules.no-end")


def track_cells(track: TrackView) -> list[Content]:
    models = track.allowed_models and say("rules.models-only", models=track.allowed_models)
    about = [h("div", h("small", words)) for words in (track.description, models) if words]
    limits = [
        h("div", say(words, count=limit))
        for words, limit in (
            ("parts.a-day", track.daily_limit),
            ("parts.in-all", track.total_limit),
        )
        if limit
    ]
    name = h("div", h("b", track.title), " ", h("code", track.name))
    return [[name, about], limits or say("parts.no-limit"), _prizes(track.awards)]


def _prizes(awards: Awards) -> Content:
    sizes = [f"× {n}" if n else "" for n in awards.counts] or [
        f"{100 * s:g}%" if s else "" for s in awards.shares
    ]
    levels = [
        h("div.jb-nowrap", award_title(n), " ", size) for n, size in enumerate(sizes, 1) if size
    ]
    return levels or say("parts.no-awards")
