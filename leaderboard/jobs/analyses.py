"""The organiser's analyses of a whole field, made in the background because they take seconds."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from evaluators.statistics.difficulty import ItemDifficulty, item_difficulty
from evaluators.statistics.doubtful_keys import DoubtfulKey, doubtful_keys
from evaluators.statistics.responses import Entry, tabulate
from evaluators.statistics.shared_errors import SharedErrors, shared_errors
from leaderboard.store.standings import Standing
from leaderboard.store.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    basis_id: int
    # `SharedErrors` names teams by their places here.
    field: Sequence[Standing]
    difficulty: Sequence[ItemDifficulty] = ()
    doubts: Sequence[DoubtfulKey] = ()
    pairs: Sequence[SharedErrors] = ()
    failed: bool = False

    def is_of(self, field: Sequence[Standing]) -> bool:
        return {s.submission_id for s in self.field} == {s.submission_id for s in field}


class AnalysisKeeper:
    """One analysis a contest, kept until a revision changes its key or a counted submission."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, Analysis] = {}
        self._working = threading.Lock()

    def current(self, contest_id: str, basis_id: int, field: Sequence[Standing]) -> Analysis | None:
        """The latest for this key, which may be of an earlier field. Ask again for the next."""
        known = self._known.get(contest_id)
        if known and known.basis_id != basis_id:
            known = None
        if known and known.failed:
            # Reported once; the next call tries again.
            self._known.pop(contest_id, None)
        elif not (known and known.is_of(field)) and self._working.acquire(blocking=False):
            work = (contest_id, basis_id, field)
            threading.Thread(target=self._work, args=work, name="analyses", daemon=True).start()
        return known

    def _work(self, contest_id: str, basis_id: int, field: Sequence[Standing]) -> None:
        try:
            self._known[contest_id] = self._analysed(basis_id, field)
        except Exception:
            log.exception("The analysis of %s failed", contest_id)
            self._known[contest_id] = Analysis(basis_id, field, failed=True)
        finally:
            self._working.release()

    def _analysed(self, basis_id: int, field: Sequence[Standing]) -> Analysis:
        contest = self._store.contest(basis_id)
        responses = tabulate(contest, map(self._entry, field), "all", contest.spec.profile)
        found = item_difficulty(responses), doubtful_keys(responses), shared_errors(responses)
        return Analysis(basis_id, field, *found)

    def _entry(self, standing: Standing) -> Entry:
        stored = self._store.answers(standing.answers_digest)
        answers = {task: stored.of(task) for task in standing.measures}
        return answers, self._store.measures(standing.measures)
