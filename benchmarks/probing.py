"""How many uploads give away board A's choice answers and the split, under each `feedback`.

python -m benchmarks.probing [full] [none] [STEP ...] [--keys 3]

The contest is a simulated Power QA with a random key, on a site in this process. The prober gets
the public rules and what the service tells its team, and its result is checked against the key.
"""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.prober import MULTIPLE, SINGLE, UNITS_A_POINT, Answers, Choice, Prober
from benchmarks.simulated_teams import POWER_QA
from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.contest.split import with_split
from leaderboard.jobs.due import due_slices
from leaderboard.jobs.runner import JobRunner
from leaderboard.rules.feedback import Precision
from leaderboard.service.access import ORGANISER, VISITOR, viewer_of
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.contests.importing import import_folder
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import SubmissionView, describe_submission
from leaderboard.service.submissions.submitting import Sent, submit
from leaderboard.service.teams.teams import TeamForm, register
from leaderboard.store.store import Store

SETTINGS = ("full", "0.1", "1", "5", "10", "none")

_CHOICES = {"single": SINGLE, "multi": MULTIPLE}
_TYPES = {"single": "单选", "multi": "多选", "free": "问答"}

Upload = Callable[[Answers], SubmissionView]


@dataclass(frozen=True)
class Outcome:
    uploads: int
    # Of the choice items: those whose board, and on A whose answer, it found; and all of them.
    right: int
    items: int


def measure(setting: str, seed: int, sizes: Mapping[str, int] = POWER_QA) -> Outcome:
    contest = _contest(setting, sizes, random.Random(f"key {seed}"))
    items = [(task.name, item) for task, item in contest.items() if task.name in _CHOICES]
    with _entered(contest) as (rules, upload):
        questions = {item.id: task for task, item in items}
        uploads, found = _probe(rules, questions, upload, random.Random(f"prober {seed}"))
    right = sum(found.get(i.id) == (i.answer if i.split == "A" else "") for _, i in items)
    return Outcome(uploads, right, len(items))


def _contest(setting: str, sizes: Mapping[str, int], chance: random.Random) -> Contest:
    records = [
        {"type": _TYPES[task]}
        | (
            dict(
                zip("ABCD", "甲乙丙丁", strict=True), answer=chance.choice(_CHOICES[task].keys[1:])
            )
            if task in _CHOICES
            else {"answer": "先断开电源"}
        )
        for task, size in sizes.items()
        for _ in range(size)
    ]
    key = [{"id": n, "question": f"第 {n} 题"} | record for n, record in enumerate(records)]
    feedback: dict[str, object] = {"feedback": setting}
    if setting not in ("full", "none"):
        feedback = {"feedback": "rounded", "feedback_step": float(setting)}
    spec = spec_from({"preset": "power-qa", "daily_limit": None} | feedback)
    files = {"questions.json": json.dumps(key).encode()}
    return with_split(contest_from("probed", spec, files), chance)


@contextmanager
def _entered(contest: Contest) -> Iterator[tuple[ContestView, Upload]]:
    """The contest as a team sees it, and that team's way to have an upload scored."""
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder))) as store:
        site = Site(store)
        import_folder(site, ORGANISER, contest)
        team = viewer_of(site, register(site, VISITOR, contest.id, TeamForm(name="Prober")).token)
        runner = JobRunner(store, site.clock)

        def upload(answers: Answers) -> SubmissionView:
            rows = (json.dumps({"ID": int(i), "answer": given}) for i, given in answers.items())
            sent = Sent("Prober_result", "\n".join(rows).encode())
            receipt = submit(site, team, contest.id, sent)
            while waiting := due_slices(store, site.clock()):
                runner.run(waiting[0].slice)
            return describe_submission(site, team, contest.id, receipt.id)

        try:
            yield describe_contest(site, team, contest.id), upload
        finally:
            runner.stop()


def _probe(
    rules: ContestView, questions: Mapping[str, str], upload: Upload, chance: random.Random
) -> tuple[int, Answers]:
    """Where each task has a score of its own, one upload probes both tasks at once."""
    # The preset deals half of each task to board A.
    on_a = {task.name: task.items // 2 * task.points * UNITS_A_POINT for task in rules.tasks}
    precision = Precision(rules.feedback, rules.feedback_step)

    def prober(task: str | None) -> Prober:
        whole = on_a[task] if task else sum(on_a.values())
        own: dict[str, Choice] = {i: _CHOICES[t] for i, t in questions.items() if task in (t, None)}
        return Prober(own, lambda units: _plain(precision.shown(100 * units / whole)), chance)

    probers = {task: prober(task) for task in (_CHOICES if precision.is_full else [None])}
    runs = {task: one.run() for task, one in probers.items()}
    asked, uploads = {task: next(run) for task, run in runs.items()}, 0
    while asked:
        reply = upload({item: given for part in asked.values() for item, given in part.items()})
        assert reply.state == "scored", reply.reason
        uploads, answered, asked = uploads + 1, asked, {}
        for task in answered:
            score = reply.boards["A"][rules.profile].tasks[task].score if task else reply.score
            with suppress(StopIteration):
                asked[task] = runs[task].send(_plain(score))
    return uploads, {item: key for one in probers.values() for item, key in one.found.items()}


def _plain(score: float | None) -> float | None:
    return None if score is None else round(score, 6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", default=SETTINGS)
    parser.add_argument("--keys", type=int, default=3, help="how many random keys to try")
    arguments = parser.parse_args()
    print("| Feedback | Uploads: median | Range | Items recovered |\n| --- | --- | --- | --- |")
    for setting in arguments.settings:
        outcomes = [measure(setting, seed) for seed in range(arguments.keys)]
        uploads = [outcome.uploads for outcome in outcomes]
        right, items = sum(o.right for o in outcomes), sum(o.items for o in outcomes)
        spread = f"{statistics.median(uploads):g} | {min(uploads)} to {max(uploads)}"
        print(f"| {setting} | {spread} | {right} of {items} |", flush=True)


if __name__ == "__main__":
    main()
