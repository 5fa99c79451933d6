"""The demo, whose boards are filled through the same path as any contest's.

Every step can be repeated, so a start that was interrupted is finished by the next.
"""

import threading
import time
from datetime import timedelta
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected
from evaluators.metrics.neural.scorer import shared_scorer
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from evaluators.solving.sheets import write_sheets
from examples.cast import (
    CONTESTS,
    FINISHED,
    IN_PHASES,
    DemoTeam,
    as_upload,
    demo_contests,
    demo_phases,
    samples_of,
    teams_of,
    teams_on_tracks,
)
from examples.item_cache import shipped_entries
from examples.simulation import Answers
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests import closing
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.contests.surroundings import import_surroundings
from leaderboard.service.errors import Conflict, Forbidden, Invalid, TooOften
from leaderboard.service.playground.notes import Notes
from leaderboard.service.site import Sample, Samples, Site
from leaderboard.service.submissions.submitting import Sent, accept
from leaderboard.service.teams.teams import TeamForm, find_team, register, team_named

_LOOK_EVERY_SECONDS = 0.3
_SAMPLE_MODEL = "simulated-sample"
_NOTES = Path(__file__).with_name("notes")
# The notes are on electric power, and would only mislead a question on literature.
_WITH_NOTES = ("power-qa", FINISHED)


def start_demo(site: Site) -> threading.Thread:
    """The thread publishes and releases the finished round once a worker has scored it."""
    shared_scorer().import_cached(shipped_entries())
    _give_notes(site)
    for contest in demo_contests():
        import_folder(site, ORGANISER, contest, demo=True)
        with site.read_transaction(contest.id) as (_, live):
            is_open = live.schedule.phase(site.clock()) == "open"
        if is_open:
            for number, team in enumerate(teams_of(contest)):
                _enter(site, contest, number, team)
    _start_phases(site)
    closing.close(site, ORGANISER, FINISHED)
    finishing = threading.Thread(target=_finish, args=(site,), name="jinbang-demo", daemon=True)
    finishing.start()
    return finishing


def demo_samples() -> Samples:
    """After `start_demo`, which supplies the model metrics' values."""
    running = [*demo_contests(), demo_phases()[-1]]
    return {contest.id: _samples(contest) for contest in running if contest.id != FINISHED}


def _start_phases(site: Site) -> None:
    """The first is over, and the second is open."""
    for phase in demo_phases():
        first = None if phase.id == IN_PHASES else IN_PHASES
        import_folder(site, ORGANISER, phase, demo=True, phase_of=first)
        for number, (track, team) in enumerate(teams_on_tracks(phase)):
            _enter(site, phase, number, team, track)
    import_surroundings(site, ORGANISER, IN_PHASES, CONTESTS / IN_PHASES)


def _give_notes(site: Site) -> None:
    notes = Notes.read(_NOTES)
    for contest_id in _WITH_NOTES:
        if site.playground.notes_for(contest_id) is None:
            site.playground.notes[contest_id] = notes


def _enter(
    site: Site, contest: Contest, number: int, team: DemoTeam, track: str | None = None
) -> None:
    with site.read_transaction(contest.id) as (session, live):
        is_new = find_team(session, live, team.name) is None
    if is_new:
        form = TeamForm(name=team.name, institution=team.institution, province=team.province)
        register(site, ORGANISER, contest.id, form, team.kind)
    with site.read_transaction(contest.id) as (session, live):
        row = team_named(session, live, team.name)
    if row.status != "active":
        return
    for attempt, answers in enumerate(team.uploads):
        name, key = contest.spec.upload_name(team.name), f"demo-{track or attempt}"
        sent = Sent(name, as_upload(contest, answers), team.model, request_key=key, track=track)
        # Spread over the last two weeks, weaker teams first, so that the charts have a past.
        ago = timedelta(days=4 * (len(team.uploads) - attempt) - 3, hours=13 * number)
        try:
            accept(site, contest.id, row.id, sent, (contest.spec.deadline or site.clock()) - ago)
        except (Conflict, Forbidden, Invalid, Rejected, TooOften):
            # An earlier release wrote this upload differently, or the organiser changed the rules.
            continue


def _samples(contest: Contest) -> dict[str, Sample]:
    return {
        sample.key: Sample(
            title=sample.title,
            file_name=contest.spec.upload_name(f"{sample.key}-sample"),
            content=as_upload(contest, sample.answers, _sheets(contest, sample.answers)),
            model=_SAMPLE_MODEL,
        )
        for sample in samples_of(contest)
    }


def _sheets(contest: Contest, answers: Answers) -> dict[str, bytes]:
    """A sample holds all that the rules ask for, so a visitor's first upload draws no warning."""
    if not contest.spec.upload.spreadsheets:
        return {}
    scores = board_scores(contest, measure_answers(contest, answers), "all")
    return write_sheets(contest, scores["official"], _SAMPLE_MODEL)


def _finish(site: Site) -> None:
    while True:
        with site.read_transaction(FINISHED) as (session, live):
            if not closing.unscored_that_could_count(session, live):
                break
        time.sleep(_LOOK_EVERY_SECONDS)
    closing.publish(site, ORGANISER, FINISHED)
    closing.release(site, ORGANISER, FINISHED)
