"""A task's `prompt`, in which `{name}` stands for an input. Other braces are only text."""

import re
from collections.abc import Mapping

from evaluators.formats.field_names import field_name

# What an item offers to choose from, unless it has an input of that name.
OFFERED = ("options", "labels")

_PLACEHOLDER = re.compile(r"\{(\w[\w. -]*)\}")


def placeholders(template: str) -> list[str]:
    return list(dict.fromkeys(_PLACEHOLDER.findall(template)))


def filled(template: str, texts: Mapping[str, str]) -> str:
    """`texts` has lower-case names."""
    return _PLACEHOLDER.sub(lambda found: texts.get(field_name(found[1]), ""), template).strip()
