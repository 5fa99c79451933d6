"""Adding a later phase on the site, from its own key and settings."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from evaluators.contest.contest import Contest
from evaluators.contest.folder import ATTACHED
from evaluators.contest.importers.given_files import GivenFiles
from evaluators.contest.importers.new_contest import contest_of_files
from evaluators.contest.phases import MOST_PHASES, phase_id, phase_spec
from evaluators.contest.settings import SETTINGS_FILE
from evaluators.contest.source_names import only_source, reads_file, without_suffix
from evaluators.contest.spec import ContestSpec
from evaluators.contest.warnings import excess_shares
from evaluators.errors import ContestError
from evaluators.formats.yaml_file import read_yaml
from evaluators.messages import Message, say
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.contests.contests import describe_contest
from leaderboard.service.contests.importing import create_contest
from leaderboard.service.contests.key_files import given_files
from leaderboard.service.contests.scorers import require_code_allowed
from leaderboard.service.contests.setting_up import Created, Draft
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.files.key_check import offers_giving_away
from leaderboard.service.site import Site
from leaderboard.store.contests import phases_of


def add_phase(
    site: Site, viewer: Viewer, contest_id: str, draft: Draft, reason: str = ""
) -> Created:
    """`draft.id` is the phase's name. The contest's teams are in it from the start."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(site.home_of(contest_id)) as (session, first):
        phases = phases_of(site.store, session, first.row)
    if len(phases) >= MOST_PHASES:
        raise Conflict(say("parts.too-many", most=MOST_PHASES))
    given = given_files(draft.files)
    if not given.files or draft.practice < 0:
        raise Invalid(say("organising.no-key-files"))
    written = read_yaml(given.contest_yaml or b"", SETTINGS_FILE)
    spec = phase_spec(first.contest.spec, written, draft.settings)
    if excess := excess_shares(spec, "error"):
        raise ContestError(excess)
    sent = {name.rpartition("/")[2] for name in given.files}
    inherited = {
        ATTACHED + path: content
        for path, content in first.contest.attachments.items()
        if spec.attachments.get(path) and path.rpartition("/")[2] not in sent
    }
    given = replace(given, files=_as_named(spec, given) | inherited)
    phase, findings = contest_of_files(phase_id(first.id, draft.id), spec, given, draft.practice)
    require_code_allowed(site, viewer, phase, first.contest)
    others = [site.store.contest(one.row.version_id) for one in phases]
    doubts = [*_doubts(site, phase, others), *(f.text for f in findings if f.level == "warning")]
    doubts += offers_giving_away(site, first.id, phase)
    create_contest(site, viewer, phase, phase_of=first.id, reason=reason, doubts=doubts)
    notes = [found for found in findings if found.level != "warning"]
    return Created.of(describe_contest(site, viewer, phase.id), findings=notes)


def _as_named(spec: ContestSpec, given: GivenFiles) -> dict[str, bytes]:
    """A mapping names the first phase's file, such as dev.jsonl. A lone file stands in for it."""
    attached = {PurePosixPath(path).name for path in spec.attachments}
    keys = [name for name in given.files if "/" not in name and name not in attached]
    source = only_source(spec) if all(map(spec.is_mapped, spec.tasks)) else None
    if source is None or len(keys) != 1 or any(reads_file(spec, t, keys[0]) for t in spec.tasks):
        return given.files
    wanted = without_suffix(source).replace("*", "key") + PurePosixPath(keys[0]).suffix
    return {wanted if name == keys[0] else name: data for name, data in given.files.items()}


def _doubts(site: Site, phase: Contest, others: list[Contest]) -> Iterator[Message]:
    if phase.spec.opens and phase.spec.opens <= site.clock():
        yield say("parts.unseals")
    known = {task.prompt(item) for other in others for task, item in other.items()}
    counting = [task.prompt(item) for task, item in phase.items() if item.counts_on("all")]
    if repeated := sum(prompt in known for prompt in counting):
        yield say("parts.known-questions", count=repeated, total=len(counting))
