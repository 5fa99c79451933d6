"""Where the contest stands, what to do next, and the steps that end it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from evaluators.messages import Message, say
from leaderboard.rules.schedule import Phase
from leaderboard.service.awards.awards import AwardsView, awards
from leaderboard.service.awards.reviews import shortlist
from leaderboard.service.contests import closing
from leaderboard.service.contests.contests import ContestView, listed_specs
from leaderboard.service.contests.proposals import proposal_status
from leaderboard.service.contests.warnings import contest_warnings, lacks_quota
from leaderboard.service.health import Health
from leaderboard.service.marks.marks import unmarked_submissions
from leaderboard.service.submissions.queue import Queue, scoring_queue
from leaderboard.service.teams.roster import Roster, RosterQuery, roster
from leaderboard.service.views import Paging
from leaderboard.ui import controls
from leaderboard.ui.formats import duration
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import Tone, card, findings, muted, notice, stats

_PHASES: tuple[Phase, ...] = get_args(Phase)


@dataclass(frozen=True)
class Chore:
    text: Message
    tone: Tone
    section: str
    status: str | None = None


def build(tab: Tab) -> None:
    @steps.step(tab)
    def close(visit: Visit, reason: str) -> None:
        closing.close(*visit.asking, reason)

    @steps.step(tab)
    def reopen(visit: Visit, reason: str) -> None:
        if closing.reopen(*visit.asking, reason).phase == "closed":
            visit.toast(say("desk.deadline-passed"), "warn")

    @steps.step(tab)
    def publish(visit: Visit, reason: str) -> None:
        closing.publish(*visit.asking, reason)

    @steps.step(tab)
    def release(visit: Visit, reason: str) -> None:
        closing.release(*visit.asking, reason)


def draw(visit: Visit) -> Content:
    teams = roster(*visit.asking, RosterQuery(limit=1))
    jobs = scoring_queue(*visit.asking, Paging(limit=1_000))
    placed, late = awards(*visit.asking), closing.late_uploads(*visit.asking)
    chores = (
        [Chore(say("consequences.late-uploads", count=late), "bad", "settings")] if late else []
    )
    chores += [*_running(visit, teams, jobs), *_finishing(visit, placed)]
    figures = stats(
        (say("desk.registered"), f"{teams.total:,}"),
        (say("desk.ranked"), f"{len(placed.rows):,}"),
        (say("desk.status-pending"), f"{teams.pending:,}"),
        (say("desk.unscored"), f"{jobs.total:,}"),
    )
    listed = h("ul.jb-chores", map(_chore, chores)) if chores else muted(say("desk.all-well"))
    is_failing, saved = jobs.health.bucket == "failing", _last_saved(jobs.health)
    warnings = contest_warnings(*visit.asking)
    return [
        is_failing and notice(say("storage.bucket-failing"), tone="bad"),
        _phase(visit, is_emptied=late > 0 and not placed.rows),
        # Under that notice, it must not say that all is well.
        (bool(chores) or not is_failing) and card(say("desk.to-do"), listed),
        card(None, figures, saved and muted(saved)),
        bool(warnings) and card(say("marking.warnings"), findings(warnings)),
    ]


def _last_saved(health: Health) -> Message | None:
    if (age := health.snapshot_age_seconds) is None:
        return None
    ago = say("storage.seconds", seconds=age) if age < 120 else duration(age)
    return say("storage.last-saved", ago=ago)


def _phase(visit: Visit, *, is_emptied: bool) -> Element:
    contest = visit.contest
    reached = _PHASES.index(contest.phase)
    track = [
        h(
            "li",
            say(f"desk.stage-{phase}"),
            class_=at < reached and "jb-past",
            aria_current="step" if at == reached else None,
        )
        for at, phase in enumerate(_PHASES)
    ]
    stage = "emptied" if is_emptied and contest.phase == "closed" else contest.phase
    advice = h("p.jb-lead", say(f"desk.next-{stage}"))
    return card(None, h("ol.jb-track", track), advice, controls.toolbar(_moves(visit, stage)))


def _moves(visit: Visit, stage: str) -> Content:
    contest = visit.contest
    dates = controls.link(say("desk.move-dates"), "organiser", "jb-button", section="settings")
    results = controls.link(say("desk.see-awards"), "awards", "jb-button")
    timed_out = contest.phase == "closed" and not closing.was_closed_by_hand(*visit.asking)
    moves: dict[str, Content] = {
        "upcoming": dates,
        "open": [steps.button("close"), dates],
        "closed": [steps.button("publish", True), dates if timed_out else steps.button("reopen")],
        "emptied": dates,
        "published": [results, steps.button("release")],
        "released": results,
    }
    return moves[stage]


def _running(visit: Visit, teams: Roster, jobs: Queue) -> Iterator[Chore]:
    contest = visit.contest
    if jobs.health.lacks_workers:
        yield Chore(say("desk.no-worker"), "bad", "queue")
    if troubled := sum(job.reason is not None and not job.voided for job in jobs.rows):
        yield Chore(say("desk.chore-trouble", count=troubled), "bad", "queue")
    if teams.pending:
        yield Chore(say("desk.chore-pending", count=teams.pending), "warn", "teams", "pending")
    if proposal := proposal_status(*visit.asking).proposal:
        kind = "applying" if proposal.approved else proposal.source
        yield Chore(say(f"desk.chore-{kind}"), "warn", "key")
    if (unmarked := unmarked_submissions(*visit.asking)).submissions:
        yield Chore(unmarked.said, "warn", "marks")
    if contest.phase in ("upcoming", "open"):
        if lacks_quota(*visit.asking):
            yield Chore(say("desk.chore-no-quota"), "warn", "settings")
        if contest.deadline is None:
            yield Chore(say("desk.chore-no-deadline"), "plain", "settings")


def _finishing(visit: Visit, placed: AwardsView) -> Iterator[Chore]:
    contest, unmarked = visit.contest, sum(row.defence is None for row in placed.rows)
    if placed.defence_weight and unmarked and contest.phase not in ("upcoming", "open"):
        yield Chore(say("desk.chore-defence", count=unmarked), "warn", "reproduction")
    if contest.phase not in ("published", "released"):
        return
    listed = [row.handover for row in shortlist(*visit.asking).rows if row.handover.shortlisted]
    if listed:
        passed = sum(team.verdict == "passed" for team in listed)
        handed = sum(team.handed_in_at is not None for team in listed)
        text = say("desk.chore-shortlist", total=len(listed), handed=handed, passed=passed)
        yield Chore(text, "good" if passed == len(listed) else "warn", "reproduction")
    if visit.viewer.is_owner and contest.awards.advance and not _has_final(visit, contest):
        yield Chore(say("desk.chore-final"), "plain", "new")


def _has_final(visit: Visit, contest: ContestView) -> bool:
    return any(spec.follows == contest.id for spec in listed_specs(visit.site).values())


def _chore(chore: Chore) -> Element:
    words = say(f"desk.section-{chore.section}")
    way = controls.link(words, "organiser", "jb-button", section=chore.section, status=chore.status)
    return h(f"li.jb-{chore.tone}", h("span", chore.text), way)
