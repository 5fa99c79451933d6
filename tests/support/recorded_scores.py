"""The demo's item scores, totals and signatures, to compare with those of an earlier release."""

import hashlib

from evaluators.metrics.neural.scorer import shared_scorer
from evaluators.scoring.score import measure_answers
from evaluators.scoring.totals import board_scores
from examples.cast import demo_contests, teams_of
from examples.item_cache import shipped_entries


def recorded_scores():
    shared_scorer().import_cached(shipped_entries())
    return {contest.id: _of_contest(contest) for contest in demo_contests()}


def _of_contest(contest):
    arrays, totals, signatures = {}, {}, {}
    for team in teams_of(contest):
        measures = measure_answers(contest, team.uploads[-1])
        for task, stored in measures.items():
            for name, rows in stored.arrays.items():
                digest = arrays.setdefault(f"{task} {name} {rows.shape}", hashlib.sha256())
                digest.update(rows.astype("<f8").tobytes())
        for board in ("A", "B", "all") if contest.has_two_boards else ("all",):
            for profile, scores in board_scores(contest, measures, board).items():
                totals.setdefault(f"{board} {profile}", []).append(round(scores.total, 9))
                signatures[f"{board} {profile}"] = scores.signature
    digests = {name: digest.hexdigest()[:16] for name, digest in arrays.items()}
    return {"item scores": digests, "totals": totals, "signatures": signatures}
