"""Precision, recall and F1 over labels, options, sets and tuples.

A row begins with the columns named below. Where labels are told apart, four blocks follow, with
a column a label: it is in the reference, it is in the answer, it is in both, and it is averaged.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from evaluators.fields import refuse
from evaluators.findings import Finding
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.chosen import Chosen
from evaluators.kinds.entries import Entries
from evaluators.kinds.kind import Kind
from evaluators.kinds.label import Label
from evaluators.kinds.sets import EntrySet
from evaluators.kinds.spellings import equal_label
from evaluators.kinds.tuples import Tuples
from evaluators.kinds.values import Names, Scalars, spelt
from evaluators.messages import Message, inline, joined, say
from evaluators.metrics.key_warnings import about_key
from evaluators.metrics.matching import Counts, TupleMatcher, set_counts
from evaluators.metrics.metric import Mask, Metric, Numbers, Scored, ratio

# `_OWN` is the first of three: the item's own precision, recall and F1.
# `_ONE_LABEL` says that the blocks hold one label an item, as a confusion matrix needs.
_GOLD, _GIVEN, _HITS, _OWN, _SCORE, _UNREAD, _ONE_LABEL, _BLOCKS = 0, 1, 2, 3, 6, 7, 8, 9
_THRESHOLD = 0.5

Members = Collection[Any]


class _Matches(Metric):
    kinds = (Chosen, Entries)
    group = "matches"
    exact = True
    stand_in = Message("explaining.stand-in-f1")
    # Its place among the three figures.
    figure: ClassVar[int]

    positive: Scalars = ()
    """The labels that count, which by default are all. One label gives the figures of that class,
    and a list leaves out the others, such as `no_relation`."""
    average: Literal["micro", "macro", "weighted", "samples"] | None = None
    """`micro`, the default, sums the counts over items and labels. `macro` averages each label's
    figure, and `weighted` weights those by the key's counts. `samples` averages each item's figure,
    which is 0 where key and answer are both empty. A `label` or `single_choice` task must set this
    or one `positive` label."""
    compare: Names = ()
    """The parts of a tuple that count, which by default are all."""
    soft: Names = ()
    """The compared parts that need only be similar. Such a part matches if Python's
    `difflib.SequenceMatcher(None, answer, key).ratio()` is above `threshold`."""
    threshold: float = Field(default=_THRESHOLD, ge=0, lt=1)
    """The similarity that a `soft` part must exceed. An equal ratio is no match."""
    count_repeats: bool = False
    """Whether tuples that agree in the compared parts count each time, instead of once."""

    def check(self, kind: Kind) -> None:
        is_tuples = isinstance(kind, Tuples)
        for option in ("positive",) if is_tuples else ("compare", "soft", "count_repeats"):
            if getattr(self, option):
                refuse(option, "answers.option-of-other-kind")
        if isinstance(kind, Tuples):
            kind.places("compare", self.compare)
            kind.places("soft", self.soft)
            if self.compare and (idle := [n for n in self.soft if n not in self.compare]):
                refuse("soft", "settings.not-allowed", value=idle[0], allowed=self.compare)
        is_open = is_tuples or (isinstance(kind, EntrySet) and not (kind.labels or self.positive))
        if self._by_label and is_open:
            refuse("average", "answers.average-needs-labels", average=self.average)
        if kind.picks_one and not self.average and len(self.positive) != 1:
            refuse("average", "answers.which-average")

    def warnings(self, task: Scored) -> list[Finding]:
        found = []
        known = self._labels(task)
        if unknown := [name for name in self._positive(known) if known and name not in known]:
            values = {"value": unknown[0], "allowed": known[:20]}
            found += about_key("error", "answers.unknown-positive", self, task, **values)
        is_soft = any(isinstance(other, _Matches) and other.soft for other in task.metrics)
        if self.threshold != _THRESHOLD and not is_soft:
            found += about_key("warning", "answers.idle-threshold", self, task)
        return found

    def described(self) -> Message:
        said = [self.about]
        if self.average or len(self.positive) != 1:
            said.append(say(f"answers.average-{self.average or 'micro'}"))
        if self.positive:
            said.append(say("answers.about-positive", labels=list(map(spelt, self.positive))))
        if self.compare:
            said.append(say("answers.about-compare", parts=self.compare))
        if self.soft:
            said.append(say("answers.about-soft", parts=self.soft, threshold=self.threshold))
        return joined(*said, *[say("answers.about-repeats")] * self.count_repeats)

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        kind, counts = task.kind, self._counter(task.kind)
        read = list(map(kind.members, items, answers, repeat(profile)))
        given = [members or () for members in read]
        gold = list(map(partial(_best_reference, kind, counts), items, given))
        whole = counted = _table(map(counts, gold, given))
        unread = np.array([members is None for members in read], dtype=bool)
        labels = self._labels(task)
        if positive := self._positive(labels):
            only = set(positive).intersection
            counted = _table(map(counts, map(only, gold), map(only, given)))
        elif kind.picks_one:
            # Every item has one label, so giving none is as wrong as giving another.
            counted = whole + np.outer(unread, (0, 1, 0))
        score = np.where(whole.any(-1), _figures(*whole.T)[2], ~unread)
        one_label = np.full(len(items), isinstance(kind, Label))
        columns = [counted, *_figures(*counted.T), score, unread, one_label]
        if self._by_label or isinstance(kind, Label):
            labels = labels or positive
            wanted, written = _indicators(gold, labels), _indicators(given, labels)
            if positive or not kind.picks_one:
                averaged = _indicators([positive or kind.candidates(i) for i in items], labels)
            else:
                averaged = wanted | written
            columns += [wanted, written, wanted & written, averaged]
        return np.column_stack(columns).astype(np.float64)

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        if self.average == "samples":
            return ratio(sums[..., _OWN + self.figure], count)
        if not self._by_label:
            return _figures(sums[..., _GOLD], sums[..., _GIVEN], sums[..., _HITS])[self.figure]
        gold, given, hits, averaged = np.split(sums[..., _BLOCKS:], 4, axis=-1)
        weights = (averaged > 0) * (gold if self.average == "weighted" else 1.0)
        return ratio((_figures(gold, given, hits)[self.figure] * weights).sum(-1), weights.sum(-1))

    def item_value(self, row: Numbers) -> float:
        return float(row[_OWN + self.figure])

    def item_scores(self, rows: Numbers) -> Numbers:
        return rows[:, _SCORE]

    def unread(self, rows: Numbers) -> Mask:
        return np.asarray(rows[:, _UNREAD] > 0)

    def label_columns(self, rows: Numbers) -> tuple[Numbers, Numbers] | None:
        gold, given, _, _ = np.split(rows[:, _BLOCKS:], 4, axis=-1)
        return (gold, given) if rows[:, _ONE_LABEL].any() else None

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message | None:
        if isinstance(task.kind, Label):
            return None
        gold, given, hits = self.measure(task, [item], [answer], profile)[0, :_OWN].astype(int)
        counts = {"gold": int(gold), "given": int(given), "hits": int(hits)}
        return (
            say("answers.matches", metric=self.title, value=value, **counts)
            if gold + given
            else None
        )

    @property
    def _by_label(self) -> bool:
        return self.average in ("macro", "weighted")

    def _counter(self, kind: Kind) -> Callable[[Members, Members], Counts]:
        if not isinstance(kind, Tuples):
            return set_counts
        equal = tuple(name for name in self.compare or kind.parts if name not in self.soft)
        places = kind.places("compare", equal), kind.places("soft", self.soft)
        return TupleMatcher(*places, self.threshold, self.count_repeats).counts

    def _labels(self, task: Scored) -> tuple[str, ...]:
        if isinstance(task.kind, Tuples):
            return ()
        if isinstance(task.kind, EntrySet):
            return tuple(sorted(task.kind.names))
        offered = chain.from_iterable(map(task.kind.candidates, task.items))
        return tuple(task.labels or sorted(set(offered)))

    def _positive(self, labels: tuple[str, ...]) -> tuple[str, ...]:
        texts = dict.fromkeys(map(spelt, self.positive))
        return tuple(
            text if text in labels else equal_label(text, labels) or text for text in texts
        )


class Precision(_Matches):
    name, figure = "precision", 0
    label = inline("Precision", "精确率")
    about = inline("The share of what is given that is right.", "给出的内容中正确的比例。")


class Recall(_Matches):
    name, figure = "recall", 1
    label = inline("Recall", "召回率")
    about = inline("The share of the reference that is given.", "标准答案中被给出的比例。")


class F1(_Matches):
    name, figure = "f1", 2
    label = inline("F1", "F1")
    about = inline("The harmonic mean of precision and recall.", "精确率与召回率的调和平均。")


def _figures(gold: Numbers, given: Numbers, hits: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    return ratio(hits, given), ratio(hits, gold), ratio(2 * hits, gold + given)


def _best_reference(
    kind: Any, counts: Callable[[Members, Members], Counts], item: Item, given: Members
) -> Any:
    if not item.other_answers:
        return kind.key_members(item.answer)

    def f1(gold: Members) -> float:
        wanted, written, hits = counts(gold, given)
        return 2 * hits / (wanted + written) if wanted + written else 1

    return max(map(kind.key_members, item.references), key=f1)


def _table(counts: Iterable[Counts]) -> Numbers:
    return np.fromiter(chain.from_iterable(counts), np.float64).reshape(-1, 3)


def _indicators(sets: Sequence[Members], labels: Sequence[str]) -> Mask:
    columns, size = {label: place for place, label in enumerate(labels)}, len(labels)
    places = [
        n * size + columns[m] for n, members in enumerate(sets) for m in members if m in columns
    ]
    table = np.zeros(len(sets) * size, dtype=bool)
    table[places] = True
    return table.reshape(len(sets), size)
