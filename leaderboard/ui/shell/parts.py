"""The switches between a contest's phases, and between its tracks."""

from evaluators.messages import Message, say
from leaderboard.rules.tracks import track_address
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.phases.outline import PhaseView
from leaderboard.ui.markup import Content, Element, h


def switches(contest: ContestView) -> Element | None:
    """None for a contest that has neither."""
    phases = [
        _choice(
            phase_address(contest, phase),
            phase.id == contest.id,
            phase.title,
            h("small", say(f"ui.phase-{phase.state}")),
        )
        for phase in contest.phases
    ]
    tracks = [_choice(t.address, t.name == contest.track, t.title) for t in contest.tracks]
    rows = [_row(say("parts.phase"), phases), _row(say("parts.track"), tracks)]
    return h("div.jb-parts", rows) if phases or tracks else None


def phase_address(contest: ContestView, phase: PhaseView) -> str:
    """On the track that is shown, if that phase has it too."""
    return track_address(phase.id, contest.track if contest.track in phase.tracks else None)


def _row(label: Message, choices: list[Element]) -> Element | None:
    group = h("div", h("span", label), choices, role="group", aria_label=label)
    return group if choices else None


def _choice(address: str, is_shown: bool, *words: Content) -> Element:
    return h("button", *words, data_part=address, aria_pressed=str(is_shown).lower())
