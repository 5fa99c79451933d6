"""An organiser's Markdown as elements, with no raw HTML and no outside image."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlencode

from markdown_it.token import Token

from evaluators.findings import Finding, finding
from evaluators.messages import say
from leaderboard.service.pages.markdown import (
    address_in,
    image_name,
    inline_tokens,
    link_kind,
    parsed,
)
from leaderboard.service.pages.reading import PageImage
from leaderboard.ui.formulas import formula
from leaderboard.ui.markup import Content, Element, h

_DEEPEST = 40
_MOST_FINDINGS = 10
# It ends at Chinese text, which follows without a space, and before a sentence's punctuation.
_BARE_ADDRESS = re.compile(r"(https?://[\w.~:/?#@!$&*+,;=%-]*[\w/=#-])", re.ASCII)


def markdown(
    text: str, images: Iterable[PageImage] = (), *, place: str = "page", contest: str | None = None
) -> Element:
    """`place` begins its headings' ids. Its links to tabs lead to `contest`, or the shown one."""
    drawing = _Drawing({image.name: image for image in images}, place, contest)
    return h("div.jb-markdown", drawing.of(parsed(text)))


def check_formulas(text: str, file: str) -> list[Finding]:
    return [
        finding("warning", "contest-page.bad-formula", file, line, written=token.content[:80])
        for line, token in inline_tokens(text)
        if token.type.startswith("math_") and formula(token.content) is None
    ][:_MOST_FINDINGS]


def tab_link(selector: str, content: Content, query: dict[str, str]) -> Element:
    return h(selector, content, href=f"?{urlencode(query)}", data_go=json.dumps(query))


@dataclass(frozen=True)
class _Drawing:
    images: dict[str, PageImage]
    place: str
    contest: str | None

    def of(self, tokens: Sequence[Token]) -> list[Content]:
        opened: list[Token] = []
        levels: list[list[Content]] = [[]]
        links = 0
        for token in tokens:
            links += token.nesting if token.tag == "a" else 0
            if token.nesting == 1:
                opened.append(token)
                levels += [[]] if len(opened) <= _DEEPEST else []
            elif token.nesting == 0:
                levels[-1].append(self._leaf(token, in_link=links > 0))
            elif (first := opened.pop()) and len(opened) < _DEEPEST:
                children = levels.pop()
                levels[-1].append(self._branch(first, children))
        return levels[0]

    def _branch(self, token: Token, children: list[Content]) -> Content:
        match token.type:
            case "link_open":
                return self._link(address_in(token), children)
            case "heading_open":
                # The header has the only h1.
                level = min(int(token.tag[1]) + 1, 6)
                return h(f"h{level}", children, id=f"{self.place}-{token.attrs.get('id', '')}")
            case "table_open":
                return h("div.jb-scroll", h("table.jb-table", children))
            case "th_open" | "td_open":
                side = str(token.attrs.get("style", "")).partition(":")[2]
                return h(token.tag, children, data_align=side or None)
        return children if token.hidden else h(token.tag, children, start=token.attrs.get("start"))

    def _leaf(self, token: Token, in_link: bool) -> Content:
        match token.type:
            case "inline":
                return self.of(token.children or ())
            case "text" if not in_link:
                parts = enumerate(_BARE_ADDRESS.split(token.content))
                return [self._link(part, part) if n % 2 else part for n, part in parts]
            case "softbreak":
                return "\n"
            case "hardbreak" | "hr":
                return h(token.tag)
            case "code_inline":
                return h("code", token.content)
            case "fence" | "code_block":
                return h("pre", h("code", token.content))
            case "math_inline":
                return formula(token.content) or h("code", f"${token.content}$")
            case "math_block" | "math_inline_double":
                drawn = formula(token.content, display=True) or h("code", f"$${token.content}$$")
                return h("span.jb-formula", drawn)
            case "image":
                return self._image(token)
        return token.content

    def _image(self, token: Token) -> Element:
        words = token.content
        if image := self.images.get(image_name(address_in(token)) or ""):
            size = {"width": image.width, "height": image.height}
            return h("img", src=image.url, alt=words, title=token.attrs.get("title"), **size)
        return h("span.jb-no-image", say("contest-page.image-not-shown"), words and f" · {words}")

    def _link(self, address: str, words: Content) -> Content:
        if image := self.images.get(image_name(address) or ""):
            return h("a.jb-link", words, href=image.url, target="_blank")
        match link_kind(address):
            case "web":
                # Most sites refuse to be shown in a Space's frame.
                return h("a.jb-link", words, href=address, target="_blank", rel="noreferrer")
            case "heading":
                return h("a.jb-link", words, href=f"#{self.place}-{unquote(address[1:]).lower()}")
            case "tab":
                start = {"tab": "boards"} | ({"contest": self.contest} if self.contest else {})
                return tab_link("a.jb-link", words, start | dict(parse_qsl(address[1:])))
        return words
