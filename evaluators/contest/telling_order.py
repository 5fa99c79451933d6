"""An order, or ids, from which entrants could tell the answers or the decoys."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.record_flags import folded
from evaluators.contest.sourced_records import Sourced
from evaluators.findings import Finding, finding
from evaluators.formats.field_names import field_name
from evaluators.formats.paths import value_at
from evaluators.messages import Named

# Fewer may stand together by chance.
_FEWEST = 2


def giveaways(task: Named, records: Sequence[Sourced], mapping: FieldMapping) -> Iterator[Finding]:
    """What is left once the records are shuffled, where they may be."""

    def by_id(name: str) -> dict[str, str]:
        ids = (str(value_at(record.fields, mapping.id_field)) for record in records)
        return dict(zip(ids, (folded(r.fields.get(name) or "") for r in records), strict=True))

    from_files = {field_name(name) for file in mapping.key.files or () for name in file.set}
    answers = from_files.intersection(map(field_name, mapping.key.answer_fields))
    if any(_ids_tell(by_id(name)) for name in answers):
        yield finding("warning", "key.ids-tell-answers", records[0].path, task=task)
    if any(record.fields.get("decoy") for record in records):
        decoys = by_id("decoy")
        if stand_together(decoys.values()) or _ids_tell(decoys):
            yield finding("warning", "key.decoys-stand-out", records[0].path, task=task)


def stand_together(secrets: Iterable[Hashable]) -> bool:
    """Whether there are several, and each fills one stretch."""
    stretches = [(secret, len(list(run))) for secret, run in groupby(secrets)]
    sizes = dict(stretches)
    return len(stretches) == len(sizes) > 1 and min(sizes.values()) >= _FEWEST


def _ids_tell(secrets: Mapping[str, Hashable]) -> bool:
    """Whether sorting the ids, as texts or as numbers, also sorts their secrets."""
    as_texts = sorted(secrets)
    orders = as_texts, sorted(as_texts, key=len)
    return any(stand_together(map(secrets.get, order)) for order in orders)
