"""A free text, which is the default for every kind."""

from typing import Any

from evaluators.extraction.exact import own_words
from evaluators.extraction.wrapping import unwrapped
from evaluators.formats.cell_lists import written_list
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.kinds.record_fields import Fields, text_in
from evaluators.messages import inline


class FreeText(Kind):
    label = inline("Text", "文本")
    corrected_changes = 1

    empty: str | None = None
    """The right answer to a question whose answer in the key is blank or an empty list, such as
    `""` or `"no answer"`."""

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        """A list is several references, any of which is right."""
        given = fields.get("answer")
        if self.empty is not None and given in ("", []):
            return {"answer": self.empty}
        if not isinstance(given, list):
            return super().read_key(fields, text)
        # A reference that is written twice stays, since some metrics average over references.
        references = list(filter(None, (text_in({"answer": one}, "answer") for one in given)))
        return {"answer": next(iter(references), None), "other_answers": tuple(references[1:])}

    def typed_key(self, text: str, answer: str) -> dict[str, Any]:
        return {"answer": written_list(answer) or answer or None}

    def packed(self, item: Item, output: Answer, *, raw: bool, short: bool = False) -> Answer:
        """A lead-in would spoil an exact match, and may be a part of a long answer."""
        if short and not raw and isinstance(output, str):
            return own_words(output, short=True) or unwrapped(output, short=True)
        return super().packed(item, output, raw=raw, short=short)

    def scored_text(self, answer: str, profile: Profile) -> str:
        """What a text metric compares with the references."""
        return answer if profile == "official" else unwrapped(answer)
