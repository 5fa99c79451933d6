"""One record of an answer key, checked and turned into an item."""

from dataclasses import replace

from evaluators.contest.plain_records import plain_item
from evaluators.contest.spec import ContestSpec
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.items import Item
from evaluators.kinds.record_fields import Fields


def item_from(fields: Fields, row: int, spec: ContestSpec, task: str) -> Item:
    """`fields` has lower-case names. Raises InvalidSetting, naming the field that is wrong."""
    if mapping := spec.mapping_of(task):
        return mapping.item(fields, row)
    return plain_item(fields, row, spec.tasks[task])


def public_item(item: Item) -> Item:
    """What entrants get. It is built from what is safe, so that no new field can slip through."""
    return Item(
        id=item.id,
        written_id=item.written_id,
        row=item.row,
        text=item.text,
        query=item.query,
        inputs=item.inputs,
        offered=item.offered,
        choices=item.choices,
        options=item.options,
        withdrawn=item.withdrawn,
    )


def answered_item(item: Item, spec: ContestSpec, task: str) -> Item:
    """What entrants get of an item whose answer is open. Its other fields stay withheld."""
    answers = {*map(field_name, spec.key_of(task).answer or KEY_ANSWERS)}
    return replace(item, extra={name: v for name, v in item.extra.items() if name in answers})
