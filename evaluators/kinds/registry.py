"""Every task kind, by its name in contest.yaml."""

from evaluators.kinds.choice import MultipleChoice, SingleChoice
from evaluators.kinds.entities import Entities
from evaluators.kinds.json_value import JsonValue
from evaluators.kinds.kind import Kind
from evaluators.kinds.label import Label
from evaluators.kinds.number import Number
from evaluators.kinds.sets import EntrySet
from evaluators.kinds.text import FreeText
from evaluators.kinds.tuples import Tuples

KINDS: dict[str, type[Kind]] = {
    "label": Label,
    "single_choice": SingleChoice,
    "multiple_choice": MultipleChoice,
    "entities": Entities,
    "text": FreeText,
    "number": Number,
    "set": EntrySet,
    "tuples": Tuples,
    "json": JsonValue,
}
