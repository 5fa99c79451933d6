"""Making a contest on the site, from its settings and the organiser's key files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.importers.entrant_view import entrant_view
from evaluators.contest.importers.guessing.guess import guess_contest
from evaluators.contest.importers.new_contest import contest_of_files
from evaluators.contest.settings import (
    SETTINGS_FILE,
    preset_names,
    settings_in_full,
    settings_yaml,
    spec_from,
)
from evaluators.contest.warnings import excess_shares
from evaluators.errors import ContestError
from evaluators.findings import Finding
from evaluators.formats.text import decode
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import Language, say
from evaluators.uploads.writing import upload_example
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.awards.advancing import require_earlier_round
from leaderboard.service.contests.contests import (
    ContestView,
    contest_ids,
    contest_view,
    describe_contest,
)
from leaderboard.service.contests.doubts import doubts_about_new
from leaderboard.service.contests.hiding import hidden_contests
from leaderboard.service.contests.importing import create_contest
from leaderboard.service.contests.key_files import given_files
from leaderboard.service.contests.rulebook import Rulebook, rulebook_of
from leaderboard.service.contests.scorers import require_code_allowed
from leaderboard.service.contests.trial import Trial, score_trial
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.site import Site
from leaderboard.service.views import Found, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.outline import outline_of
from leaderboard.store.tables import ContestRow

_CONTEST_ID = re.compile(r"\w[\w-]{0,63}")


@dataclass(frozen=True)
class Draft:
    id: str
    # As in contest.yaml. They are laid over a contest.yaml among the files, if there is one.
    settings: Mapping[str, Any]
    # A zip stands for the files in it.
    files: Mapping[str, bytes]
    practice: int = 0
    # An upload for the preview to score, with its name.
    trial: tuple[str, bytes] | None = None


class TaskPreview(View):
    name: str
    # How many items each of A, B and practice gets. Which they are is dealt on creation.
    split: dict[str, int]
    first_prompt: str
    first_answer: str | None
    # As entrants get it, and the fields that they do not get.
    record: dict[str, Any]
    withheld: list[str]
    upload_example: str


class DraftPreview(View):
    contest: ContestView
    tasks: list[TaskPreview]
    rules: Rulebook
    yaml: str
    findings: list[Found]
    trial: Trial | None


class DraftSettings(View):
    yaml: str
    # False for a contest.yaml that was among the files.
    is_guess: bool
    findings: list[Found]


class Created(ContestView):
    findings: list[Found]


class Presets(View):
    # Each preset's settings in full.
    presets: dict[str, dict[str, Any]]


def presets(site: Site, viewer: Viewer) -> Presets:
    require_owner(viewer)
    specs = {name: spec_from({"preset": name}) for name in preset_names()}
    return Presets(presets={name: settings_in_full(spec) for name, spec in specs.items()})


def draft_settings(
    site: Site, viewer: Viewer, files: Mapping[str, bytes], language: Language = "en"
) -> DraftSettings:
    """The contest.yaml among the files, or else one that is guessed from them."""
    require_owner(viewer)
    given = given_files(files)
    if given.contest_yaml is not None:
        text = decode(given.contest_yaml, SETTINGS_FILE)
        return DraftSettings(yaml=text, is_guess=False, findings=[])
    if not given.files:
        raise Invalid(say("organising.no-key-files"))
    return DraftSettings.of(guess_contest(given.files, language), is_guess=True)


def preview_draft(site: Site, viewer: Viewer, draft: Draft) -> DraftPreview:
    """Nothing is stored."""
    contest, findings = _drafted(site, viewer, draft)
    outline = outline_of(contest)
    unsaved = LiveContest(ContestRow(id=contest.id, demo=False), outline.contest)
    trial = None
    if draft.trial:
        # Without practice items, which are drawn at random, the total is the official one.
        whole = _drafted(site, viewer, replace(draft, practice=0))[0] if draft.practice else contest
        trial = score_trial(site, whole, *draft.trial)
    return DraftPreview(
        contest=contest_view(site, viewer, unsaved, outline, [unsaved.home]),
        tasks=[_task_preview(contest, task) for task in contest.tasks.values()],
        rules=rulebook_of(contest),
        yaml=settings_yaml(contest.spec),
        findings=findings,
        trial=trial,
    )


def create_from_draft(site: Site, viewer: Viewer, draft: Draft, reason: str = "") -> Created:
    contest, findings = _drafted(site, viewer, draft)
    if draft.trial:
        raise Invalid(say("drafts.trial-only-in-preview"))
    create_contest(site, viewer, contest, reason=reason)
    return Created.of(describe_contest(site, viewer, contest.id), findings=findings)


def _drafted(site: Site, viewer: Viewer, draft: Draft) -> tuple[Contest, list[Finding]]:
    require_owner(viewer)
    if not _CONTEST_ID.fullmatch(draft.id):
        raise Invalid(say("organising.bad-id", id=draft.id[:80]))
    if any(hidden.id == draft.id for hidden in hidden_contests(site, viewer).contests):
        raise Conflict(say("hosting.id-is-hidden", contest=draft.id))
    if draft.id in contest_ids(site):
        raise Conflict(say("service.contest-exists", contest=draft.id))
    given = given_files(draft.files)
    written = read_yaml(given.contest_yaml or b"", SETTINGS_FILE)
    spec = spec_from(written, draft.settings)
    require_earlier_round(site, viewer, draft.id, spec.follows)
    if excess := excess_shares(spec, "error"):
        raise ContestError(excess)
    if not given.files or draft.practice < 0:
        raise Invalid(say("organising.no-key-files"))
    contest, findings = contest_of_files(draft.id, spec, given, draft.practice)
    require_code_allowed(site, viewer, contest)
    contest.require_key()
    with site.store.read_transaction() as session:
        doubts = doubts_about_new(site, session, LiveContest(ContestRow(id=draft.id), contest))
        findings += (Finding("warning", doubt.key.partition(".")[2], doubt) for doubt in doubts)
    return contest, findings


def _task_preview(contest: Contest, task: Task) -> TaskPreview:
    split = {"A": int(task.mask(contest.live_board).sum())}
    split |= {"B": int(task.mask("B").sum())} if contest.has_two_boards else {}
    split["practice"] = sum(item.split == "practice" for item in task.items)
    first = task.items[0]
    return TaskPreview.of(
        entrant_view(task),
        name=task.name,
        split=split,
        first_prompt=task.prompt(first),
        first_answer=first.answer_text,
        upload_example=upload_example(contest, task),
    )
