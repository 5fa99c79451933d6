"""Rows with a field for the model's output: LLaMA-Factory's, and those of a team's own script."""

from collections.abc import Iterable, Iterator
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.formats.field_names import (
    FRAMEWORK_ANSWER,
    FRAMEWORK_PROMPT,
    PREDICTIONS,
    QUESTIONS,
    field_name,
)
from evaluators.formats.paths import value_at
from evaluators.formats.records import Record
from evaluators.solving.outputs.batches import samples_in
from evaluators.solving.outputs.output import Fields, Output, as_fields, chat_text, texts_in
from evaluators.uploads.rules import Rules

# `output` comes last, since training data has the right answer there.
_OUTPUTS = (
    *(name for name in PREDICTIONS if name != "output"),
    *("pred", "predicted", "pred_answer", "predicted_answer", "pred_label", "predicted_label"),
    *("model_answer", "model_output", "model_response", "llm_output", "llm_response"),
    *("generated_text", "generation", "completion", "response", "reply"),
    *("模型答案", "模型回答", "模型输出", FRAMEWORK_ANSWER, "output"),
)
_PROMPTS = ("prompt", "origin_prompt", FRAMEWORK_PROMPT, "messages")
_OPTIONS = ("options", "option", "choices", *"abcdefghij")


class RowReader:
    def __init__(self, contest: Contest) -> None:
        spec = self._spec = contest.spec
        rules = [Rules(contest, task) for task in contest.tasks.values()]
        uploads = [one.settings for one in rules]
        self._ids = _names(*(name for one in rules for name in one.ids))
        self._tasks = _names(spec.upload.task_field, "task")
        self._answers = _names(*(name for one in rules for name in one.answers))
        inputs = [name for one in rules for name in (*one.inputs, one.text)]
        self._inputs = _names("instruction", "input", *inputs, *QUESTIONS, *_OPTIONS)
        # An input may be called `response`, where that is the text to be judged.
        self._in_the_key = {*inputs, *(name for one in rules for name in one.key_answers)}
        self._by_id = spec.upload.layout == "rows" and all(u.join == "id" for u in uploads)
        self._has_usual_rows = self._by_id and not any(
            spec.is_mapped(task) or upload.answer_field or upload.columns
            for task, upload in zip(contest.tasks, uploads, strict=True)
        )

    def id_in(self, fields: Fields) -> Any:
        found = (value_at(fields, name) for name in (*self._ids, "custom_id"))
        return next((value for value in found if value not in (None, "")), None)

    def output_field(self, fields: Fields) -> str | None:
        """None where the row has no such field, or is best left to the reader of uploads."""
        name = next((n for n in _OUTPUTS if n in fields and n not in self._in_the_key), None)
        if name is None:
            return self._keys_own_field(fields)
        if name == FRAMEWORK_ANSWER and (
            self._spec.upload.spreadsheets or not self._prompt(fields)
        ):
            return None
        if self.id_in(fields) is None:
            is_training_record = name == "output" and {"instruction", "input"} <= fields.keys()
            return None if is_training_record else name
        is_upload = name in PREDICTIONS and "custom_id" not in fields and not self._task(fields)
        return None if is_upload and self._has_usual_rows else name

    def read(self, records: Iterable[Record], name: str, file: str) -> Iterator[Output]:
        for position, record in enumerate(records):
            fields, written_id = record.fields, self.id_in(record.fields)
            yield Output(
                file,
                record.line,
                f"#{position + 1}" if written_id is None else str(written_id),
                _samples(fields[name]) if name in fields else (),
                id=written_id,
                task=self._task(fields),
                prompt=self._prompt(fields),
                # The framework shuffles its rows.
                position=None if name == FRAMEWORK_ANSWER else position,
            )

    def _keys_own_field(self, fields: Fields) -> str | None:
        """Beside a text of any other name, that may well be the right answer, copied."""
        name = next((n for n in self._answers if n in fields), None)
        known = {name, *self._ids, *self._tasks, *self._inputs, *_PROMPTS}
        if any(isinstance(value, str) and other not in known for other, value in fields.items()):
            return None
        is_raw = name in _OUTPUTS or not self._by_id
        return name if is_raw and self.id_in(fields) is not None else None

    def _task(self, fields: Fields) -> str | None:
        names = (self._spec.task_called(str(fields[n])) for n in self._tasks if n in fields)
        return next(filter(None, names), None)

    def _prompt(self, fields: Fields) -> str:
        if prompt := chat_text([fields.get(name) for name in _PROMPTS]):
            return prompt
        return "\n".join(texts_in([value_at(fields, name) for name in self._inputs]))


def _names(*written: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(field_name(name) for name in written if name))


def _samples(value: Any) -> tuple[Any, ...]:
    """Scripts also save an API's whole reply, or the conversation that ends in the model's turn."""
    if as_fields(value).get("object") in ("chat.completion", "text_completion", "response"):
        return samples_in(value)
    last = value[-1] if isinstance(value, list) and value else value
    return (chat_text(last) if as_fields(last).get("role") == "assistant" else value,)
