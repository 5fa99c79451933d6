"""The organiser's rerun of a team's model, compared on the items that it covers.

It is stored with an answer for each of those items, and for no other.
"""

from dataclasses import dataclass, replace

from evaluators.caching import SizedCache
from evaluators.contest.contest import Contest
from evaluators.findings import finding
from evaluators.items import Answer, Item, as_text
from evaluators.messages import say
from evaluators.scoring.report import ProfileScore
from evaluators.scoring.spot_check import (
    Scored,
    SpotScores,
    covered_items,
    says_the_same,
    spot_scores,
)
from evaluators.solving.record_reading import DamagedRecord, read_record
from evaluators.uploads.upload import Upload
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.submissions.history import SubmissionRecord
from leaderboard.service.submissions.records import examine
from leaderboard.service.submissions.submitting import Sent
from leaderboard.store.blobs import digest_of
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing
from leaderboard.store.tables import SubmissionRow

# What `pack` writes for an item that has no answer.
_EMPTY = ("", "[]", "{}")

# The shortlist shows them all, and each costs the reading of two uploads' results.
_compared = SizedCache[tuple[object, ...], "Compared"](2_000)


@dataclass(frozen=True)
class Compared:
    # How many of the final board's items, by task.
    covered: dict[str, int]
    # None until both are scored.
    scores: SpotScores | None


def read_rerun(site: Site, live: LiveContest, sent: Sent) -> Upload:
    """Raises Rejected as for any upload, but never for missing rows."""
    name = plain_file_name(sent.file_name)
    upload = site.files.read_upload(_taking_any_rows(live.contest), sent.content, name)
    if sent.record is not None and examine(sent.record, digest_of(sent.content), None).model:
        return replace(upload, answers=_as_recorded(upload, sent.record))
    answers, left_out, compared_blanks = dict(upload.answers), 0, 0
    for task, given in upload.answers.items():
        rules, asked = live.spec.upload_of(task), live.contest.tasks[task].asked
        filled = {key: one for key, one in given.items() if as_text(one).strip() not in _EMPTY}
        blanks = sum(item.id in given and item.id not in filled for item in asked)
        has_every_row = all(item.id in given for item in asked)
        if has_every_row and (rules.missing == "refuse" or rules.join == "line"):
            answers[task], left_out = filled, left_out + blanks
        else:
            compared_blanks += blanks
    notes = [
        finding("note", key, count=count)
        for key, count in (
            ("records.record-blanks", left_out),
            ("records.record-blanks-compared", compared_blanks),
        )
        if count
    ]
    return replace(upload, answers=answers, findings=[*upload.findings, *notes])


def compared(
    site: Site, live: LiveContest, entry: Standing | None, rerun: SubmissionRecord
) -> Compared:
    submission, result, _ = rerun
    contest, profile = live.contest, live.spec.profile

    def compare() -> tuple[Compared, int]:
        covered, scores = _covered(site, live, submission), None
        if entry and result.totals:
            own = ProfileScore.load(result.scores[live.final_board][profile])
            is_readable = site.store.can_resample(live.row.basis_id)
            sides = (
                Scored(side.tasks, site.store.measures(measures if is_readable else {}))
                for side, measures in (
                    (entry.scores[profile], entry.measures),
                    (own, result.measures),
                )
            )
            scores = spot_scores(contest, live.items_of(live.final_board), covered, *sides)
        return Compared({task: len(items) for task, items in covered.items()}, scores), 1

    pair = (submission.id, result.finished_at, entry and entry.submission_id)
    return _compared.get_or_load((*pair, live.row.basis_id, profile, live.final_board), compare)


def agreeing(
    site: Site, live: LiveContest, entry: Standing, rerun: SubmissionRow
) -> dict[str, int]:
    """By task, on how many of the covered items both say the same."""
    files = [site.store.answers(one.answers_digest) for one in (entry, rerun)]
    counts = {}
    for name, items in _covered(site, live, rerun).items():
        task, both = live.contest.tasks[name], [file.of(name) for file in files]
        counts[name] = sum(says_the_same(task, item, live.spec.profile, *both) for item in items)
    return counts


def _covered(site: Site, live: LiveContest, rerun: SubmissionRow) -> dict[str, list[Item]]:
    stored = site.store.answers(rerun.answers_digest)
    ids = {task: set(stored.of(task)) for task in stored.tasks}
    return covered_items(live.contest, live.items_of(live.final_board), ids)


def _as_recorded(upload: Upload, record: bytes) -> dict[str, dict[str, Answer]]:
    """An item that was asked is covered even if the model gave it no answer."""
    try:
        asked = {name: task.by_id() for name, task in read_record(record).tasks.items()}
    except DamagedRecord as damage:
        raise Invalid(say("records.rerun-damaged", why=damage.text)) from None
    return {
        task: {key: answer for key, answer in given.items() if key in asked.get(task, ())}
        for task, given in upload.answers.items()
    }


def _taking_any_rows(contest: Contest) -> Contest:
    spec = contest.spec
    if all(spec.upload_of(task).missing == "wrong" for task in spec.tasks):
        return contest
    tasks = {
        name: task.model_copy(
            update={"upload": task.upload.model_copy(update={"missing": "wrong"})}
        )
        for name, task in spec.tasks.items()
    }
    return replace(contest, spec=spec.model_copy(update={"tasks": tasks}))
