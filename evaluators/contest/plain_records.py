"""A record that has the usual field names, as an item and back."""

from collections.abc import Collection
from typing import Any

from evaluators.contest.record_flags import flags_in, folded, ids_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.fields import refuse
from evaluators.formats.field_names import ANSWERS, IDS
from evaluators.formats.numbers import with_numbers
from evaluators.items import Item
from evaluators.kinds.record_fields import OPTION_FIELDS, Fields, text_in

ANSWER_NAMES = (*ANSWERS, "正确答案", "标准答案", "参考答案")

_OWN_FIELDS = frozenset(
    {"id", "text", "question", "query", "answer", "choices", "gold", "label", "type"}
    | {"split", "withdrawn", *OPTION_FIELDS}
)
_OTHER_NAMES = {
    "id": IDS,
    "question": ("题目", "问题", "题干"),
    "answer": ANSWER_NAMES,
    "type": ("题型",),
    **{
        letter: tuple(form.format(letter) for form in ("选项{}", "选项 {}", "{}选项", "option {}"))
        for letter in OPTION_FIELDS
    },
}
_ANY_OTHER_NAME = frozenset(n for usual, names in _OTHER_NAMES.items() for n in names if n != usual)


def with_usual_names(fields: Fields, but: Collection[str] = ()) -> Fields:
    """A key made in a spreadsheet often has Chinese headings."""
    if _ANY_OTHER_NAME.isdisjoint(fields):
        return fields
    for usual, others in _OTHER_NAMES.items():
        if usual in fields or usual in but:
            continue
        if other := next((name for name in others if name in fields and name not in but), None):
            fields = {usual if name == other else name: value for name, value in fields.items()}
    return fields


def with_option_letters(fields: Fields) -> Fields:
    return with_usual_names(fields, but=_OTHER_NAMES.keys() - set(OPTION_FIELDS))


def plain_item(fields: Fields, row: int, task: TaskSpec) -> Item:
    """`fields` has lower-case names. Raises InvalidSetting, naming the field that is wrong."""
    ids = ids_of(fields.get("id"), "id")
    kind, query = task.configured_kind, text_in(fields, "query")
    passage, question = text_in(fields, "text"), text_in(fields, "question")
    text, inputs = passage or question or query, {}
    if not text:
        refuse("text", "key.no-text")
    if passage and question and passage != question:
        inputs = {"text": passage, "question": question}
        # Tags count the places of the passage alone.
        text = passage if kind.tags_text else f"{passage}\n{question}"
    own = {name: value for name, value in fields.items() if name in _OWN_FIELDS}
    # Such a key may have a `decoy` that means something else.
    if "decoy" in fields and folded(fields["decoy"]) in ("true", "false", ""):
        own["decoy"] = fields["decoy"]
    return Item(
        row=row,
        text=text,
        query=query,
        inputs=inputs,
        extra={name: value for name, value in fields.items() if name not in own},
        **ids,
        **flags_in(own),
        **kind.read_key(with_numbers(own) if kind.takes_json else own, text),
    )


def plain_record(item: Item, task: TaskSpec) -> dict[str, Any]:
    record: dict[str, Any] = {"id": item.written_id}
    if item.query is not None:
        record["query"] = item.query
    is_lettered = task.configured_kind.offers == "letters"
    record |= item.inputs or {"question" if task.type or is_lettered else "text": item.text}
    record |= item.options
    if task.type:
        record["type"] = task.type
    if item.choices:
        record["choices"] = list(item.choices)
    if item.withdrawn:
        record["withdrawn"] = True
    if item.decoy:
        record["decoy"] = True
    if item.answer is not None:
        record["answer"] = list(item.references) if item.other_answers else item.answer
        if item.answer in item.choices:
            record["gold"] = item.choices.index(item.answer)
    if item.tags:
        record["label"] = list(item.tags)
    if item.split:
        record["split"] = item.split
    return record | dict(item.extra)
