"""The fields that every record of a key may have, whatever its other fields are called."""

from collections.abc import Mapping
from typing import Any

from evaluators.extraction.width import nfkc
from evaluators.fields import refuse
from evaluators.formats.ids import item_key
from evaluators.formats.problems import shown
from evaluators.items import Item, Split, as_text
from evaluators.kinds.record_fields import Fields, text_in

FLAGS = ("split", "withdrawn", "decoy")
SPLITS: dict[str, Split] = {"a": "A", "b": "B", "practice": "practice"}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def ids_of(written: Any, field: str) -> dict[str, Any]:
    key = item_key(written)
    if key is None:
        refuse(field, "key.bad-id")
    return {"id": key, "written_id": key if isinstance(written, str) else int(key)}


def flags_in(fields: Fields) -> dict[str, Any]:
    decoy = bool(_word(fields, "decoy", _TRUTHS))
    split = _word(fields, "split", SPLITS)
    withdrawn = bool(_word(fields, "withdrawn", _TRUTHS))
    return {"split": None if decoy else split, "withdrawn": withdrawn, "decoy": decoy}


def flags_of(item: Item) -> dict[str, Any]:
    return {name: value for name in FLAGS if (value := getattr(item, name))}


def folded(written: object) -> str:
    return nfkc(str(written)).strip().lower().removesuffix(".0")


def _word(fields: Fields, name: str, meanings: Mapping[str, Any]) -> Any:
    written = text_in(fields, name) if name in fields else None
    if written is None:
        return None
    if folded(written) not in meanings:
        allowed = dict.fromkeys(map(as_text, meanings.values()))
        refuse(name, "settings.not-allowed", value=shown(written), allowed=list(allowed))
    return meanings[folded(written)]
