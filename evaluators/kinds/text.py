"""A free text, which is the default for every kind."""

from typing import Any

from evaluators.extraction.wrapping import unwrapped
from evaluators.items import Profile
from evaluators.kinds.kind import Kind
from evaluators.kinds.record_fields import Fields, text_in
from evaluators.messages import inline


class FreeText(Kind):
    label = inline("Text", "文本")
    corrected_changes = 1

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        """A list is several references, any of which is right."""
        given = fields.get("answer")
        if not isinstance(given, list):
            return super().read_key(fields, text)
        # A reference that is written twice stays, since some metrics average over references.
        references = list(filter(None, (text_in({"answer": one}, "answer") for one in given)))
        return {"answer": next(iter(references), None), "other_answers": tuple(references[1:])}

    def scored_text(self, answer: str, profile: Profile) -> str:
        """What a text metric compares with the references."""
        return answer if profile == "official" else unwrapped(answer)
