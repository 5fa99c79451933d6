"""What a score depends on. The signature on a score and the need to rescore both come from here.

Options at their default are left out, so a new option changes no contest's fingerprint.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args
from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest, Task
from evaluators.contest.spec import ContestSpec
from evaluators.items import Board, Profile, as_text
from evaluators.kinds.kind import Kind
from evaluators.kinds.registry import KINDS
from evaluators.metrics.metric import Metric
from evaluators.metrics.model_metric import ModelMetric
from evaluators.metrics.neural.identity import declared
from evaluators.metrics.registry import METRICS

# Of what is common to all kinds and metrics. Each of those has a version of its own.
SCORER_VERSION = 1
# In version 1, a task without items counted as 0 in a mean.
_SHARES_VERSION = 2

_record_hashes: WeakKeyDictionary[Contest, dict[Board, str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Fingerprint:
    contest: Contest

    def signature(self, profile: Profile, board: Board, models: Mapping[str, str]) -> str:
        """`models` names the models that were run; the contest's settings stand in for the rest."""
        parts = (
            f"preset:{self.contest.spec.preset or 'none'}",
            f"profile:{profile}",
            f"board:{board}",
            f"total:{self.contest.spec.total}",
            f"metrics:{_digest(self._rules())[:8]}",
            f"scorer:{scorer_of(self.contest, profile, board)}",
            *(models.get(m.name) or declared(m.settings).identity for m in self._model_metrics()),
            f"records:{self._records(board)}",
        )
        return "|".join(parts)

    def digest(self, key: Mapping[str, str]) -> str:
        """Of all but the scorer, with the key files' digests. A change calls for rescoring."""
        contest, spec = self.contest, self.contest.spec
        models = [metric.model_dump(exclude_defaults=True) for metric in self._model_metrics()]
        boards = [sorted(spec.profiles), contest.has_two_boards, spec.total]
        # Even a task without items bears on the scorer and on which total wins.
        named = {name: (task.kind, list(task.metrics)) for name, task in spec.tasks.items()}
        return _digest([boards, named, self._rules(), models, key])

    def _rules(self) -> dict[str, Any]:
        tasks = {name: _settings(task) for name, task in self.contest.tasks.items()}
        groups = self.contest.spec.groups.items()
        return tasks | {name: [group.weight, group.total, group.of] for name, group in groups}

    def _model_metrics(self) -> list[ModelMetric]:
        used = {m.name: m for task in self.contest.tasks.values() for m in task.model_metrics}
        return [used[name] for name in METRICS if name in used]

    def _records(self, board: Board) -> str:
        """Of this board's records alone, so that A's signature says nothing about B."""
        hashes = _record_hashes.setdefault(self.contest, {})
        if board not in hashes:
            digest = hashlib.sha256()
            for name, task in sorted(self.contest.tasks.items()):
                sees_all = any(metric.runs_code for metric in task.metrics)
                for item in sorted(task.items, key=lambda item: item.id):
                    if item.counts_on(board):
                        fields = [name, item.id, item.question(), as_text(item.answer)]
                        fields += (*item.choices, *item.tags, *map(as_text, item.other_answers))
                        if sees_all:
                            record = task.record(replace(item, split=None))
                            fields.append(json.dumps(record, sort_keys=True, default=str))
                        text = "\x1f".join(fields) + "\x1e"
                        digest.update(text.encode("utf-8", "surrogatepass"))
            hashes[board] = digest.hexdigest()[:12]
        return hashes[board]


def scorer_of(contest: Contest, profile: Profile | None = None, board: Board | None = None) -> str:
    """The versions of the code, such as `1`, or `1+rouge_l.2` once that metric's has risen.

    Only a change that can move this contest's scores counts, in the profile and board if given.
    """
    return scorer_for(contest.spec, has_empty_task(contest, board), profile)


def scorer_for(spec: ContestSpec, has_empty_task: bool, profile: Profile | None = None) -> str:
    used: dict[str, type[Kind] | type[Metric]] = {
        t.kind: KINDS[t.kind] for t in spec.tasks.values()
    }
    names = (task.metric_name(key) for task in spec.tasks.values() for key in task.metrics)
    used |= {name: METRICS[name] for name in names}
    is_corrected = "corrected" in ([profile] if profile else spec.profiles)
    versions = {n: code.version + is_corrected * code.corrected_changes for n, code in used.items()}
    if spec.total == "mean" and has_empty_task:
        versions["shares"] = _SHARES_VERSION
    risen = (f"+{name}.{number}" for name, number in sorted(versions.items()) if number > 1)
    return f"{SCORER_VERSION}{''.join(risen)}"


def scorer_changes(before: str, after: str) -> dict[str, tuple[int, int]]:
    """The versions that differ between two results of `scorer_of`, by name."""
    old, new = (
        {name: int(number) for name, number in re.findall(r"([^+]+)\.(\d+)", f"scorer.{scorer}")}
        for scorer in (before, after)
    )
    pairs = {name: (old.get(name, 1), new.get(name, 1)) for name in old | new}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def has_empty_task(contest: Contest, board: Board | None = None) -> bool:
    """Whether a task has no items on a board on which others have."""
    boards = [board] if board else get_args(Board)
    filled = ({bool(task.mask(board).any()) for task in contest.tasks.values()} for board in boards)
    return {True, False} in filled


def _settings(task: Task) -> list[Any]:
    spec, options = task.spec, task.kind.model_dump(mode="json", exclude_defaults=True)
    if spec.weight != 1:
        options["weight"] = spec.weight
    for metric in task.metrics:
        own = {} if metric.needs_model else metric.identity()
        if isinstance(spec.metrics, dict):
            own = {f"metrics.{metric.key}": [metric.name, metric.weight, own]}
        options |= own
    # Released signatures spell these two out, in this order, even at their defaults.
    released = {name: getattr(spec, name) for name in ("entity_types", "rouge")}
    later = sorted(option for option in options.items() if option[0] not in released)
    return [spec.kind, list(spec.metrics), float(spec.points), *released.values(), *later]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
