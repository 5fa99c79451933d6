"""What ROUGE, BLEU and chrF compare of an answer."""

from evaluators.extraction.wrapping import without_reasoning, wrapping_in
from evaluators.items import Item, Profile
from evaluators.kinds.text import FreeText


def compared_text(kind: FreeText, item: Item, answer: str, profile: Profile) -> str:
    """Markup belongs to the text where a reference has it too, as a translated heading may."""
    text = kind.scored_text(answer, profile)
    if text not in (answer, answer.strip()) and any(map(wrapping_in, item.references)):
        return without_reasoning(answer)
    return text
