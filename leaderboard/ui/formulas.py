"""LaTeX in a text, drawn as MathML: browsers need no script or font from us to show it.

The converter's tree is rebuilt from a short list of tags and attributes, so a formula can hold no
link, image or style. One that cannot be converted stays as it was written.
"""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element as Node

from latex2mathml.converter import convert_to_element

from leaderboard.ui.markup import Content, Element, h

# As in Pandoc, "$5 or $6" is not a formula: no digit follows the closing dollar.
_FORMULA = re.compile(
    r"\$\$([^$]{1,600})\$\$|(?<!\\)\$([^$\n]{1,600})\$(?!\d)|\\\((.{1,600}?)\\\)|\\\[(.{1,600}?)\\\]"
)
# Macros can expand without end.
_DEFINES = re.compile(r"\\(?:[a-z]*command|[a-z]*environment|[a-z]?def|let|Declare\w*)(?![a-z])")
# The converter leaves one letter in braces italic, and units are mostly one letter.
_UPRIGHT_LETTER = re.compile(r"\\mathrm\{([A-Za-z])\}")
_GREEK_CAPITAL = re.compile("[Α-Ω]")
_MOST_FORMULAS = 100
_LONGEST = 2_000
_DEEPEST = 30
_TAGS = frozenset(
    {"mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mphantom"}
    | {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
)
_FLAG = re.compile("true|false")
_ATTRIBUTES = {
    "mathvariant": re.compile("normal"),
    "width": re.compile(r"[0-2](\.\d{1,4})?em"),
    "linethickness": re.compile("0"),
    **dict.fromkeys(("accent", "stretchy", "fence"), _FLAG),
}


def with_formulas(text: str) -> list[Content]:
    pieces: list[Content] = []
    end = 0
    for _, match in zip(range(_MOST_FORMULAS), _FORMULA.finditer(text), strict=False):
        latex = next(group for group in match.groups() if group)
        pieces += [text[end : match.start()], formula(latex) or match[0]]
        end = match.end()
    return [*pieces, text[end:]]


def has_formula(text: str) -> bool:
    return _FORMULA.search(text) is not None


@lru_cache(maxsize=4096)
def formula(latex: str, *, display: bool = False) -> Element | None:
    """With `display`, it is set on a line of its own."""
    if len(latex) > _LONGEST or _DEFINES.search(latex):
        return None
    try:
        upright = _UPRIGHT_LETTER.sub(r"{\\mathrm \1}", latex)
        converted = convert_to_element(upright, display="block" if display else "inline")
        return h("math", [_rebuilt(node) for node in converted], display=display and "block")
    except Exception:
        # The converter has no common base for its errors, and fails in plain ways too.
        return None


def _rebuilt(node: Node, depth: int = 0) -> Element:
    if depth > _DEEPEST:
        raise RecursionError
    kept = {
        name: value
        for name, value in node.attrib.items()
        if name in _ATTRIBUTES and _ATTRIBUTES[name].fullmatch(value)
    }
    text = unescape(node.text or "")
    if node.tag == "mi" and _GREEK_CAPITAL.fullmatch(text):
        kept["mathvariant"] = "normal"
    children: tuple[Content, ...] = (text, *(_rebuilt(child, depth + 1) for child in node))
    return Element(node.tag if node.tag in _TAGS else "mrow", kept, children)
