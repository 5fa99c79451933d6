"""One record of an answer key, checked and turned into an item, and back."""

from collections.abc import Mapping
from typing import Any

from evaluators.contest.task_spec import TaskSpec
from evaluators.extraction.width import nfkc
from evaluators.fields import refuse
from evaluators.formats.field_names import ANSWERS, IDS
from evaluators.formats.ids import item_key
from evaluators.formats.numbers import with_numbers
from evaluators.formats.problems import shown
from evaluators.items import Item, Split, as_text
from evaluators.kinds.record_fields import OPTION_FIELDS, text_in

_SPLITS: dict[str, Split] = {"a": "A", "b": "B", "practice": "practice"}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_OWN_FIELDS = frozenset(
    {"id", "text", "question", "query", "answer", "choices", "gold", "label", "type"}
    | {"split", "withdrawn", *OPTION_FIELDS}
)
_OTHER_NAMES = {
    "id": IDS,
    "question": ("题目", "问题", "题干"),
    "answer": (*ANSWERS, "正确答案", "标准答案", "参考答案"),
    "type": ("题型",),
}


def with_usual_names(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A key made in a spreadsheet often has Chinese headings."""
    for usual, others in _OTHER_NAMES.items():
        if usual not in fields and (other := next((n for n in others if n in fields), None)):
            fields = {usual if name == other else name: value for name, value in fields.items()}
    return fields


def item_from(fields: Mapping[str, Any], row: int, task: TaskSpec) -> Item:
    """`fields` has lower-case names. Raises InvalidSetting, naming the field that is wrong."""
    key = item_key(fields.get("id"))
    if key is None:
        refuse("id", "key.bad-id")
    kind, query = task.configured_kind, text_in(fields, "query")
    text = text_in(fields, "text") or text_in(fields, "question") or query
    if not text:
        refuse("text", "key.no-text")
    return Item(
        id=key,
        written_id=key if isinstance(fields["id"], str) else int(key),
        row=row,
        text=text,
        query=query,
        split=_word(fields, "split", _SPLITS),
        withdrawn=bool(_word(fields, "withdrawn", _FLAGS)),
        extra={name: value for name, value in fields.items() if name not in _OWN_FIELDS},
        **kind.read_key(with_numbers(fields) if kind.takes_json else fields, text),
    )


def record_of(item: Item, task: TaskSpec) -> dict[str, Any]:
    """The item as a data file holds it."""
    record: dict[str, Any] = {"id": item.written_id}
    if item.query is not None:
        record["query"] = item.query
    is_lettered = task.configured_kind.offers == "letters"
    record["question" if task.type or is_lettered else "text"] = item.text
    record |= item.options
    if task.type:
        record["type"] = task.type
    if item.choices:
        record["choices"] = list(item.choices)
    if item.withdrawn:
        record["withdrawn"] = True
    if item.answer is not None:
        record["answer"] = item.answer
        if item.choices:
            record["gold"] = item.choices.index(item.answer)
    if item.tags:
        record["label"] = list(item.tags)
    if item.split:
        record["split"] = item.split
    return record | dict(item.extra)


def _word(fields: Mapping[str, Any], name: str, meanings: Mapping[str, Any]) -> Any:
    written = text_in(fields, name)
    if written is None:
        return None
    word = nfkc(written).strip().lower().removesuffix(".0")
    if word not in meanings:
        allowed = dict.fromkeys(map(as_text, meanings.values()))
        refuse(name, "settings.not-allowed", value=shown(written), allowed=list(allowed))
    return meanings[word]
