"""HTML in which every string is text. There is no way to pass raw markup.

    h("p.muted", say("boards.empty"), h("b", team_name), title=note, data_key=3)

Messages and the organiser's texts get their language when the tree is rendered, so a function
that builds one needs none.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

from evaluators.fields import Text
from evaluators.messages import Language, Message

Words: TypeAlias = str | Message | Text
# None and booleans draw nothing, so `shown and h(...)` works as a child.
Content: TypeAlias = "Element | Words | float | Iterable[Content] | None"
Attribute: TypeAlias = Words | float | None

# No stored text holds a NUL.
_CODE = re.compile("\0([^\0]*)\0")
_VOID = frozenset({"br", "col", "hr", "img", "input", "wbr"})


@dataclass(slots=True)
class Element:
    tag: str
    attributes: Mapping[str, Attribute]
    children: tuple[Content, ...]


def h(selector: str, /, *children: Content, **attributes: Attribute) -> Element:
    """`selector` is `tag.class.class`. `aria_label` is written `aria-label`, and `class_` adds."""
    tag, _, classes = selector.partition(".")
    classes = classes.replace(".", " ")
    if extra := attributes.pop("class_", None):
        classes = f"{classes} {extra}" if classes else str(extra)
    named: dict[str, Attribute] = {"class": classes} if classes else {}
    for name, value in attributes.items():
        named[name.rstrip("_").replace("_", "-")] = value
    return Element(tag or "div", named, children)


def worded(words: Words | float, language: Language) -> str:
    if isinstance(words, str):
        return words
    return words.render(language) if isinstance(words, Message | Text) else str(words)


def render(content: Content, language: Language = "en") -> str:
    # An answer may hold half a surrogate pair, which no reply can be encoded with.
    return _html(content, language).encode("utf-8", "replace").decode()


def _html(content: Content, language: Language) -> str:
    if isinstance(content, Element):
        attributes = _attributes(content.attributes, language) if content.attributes else ""
        if content.tag in _VOID:
            return f"<{content.tag}{attributes}>"
        inside = "".join([_html(child, language) for child in content.children])
        return f"<{content.tag}{attributes}>{inside}</{content.tag}>"
    if isinstance(content, str):
        return escape(content)
    if content is None or isinstance(content, bool):
        return ""
    if isinstance(content, Message):
        text = escape(content.render(language, tick="\0"))
        return _CODE.sub(r"<code>\1</code>", text) if "\0" in text else text
    if not isinstance(content, list) and isinstance(content, Text | int | float):
        return escape(worded(content, language))
    return "".join([_html(child, language) for child in content])


def _attributes(attributes: Mapping[str, Attribute], language: Language) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(worded(value, language))}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
