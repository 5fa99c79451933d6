"""A record whose fields contest.yaml names, as an item and back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evaluators.contest.key_spec import KeySpec
from evaluators.contest.prompt_template import OFFERED, filled, placeholders
from evaluators.contest.record_flags import FLAGS, flags_in, flags_of, ids_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.fields import InvalidSetting, refuse
from evaluators.formats.cell_lists import listed
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.formats.numbers import with_numbers
from evaluators.formats.paths import overlap, value_at
from evaluators.formats.tables import is_blank
from evaluators.items import Item, as_text
from evaluators.kinds.record_fields import OPTION_FIELDS, Fields, lettered

_USUAL_INPUTS = ("text", "question", "query")
_USUAL_OPTIONS = ("options", "option", "choices")


@dataclass(frozen=True)
class FieldMapping:
    task: TaskSpec
    key: KeySpec

    @property
    def id_field(self) -> str:
        return self.key.id or "id"

    @cached_property
    def stated_inputs(self) -> tuple[str, ...]:
        """Those of `inputs` or, failing that, of the prompt."""
        named = placeholders(self.task.prompt or "")
        return self.key.inputs or tuple(n for n in named if field_name(n) not in OFFERED)

    @property
    def input_fields(self) -> tuple[str, ...]:
        return self.stated_inputs or _USUAL_INPUTS

    def check(self) -> None:
        """Raises InvalidSetting if entrants would get the answer, or the prompt has no source."""
        public = [("inputs" if self.key.inputs else "", name) for name in self.stated_inputs]
        public += [("id", self.id_field), ("options", self.key.options or "options")]
        for setting, name in public:
            place = f"key.{setting}" if setting else "prompt"
            # A list of the decoys' ids tells entrants nothing.
            marks = self.key.decoys if isinstance(self.key.decoys, dict) and setting != "id" else ()
            if any(overlap(name, secret) for secret in (*self.key.answer_fields, *FLAGS, *marks)):
                refuse(place, "settings.gives-answer", name=name)
        known = [*self.stated_inputs, *OFFERED]
        for name in placeholders(self.task.prompt or ""):
            if field_name(name) not in map(field_name, known):
                refuse("prompt", "settings.not-allowed", value=name, allowed=known)

    def item(self, fields: Fields, row: int) -> Item:
        """`fields` has lower-case names. Raises InvalidSetting, naming the field that is wrong."""
        ids = ids_of(value_at(fields, self.id_field), self.id_field)
        inputs = _present(fields, self.input_fields)
        if not inputs:
            refuse(self.input_fields[0], "key.no-inputs")
        offered = self._offered(fields)
        text = self._text(inputs)
        flags = flags_in(fields)
        try:
            read = self._read(fields, text, offered)
        except InvalidSetting:
            if not flags["decoy"]:
                raise
            # Its answer is never scored, and may be a placeholder such as "-".
            read = self._read({}, text, offered)
        public = {*map(field_name, (self.id_field, *inputs, *offered)), *FLAGS}
        answers = {field_name(name): value_at(fields, name) for name in self.key.answer or ()}
        extra = {name: value for name, value in fields.items() if name not in public}
        return Item(
            row=row,
            text=text,
            query=self._query(inputs, read),
            inputs=inputs,
            offered=offered,
            extra=extra | {name: value for name, value in answers.items() if value is not None},
            **ids,
            **flags,
            **read,
        )

    def record(self, item: Item) -> dict[str, Any]:
        spelt = {field_name(name): name for name in self.key.answer_fields}
        # A text answer such as 3.50 keeps its spelling.
        as_written = () if self.task.configured_kind.takes_json else spelt
        extra = {
            spelt.get(name, name): value if name in as_written else with_numbers(value)
            for name, value in item.extra.items()
        }
        public = {self.id_field: item.written_id, **item.inputs, **item.offered}
        return public | extra | flags_of(item)

    def _text(self, inputs: Mapping[str, Any]) -> str:
        shown = {name: _readable(value) for name, value in inputs.items()}
        if not self.stated_inputs and len(shown) > 1:
            shown.pop("query", None)
        # Tags count the places of the first input.
        if len(shown) == 1 or self.task.configured_kind.tags_text:
            return next(iter(shown.values()))
        return "\n".join(f"{name}: {text}" for name, text in shown.items())

    def _offered(self, fields: Fields) -> dict[str, Any]:
        if self.key.options:
            return _present(fields, (self.key.options,), numbers=False)
        if not self.task.configured_kind.offers:
            return {}
        taken = set(map(field_name, (self.id_field, *self.key.answer_fields)))
        columns = tuple(n.upper() for n in OPTION_FIELDS if n in fields and n not in taken)
        usual = tuple(n for n in _USUAL_OPTIONS if n not in taken and not is_blank(fields.get(n)))
        return _present(fields, columns if columns[:2] == ("A", "B") else usual[:1], numbers=False)

    def _offers(self, offered: Mapping[str, Any]) -> dict[str, Any]:
        """As a kind reads them: `options` by letter, or `choices`, which are labels."""
        if len(offered) != 1:
            return {"options": dict(offered)} if offered else {}
        ((name, written),) = offered.items()
        entries = listed(written)
        if isinstance(entries, dict):
            return {"options": entries}
        if not isinstance(entries, list) or any(isinstance(e, list | dict) for e in entries):
            refuse(name, "key.bad-options")
        options, has_letters = lettered([as_text(entry) for entry in entries])
        are_labels = self.task.configured_kind.offers == "labels" and not has_letters
        if not are_labels and len(options) < len(entries):
            refuse(name, "settings.too-many", most=len(options))
        return {"choices": entries} if are_labels else {"options": options}

    def _read(self, fields: Fields, text: str, offered: Mapping[str, Any]) -> dict[str, Any]:
        kind, offers = self.task.configured_kind, self._offers(offered)
        found: list[dict[str, Any]] = []
        for name, given in self._answers(fields):
            try:
                given = with_numbers(given) if kind.takes_json else given
                found.append(kind.read_key(given | offers, text))
            except InvalidSetting as wrong:
                is_answer = wrong.field in given
                field = name if is_answer else self.key.options or next(iter(offered), wrong.field)
                raise InvalidSetting(field, wrong.text) from None
        answers = [
            answer
            for read in found
            for answer in (read.get("answer"), *read.get("other_answers", ()))
            if answer is not None
        ]
        options = {name: as_text(text) for name, text in offers.get("options", {}).items()}
        references = {"answer": answers[0], "other_answers": tuple(answers[1:])} if answers else {}
        return {"options": options} | found[0] | references

    def _answers(self, fields: Fields) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each answer field's name, and its value under the name that kinds read."""
        if not self.key.answer:
            yield "answer", {n: fields[n] for n in KEY_ANSWERS if n in fields}
        for name in self.key.answer or ():
            value = value_at(fields, name)
            yield name, {"label" if self.task.configured_kind.tags_text else "answer": value}

    def _query(self, inputs: Mapping[str, Any], read: Mapping[str, Any]) -> str | None:
        if not self.task.prompt:
            return _readable(inputs["query"]) if "query" in inputs and not self.key.inputs else None
        texts = {
            "options": "\n".join(f"{name}. {text}" for name, text in read["options"].items()),
            "labels": ", ".join(read.get("choices", ())),
        } | {field_name(name): _readable(value) for name, value in inputs.items()}
        return "\n".join(filter(None, [self.task.instruction, filled(self.task.prompt, texts)]))


def _present(fields: Fields, names: tuple[str, ...], *, numbers: bool = True) -> dict[str, Any]:
    values = ((name, value_at(fields, name)) for name in names)
    return {n: with_numbers(v) if numbers else v for n, v in values if not is_blank(v)}


def _readable(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return "\n".join(value)
    return as_text(value) if isinstance(value, str | list | dict | bool) else str(value)
