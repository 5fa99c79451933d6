"""Replacing key files with those of the sent files that the contest names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from evaluators.contest.importers.given_files import GivenFiles, unpacked
from evaluators.contest.importers.key_files import files_taken
from evaluators.contest.importers.task_files import read_tasks, task_files
from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import ContestError
from evaluators.findings import Finding, finding
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.contests import editing
from leaderboard.service.contests.proposals import ProposalStatus
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.views import Found
from leaderboard.store.contests import as_proposed


class KeyReplaced(ProposalStatus):
    # Which files were left out, or read under another name.
    findings: list[Found]


def given_files(sent: Mapping[str, bytes]) -> GivenFiles:
    files = {plain_file_name(name): content for name, content in sent.items()}
    if len(files) < len(sent):
        raise Invalid(say("api.same-file-name"))
    return unpacked(files)


def replace_key(
    site: Site, viewer: Viewer, contest_id: str, sent: Mapping[str, bytes], reason: str = ""
) -> KeyReplaced:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        contest = as_proposed(site.store, live).contest
    given = given_files(sent)
    notes: list[Finding] = []
    if given.contest_yaml is not None:
        notes.append(finding("warning", "drafts.settings-stay", SETTINGS_FILE))
    parts = task_files(contest.spec, given)
    tasks = read_tasks(contest, parts) if parts else {}
    if kept := [contest.spec.named(name) for name in contest.tasks if parts and name not in tasks]:
        notes.append(finding("note", "drafts.tasks-kept", tasks=kept))
    rest = replace(given, files={n: data for n, data in given.files.items() if n not in parts})
    taken = files_taken(contest.spec, rest, notes)
    if not (taken or tasks):
        raise ContestError([finding("error", "drafts.nothing-taken"), *notes])
    files = {PurePosixPath(name).name: data for name, data in taken.items()}
    status = editing.replace_key_files(site, viewer, contest_id, files, reason, tasks=tasks)
    return KeyReplaced.of(status, findings=notes)
