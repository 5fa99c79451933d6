"""One record of an answer key, checked and turned into an item, and back."""

import string
from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any

from evaluators.contest.task_spec import TaskSpec
from evaluators.extraction.entities import tagged_spans
from evaluators.extraction.letters import written_letters
from evaluators.extraction.width import nfkc
from evaluators.fields import refuse
from evaluators.formats.cell_lists import listed
from evaluators.formats.field_names import ANSWERS, IDS
from evaluators.formats.ids import item_key
from evaluators.formats.problems import shown
from evaluators.items import Item, Split

_SPLITS: dict[str, Split] = {"a": "A", "b": "B", "practice": "practice"}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_OPTION_FIELDS = string.ascii_lowercase[:10]
_OWN_FIELDS = frozenset(
    {"id", "text", "question", "query", "answer", "choices", "gold", "label", "type"}
    | {"split", "withdrawn", *_OPTION_FIELDS}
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
    query = _text(fields, "query")
    text = _text(fields, "text") or _text(fields, "question") or query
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
        **_answer_fields(fields, text, task),
    )


def record_of(item: Item, task: TaskSpec, *, sealed: bool = False) -> dict[str, Any]:
    """The item as a data file holds it. `sealed` leaves out all that hints at its answer."""
    record: dict[str, Any] = {"id": item.written_id}
    if item.query is not None:
        record["query"] = item.query
    record["question" if task.type or task.is_choice else "text"] = item.text
    record |= item.options
    if task.type:
        record["type"] = task.type
    if item.choices:
        record["choices"] = list(item.choices)
    if item.withdrawn:
        record["withdrawn"] = True
    if sealed:
        return record
    if item.answer is not None:
        record["answer"] = item.answer
        if item.choices:
            record["gold"] = item.choices.index(item.answer)
    if item.tags:
        record["label"] = list(item.tags)
    if item.split:
        record["split"] = item.split
    return record | dict(item.extra)


def _answer_fields(fields: Mapping[str, Any], text: str, task: TaskSpec) -> dict[str, Any]:
    if task.kind == "label":
        return _label(fields)
    if task.kind == "entities":
        return _entities(fields, text, task)
    if task.is_choice:
        return _choice(fields, task)
    return {"answer": _text(fields, "answer")}


def _label(fields: Mapping[str, Any]) -> dict[str, Any]:
    options = _options(fields)
    written = listed(fields.get("choices")) or list(options)
    if not isinstance(written, list) or not all(isinstance(c, str | int) for c in written):
        refuse("choices", "key.bad-choices")
    choices = tuple(str(choice).strip() for choice in written)
    if len(choices) < 2 or len({c.lower() for c in choices if c}) < len(choices):
        refuse("choices", "key.bad-choices")
    answer = (_text(fields, "answer") or "").strip() or None
    if answer is not None:
        matching = [choice for choice in choices if choice.lower() == answer.lower()]
        if not matching:
            refuse("answer", "settings.not-allowed", value=shown(answer), allowed=choices)
        answer = matching[0]
    if (gold := _text(fields, "gold")) is not None:
        gold = item_key(gold) or shown(gold)
        indexes = [str(index) for index in range(len(choices))]
        if gold not in indexes:
            refuse("gold", "settings.not-allowed", value=gold, allowed=indexes)
        if answer not in (None, choices[int(gold)]):
            refuse("gold", "key.gold-differs", gold=gold, choice=choices[int(gold)], answer=answer)
        answer = choices[int(gold)]
    return {"choices": choices, "answer": answer, "options": options}


def _choice(fields: Mapping[str, Any], task: TaskSpec) -> dict[str, Any]:
    options = _options(fields)
    if len(options) < 2:
        refuse("A", "key.no-options")
    written = fields.get("answer")
    answer = "".join(map(str, written)) if isinstance(written, list) else _text(fields, "answer")
    if not answer:
        return {"options": options}
    letters = written_letters(answer, options)
    if not letters or not letters <= options.keys():
        refuse("answer", "settings.not-allowed", value=shown(answer), allowed=list(options))
    if task.kind == "single_choice" and len(letters) > 1:
        refuse("answer", "key.several-options", value=shown(answer))
    return {"options": options, "answer": "".join(sorted(letters))}


def _entities(fields: Mapping[str, Any], text: str, task: TaskSpec) -> dict[str, Any]:
    tags, answer = listed(fields.get("label")), _text(fields, "answer")
    if tags in (None, "") and answer is None:
        return {}
    if not isinstance(tags, list) or len(tags) != len(text) or set(map(type, tags)) != {str}:
        refuse("label", "key.tag-count", characters=len(text))
    for tag in set(tags) - {"O"}:
        if tag[:2] not in ("B_", "I_", "B-", "I-") or tag[2:] not in task.entity_types:
            refuse("label", "key.bad-tag", value=shown(tag), types=task.entity_types)
    if answer is None:
        answer = " ".join(f"{text[start:end]},{kind}" for start, end, kind in tagged_spans(tags))
    return {"tags": tuple(tags), "answer": answer}


def _options(fields: Mapping[str, Any]) -> dict[str, str]:
    texts = {name.upper(): _text(fields, name) for name in _OPTION_FIELDS if name in fields}
    return {letter: text for letter, text in texts.items() if text is not None}


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    """None for a field that is absent or blank."""
    value = fields.get(name)
    if isinstance(value, list | dict):
        refuse(name, "key.not-text")
    if isinstance(value, date | time | timedelta):
        refuse(name, "key.date-cell", value=str(value))
    text = "" if value is None else str(value)
    return text if text.strip() else None


def _word(fields: Mapping[str, Any], name: str, meanings: Mapping[str, Any]) -> Any:
    written = _text(fields, name)
    if written is None:
        return None
    word = nfkc(written).strip().lower().removesuffix(".0")
    if word not in meanings:
        refuse(name, "settings.not-allowed", value=shown(written), allowed=_spellings(meanings))
    return meanings[word]


def _spellings(meanings: Mapping[str, Any]) -> list[str]:
    return list(
        dict.fromkeys(m if isinstance(m, str) else str(m).lower() for m in meanings.values())
    )
