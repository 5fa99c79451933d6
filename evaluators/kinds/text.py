"""A free text, which is the default for every kind."""

from evaluators.kinds.kind import Kind
from evaluators.messages import inline


class FreeText(Kind):
    label = inline("Text", "文本")
