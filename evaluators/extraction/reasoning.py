"""A model's reasoning and the tags round its answer."""

from evaluators.extraction.exact import without_reasoning


def wrapping_in(text: str) -> bool:
    """Whether a text holds reasoning or markup that `pack` would drop."""
    return without_reasoning(text) != text.strip()
