"""The Markdown that organisers write, and what in it will not be shown as they may expect."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

from evaluators.findings import Finding, finding
from evaluators.formats.text import storable
from evaluators.messages import say
from leaderboard.service.errors import Invalid

LONGEST_PAGE = 50_000
IMAGES_FOLDER = "images"

LinkKind = Literal["web", "tab", "heading"]

_LONGEST_LINK = 2_000
_MOST_FINDINGS = 20
_MOST_FORMULA_LINES = 100
_DOLLAR_BLOCK = math_block_dollar(allow_labels=False)
_WEB = re.compile(r"https?://[^/?#\s]|mailto:\S", re.IGNORECASE)
_PASTED_ITEM = re.compile(r"^ *(?:[•·●○■□◆▪※①-⑳]|\[\d|\(\d+\)|\d+(?:\.\d+)+ )", re.MULTILINE)
_OWN_IMAGE = re.compile(rf"(?:\./)?{IMAGES_FOLDER}/(.+)")


def tidy_page(text: str) -> str:
    """As it is stored."""
    text = re.sub(r"\r\n?", "\n", storable(text)).lstrip("\ufeff\n").rstrip()
    if len(text) > LONGEST_PAGE:
        raise Invalid(say("contest-page.too-long", length=len(text), longest=LONGEST_PAGE))
    return text


@lru_cache(maxsize=256)
def parsed(text: str) -> Sequence[Token]:
    return _PARSER.parse(text)


def is_chinese(text: str) -> bool:
    characters, words = (len(re.findall(unit, text)) for unit in ("[一-鿿]", "[A-Za-z]+"))
    return characters > words


def link_kind(address: str) -> LinkKind | None:
    """None for an address that no link may have."""
    if len(address) > _LONGEST_LINK:
        return None
    if _WEB.match(address):
        return "web"
    return "tab" if address.startswith("?") else "heading" if address.startswith("#") else None


def image_name(address: str) -> str | None:
    """Of one of the page's own images. macOS and Windows compose a name's letters differently."""
    own = _OWN_IMAGE.fullmatch(unquote(address).replace("\\", "/"))
    return unicodedata.normalize("NFC", own[1]) if own else None


def address_in(token: Token) -> str:
    """Empty for all but an image or a link."""
    return str(token.attrs.get("src") or token.attrs.get("href") or "")


def images_used(*texts: str) -> list[str]:
    names = (image_name(address_in(token)) for text in texts for _, token in inline_tokens(text))
    return list(dict.fromkeys(filter(None, names)))


def check_markdown(text: str, images: Container[str], file: str) -> list[Finding]:
    problems: dict[tuple[str, str], int] = {}
    for line, token in inline_tokens(text):
        if key := _problem(token, images):
            problems.setdefault((key, (unquote(address_in(token)) or token.content)[:80]), line)
    return [
        finding("warning", key, file, line, written=written)
        for (key, written), line in list(problems.items())[:_MOST_FINDINGS]
    ]


def _problem(token: Token, images: Container[str]) -> str | None:
    if token.type == "html_inline" and not token.content.startswith("</"):
        return "contest-page.raw-html"
    if token.type not in ("image", "link_open"):
        return None
    if name := image_name(address := address_in(token)):
        return None if name in images else "contest-page.missing-image"
    if token.type == "image":
        return "contest-page.outside-image"
    return None if link_kind(address) else "contest-page.unsafe-link"


def inline_tokens(text: str) -> Iterator[tuple[int, Token]]:
    """Each token within a block, or the block itself if it has none, with its line."""
    for block in parsed(text):
        line = block.map[0] + 1 if block.map else 1
        for token in block.children or [block]:
            yield line, token
            line += token.type in ("softbreak", "hardbreak")


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after `**注意：**`, where Chinese has none."""
    start, earlier = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    is_wide = any(unicodedata.east_asian_width(one) in "WF" for one in before + after)
    if is_wide and state.src.startswith("**", start):
        for mark in state.delimiters[earlier:]:
            mark.open, mark.close = bool(after.strip()), bool(before.strip())
    return True


def _kept_lines(state: StateCore) -> None:
    """Chinese is seldom wrapped by hand, and Markdown knows no pasted list's marks."""
    for block in state.tokens:
        if is_chinese(block.content) or _PASTED_ITEM.search(block.content):
            for token in block.children or ():
                token.type = "hardbreak" if token.type == "softbreak" else token.type


def _math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Every `$$` that is never closed would otherwise be followed to the end of the page."""
    return _DOLLAR_BLOCK(state, start, min(end, start + _MOST_FORMULA_LINES), silent)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """`link_kind` decides, so that the organiser can be told."""
        return True


# HTML is recognised only to be reported.
_PARSER = _Parser().enable(["table", "strikethrough"]).disable("html_block")
_PARSER.inline.ruler.at("emphasis", _emphasis)
_PARSER.core.ruler.push("kept_lines", _kept_lines)
_PARSER.use(anchors_plugin, max_level=6)
# As in Pandoc, "$5 or $6" is no formula.
_PARSER.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
_PARSER.block.ruler.at("math_block", _math_block)
