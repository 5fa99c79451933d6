"""Making a contest on the site, from a preset and the organiser's key files."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.importers.key_files import data_file_for
from evaluators.contest.importers.new_contest import Dealing, new_contest
from evaluators.contest.importers.sources import DataFile
from evaluators.contest.settings import SETTINGS_FILE, preset_names, settings_yaml, spec_from
from evaluators.errors import ContestError
from evaluators.findings import Finding
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.awards.advancing import require_earlier_round
from leaderboard.service.contests.contests import (
    ContestView,
    contest_ids,
    contest_view,
    describe_contest,
)
from leaderboard.service.contests.importing import create_contest
from leaderboard.service.contests.rulebook import Rulebook, rulebook_of
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.views import Found, View
from leaderboard.store.outline import outline_of
from leaderboard.store.tables import ContestRow

_CONTEST_ID = re.compile(r"\w[\w-]{0,63}")


@dataclass(frozen=True)
class Draft:
    id: str
    # As in contest.yaml. They are laid over a contest.yaml among the files, if there is one.
    settings: Mapping[str, Any]
    files: Mapping[str, bytes]
    practice: int = 0


class TaskPreview(View):
    name: str
    # How many items each of A, B and practice gets. Which they are is dealt on creation.
    split: dict[str, int]
    first_prompt: str
    first_answer: str | None


class DraftPreview(View):
    contest: ContestView
    tasks: list[TaskPreview]
    rules: Rulebook
    yaml: str
    findings: list[Found]


class Presets(View):
    # Each preset's settings in full.
    presets: dict[str, dict[str, Any]]


def presets(site: Site, viewer: Viewer) -> Presets:
    require_organiser(viewer)
    specs = {name: spec_from({"preset": name}) for name in preset_names()}
    return Presets(presets={name: spec.model_dump(mode="json") for name, spec in specs.items()})


def preview_draft(site: Site, viewer: Viewer, draft: Draft) -> DraftPreview:
    """Nothing is stored."""
    contest, findings = _drafted(site, viewer, draft)
    unsaved = ContestRow(id=contest.id, demo=False)
    return DraftPreview(
        contest=contest_view(site, viewer, unsaved, outline_of(contest)),
        tasks=[_task_preview(contest, task) for task in contest.tasks.values()],
        rules=rulebook_of(contest),
        yaml=settings_yaml(contest.spec),
        findings=findings,
    )


def create_from_draft(site: Site, viewer: Viewer, draft: Draft, reason: str = "") -> ContestView:
    contest, _ = _drafted(site, viewer, draft)
    create_contest(site, viewer, contest, reason=reason)
    return describe_contest(site, viewer, contest.id)


def _drafted(site: Site, viewer: Viewer, draft: Draft) -> tuple[Contest, list[Finding]]:
    require_organiser(viewer)
    if not _CONTEST_ID.fullmatch(draft.id):
        raise Invalid(say("organising.bad-id", id=draft.id[:80]))
    if draft.id in contest_ids(site):
        raise Conflict(say("service.contest-exists", contest=draft.id))
    files = {plain_file_name(name): content for name, content in draft.files.items()}
    written = read_yaml(files.pop(SETTINGS_FILE), SETTINGS_FILE) if SETTINGS_FILE in files else {}
    spec = spec_from(written, draft.settings)
    require_earlier_round(site, draft.id, spec.follows)
    if not files or draft.practice < 0:
        raise Invalid(say("organising.no-key-files"))
    with tempfile.TemporaryDirectory(dir=site.store.data_dir) as folder:
        # Each in a folder of its own, under the name that the contest gives it and not its own.
        saved = {n: Path(folder, str(at), data_file_for(spec, n)) for at, n in enumerate(files)}
        for name, path in saved.items():
            path.parent.mkdir()
            path.write_bytes(files[name])
        try:
            sources = [DataFile(path) for path in saved.values()]
            contest, findings = new_contest(
                draft.id, spec, sources, Dealing(practice=draft.practice)
            )
        except ContestError as wrong:
            raise ContestError(_under_own_name(f, saved) for f in wrong.findings) from None
    contest.require_key()
    return contest, [_under_own_name(found, saved) for found in findings]


def _under_own_name(found: Finding, saved: Mapping[str, Path]) -> Finding:
    names = [name for name, path in saved.items() if str(path) in (found.file or "")]
    return replace(found, file=", ".join(names)) if names else found


def _task_preview(contest: Contest, task: Task) -> TaskPreview:
    split = {"A": int(task.mask("A" if contest.has_two_boards else "all").sum())}
    split |= {"B": int(task.mask("B").sum())} if contest.has_two_boards else {}
    split["practice"] = sum(item.split == "practice" for item in task.items)
    first = task.items[0]
    return TaskPreview(
        name=task.name, split=split, first_prompt=task.prompt(first), first_answer=first.answer_text
    )
