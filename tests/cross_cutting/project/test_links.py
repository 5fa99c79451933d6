"""The manual's links lead somewhere, and the README leads to every page."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

ROOT = Path(__file__).parents[3]
READMES = [ROOT / "README.md", ROOT / "README.zh.md"]
PAGES = sorted((ROOT / "docs").rglob("*.md"))
_parse = MarkdownIt().enable("table").use(anchors_plugin, max_level=6).parse
PARSED = {page: _parse(page.read_text(encoding="utf-8")) for page in [*READMES, *PAGES]}


def links_of(page):
    inline = (child for token in PARSED[page] for child in token.children or ())
    addresses = (token.attrs.get("href") or token.attrs.get("src") for token in inline)
    return {
        ((page.parent / link.path).resolve() if link.path else page, unquote(link.fragment))
        for link in map(urlsplit, filter(None, addresses))
        if not link.scheme
    }


def test_every_link_leads_to_a_file_and_a_heading():
    headings = {page: {t.attrs.get("id") for t in tokens} for page, tokens in PARSED.items()}
    broken = [
        f"{page.relative_to(ROOT)} -> {target.name}#{heading}"
        for page in PARSED
        for target, heading in sorted(links_of(page))
        if not target.exists() or (heading and heading not in headings[target])
    ]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("readme", READMES, ids=lambda path: path.name)
def test_a_readme_leads_to_every_page_in_one_language_or_the_other(readme):
    linked = {target.with_name(target.name.replace(".zh.", ".")) for target, _ in links_of(readme)}
    assert [page.name for page in PAGES if page not in linked and ".zh." not in page.name] == []
