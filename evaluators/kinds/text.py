"""A free text, which is the default for every kind."""

from evaluators.extraction.exact import without_reasoning
from evaluators.items import Profile
from evaluators.kinds.kind import Kind
from evaluators.messages import inline


class FreeText(Kind):
    label = inline("Text", "文本")
    corrected_changes = 1

    def scored_text(self, answer: str, profile: Profile) -> str:
        """What a text metric compares with the references."""
        return answer if profile == "official" else without_reasoning(answer)
